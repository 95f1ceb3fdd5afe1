"""GPU_TARGET in each of its spellings."""

import tempfile
import unittest
from pathlib import Path

from build import CMAKE, SOURCE, run


def architectures(target):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "ask.cmake"
        script.write_text(
            "cmake_minimum_required(VERSION 3.25)\n"
            f'include("{SOURCE}/cmake/GpuTarget.cmake")\n'
            f'tephra_gpu_architectures(result "{target}")\n'
            'message(STATUS "${result}")\n'
        )
        return run(CMAKE, "-P", script).removeprefix("-- ").strip()


class GpuTarget(unittest.TestCase):
    def test_names_and_numbers(self):
        for target in ("sm_90", "Hopper", "hopper", "90", "9.0\n9.0\n"):
            self.assertEqual(architectures(target), "90")

    def test_lists_are_sorted_and_only_the_newest_gets_ptx(self):
        for separator in (" ", ",", ";", ", "):
            target = separator.join(["sm_120", "Ampere", "sm_80", "sm_75"])
            self.assertEqual(architectures(target), "75-real;80-real;86-real;120")

    def test_unknown_and_old_gpus_are_named(self):
        with self.assertRaisesRegex(AssertionError, "Unknown GPU 'Hoper'"):
            architectures("Hoper")
        with self.assertRaisesRegex(AssertionError, "sm_70 is too old"):
            architectures("sm_70 sm_90")
