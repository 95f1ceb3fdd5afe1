"""The three commands that build and install MAGMA do the same for Tephra."""

import os
import shutil

from build import LIKE_THIS_BUILD, run
from client import Client


class MakeInc(Client):
    def test_copy_make_and_install(self):
        checkout = self.copy_of_checkout()
        shutil.copy(checkout / "make.inc-examples/make.inc.openblas", checkout / "make.inc")
        # The make that runs this test must not pass its own variables on.
        environment = {**os.environ, "MAKEFLAGS": "", "BUILD": "build"}
        environment["CMAKE_FLAGS"] = " ".join(LIKE_THIS_BUILD)
        run("make", cwd=checkout, env=environment)
        run("make", "install", f"prefix={self.folder}/installed", cwd=checkout, env=environment)
        self.run_by_pkg_config(self.folder / "installed")
