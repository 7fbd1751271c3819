"""The measuring programs that this build has run and report. PROGRAMS names their folder."""

import json
import os
import subprocess
import unittest
from pathlib import Path

FOLDER = Path(os.environ["PROGRAMS"])
FFO_1 = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
ON_THE_FRAME = ["replay", "simulate", "stop-times"]


def built(names):
    return [name for name in names if (FOLDER / f"outflank-{name}").exists()]


def run(name, *arguments, stdout=subprocess.PIPE, stdin=None):
    command = [FOLDER / f"outflank-{name}", *arguments]
    return subprocess.run(
        command, input=stdin, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=300
    )


class Programs(unittest.TestCase):
    def rows(self, name, *arguments, stdin=None):
        done = run(name, "--json", *arguments, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_help_version_and_bad_usage(self):
        self.assertIn("stop-times", built(ON_THE_FRAME))
        for name in built(ON_THE_FRAME):
            self.assertIn(f"Usage: outflank-{name} [OPTION...]", run(name, "--help").stdout)
            self.assertRegex(run(name, "--version").stdout, rf"^outflank-{name} [\d.]+\n$")
            refused = run(name, "--frobnicate")
            self.assertEqual(refused.returncode, 2)
            self.assertIn(f"see 'outflank-{name} --help'", refused.stderr)

    def test_a_full_disk_fails(self):
        with open("/dev/full", "w") as full:
            for name in built(ON_THE_FRAME):
                self.assertEqual(run(name, "--help", stdout=full).returncode, 4)
            if built(["perft-speeds"]) and run("perft-speeds", "3", "1").returncode == 0:
                self.assertEqual(run("perft-speeds", "3", "1", stdout=full).returncode, 4)

    @unittest.skipUnless(built(["simulate"]), "this build has no simulator")
    def test_a_simulation_repeats_exactly_from_a_pipe_too(self):
        options = "--threads", "2,4", "--hash", "1M", "--set", "split_from=8"
        rows = self.rows("simulate", FFO_1, *options)
        self.assertEqual([(row["threads"], row["simulated"]) for row in rows], [(2, 1), (4, 1)])
        for row in rows:
            self.assertTrue(
                row["lines_per_million_nodes"] > row["helped_tasks_per_million_nodes"] > 0
            )
        self.assertEqual(self.rows("simulate", "-", *options, stdin=FFO_1), rows)

    def test_simulated_ranks_reach_the_score_of_a_plain_solve(self):
        twenty = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X"
        done = run("replay", twenty, "--ranks=4,100", "--hash=32M")
        self.assertEqual((done.returncode, len(done.stdout.splitlines())), (0, 4), done.stderr)

    def test_stops_are_timed_up_to_the_start(self):
        rows = self.rows("stop-times", "--trials=2", "--wait=0.001", "--threads=1", "--hash=1M")
        self.assertEqual((rows[-1]["empties"], rows[-1]["stops"]), (60, 2))
