"""train, generate, profile and tune, on recipes small enough for a test."""

from harness import ROOT, CliTest

FFO = ROOT / "positions" / "ffo-1-19.obf"
TINY = ("train", "--samples", 1000, "--epochs", 1)


class Train(CliTest):
    def test_self_play_trains_resumes_and_repeats(self):
        steps = self.objects(*TINY, "--threads", 2)
        errors = [step["value_error"] for step in steps if "value_error" in step]
        self.assertTrue(errors and all(0 < error < 128 for error in errors))
        weights = (self.folder / "weights.bin").read_bytes()

        first = FFO.read_text().splitlines()[2]
        (solved,) = self.objects("solve", "-", "--weights", "weights.bin", stdin=first)
        self.assertTrue(solved["ok"])

        # As if it had been killed in the last stage, and resumed on other threads.
        (self.folder / "train-work" / "round2-evaluator").unlink()
        again = self.objects(*TINY, "--threads", 1, "--output", "again.bin")
        self.assertEqual({step.get("kind") for step in again}, {"games", "tree nodes", "lopsided"})
        self.assertEqual((self.folder / "again.bin").read_bytes(), weights)

        self.refused(*TINY, "--seed", 2, saying="other options")
        step = self.folder / "train-work" / "round1-scorer"
        step.write_bytes(step.read_bytes()[:-1] + b"\xff")
        self.refused(*TINY, saying="round1-scorer: damaged")

        for damaged in (weights[:-1], weights[:5000] + bytes([weights[5000] ^ 1]) + weights[5001:]):
            name = self.write("damaged.bin", damaged)
            self.refused("solve", "-", "--weights", name, stdin=first, saying="damaged")

    def test_each_model_can_be_trained_alone(self):
        shipped = (ROOT / "solver" / "core" / "order" / "weights.bin").read_bytes()
        scorer, evaluator = slice(64, 390_000), slice(400_000, None)
        for flag, report, changed, kept in (
            ("--scorer-only", "scorer_nodes", scorer, evaluator),
            ("--evaluator-only", "value_error", evaluator, scorer),
        ):
            steps = self.objects(*TINY, flag, "--work", flag.strip("-"))
            self.assertTrue(steps and all(report in step for step in steps))
            trained = (self.folder / "weights.bin").read_bytes()
            self.assertTrue(trained[changed] != shipped[changed])
            self.assertTrue(trained[kept] == shipped[kept])
        self.refused(*TINY, "--scorer-only", "--evaluator-only", saying="exclude each other")
        self.refused(*TINY, "--afresh", saying="needs --evaluator-only")

    def test_games_that_are_no_use_are_refused(self):
        self.refused(*TINY, "f5d6c3", saying="no game runs from")

    def test_choosing_games_does_not_thin_out_what_is_excluded(self):
        game = (
            "e6d6c3f4d7c5g4g3c4g5b5c7f5a5a6d8a4f7f6d3h4c2e7e3g6f8b4b3e2h5"
            "b6f3h6g7c6a7d2d1c1b1c8b2h7h8h2a3h3h1f2g2f1g1e8g8a2a1b7b8a8e1"
        )
        excluded = self.write("excluded", f"f5d6\n{game[:20]}\n")
        self.refused(*TINY, game, "--game=1", "--exclude", excluded, saying="no game runs from")
        self.outflank(
            "train", game, "--game=1", "--exclude", self.write("other", "f5d6"), "--grade=1"
        )


class Sets(CliTest):
    def test_generate_repeats_with_its_seed(self):
        command = ("generate", "--empties", 12, "--count", 30)
        lines = self.outflank(*command, "--threads", 1).stdout
        self.assertEqual(lines, self.outflank(*command, "--threads", 3).stdout)
        self.assertNotEqual(lines, self.outflank(*command, "--seed", 2).stdout)
        self.assertEqual({line.count("-") for line in lines.splitlines()}, {12})

    def test_generate_takes_ranges_games_and_a_margin(self):
        game = self.write("game", "f5d6c3d3\nc4e3f6e6\nf5f6")
        found = self.objects("generate", "--from", game, "--empties=57-58", "--unique")
        self.assertEqual(
            [(p["board"].count("-"), p["game"]) for p in found], [(58, 1), (57, 1), (58, 3)]
        )
        self.refused("generate", "--empties=58", "--unique", "--kind=any", saying="only 3 such")
        set_up = ("generate", "--from", "f5d6c3d3c4", "--empties=55-56", "--kind=set-up")
        self.assertNotEqual(self.objects(*set_up), self.objects(*set_up, "--seed=2"))
        self.refused("generate", "--empties=9-8", saying="--empties '9-8'")
        self.refused("generate", "--margin=0", saying="at least 1")
        lines = self.outflank("generate", "--empties=8-10", "--count=20", "--margin=50-64").stdout
        self.assertGreater(
            min(abs(a["score"]) for a in self.objects("solve", "-", stdin=lines)), 30
        )

    def test_close_games_are_closer_than_lopsided_ones(self):
        def lead(kind):
            lines = self.outflank("generate", "--empties", 10, "--count", 20, "--kind", kind).stdout
            return sum(abs(result["score"]) for result in self.objects("solve", "-", stdin=lines))

        self.assertLess(2 * lead("close"), lead("lopsided"))

    def test_tune_climbs_out_of_a_bad_setting(self):
        lines = self.outflank("generate", "--empties", 11, "--count", 200).stdout
        name = self.write("set.obf", lines)
        bad = ("--set", "replies_from=10")
        (tuned,) = self.objects("tune", name, *bad, "--only", "replies_from", "--by", "nodes")
        self.assertLess(tuned["replies_from"], 10)
        better = ("--set", f"replies_from={tuned['replies_from']}")
        self.assertLess(
            self.objects("profile", name, *better)[-1]["nodes"],
            self.objects("profile", name, *bad)[-1]["nodes"],
        )
        self.refused("profile", name, "--set", "replies_from=99", saying="from 8 to 13")
        self.refused("tune", name, "--only", "nothing", saying="no setting")
