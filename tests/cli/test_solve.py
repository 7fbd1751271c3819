"""What `solve` answers, judged by the referee and by published scores."""

import os

import referee
from harness import ROOT, SHARED, CliTest, needs_shared
from samples import B3_WINS, B7_DRAWS, DRAWN, LONG_GAME, MUST_PASS, WHITE_PASSES

FFO_1_TO_19 = ROOT / "positions" / "ffo-1-19.obf"


def position_of(answer):
    return f"{answer['board']} {answer['side']}"


class Answers(CliTest):
    def solve(self, *arguments, **options):
        (answer,) = self.objects("solve", *arguments, **options)
        return answer

    def assert_line_holds(self, answer):
        self.assertEqual(answer["status"], "exact")
        self.assertEqual((answer["lower"], answer["upper"]), (answer["score"],) * 2)
        self.assertEqual(referee.replayed_score(position_of(answer), answer["pv"]), answer["score"])
        self.assertEqual(answer["move"], answer["pv"][0] if answer["pv"] else None)

    def test_the_cases_that_pin_down_the_rules(self):
        for given, score, move in [
            ("e6f4e3f6g5d6e7f5c5", -64, None),
            ("e6f4e3f6g5d6e7f5", 64, "c5"),
            ("f5f4c3e6f7g6g4e8g8g5h5", -62, None),
            (MUST_PASS, -48, "pass"),
            (WHITE_PASSES, 6, "pass"),
            (DRAWN, 0, None),
            (B7_DRAWS, 0, "b7"),
            (B3_WINS, 2, "b3"),
            ("-" * 64 + " X", 0, None),
        ]:
            with self.subTest(given):
                answer = self.solve(given)
                self.assertEqual((answer["score"], answer["move"]), (score, move))
                self.assert_line_holds(answer)

    def test_a_game_of_many_passes(self):
        self.assertEqual(abs(self.solve(LONG_GAME)["score"]), 64)
        self.assert_line_holds(self.solve(LONG_GAME, "--empties", 14))

    def test_small_positions_against_minimax(self):
        positions = [referee.random_position(seed, seed % 6) for seed in range(24)]
        answers = self.objects("solve", "--all-moves", "-", stdin="\n".join(positions))
        self.assertEqual([position_of(answer) for answer in answers], positions)
        for position, answer in zip(positions, answers):
            self.assertEqual(answer["score"], referee.minimax(position))
            self.assert_line_holds(answer)
            scores = {entry["move"]: entry["score"] for entry in answer["moves"]}
            for move in referee.legal_moves(position):
                self.assertEqual(scores.pop(move), referee.score_of(position, move))
            self.assertEqual(scores, {})
            listed = [entry["score"] for entry in answer["moves"]]
            self.assertEqual(listed, sorted(listed, reverse=True))

    def test_ffo_1_to_19_with_their_lines(self):
        answers = self.objects("solve", FFO_1_TO_19)
        self.assertEqual([answer["index"] for answer in answers], list(range(1, 20)))
        for answer in answers:
            self.assertEqual((answer["ok"], answer["expected"]), (True, answer["score"]))
            self.assert_line_holds(answer)

    def test_every_shipped_position_reads_and_is_not_refuted(self):
        files = sorted((ROOT / "positions").glob("**/*.obf"))
        self.assertIn(FFO_1_TO_19, files)
        # Nothing is searched: every score is at least -64.
        for answer in self.objects("solve", "--window=-66,-65", *files):
            self.assertTrue(answer.get("ok", True), answer)

    def test_a_window_is_exact_inside_and_a_bound_outside(self):
        self.assertEqual(self.solve(B3_WINS, "--window", "0,4")["score"], 2)
        self.assertEqual(self.solve(B7_DRAWS, "--wld")["score"], 0)
        for window, holds in [
            ("-1,1", lambda answer: answer["lower"] == 2 and answer["move"] == "b3"),
            ("-30,-20", lambda answer: -20 <= answer["lower"] <= 2 <= answer["upper"]),
            ("10,20", lambda answer: answer["lower"] <= 2 <= answer["upper"] <= 10),
        ]:
            answer = self.solve("--window", window, B3_WINS)
            self.assertTrue(holds(answer), answer)
            self.assertEqual(answer["score"] is None, answer["lower"] != answer["upper"])

    def test_a_json_line_brings_its_own_window_and_id(self):
        board, side = B3_WINS.split()
        line = f'{{"board":"{board}","side":"{side}","window":[0,4],"id":["é",7]}}'
        answer = self.solve("-", "--window", "20,30", stdin=line)
        self.assertEqual((answer["score"], answer["id"]), (2, ["é", 7]))

    def test_no_pv(self):
        answer = self.solve(B3_WINS, "--no-pv")
        self.assertEqual((answer["score"], answer["move"], "pv" in answer), (2, "b3", False))

    def test_known_answers_are_checked(self):
        for claims, options, fault in [
            ("B3:+2; A3:+0;", ["--all-moves"], None),
            ("+2;", [], None),
            ("B3:+2;", ["--wld"], None),
            ("B3:+2; A3:-2;", [], None),
            ("B3:+2; A3:-2;", ["--all-moves"], r"a3 scores \+0, but the input says -2"),
            ("B3:+4;", [], r"the score is \+2, but the input says \+4"),
            ("B3:-4;", ["--wld"], "the input says -4"),
            ("A3:+2;", [], r"a3 scores .*, but the input says \+2"),
            ("A3:+2; B3:+0;", [], r"b3 scores \+2, but the input says \+0"),
        ]:
            with self.subTest(claims=claims, options=options):
                name = self.write("known.obf", f"% a comment\n{B3_WINS}; {claims}\n")
                self.assertEqual(self.solve(name, *options, code=bool(fault))["ok"], not fault)
                if fault:
                    done = self.refused("solve", name, *options, saying=f"obf:2: .*{fault}", code=1)
                    self.assertIn("WRONG", done.stdout)

    def test_a_false_best_move_is_caught_beside_a_true_one(self):
        for claims in ("B3:+2; A3:+2;", "A3:+2; B3:+2;"):
            (result,) = self.objects("solve", "-", stdin=f"{B3_WINS}; {claims}", code=1)
            self.assertFalse(result["ok"])

    def test_a_claim_that_time_ran_out_on_never_exits_0(self):
        line = FFO_1_TO_19.read_text().splitlines()[2].replace("G8:", "H1:")
        name = self.write("false.obf", line)
        for limit in (1e-4 * 1.5**power for power in range(14)):
            process = self.start("solve", name, "--no-pv", "--time-limit", f"{limit:.6f}")
            process.communicate()
            self.assertIn(process.returncode, (1, 3))

    def test_any_of_several_best_moves_is_a_right_answer(self):
        tied = 0
        for position in (referee.random_position(seed, 5) for seed in range(30)):
            best = referee.minimax(position)
            moves = referee.best_moves(position)
            if len(moves) > 1:
                tied += 1
                lines = "".join(f"{position}; {move}:{best:+};\n" for move in moves)
                self.assertTrue(all(a["ok"] for a in self.objects("solve", "-", stdin=lines)))
        self.assertGreater(tied, 0)

    def test_the_table_is_aligned_and_has_a_total(self):
        lines = self.outflank("solve", B3_WINS, MUST_PASS, B7_DRAWS).stdout.splitlines()
        score_end = lines[0].index("score") + len("score")
        nodes_end = lines[0].index("nodes") + len("nodes")
        self.assertEqual([line[:score_end].split()[-1] for line in lines[1:4]], ["+2", "-48", "+0"])
        nodes = [int(line[:nodes_end].split()[-1].replace(",", "")) for line in lines[1:5]]
        self.assertEqual((lines[4].split()[0], nodes[3]), ("total", sum(nodes[:3])))

    @needs_shared
    def test_wthor_theoretical_scores_are_checked(self):
        games = (SHARED / "wthor" / "WTH_1980.wtb").read_bytes()
        header, game = bytearray(games[:16]), bytearray(games[16 : 16 + 68])
        header[4:8], header[14] = (1).to_bytes(4, "little"), 10
        answer = self.solve(self.write("one.wtb", header + game), "--empties", 11)
        self.assertNotIn("ok", answer)
        answer = self.solve(self.write("one.wtb", header + game), "--empties", 10, code=1)
        game[7] = 32 + (answer["score"] if answer["side"] == "X" else -answer["score"]) // 2
        self.assertTrue(self.solve(self.write("one.wtb", header + game), "--empties", 10)["ok"])


