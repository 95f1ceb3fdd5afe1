"""magma-audit, on a small library with each fault."""

import json
import random
import shutil
import struct
import unittest
import zlib

from build import AUDIT, CC, CUDA_LIBRARIES, CXX, NVCC, SOURCE, InFolder, attempt, run

FATBIN_LAST = f"-Wl,-T,{SOURCE}/cmake/fatbin_last.ld"
BUNDLER = shutil.which("clang-offload-bundler") or shutil.which("clang-offload-bundler-22")
CALLER = "int f(void); int g(void) { return f(); }"
KERNEL = '__global__ void k(int* p) { *p = 1; }\nextern "C" void f() { k<<<1, 1>>>(nullptr); }'


class Audit(InFolder):
    def compile(self, name, text, *flags):
        run(CC, "-fPIC", "-o", name, "-xc", "-", "-xnone", *flags, input=text, cwd=self.folder)
        return self.folder / name

    def library(self, name, text="int f(void) { return 1; }", *flags):
        return self.compile(name, text, "-shared", f"-Wl,-soname,{name}", *flags)

    def with_section(self, name, section, contents, *flags):
        (self.folder / "contents").write_bytes(contents)
        assembly = rf".pushsection {section}, \"a\"\n.incbin \"contents\"\n.popsection"
        return self.compile(name, f'__asm__("{assembly}"); int table[100] = {{1}};', *flags)

    def audit(self, path, *rules, status=None, options=()):
        """The report on a file that must break just these rules."""
        done = attempt(*AUDIT, "--json", *options, path)
        (report,) = json.loads(done.stdout)
        self.assertEqual([finding["rule"] for finding in report["findings"]], list(rules))
        self.assertEqual(done.returncode, int(bool(rules)) if status is None else status)
        return report

    def stored(self, report):
        return {(i["architecture"], i["compression"], i["debug"]) for i in report["device_code"]}


class Size(Audit):
    def test_a_sound_library_passes_and_is_measured(self):
        report = self.audit(self.library("liba.so", "const char table[1 << 20] = {1};"))
        self.assertEqual(next(iter(report["sections"].items())), (".rodata", 2**20))
        self.assertAlmostEqual(report["headroom"], 2**31 - 2**20, delta=2**18)

    def test_little_headroom_is_a_fault(self):
        library = self.library("liba.so", "char table[1900 << 20];")
        self.audit(library, "headroom")
        self.audit(library, options=["--min-headroom", "100"])
        self.audit(library, options=["--ignore", "headroom"])

    def test_an_archive_is_judged_by_all_of_its_members(self):
        names = ["a.o", "one_whose_name_is_too_long_for_a_header.o"]
        for i, name in enumerate(names):
            self.audit(self.compile(name, f"char table{i}[1100 << 20];", "-c", "-fdata-sections"))
        for archive, mode in [("liba.a", "rc"), ("libthin.a", "rcT")]:
            run("ar", mode, archive, *names, cwd=self.folder)
            report = self.audit(self.folder / archive, "headroom")
            self.assertEqual(report["sections"][".bss"], 2200 << 20)
            self.assertLess(report["headroom"], 0)

    def test_device_code_counts_unless_it_is_last(self):
        between = self.with_section("liba.so", ".nv_fatbin", bytes(2**22), "-shared")
        last = self.with_section("libb.so", ".nv_fatbin", bytes(2**22), "-shared", FATBIN_LAST)
        gain = self.audit(last)["headroom"] - self.audit(between, "layout", status=0)["headroom"]
        self.assertAlmostEqual(gain, 2**22, delta=2**17)
        self.audit(between, "layout", options=["--strict"])


