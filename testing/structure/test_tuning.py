"""MAGMA_TUNING_FILE, MAGMA_LOG and magma-tune, as a user runs them, on the emulator's cards."""

import os
import re
import signal
import subprocess

from build import BUILD, SOURCE, InFolder, attempt

STORED = SOURCE / "testing/unit/tuning/version1.table"
TUNE = BUILD / "bin/magma-tune"


def environment(card="h100", **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAGMA_")}
    return inherited | {
        "LD_LIBRARY_PATH": f"{BUILD / 'emulator'}:{os.environ.get('LD_LIBRARY_PATH', '')}",
        "OPENBLAS_NUM_THREADS": "1",
        "TEPHRA_EMULATOR_CARD": card,
        **{f"MAGMA_{name}": str(value) for name, value in settings.items()},
    }


class WithTesters(InFolder):
    def messages(self, tester="dgeqrf_batched", size="20", **settings):
        """The standard error of a tester, which checks its results."""
        program = BUILD / f"bin/testing_{tester}"
        flags = ["--batch", "2"] if tester.endswith("_batched") else []
        done = attempt(program, "-n", size, "-c", *flags, env=environment(**settings))
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stderr.splitlines()

    def log(self, *call, **settings):
        """The first line of the log, and nothing but log lines may follow."""
        lines = self.messages(*call, LOG=1, **settings)
        self.assertEqual([line for line in lines if not line.endswith("]")], [])
        return lines[0].removeprefix("tephra: ")


class Log(WithTesters):
    def test_is_silent_unless_asked(self):
        self.assertEqual(self.messages(), [])
        self.assertEqual(self.messages(LOG=0, TUNING_FILE=STORED), [])

    def test_each_card_gets_its_table(self):
        for table, settings in [
            ("h100", {}),
            ("a100", {"card": "a100"}),
            ("mi100", {"card": "mi100"}),
            ("mi100", {"card": "t4"}),
            ("a100", {"NO_CLUSTERS": 1}),
            ("a100", {"SHARED_MEMORY_KB": 163}),
            ("mi100", {"SHARED_MEMORY_KB": 99}),
            ("mi100", {"SHARED_MEMORY_KB": 1}),
        ]:
            self.assertIn(f"[table {table}: ", self.log(**settings), settings)

    def test_a_file_decides_the_path(self):
        for tester, size, line, choice in [
            ("dgeqrf_batched", "20", "2 of 20x20: blocked by 16, panel on chip", "B16"),
            ("dgeqrf_batched", "40,8", "2 of 40x8: streamed", "S"),
            ("dgetrf_batched", "20,200", "2 of 20x200: blocked by 8, streams 1", "r0c0b8s1"),
            ("dpotrf_batched", "64", "2 of 64x64: blocked by 32, warps 2, streams 1", "r0b32w2z9"),
            ("dpotrf_gpu", "40", "1 of 40x40: route hybrid, blocked by 16", "Hb16"),
        ]:
            self.assertEqual(
                self.log(tester, size, TUNING_FILE=STORED),
                f"{tester.removesuffix('_gpu')}, {line} [table {STORED}: {choice}]",
            )

    def test_names_the_other_choosers(self):
        self.assertRegex(self.log(BACKEND="host"), r"on the CPU \[the host back end\]$")
        self.assertRegex(self.log("dpotrf_gpu", ROUTE="cpu"), r"route cpu \[MAGMA_ROUTE\]$")
        self.assertRegex(self.log("dgetrf_gpu", "50,5"), r"route gpu.* \[the rules\]$")


class RefusedFiles(WithTesters):
    def test_one_warning_and_the_built_in_table(self):
        text = STORED.read_text()
        files = {
            "empty": ("", "not a tuning table"),
            "binary": ("\0\1\2" * 1000, "not a tuning table"),
            "short": (text[:600], ""),
            "later": (text.replace("tuning 1", "tuning 2"), "version 2"),
            "damaged": (text.replace("B32", "B!2"), "line 21"),
            "foreign": (text.replace("emulated H100", "NVIDIA L40"), "it is for NVIDIA L40"),
            "greedy": (text.replace("shared-kb 227", "shared-kb 300"), "300 KB"),
            "huge": (text + "#" * 5_000_000, "too large"),
        }
        for name, (content, _) in files.items():
            (self.folder / name).write_text(content)
        reasons = {name: reason for name, (_, reason) in files.items()}
        for name, reason in (reasons | {"missing": "No such file", ".": "directory"}).items():
            with self.subTest(name):
                path = self.folder / name
                warning, *log = self.messages(TUNING_FILE=path, LOG=1)
                self.assertRegex(warning, f"^tephra: warning: .*{path} .*{reason}.* table h100$")
                self.assertGreater(len(log), 1)
                self.assertEqual([line for line in log if "[table h100: " not in line], [])


class Tuner(WithTesters):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "card.table"

    def tune(self, *words, status=0, kb=24, **settings):
        done = attempt(TUNE, *words, env=environment(DEVICE_MEMORY_KB=kb, **settings))
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    @staticmethod
    def progress(output):
        return tuple(map(int, re.search(r"(\d+) of (\d+) cells are measured", output).groups()))

    def test_the_library_takes_what_it_writes(self):
        output = self.tune(self.file, card="t4")
        measured, total = self.progress(output)
        self.assertEqual(measured, total)
        self.assertRegex(output, rf"\d s  1 of {total} cells")
        header = r"tephra-tuning 1\ndevice emulated T4\n(.*\n)*toolkit .+\ndate \d{4}-\d\d-\d\d\n"
        self.assertRegex(self.file.read_text(), header)
        self.assertIn(f"[table {self.file}: ", self.log(card="t4", TUNING_FILE=self.file))
        checked = self.tune("--check", 3, "--only", "potrf_batched", self.file, card="t4")
        self.assertRegex(checked, r"all +\d of +3 within 10%")

    def test_stops_at_its_budget_and_resumes(self):
        only = ["--only", "dgeqrf_batched", "--verbose", self.file]
        self.assertEqual(self.progress(self.tune("--budget", 1e-9, *only))[0], 0)
        output = self.tune(*only, kb=12)
        first, total = self.progress(output)
        self.assertEqual(first, total)
        self.assertIn("16 of 4x4,", output)
        before = self.file.read_text()

        # With more memory there are more cells, and only those are timed.
        output = self.tune(*only)
        second, total = self.progress(output)
        self.assertEqual(second, total)
        self.assertGreater(second, first)
        self.assertNotIn("16 of 4x4,", output)
        self.assertIn("16 of 16x4,", output)
        self.assertEqual(before.count("?") - self.file.read_text().count("?"), second - first)
        self.assertNotIn(" ms", self.tune(*only))

    def test_saves_when_it_is_interrupted(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(
            [TUNE, self.file], env=environment(DEVICE_MEMORY_KB=30_000), **pipes
        ) as tuner:
            next(line for line in tuner.stdout if " cells " in line)
            tuner.send_signal(signal.SIGINT)
            output = tuner.stdout.read()
        measured, total = self.progress(output)
        self.assertTrue(0 < measured < total, output)
        self.assertIn("resume", output)
        self.assertEqual(self.progress(self.tune("--budget", 1e-9, self.file))[0], measured)

    def test_a_modelled_table_is_labelled_and_for_the_other_card(self):
        words = ["--model", "mi100", "--only", "spotrf_batched", self.file]
        self.assertIn("MAGMA_SHARED_MEMORY_KB=64", self.tune(*words, status=2))
        output = self.tune(*words, "--verbose", SHARED_MEMORY_KB=64, NO_CLUSTERS=1)
        here, there = map(float, re.search(r": (\S+) ms, modelled (\S+)", output).groups())
        self.assertAlmostEqual(there / here, 1.98 / 1.5, delta=0.02)  # All of it is latency.
        self.assertIn("\norigin modelled", self.file.read_text())
        self.assertIn(f"[table {self.file}: ", self.log(card="mi100", TUNING_FILE=self.file))

    def test_never_overwrites_what_it_cannot_resume(self):
        for content, reason in [("notes", "not a tuning table"), (STORED.read_text(), "is for")]:
            self.file.write_text(content)
            self.assertIn(reason, self.tune(self.file, card="t4", status=1))
            self.assertEqual(self.file.read_text(), content)

    def test_mistakes(self):
        self.assertIn("--budget", self.tune("--help"))
        self.assertIn("name the file", self.tune(status=2))
        self.assertIn("positive number", self.tune("--budget", "soon", self.file, status=2))
        self.assertIn("needs a value", self.tune(self.file, "--check", status=2))
        self.assertIn("'gemm' is not", self.tune("--only", "getrf,gemm", self.file, status=2))
        self.assertIn("no GPU", self.tune(self.file, BACKEND="host", status=1))
        self.assertIn("cannot write", self.tune(self.folder / "absent/card.table", status=1))
