"""The libraries' host code is clean under ASan, UBSan and TSan.

Only the libraries are built anew. This build's programs load them, and the sanitizer's runtime."""

import os
import sys

from build import BUILD, CXX, NVCC, SOURCE, attempt, run
from client import Client

UNIT_TESTS = BUILD / "bin/tephra_tests"
STRESS = BUILD / "bin/tephra_stress"
INTERFACE = [sys.executable, "-B", "-m", "unittest"]

# These count memory, or run programs under a limit on it.
UNSUITABLE = "--gtest_filter=-Memory.*:Process.*"

SETTINGS = {
    # The tests ask for impossible sizes, and CUDA maps memory where ASan would guard it.
    "ASAN_OPTIONS": "allocator_may_return_null=1:protect_shadow_gap=0",
    "TSAN_OPTIONS": "allocator_may_return_null=1",
    # TSan cannot see the barriers of OpenMP and OpenBLAS.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Sanitizers(Client):
    def build(self, sanitizers, runtime):
        flags = f"-fsanitize={sanitizers} -fno-sanitize-recover=all"
        prefix = self.install_another_build(
            f"-DCMAKE_CXX_FLAGS={flags}", "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -g1", "-DMAGMA_WERROR=OFF"
        )
        self.libraries = [str(prefix / "lib"), os.environ.get("LD_LIBRARY_PATH", "")]
        preloaded = (run(CXX, f"-print-file-name={name}") for name in (runtime, "libstdc++.so"))
        self.settings = {
            **os.environ,
            **SETTINGS,
            "LD_PRELOAD": ":".join(map(str.strip, preloaded)),
        }
        self.assertIn(f"__{runtime[3:7]}_", run("nm", "--dynamic", prefix / "lib/libmagma.so"))

    def check(self, backend, *command, **settings):
        """The emulator is not instrumented, but takes the algorithms down their paths for a GPU."""
        folders = [f"{BUILD}/emulator"] if backend == "emulator" else []
        settings["LD_LIBRARY_PATH"] = ":".join(folders + self.libraries)
        settings["MAGMA_BACKEND"] = "host" if backend == "host" else "cuda"
        with self.subTest(backend=backend, command=command):
            done = attempt(
                *command, env={**self.settings, **settings}, cwd=SOURCE / "testing/interface"
            )
            self.assertEqual(done.returncode, 0, (done.stdout + done.stderr)[-8000:])

    def test_addresses_and_undefined_behaviour(self):
        self.build("address,undefined", "libasan.so")
        self.check("host", UNIT_TESTS, UNSUITABLE)
        for backend in ("host", "emulator") if NVCC else ("host",):
            self.check(backend, STRESS, "--cases", "3000", "--largest", "30")
            # Python keeps memory to the end.
            self.check(backend, *INTERFACE, "test_arguments", LSAN_OPTIONS="detect_leaks=0")

    def test_threads(self):
        self.build("thread", "libtsan.so")
        self.check("host", *INTERFACE, "test_threads")