class Libraries(Audit):
    def test_a_minor_version_that_the_builders_rpath_hides(self):
        needed = self.library("libbuiltins.so.13.0")
        library = self.library("liba.so", CALLER, needed, f"-Wl,-rpath,{self.folder}")
        report = self.audit(library, "minor-version", "rpath")
        self.assertIn("nothing else finds libbuiltins.so.13.0", report["findings"][1]["message"])
        text = attempt(*AUDIT, library).stdout
        self.assertIn("fault [minor-version]: needs libbuiltins.so.13.0", text)
        self.assertIn("patchelf --set-rpath", text)

    def test_a_library_is_found_only_where_the_loader_looks(self):
        needed = self.library("libf.so.1")
        report = self.audit(self.library("liba.so", CALLER, needed), "not-found")
        self.assertIsNone(report["needed"]["libf.so.1"])
        report = self.audit(self.library("libb.so", CALLER, needed, "-Wl,-rpath,$ORIGIN"))
        self.assertEqual(report["needed"]["libf.so.1"], str(needed.resolve()))

    def test_an_rpath_serves_indirect_needs_and_a_runpath_does_not(self):
        middle = self.library("libg.so", CALLER, self.library("libf.so"))
        top = "int g(void); int h(void) { return g(); }"
        for tags, rules in [("disable", []), ("enable", ["not-found"])]:
            flags = f"-Wl,-rpath,$ORIGIN,--{tags}-new-dtags"
            self.audit(self.library("libh.so", top, middle, flags), *rules)

    def test_a_library_that_as_needed_dropped(self):
        needed, caller = self.library("libf.so"), self.compile("g.o", CALLER, "-c")
        flags = "-Wl,-rpath,$ORIGIN,--as-needed"
        self.audit(self.library("liba.so", "", flags, caller, needed))
        report = self.audit(self.library("libb.so", "", flags, needed, caller), "undefined")
        self.assertEqual(report["findings"][0]["message"], "none of its libraries defines f")


@unittest.skipUnless(NVCC, "built without CUDA")
class Cuda(Audit):
    def nvcc(self, *flags):
        (self.folder / "k.cu").write_text(KERNEL)
        run(NVCC, "-Xcompiler=-fPIC", *flags, cwd=self.folder)

    def test_architectures_and_debug_code(self):
        codes = ["75,code=sm_75", "90a,code=sm_90a", "80,code=compute_80"]
        self.nvcc(
            "-c", "k.cu", "-G", "--no-compress", *(f"-gencode=arch=compute_{c}" for c in codes)
        )
        report = self.audit(self.folder / "k.o", "uncompressed", "device-debug", status=0)
        expected = {(name, "none", True) for name in ("sm_75", "sm_90a", "compute_80")}
        self.assertEqual(self.stored(report), expected)

    def test_a_missing_device_link(self):
        flags = ["-gencode=arch=compute_80,code=sm_80", "-Xfatbin=-compress-all"]
        self.nvcc("-dc", "k.cu", *flags)
        self.nvcc("-dlink", "k.o", "-o", "link.o", *flags)
        for objects, rules in [(["k.o"], ["device-link"]), (["k.o", "link.o"], [])]:
            run("ar", "rc", "libk.a", *objects, cwd=self.folder)
            report = self.audit(self.folder / "libk.a", *rules)
            self.assertEqual({image["architecture"] for image in report["device_code"]}, {"sm_80"})
            cudart = [f"-L{CUDA_LIBRARIES}", "-lcudart", FATBIN_LAST]
            run(CXX, "-shared", "-o", "libk.so", *objects, *cudart, cwd=self.folder)
            self.audit(self.folder / "libk.so", *rules, options=["--ignore", "layout"])


def bundle(*gpus):
    """An offload bundle, with 8 bytes of code for each GPU."""
    targets = [f"hipv4-amdgcn-amd-amdhsa--{gpu}".encode() for gpu in gpus]
    entries = b"".join(struct.pack("<QQQ", 256, 8, len(target)) + target for target in targets)
    return (b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(gpus)) + entries).ljust(264, b"\0")


