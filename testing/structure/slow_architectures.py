"""With code for every supported card, the libraries are still small. It compiles for over an hour
on one core."""

import json
import unittest

from build import AUDIT, NVCC, run
from client import Client

CARDS = [f"sm_{number}" for number in (75, 80, 86, 89, 90, 100, 120)]


@unittest.skipUnless(NVCC, "built without CUDA")
class Architectures(Client):
    def test_all_of_them_fit_in_100_mb(self):
        prefix = self.install_another_build(f"-DGPU_TARGET={' '.join(CARDS)}")
        reports = json.loads(run(*AUDIT, "--json", "--strict", prefix / "lib"))

        embedded = {code["architecture"] for report in reports for code in report["device_code"]}
        self.assertEqual(embedded, {*CARDS, "compute_120"})
        print(
            *(f"{report['size'] / 1e6:6.1f} MB  {report['path']}" for report in reports), sep="\n"
        )
        self.assertLess(sum(report["size"] for report in reports), 100e6)
        self.run_by_pkg_config(prefix)
