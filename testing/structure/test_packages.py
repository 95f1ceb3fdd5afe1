"""CPack's .deb and tarball each serve a program outside the checkout."""

import shutil
import unittest
from pathlib import Path

from build import BUILD, CMAKE, run
from client import Client


class Packages(Client):
    def pack(self, generator, pattern):
        run(Path(CMAKE).with_name("cpack"), "-G", generator, "-B", self.folder, cwd=BUILD)
        (package,) = self.folder.glob(pattern)
        return package

    def test_the_tarball(self):
        tarball = self.pack("TGZ", "tephra-*.tar.gz")
        run("tar", "-xf", tarball, cwd=self.folder)
        self.run_by_pkg_config(self.folder / tarball.name.removesuffix(".tar.gz"))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "there is no dpkg-dev")
    def test_the_deb(self):
        deb = self.pack("DEB", "tephra_*.deb")
        self.assertIn("libstdc++6", run("dpkg-deb", "--field", deb, "Depends"))
        run("dpkg-deb", "--extract", deb, self.folder / "root")
        prefix = self.folder / "root/usr"
        self.run_by_pkg_config(prefix)
        self.assertEqual(
            {path.name for path in (prefix / "bin").iterdir()}, {"magma-audit", "magma-tune"}
        )
        run(prefix / "bin/magma-audit", "--strict", prefix)
