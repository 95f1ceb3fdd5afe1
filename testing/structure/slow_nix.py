"""Nix builds the package with this machine's tools, and both of its outputs work."""

import json
import os
from pathlib import Path

from build import BUILD, LIKE_THIS_BUILD, NVCC, run, temporary_folder
from client import Client
from nix import needs_nix, nix, package

# ccache counts the locale as part of a command.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "CMAKE_BUILD_PARALLEL_LEVEL")


@needs_nix
class Build(Client):
    def test_the_library_and_the_testers(self):
        source = self.copy_of_checkout()
        variables = {name: os.environ[name] for name in INHERITED if name in os.environ}
        variables["moreCmakeFlags"] = " ".join([*LIKE_THIS_BUILD, "-DBUILD_TESTING=ON"])
        environment = f"builtins.fromJSON ''{json.dumps(variables)}''"
        arguments = package(f"cudaSupport = {json.dumps(bool(NVCC))};", source, environment)
        folder = temporary_folder(self.addCleanup, dir=BUILD)
        nix(folder, "build", "--no-link", *arguments, "all")
        out, testers = (Path(nix(folder, "eval", *arguments, o)) for o in ("out", "testers"))

        self.run_by_pkg_config(out)
        self.assertEqual(list(out.glob("bin/testing_*")), [])
        run(testers / "bin/testing_dgeqrf_batched", "-n", "8", "--batch", "4", "-c")
