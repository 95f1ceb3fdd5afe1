"""The device library, with its fatbin padded past 2 GB. It takes 5 GB of disk for a minute."""

import json
import os
import re
import shlex
import unittest

from build import AUDIT, BUILD, CC, NVCC, InFolder, attempt, run

PADDING = 2200 << 20


@unittest.skipUnless(NVCC, "built without CUDA")
@unittest.skipUnless((BUILD / "build.ninja").exists(), "only Ninja tells its commands")
class Padding(InFolder):
    def test_our_layout_links_and_loads_where_the_default_does_not(self):
        padding, library = self.folder / "padding.o", self.folder / "libmagma_device.so"
        source = f'.section .nv_fatbin, "a"\n.zero {PADDING}\n'
        run(CC, "-c", "-xassembler", "-", "-Wa,--noexecstack", "-o", padding, input=source)
        commands = run("ninja", "-C", BUILD, "-t", "commands", "-s", "lib/libmagma_device.so")
        ours = shlex.split(re.search(r"&& (.* -shared .*?) &&", commands)[1])
        ours[ours.index("-o") + 1] = str(library)
        ours.append(str(padding))

        default = [word for word in ours if not word.endswith("fatbin_last.ld")]
        self.assertIn("relocation truncated to fit", attempt(*default, cwd=BUILD).stderr)

        run(*ours, cwd=BUILD)
        (report,) = json.loads(run(*AUDIT, "--json", "--strict", "--ignore", "rpath", library))
        self.assertGreater(report["sections"][".nv_fatbin"], PADDING)
        self.assertGreater(report["headroom"], 2000 << 20)

        path = f"{self.folder}:{os.environ['LD_LIBRARY_PATH']}"
        environment = {**os.environ, "LD_LIBRARY_PATH": path, "LD_DEBUG": "libs"}
        tester = BUILD / "bin/testing_dgeqrf_batched"
        done = attempt(tester, "-n", "40", "--batch", "4", "-c", env=environment)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn(f"calling init: {library}", done.stderr)