class Machine(CliTest):
    def test_a_stack_size_that_openmp_cannot_use_gives_plain_threads(self):
        for size in ("16K", "100000G"):
            environment = os.environ | {"OMP_STACKSIZE": size}
            answers = self.objects("solve", FFO_1_TO_19, "--threads", 2, env=environment)
            self.assertEqual([answer["ok"] for answer in answers], [True] * 19)

    def test_binding_by_openmp_leaves_all_the_threads(self):
        (plain,) = self.objects("info")
        (bound,) = self.objects("info", env=os.environ | {"OMP_PROC_BIND": "true"})
        self.assertEqual(bound["threads"], plain["threads"])

    def test_every_listed_isa_solves_and_the_others_are_refused(self):
        (info,) = self.objects("info")
        self.assertIn(info["isa"], info["isas"])
        self.assertIn("portable", info["isas"])
        for isa in info["isas"]:
            self.assertEqual(self.objects("info", "--isa", isa)[0]["isa"], isa)
            self.assertEqual(self.objects("solve", B3_WINS, "--isa", isa)[0]["score"], 2)
        for isa in {"avx2", "avx512", "neon"} - set(info["isas"]):
            self.refused("solve", DRAWN, "--isa", isa, saying=f"--isa {isa} does not run here")
            self.refused("bench", "--signature", "--isa", isa, saying="does not run here")
