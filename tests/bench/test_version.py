"""The scores' version holds still, and changes when what it stands for does."""

import json
import runpy
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECOUNT = runpy.run_path(ROOT / "bench" / "recount")


class Version(unittest.TestCase):
    pins = RECOUNT["read_pins"]()

    def test_it_follows_the_positions_the_method_and_the_signature(self):
        version = RECOUNT["VERSION"].search(RECOUNT["HEADER"].read_text())[0]
        self.assertEqual(
            (version, RECOUNT["digest"]()),
            (self.pins[-1].version, self.pins[-1].digest),
            "run bench/recount, naming the next release",
        )

    def test_it_changes_at_most_once_in_a_release(self):
        self.assertEqual(len({pin.release for pin in self.pins}), len(self.pins))
        self.assertEqual([int(pin.version) for pin in self.pins], [*range(2, len(self.pins) + 2)])

    def test_no_one_position_decides_a_score(self):
        sizes = defaultdict(list)
        for line in RECOUNT["POSITIONS"].read_text().splitlines():
            if not line.startswith("%"):
                sizes[line[:64].count("-")].append(int(line.partition("%")[2]))
        self.assertEqual(list(sizes), [22, 24, 26, 28])
        for nodes in sizes.values():
            self.assertLess(max(nodes), sum(nodes) / 4)

    def test_the_shipped_results_are_whole_runs_of_this_version(self):
        for path in (ROOT / "bench" / "results").glob("*.json"):
            with self.subTest(path.name):
                result = json.loads(path.read_text())
                scores = result["scores"]
                self.assertTrue(result["ok"] and result["complete"] and result["label"])
                self.assertEqual(scores["version"], int(self.pins[-1].version))
                self.assertEqual(scores["seconds"], 20)
                self.assertTrue(all(scores["intervals"].values()))
