"""A Debug build links and runs, and has device debug code only if asked."""

import json
import unittest

from build import AUDIT, NVCC, run
from client import Client


@unittest.skipUnless(NVCC, "built without CUDA")
class Debug(Client):
    def test_with_one_family_of_kernels_to_step_through(self):
        options = ["-DCMAKE_BUILD_TYPE=Debug", "-DMAGMA_DEVICE_DEBUG=auxiliary"]
        prefix = self.install_another_build(*options)
        (report,) = json.loads(run(*AUDIT, "--json", prefix / "lib/libmagma_device.so"))

        self.assertIn(".debug_info", run("readelf", "--sections", prefix / "lib/libmagma.so"))
        self.assertEqual({code["debug"] for code in report["device_code"]}, {True, False})
        self.assertGreater(report["headroom"], 2000 << 20)
        self.run_by_pkg_config(prefix)