class Hip(Audit):
    def test_bundles_one_after_another(self):
        inner = bundle("gfx942")
        stream = zlib.compress(inner)
        packed = b"CCOB" + struct.pack("<HHIIQ", 2, 0, 24 + len(stream), len(inner), 0) + stream
        contents = packed.ljust(4096, b"\0") + bundle("gfx908")
        unit = self.with_section("a.o", ".hip_fatbin", contents, "-c")
        expected = {("gfx908", "none", False), ("gfx942", "zlib", False)}
        self.assertEqual(self.stored(self.audit(unit, "uncompressed", status=0)), expected)

    @unittest.skipUnless(BUNDLER, "there is no clang-offload-bundler")
    def test_what_clang_bundles(self):
        gpus = ["gfx908", "gfx90a:xnack-"]
        targets = ["host-x86_64-unknown-linux-gnu", *(f"hip-amdgcn-amd-amdhsa--{g}" for g in gpus)]
        code = self.compile("code.o", "int x;", "-c", "-g")
        command = [BUNDLER, "--type=bc", f"--targets={','.join(targets)}", *[f"--input={code}"] * 3]
        for flags, method, rules in [([], "none", ["uncompressed"]), (["--compress"], "zstd", [])]:
            run(*command, "--output=bundle", *flags, cwd=self.folder)
            contents = (self.folder / "bundle").read_bytes()
            unit = self.with_section("a.o", ".hip_fatbin", contents, "-c")
            report = self.audit(unit, *rules, "device-debug", status=0)
            self.assertEqual(self.stored(report), {(gpu, method, True) for gpu in gpus})


class BadInput(Audit):
    def test_each_is_named_and_the_rest_are_still_read(self):
        sound = self.library("liba.so")
        fatbin = b"\x50\xed\x55\xba" + struct.pack("<HHQ", 1, 16, 1000)
        cases = {
            "neither an ELF file nor an archive": b"",
            "it is a Windows binary": b"MZ" + bytes(100),
            "the section table reaches past the end of the file": sound.read_bytes()[:-100],
            "no member's header at byte 8": b"!<arch>\n" + bytes(60),
            "a fatbin reaches past the end of .nv_fatbin": self.with_section(
                "a.o", ".nv_fatbin", fatbin, "-c"
            ).read_bytes(),
        }
        paths = [self.folder / str(i) for i in range(len(cases))]
        for path, contents in zip(paths, cases.values()):
            path.write_bytes(contents)
        (self.folder / "empty").mkdir()
        done = attempt(*AUDIT, *paths, self.folder / "absent", self.folder / "empty", sound)
        self.assertEqual(done.returncode, 2)
        complaints = [*cases, "No such file", "a folder without ELF files"]
        self.assertRegex(
            done.stderr, r"\A" + "".join(f"magma-audit: .*{c}.*\n" for c in complaints)
        )
        self.assertIn("liba.so: shared library", done.stdout)

    def test_no_damage_makes_it_crash(self):
        image = struct.pack("<HHIQ12xI8xQ16x", 2, 257, 64, 8, 90, 0x11) + bytes(8)
        fatbin = b"\x50\xed\x55\xba" + struct.pack("<HHQ", 1, 16, len(image)) + image
        self.with_section("a.o", ".nv_fatbin", fatbin, "-c")
        self.with_section("b.o", ".hip_fatbin", bundle("gfx908"), "-c")
        run("ar", "rc", "liba.a", "a.o", "b.o", cwd=self.folder)
        library = self.library("liba.so", CALLER, "-s", "-Wl,-z,noseparate-code,-z,norelro")
        originals = [(self.folder / "liba.a").read_bytes(), library.read_bytes()]
        (self.folder / "damaged").mkdir()
        generator = random.Random(1)
        for i in range(600):
            contents = bytearray(originals[i % 2])
            for _ in range(12):
                contents[generator.randrange(8, len(contents))] = generator.choice([0, 1, 127, 255])
            (self.folder / "damaged" / str(i)).write_bytes(contents)
        done = attempt(*AUDIT, "--json", self.folder / "damaged")
        self.assertNotIn("Traceback", done.stderr)
        refused = ["error" in report for report in json.loads(done.stdout)]
        self.assertEqual((len(refused), any(refused), all(refused)), (600, True, False))
