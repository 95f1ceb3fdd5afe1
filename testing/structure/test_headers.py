"""The public headers stand alone, and follow from the entry points."""

import re
import sys
import unittest

from build import (
    ABSENT_HEADERS,
    BUILD,
    C99,
    CUDA_INCLUDES,
    CXX11,
    ENTRY_POINTS,
    MAKERS_QUEUES,
    SOURCE,
    SPARSE_ENTRY_POINTS,
    InFolder,
    attempt,
    check_syntax,
    run,
)

HEADERS = sorted(path.name for path in SOURCE.glob("include/*.h"))
APIGEN = [sys.executable, "-B", SOURCE / "tools/apigen"]


class Headers(InFolder):
    def compile_each(self, config):
        self.assertIn("magma_v2.h", HEADERS)
        for header in sorted(set(HEADERS) - set(ABSENT_HEADERS)):
            for language in (C99, CXX11):
                with self.subTest(header=header, language=language[-1]):
                    check_syntax(language, f"#include <{header}>\n" * 2, config)

    def config_without_cuda(self):
        text = (BUILD / "include/magma_config.h").read_text(encoding="utf-8")
        (self.folder / "magma_config.h").write_text(text.replace("#define MAGMA_HAVE_CUDA", ""))
        return self.folder

    def test_each_compiles_alone_without_the_toolkit(self):
        self.compile_each(self.config_without_cuda())

    @unittest.skipUnless(CUDA_INCLUDES, "built without CUDA")
    def test_each_compiles_alone_with_the_toolkit(self):
        self.compile_each(BUILD / "include")

    @unittest.skipUnless(CUDA_INCLUDES, "built without CUDA")
    def test_the_stand_ins_yield_to_the_toolkit(self):
        text = "#include <cublas_v2.h>\n#include <cusparse.h>\n#include <magma_v2.h>\n"
        check_syntax(C99, text, self.config_without_cuda())

    def test_they_live_with_the_standard_complex_headers(self):
        check_syntax(C99, "#include <complex.h>\n#include <magma_v2.h>\n")
        text = "#include <complex>\nusing namespace std;\n#include <magma_operators.h>\n"
        check_syntax(CXX11, text)


class Documentation(unittest.TestCase):
    """testing/interface puts each array where its comment says, and so shows that to be true."""

    def setUp(self):
        text = "".join((SOURCE / "include" / name).read_text() for name in HEADERS)
        declaration = r"^(?!typedef)(\w[\w *]*) (\w+)\(([^()]*)\);"
        found = re.findall(
            rf"(?:^/\*\* ((?:[^*]|\*(?!/))*)\*/\n)?{declaration}", text, re.MULTILINE
        )
        self.functions = [(" ".join(re.sub(r"\n \*", "", doc).split()), *r) for doc, *r in found]
        self.assertGreater(len(self.functions), 600)

    def test_each_function_says_what_it_does(self):
        unsaid = [name for doc, _, name, _ in self.functions if re.match(r"$|On the|Returns", doc)]
        self.assertEqual(unsaid, [])

    def test_each_says_where_its_arrays_live(self):
        array = r"(?:float|double|Complex|void|index_t)\*[ const*]* (\w+)|\* (\w*(?:piv|array))\b"
        for doc, _, name, parameters in self.functions:
            if not re.search("_malloc|get$", name):  # These give arrays, and say so in words.
                placed = re.findall(r"\w+", " ".join(re.findall(r"On the [\w ,]+:([^.]*)", doc)))
                arrays = {"".join(groups) for groups in re.findall(array, parameters)}
                self.assertEqual(arrays - set(placed), set(), name)

    def test_each_says_what_it_returns(self):
        status = r"\b[Rr]eturns (0|`info`)"
        value = r"^(The|A|How|What|Seconds|1|x\^[TH]|\w+'s)[ ,]|then gives"
        for doc, returns, name, _ in self.functions:
            if returns != "void":
                self.assertRegex(doc, f"{status}|{value}", name)


class Generator(InFolder):
    def test_the_committed_headers_are_current(self):
        run(*APIGEN, "headers", self.folder, *ENTRY_POINTS, *SPARSE_ENTRY_POINTS)
        run(*APIGEN, "headers", self.folder, *MAKERS_QUEUES)
        fresh = {path.name: path.read_text() for path in self.folder.iterdir()}
        committed = {name: (SOURCE / "include" / name).read_text() for name in HEADERS}
        committed = {name: text for name, text in committed.items() if "tools/apigen" in text}
        self.assertTrue(fresh == committed, "build the target `headers`, and commit the result")

    def test_a_malformed_entry_point_is_refused_by_line(self):
        opening = "// Title.\n// @header a.h\n"
        for body, complaint in [
            ("\n/// @api f\nvoid f() {}", "a.cpp:4: f has no documentation"),
            ("/// Doc.\n/// @api f\nvoid f();", "a.cpp:4: f is not followed by a definition"),
            ("/// Doc.\n/// @api ?f\nvoid f() {}", "a.cpp:4: ?f must have a ?"),
            ("/// Doc.\n/// @api f\nvoid f(int& a) {}", "C cannot declare: int& a"),
        ]:
            source = self.folder / "a.cpp"
            source.write_text(opening + body)
            done = attempt(*APIGEN, "headers", self.folder, source)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(complaint, done.stderr)
