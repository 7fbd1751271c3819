"""`outflank estimate`, and the interval of a stopped solve."""

import referee
from harness import ROOT, START, CliTest

SMALL = ("--threads=1", "--hash=4M")


class Estimate(CliTest):
    def estimate(self, *arguments, **options):
        return self.objects("estimate", *SMALL, *arguments, **options)

    def assert_sound(self, found):
        self.assertTrue(
            -64 <= found["estimate_lower"] <= found["estimate"] <= found["estimate_upper"] <= 64
        )
        self.assertFalse({"score", "lower", "upper", "status"} & set(found))
        self.assertLess(found["confidence"] or 0, 100)

    def test_any_position_gets_a_legal_move_and_no_claim_of_proof(self):
        positions = [referee.random_position(empties, empties) for empties in range(0, 61, 3)]
        for options in [["--depth=0"], ["--depth=6", "--all-moves"], ["--time-limit=0.001"]]:
            results = self.estimate("-", *options, stdin="\n".join(positions))
            self.assertEqual(len(results), len(positions))
            for position, found in zip(positions, results):
                self.assert_sound(found)
                legal = referee.legal_moves(position)
                self.assertIn(found["estimate_move"], legal or [None])
                if "--all-moves" in options:
                    self.assertCountEqual([move["move"] for move in found["moves"]], legal)
                    for move in found["moves"]:
                        self.assert_sound(move)

    def test_positions_that_are_the_same_by_symmetry_get_the_same_estimate(self):
        (start,) = self.estimate(START, "--depth=8", "--all-moves")
        self.assertEqual(len({(m["estimate"], m["estimate_lower"]) for m in start["moves"]}), 1)
        games = ["f5d6c3d3c4", "d3c5f6f5e6", "c4e3f6e6f5", "e6f4c3c4d3"]
        found = self.estimate(*games, "--depth=8")
        self.assertEqual(len({(each["estimate"], each["estimate_lower"]) for each in found}), 1)
        answered = [game + each["estimate_move"] for game, each in zip(games, found)]
        turned = self.outflank("convert", *answered, "--transform=canonical", "--to=moves").stdout
        self.assertEqual(len(set(turned.splitlines())), 1)

    def test_the_depth_or_the_confidence_is_reported(self):
        for depth in (0, 1, 9):
            (found,) = self.estimate(START, "--depth", depth)
            self.assertEqual((found["depth"], found["confidence"]), (depth, None))
        line = (ROOT / "positions" / "validation" / "18.obf").read_text().splitlines()[0]
        (found,) = self.estimate("-", "--confidence=90", stdin=line)
        self.assertEqual(found["depth"], 18)
        self.assertGreaterEqual(found["confidence"], 90)
        self.assertRegex(self.outflank("estimate", START, "--depth=2").stdout, r"\d\.\d +depth 2 ")

    def test_a_time_limit_cuts_a_depth_or_a_confidence_short(self):
        for option in ["--depth=59", "--confidence=99"]:
            (found,) = self.estimate(START, option, "--time-limit=0.05")
            self.assertLess(found["depth"], 59)
            self.assertIsNone(found["confidence"])

    def test_a_stopped_solve_has_the_interval_too(self):
        for options in [[], ["--wld"], ["--all-moves"]]:
            (found,) = self.objects("solve", START, *SMALL, "--time-limit=0.05", *options, code=3)
            self.assertTrue(-30 < found["estimate_lower"] <= found["estimate"], found)
            self.assertTrue(found["estimate"] <= found["estimate_upper"] < 30, found)
            self.assertIsNone(found["confidence"])

    def test_bad_options_and_records(self):
        self.refused("estimate", START, "--depth=2", "--confidence=90", saying="cannot go with")
        self.refused("estimate", START, "--confidence=100", saying="50 to 99")
        self.refused("estimate", START, "--depth=-1", saying="depth")
        self.refused("estimate", START, "--full-width", saying="needs --depth")
        results = self.estimate("-", "--depth=1", stdin=f"f5pa\n{START}\n", code=2)
        self.assertEqual(["error" in found for found in results], [True, False])
