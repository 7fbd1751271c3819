"""bench/versus, beside a mock that prints what Edax would."""

import json
import subprocess
import sys

from harness import OUTFLANK, ROOT, TIMEOUT, CliTest

POSITIONS = """\
OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0;
---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X
"""

TABLE = """\
 # | depth|score|       time   |  nodes (N)  |   N/s    | principal variation
---+------+-----+--------------+-------------+----------+---------------------
  1|    7   +00        0:00.000          1667            B7 b8 G8 h3 C8 c7 H2
  2|    8   +02     1:02:03.500          8333          2 b3 A3 a8 PS a2 B2 a1
---+------+-----+--------------+-------------+----------+---------------------
two.obf: 10000 nodes in  1:02:03.500 (2 nodes/s).
"""


class Versus(CliTest):
    def program(self, name, body):
        """A script that logs its name and arguments first."""
        self.write(name, f'#!/bin/sh\necho {name} "$@" >>log\n{body}\n')
        (self.folder / name).chmod(0o755)

    def versus(self, *options, table=TABLE, edax_code=0, positions=POSITIONS, code=0):
        self.program("edax", f"cat table; echo 'a warning' >&2; exit {edax_code}")
        self.program("ours", f'exec "{OUTFLANK}" "$@"')
        self.write("table", table)
        self.write("log", "")
        files = ["edax", self.write("eval.dat", ""), self.write("two.obf", positions)]
        done = subprocess.run(
            [sys.executable, ROOT / "bench" / "versus", *files, "--outflank", "ours", *options],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        self.calls = (self.folder / "log").read_text().splitlines()
        return done

    def test_ratios_come_from_each_programs_own_totals(self):
        report = json.loads(self.versus("--json").stdout)
        nodes = sum(a["nodes"] for a in self.objects("solve", "two.obf", "--parallel=position"))
        self.assertEqual(report["median"]["node_ratio"], 10000 / nodes)
        ratios = sorted(3723.5 / run["outflank_seconds"] for run in report["runs"])
        self.assertEqual(report["median"]["time_ratio"], ratios[1])

    def test_they_alternate_with_equal_threads_and_memory(self):
        done = self.versus("--threads", "2", "--hash", "128M", "--repeat", "2")
        self.assertIn("All 2 scores agree", done.stdout)
        self.assertEqual([call[:4] for call in self.calls], ["ours", "edax", "edax", "ours"])
        self.assertIn("--threads 2 --hash 131072K --parallel position", self.calls[0])
        self.assertIn("-l 60 -n 2 -h 22 -solve", self.calls[1])

    def test_it_names_the_worst_position_and_takes_a_window(self):
        table = TABLE.replace("8   +02", "8  >+04").replace("0:00.000", "0:00.030")
        report = json.loads(self.versus("--wld", "--json", table=table).stdout)
        worst, best = report["by_position"]["worst"]
        self.assertEqual((worst["index"], worst["position"]), (1, POSITIONS[:66]))
        self.assertEqual(best["ratio"], 3723.5 / best["outflank_seconds"])
        self.assertIn("--window=-1,1", self.calls[0])
        self.assertIn("-alpha -1 -beta 1", self.calls[1])
        self.versus("--wld", table=TABLE.replace("8   +02", "8  <-02"), code=1)

    def test_a_batch_is_timed_by_the_wall_clock(self):
        report = json.loads(self.versus("--batch", "--json", "--repeat=1").stdout)
        self.assertLess(report["median"]["edax_seconds"], TIMEOUT)
        self.assertIn("-h 12 ", self.calls[1])

    def test_a_different_score_gives_no_ratio(self):
        done = self.versus(table=TABLE.replace("+02", "-04"), code=1)
        self.assertIn("position 2: Outflank scores +2, Edax -4", done.stderr)
        self.assertNotIn("median", done.stdout)
        self.versus(positions=POSITIONS.replace("B7:+0", "B7:+2"), code=1)

    def test_what_cannot_be_compared_is_refused(self):
        for cause, change in [
            ("position 2 exactly", {"table": TABLE.replace("8   +02", "8@98% +02")}),
            ("no table of results", {"table": "Cannot open eval.dat\n"}),
            ("Edax exited with 1\na warning", {"edax_code": 1}),
            ("4 positions and Edax 2", {"positions": POSITIONS * 2}),
            ("too quickly", {"table": TABLE.replace("1:02:03.500", "0:00.000")}),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.versus(code=2, **change).stderr)
        self.assertIn("expected a size", self.versus("--hash", "lots", code=2).stderr)
