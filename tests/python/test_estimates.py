"""Estimates in Python."""

import unittest

import outflank
import referee
from outflank import Position


class Estimates(unittest.TestCase):
    def test_a_depth_is_kept_to(self):
        found = outflank.estimate("f5d6", depth=3, all_moves=True, threads=1)
        self.assertEqual((found.depth, found.confidence), (3, None))
        legal = Position().play("f5").play("d6").legal_moves()
        self.assertCountEqual([move.move for move in found.moves], legal)
        self.assertEqual(found.estimate_move, found.moves[0].move)
        self.assertLess(found.estimate_lower, found.estimate)
        self.assertLess(found.estimate, found.estimate_upper)
        self.assertIsNone(outflank.estimate("f5d6", depth=0, threads=1).moves)

    def test_a_small_position_gets_its_score_but_no_claim_of_proof(self):
        position = referee.random_position(1, 6)
        for options in [{}, {"confidence": 50}, {"depth": 7, "full_width": True}]:
            found = outflank.estimate(position, threads=1, **options)
            self.assertEqual((found.estimate, found.confidence), (referee.minimax(position), 99))

    def test_a_stopped_solve_has_an_interval(self):
        reports = []
        result = outflank.solve("f5d6", time_limit=0.3, threads=1, progress=reports.append)
        self.assertTrue(-64 < result.estimate_lower <= result.estimate <= result.estimate_upper)
        self.assertTrue(all(report.depth <= result.depth for report in reports))

    def test_bad_arguments(self):
        for options in [
            {"depth": -1},
            {"confidence": 100},
            {"depth": 0, "confidence": 90},
            {"time_limit": 0},
            {"full_width": True},
        ]:
            with self.assertRaisesRegex(ValueError, next(iter(options))):
                outflank.estimate("f5", **options)
