"""The build under test, as CMake describes it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

_facts = json.loads(Path(os.environ["TEPHRA_BUILD_JSON"]).read_text(encoding="utf-8"))

SOURCE = Path(_facts["source"])
BUILD = Path(_facts["build"])
REFERENCE = Path(_facts["reference"])
ENTRY_POINTS = [SOURCE / "src/api" / name for name in _facts["entry_points"].split(";")]
SPARSE_ENTRY_POINTS = [SOURCE / "sparse/api" / n for n in _facts["sparse_entry_points"].split(";")]
HIP_QUEUE = SOURCE / "src/api/hip_queue.cpp"
ABSENT_HEADERS = [] if HIP_QUEUE in ENTRY_POINTS else ["magma_hip.h"]
CUDA_INCLUDES = [folder for folder in _facts["cuda_includes"].split(";") if folder]
CUDA_LIBRARIES = _facts["cuda_libraries"]
ILP64 = _facts["ilp64"] == "ON"
RELEASE = _facts["build_type"] == "Release"
CMAKE = _facts["cmake"]
CC, CXX, FC, NVCC = _facts["cc"], _facts["cxx"], _facts["fc"], _facts["nvcc"]
C99 = [CC, "-x", "c", "-std=c99"]
CXX11 = [CXX, "-x", "c++", "-std=c++11"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
AUDIT = [sys.executable, SOURCE / "tools/audit.py"]

# Options for a second build of the libraries alone, which a compiler cache can serve.
LIKE_THIS_BUILD = [
    "-DBUILD_TESTING=OFF",
    f"-DMAGMA_WERROR={_facts['werror']}",
    f"-DMAGMA_ILP64={_facts['ilp64']}",
    f"-DGPU_TARGET={_facts['architectures'].replace('-real', '').replace(';', ',')}",
    f"-DMAGMA_ENABLE_CUDA={'ON' if NVCC else 'OFF'}",
]

# An installation records no path to the toolkit's libraries.
if CUDA_LIBRARIES:
    _folders = [CUDA_LIBRARIES, os.environ.get("LD_LIBRARY_PATH")]
    os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, _folders))


def temporary_folder(add_cleanup, **where):
    folder = tempfile.TemporaryDirectory(**where)
    add_cleanup(folder.cleanup)
    return Path(folder.name)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = temporary_folder(self.addCleanup)


def attempt(*command, **options):
    """Runs a command that may fail."""
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, check=False, **options)


def run(*command, **options):
    """The output of a command that must succeed."""
    done = attempt(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(done.args)}\n{done.stdout}{done.stderr}")
    return done.stdout


def check_syntax(language, text, config=BUILD / "include"):
    """Compiles `text` against the public headers, with the magma_config.h in `config`."""
    includes = [f"-I{config}", f"-I{SOURCE}/include", *(f"-isystem{d}" for d in CUDA_INCLUDES)]
    run(*language, *STRICT, *includes, "-fsyntax-only", "-", input=text)


def exports(library):
    """The symbols that a library in the build tree defines for others."""
    table = run("nm", "--dynamic", "--defined-only", BUILD / "lib" / library)
    return {line.split()[-1] for line in table.splitlines()}


def prototypes(sparse=False):
    """Maps each function in one library's public headers to its return type and parameters."""
    paths = [p for p in SOURCE.glob("include/*.h") if p.name.startswith("magmasparse") == sparse]
    paths = [p for p in paths if p.name not in ABSENT_HEADERS]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    found = re.findall(r"^(?!typedef)(\w[\w *]*) (\w+)\(([^()]*)\);", text, re.MULTILINE)
    return {name: (returns, " ".join(parameters.split())) for returns, name, parameters in found}
