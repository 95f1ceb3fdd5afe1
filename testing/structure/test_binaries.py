"""libmagma is thin and shows only the interface; the device library can grow past 2 GB."""

import re
import unittest

from build import BUILD, CUDA_INCLUDES, RELEASE, exports, prototypes, run


def loaded_sections(library):
    """Their names, by address."""
    table = run("readelf", "--wide", "--sections", BUILD / "lib" / library)
    rows = re.findall(r"\] (\S+)\s+\S+\s+([0-9a-f]{16}) ", table)
    return [name for name, address in sorted(rows, key=lambda row: row[1]) if int(address, 16)]


def dynamic_section(library):
    return run("readelf", "--dynamic", BUILD / "lib" / library)


class ThinLibrary(unittest.TestCase):
    def test_has_no_device_code(self):
        sections = loaded_sections("libmagma.so")
        self.assertIn(".text", sections)
        self.assertNotIn(".nv_fatbin", sections)

    @unittest.skipUnless(RELEASE, "only a Release build is small")
    def test_is_under_5_mb(self):
        self.assertLess((BUILD / "lib/libmagma.so").stat().st_size, 5e6)

    def test_exports_what_the_headers_and_modules_declare_and_nothing_else(self):
        self.assertIn("magma_dgeqrf_batched", prototypes())
        magma, magma2 = ((BUILD / f"fortran/{m}.f90").read_text() for m in ("magma", "magma2"))
        external = {f"{name}_" for name in re.findall(r"(?:function|subroutine) (\w+)", magma)}
        bound = set(re.findall(r'name="(\w+)"', magma2))
        self.assertEqual(exports("libmagma.so"), set(prototypes()) | external | bound)

    def test_needs_no_fortran_runtime(self):
        self.assertNotIn("fortran", dynamic_section("libmagma.so"))

    def test_finds_the_device_library_beside_itself_unless_overridden(self):
        dynamic = dynamic_section("libmagma.so")
        self.assertIn("soname: [libmagma.so.2]", dynamic)
        self.assertIn("[libmagma_device.so]", dynamic)
        self.assertRegex(dynamic, r"\(RUNPATH\).*[\[:]\$ORIGIN")
        self.assertNotIn("(RPATH)", dynamic)


class DeviceLibrary(unittest.TestCase):
    def test_exports_only_our_namespace(self):
        symbols = exports("libmagma_device.so")
        self.assertTrue(symbols)
        self.assertEqual([s for s in symbols if not re.match(r"_Z(NK?|T.N)6tephra", s)], [])

    @unittest.skipUnless(CUDA_INCLUDES, "built without CUDA")
    def test_has_its_fatbin_last(self):
        self.assertEqual(loaded_sections("libmagma_device.so")[-1], ".nv_fatbin")

    @unittest.skipUnless(CUDA_INCLUDES, "built without CUDA")
    def test_shares_the_programs_cuda_runtime(self):
        self.assertIn("[libcudart.so.", dynamic_section("libmagma_device.so"))
