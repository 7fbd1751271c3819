"""The shipped weights against exact scores, on positions that they were not trained on."""

import math
from statistics import fmean

from harness import ROOT, CliTest


class Accuracy(CliTest):
    def assert_errors_within(self, empties, count, limits):
        lines = (ROOT / "positions" / "validation" / f"{empties}.obf").read_text().splitlines()
        name = self.write("some.obf", "\n".join(lines[:count]))
        scores = [found["score"] for found in self.objects("solve", name, "--no-pv")]
        for depth, (most_error, most_bias) in limits.items():
            guesses = self.objects("estimate", name, "--depth", depth)
            errors = [guess["estimate"] - score for guess, score in zip(guesses, scores)]
            self.assertEqual(len(errors), count)
            self.assertLess(math.sqrt(fmean(error**2 for error in errors)), most_error, depth)
            self.assertLess(abs(fmean(errors)), most_bias, depth)

    def test_the_small_evaluator(self):
        self.assert_errors_within(14, 400, {0: (6.6, 1), 2: (5.45, 1)})

    def test_the_large_evaluator(self):
        self.assert_errors_within(18, 60, {0: (6.7, 1.5), 2: (5.7, 1)})
