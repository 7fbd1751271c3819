"""`solve --predict`, and the script that compares it with real solves."""

import math
import re
import subprocess
import sys

import referee
from harness import OUTFLANK, ROOT, START, CliTest

VALIDATION = ROOT / "positions" / "validation"
SCRIPT = [sys.executable, ROOT / "bench" / "predictions", "--outflank", OUTFLANK]


def first_lines(empties, count):
    return (VALIDATION / f"{empties}.obf").read_text().splitlines()[:count]


class Predict(CliTest):
    def predict(self, *arguments, **options):
        return self.objects("solve", "--predict", *arguments, **options)

    def test_most_predictions_are_near_the_real_nodes(self):
        name = self.write("some.obf", "\n".join(first_lines(14, 30) + first_lines(16, 20)))
        for options in [[], ["--wld"]]:
            solved = self.objects("solve", name, "--threads=1", "--parallel=position", *options)
            ratios = [
                real["nodes"] / guess["predicted_nodes"]
                for real, guess in zip(solved, self.predict(name, *options))
            ]
            self.assertGreater(sum(1 / 3 < ratio < 3 for ratio in ratios), 30, options)

    def test_it_claims_no_score_and_does_not_solve(self):
        (guess,) = self.predict(START)
        self.assertEqual((guess["index"], guess["empties"]), (1, 60))
        self.assertIsInstance(guess["predicted_nodes"], int)
        self.assertGreater(guess["predicted_seconds"], 86400)
        self.assertTrue(
            guess["predicted_nodes_lower"]
            < guess["predicted_nodes"]
            < guess["predicted_nodes_upper"]
            and guess["extrapolated"]
        )
        self.assertFalse({"score", "lower", "upper", "status", "nodes"} & set(guess))
        self.assertRegex(
            self.outflank("solve", START, "--predict").stdout,
            r"\d (days|years) .* to .*larger than any",
        )

    def test_a_narrower_question_costs_less(self):
        (position,) = first_lines(24, 1)
        nodes = [
            self.predict("-", *options, stdin=position)[0]["predicted_nodes"]
            for options in [["--window=64,65"], ["--window=-40,-39"], [], ["--all-moves"]]
        ]
        self.assertLess(max(nodes[:2]), nodes[2])
        self.assertLess(nodes[2], nodes[3])

    def test_any_position_gets_a_sane_number(self):
        lines = "\n".join(referee.random_position(empties, empties) for empties in range(0, 61, 5))
        for options in [[], ["--all-moves"], ["--window=-2147483648,2147483647"]]:
            for guess in self.predict(ROOT / "positions" / "edge-cases.obf", *options):
                self.assertTrue(1 <= guess["predicted_nodes"] < 1e5, guess)
        for guess in self.predict("-", stdin=lines):
            self.assertGreaterEqual(guess["predicted_nodes"], 1)
            self.assertTrue(0 < guess["predicted_seconds"] < math.inf)

    def test_bad_records_and_options(self):
        guesses = self.predict("-", stdin=f"f5pa\n{START}\n", code=2)
        self.assertEqual(["error" in guess for guess in guesses], [True, False])
        self.refused("solve", START, "--predict", "--certificate=x", saying="with --predict")

    def test_the_script_reports_a_known_error(self):
        name = self.write("some.obf", "\n".join(first_lines(n, 1)[0] for n in (14, 20, 22)))
        solved = [
            f'{{"board":"{g["board"]}","side":"{g["side"]}","empties":{g["empties"]},"seconds":1,'
            f'"status":"exact","nodes":{g["predicted_nodes"] * 2 ** (g["empties"] - 19)}}}\n'
            for g in self.predict(name)
        ]
        said = subprocess.check_output(
            [*SCRIPT, self.write("solved", "".join(solved)), name], cwd=self.folder, text=True
        )
        self.assertEqual(re.search(r"all +3 +(\S+)", said)[1], "33.3%")
        self.assertIn("EXCESS_AT_20 +0.69, EXCESS_PER_EMPTY +0.693", said)

    def test_the_script_names_a_missing_file(self):
        name = self.write("some.obf", first_lines(14, 1)[0])
        ended = subprocess.run(
            [*SCRIPT, "absent.jsonl", name], cwd=self.folder, text=True, capture_output=True
        )
        self.assertEqual(ended.returncode, 1)
        self.assertIn("absent.jsonl", ended.stderr)
