"""The HIP build configures, and a part of it compiles for gfx908. slow_hip.py builds it all."""

import json
import unittest
from pathlib import Path

from build import AUDIT, C99, CMAKE, CXX11, SOURCE, STRICT, run, temporary_folder
from hip import HIP_OPTIONS, QUEUE_CLIENT, needs_hip

# The back end, the entry points, and kernels that together use every primitive.
SAMPLE = ("/runtime/cuda/", "/runtime/hip/", "/hip_queue.cpp", "/portable/kernels.cu")
SAMPLE += ("/blas/direct.cu", "/dense/lu_strip.cu", "/qr/streamed.cu", "/cholesky/small.cu")


@needs_hip
class Hip(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = temporary_folder(cls.addClassCleanup)
        cls.configure = [CMAKE, "-GNinja", "-S", SOURCE, "-B", cls.folder, *HIP_OPTIONS]
        run(*cls.configure, "-DUSE_FORTRAN=OFF")
        cls.commands = json.loads((cls.folder / "compile_commands.json").read_text())

    def compile(self, *parts):
        """Gives the objects of the files with any of `parts` in their names."""
        chosen = [c for c in self.commands if any(part in c["file"] for part in parts)]
        for part in parts:
            self.assertTrue(any(part in c["file"] for c in chosen), part)
        objects = [c["command"].split(" -o ")[1].split()[0] for c in chosen]
        run(CMAKE, "--build", self.folder, "--target", *objects)
        return [self.folder / name for name in objects]

    def test_a_sample_compiles(self):
        self.assertTrue(all(path.stat().st_size for path in self.compile(*SAMPLE)))

    def test_the_kernels_are_compressed_and_for_gfx908(self):
        (kernels,) = self.compile("/portable/kernels.cu")
        self.assertIn("gfx908", run(*AUDIT, kernels))
        cache = (self.folder / "CMakeCache.txt").read_text()
        can_compress = "TEPHRA_OFFLOAD_COMPRESS:INTERNAL=1" in cache
        self.assertEqual(b"CCOB" in kernels.read_bytes(), can_compress)

    def test_the_two_compilers_agree_on_symbols(self):
        def symbols(part, which):
            table = run("nm", which, "--format=just-symbols", *self.compile(part))
            return {name for name in table.split() if name.startswith("_ZN6tephra4blas8portable")}

        called = symbols("/portable/portable_blas.cpp", "--undefined-only")
        self.assertTrue(called)
        self.assertEqual(called - symbols("/portable/kernels.cu", "--defined-only"), set())

    def test_a_changed_header_reaches_the_kernels(self):
        part = "/lu/permute.cu"
        (wrapper,) = (Path(c["file"]) for c in self.commands if part in c["file"])
        self.assertTrue(wrapper.is_relative_to(self.folder))
        header = wrapper.with_name("changing.hpp")
        wrapper.write_text(f'#include "{header.name}"\n')
        for name in ("before", "after"):
            header.write_text(f"int {name}_the_change = 1;\n")
            self.assertIn(f"{name}_the_change", run("nm", *self.compile(part)))

    def test_the_headers_offer_the_queue_functions(self):
        folders = [self.folder / "include", SOURCE / "include"]
        flags = [*(f"-I{folder}" for folder in folders), "-isystem/opt/rocm/include"]
        for language in (C99, CXX11):
            run(*language, *STRICT, *flags, "-fsyntax-only", "-", input=QUEUE_CLIENT)
        declared = run(*C99, *flags, "-E", "-dD", "-", input=QUEUE_CLIENT)
        self.assertNotRegex(declared, r"magma_queue_(create_from|get)_cu")
        self.assertEqual([c for c in self.commands if "/cuda_queue.cpp" in c["file"]], [])

    def test_a_card_with_narrow_wavefronts_is_refused(self):
        self.addCleanup(run, *self.configure)
        with self.assertRaisesRegex(AssertionError, "gfx9 cards"):
            run(*self.configure, "-DGPU_TARGET=gfx1030")
