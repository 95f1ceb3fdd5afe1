"""The docs point only to what exists, and leave no environment variable out."""

import re
import unittest

from build import SOURCE

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]
}
PRODUCT = ("control", "lapack", "magmablas", "sparse", "src")
FOLDERS = (*PRODUCT, "cmake", "examples", "nix", "testing", "tools")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Docs(unittest.TestCase):
    def test_links_resolve(self):
        for page, text in PAGES.items():
            for file, anchor in re.findall(r"\]\((?!https?:)([^) #]*)#?([^) ]*)\)", text):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = (page.parent / file).resolve() if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_source_paths_exist(self):
        for page, text in PAGES.items():
            for path in re.findall(rf"(?<![\w/.-])(?:{'|'.join(FOLDERS)})/[\w/.*]*[\w*]", text):
                with self.subTest(page=page.name, path=path):
                    self.assertTrue(any(SOURCE.glob(path)))

    def test_every_page_is_in_the_readme(self):
        linked = set(re.findall(r"\]\(([^)#]*)", PAGES[SOURCE / "README.md"]))
        pages = {str(page.relative_to(SOURCE)) for page in PAGES}
        self.assertEqual(pages - linked, {"README.md"})

    def test_every_variable_is_described(self):
        files = [path for folder in PRODUCT for path in SOURCE.glob(f"{folder}/**/*.[ch]pp")]
        code = "".join(path.read_text(encoding="utf-8") for path in files)
        variables = set(re.findall(r'(?:getenv|setting)\("(\w+)"', code))
        self.assertIn("MAGMA_BACKEND", variables)
        self.assertEqual(variables - set(re.findall(r"\w+", "".join(PAGES.values()))), set())
