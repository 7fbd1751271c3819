"""Cassio's engine protocol, judged by the referee."""

import re
import subprocess

import referee
from conversation import OVERLONG, EngineTest, after, moves_of, random_game
from harness import OUTFLANK, ROOT, START, TIMEOUT
from referee import score_of

RESULT = re.compile(
    r"(?P<position>[XO-]{64}[XO]), move (?P<move>..), depth (?P<depth>\d+), @(?P<precision>\d+)%, "
    r"(?P<colour>[BW])(?P<lower>[+-]\d+\.\d\d) <= v <= (?P=colour)(?P<upper>[+-]\d+\.\d\d), "
    r"(?P<line>(?P=move)\w*), node \d+, time \d+\.\d+"
)


def order(text, position=""):
    return "ENGINE-PROTOCOL " + text.replace("POS", position.replace(" ", ""))


class Cassio(EngineTest):
    protocol = "cassio"

    def result(self, position, lines):
        self.assertEqual(lines[1:], ["ready."])
        result = RESULT.fullmatch(lines[0])
        self.assertTrue(result, lines[0])
        self.assertEqual(result["position"], position.replace(" ", ""))
        self.assertEqual(result["colour"], "B" if position[-1] == "X" else "W")
        return result

    def assert_exact(self, position, lines):
        result, score = self.result(position, lines), referee.minimax(position)
        numbers = [float(result[name]) for name in ("lower", "upper", "precision", "depth")]
        self.assertEqual(numbers, [score, score, 100, position.count("-")])
        self.assertEqual(referee.replayed_score(position, moves_of(result["line"])), score)

    def test_small_talk(self):
        orders = ["get-version", "  init", "new-position", "empty-hash", "get-search-infos", "stop"]
        version, *lines = self.script(*map(order, orders), "", order("quit"), order("init"))
        self.assertRegex(version, r"^version: Outflank \d")
        self.assertEqual(lines, ["ready."] * 6)

    def test_exact_scores_for_both_colours_and_a_pass(self):
        game = next(g for seed in range(99) if "pass" in (g := random_game(seed, 0))[-6:])
        must_pass = after(game[: len(game) - 1 - game[::-1].index("pass")])
        for position in [after(random_game(1, 6)), after(random_game(2, 5)), must_pass]:
            for text in [
                "endgame-search POS -64 64 100",
                f"endgame-search {position}  -64 64 73",
                "midgame-search POS -64.00 64.00 12 100",
            ]:
                self.assert_exact(position, self.script(order(text, position)))

    def test_a_finished_game(self):
        position = after(random_game(1, 0))
        result = self.result(position, self.script(order("endgame-search POS -1 1 100", position)))
        self.assertEqual(result["move"], "--")
        self.assertEqual(float(result["lower"]), referee.final_score(position))

    def test_windows_give_true_bounds(self):
        position = after(random_game(3, 6))
        score = referee.minimax(position)
        for alpha in [score - 9, score - 2, score - 1, score, score + 5]:
            lines = self.script(order(f"endgame-search POS {alpha} {alpha + 2} 100", position))
            result = self.result(position, lines)
            lower, upper = float(result["lower"]), float(result["upper"])
            self.assertTrue(lower <= score <= upper, lines)
            self.assertTrue(lower == upper or lower >= alpha + 2 or upper <= alpha, lines)
            self.assertGreaterEqual(score_of(position, moves_of(result["move"])[0]), lower)

    def test_false_bounds_from_the_gui_change_nothing(self):
        position = after(random_game(3, 6))
        children = [referee.play(position, move) for move in referee.legal_moves(position)]
        lies = [order("feed-hash POS 62.00 62.00 6 100 ??", p) for p in [position, *children]]
        search = order("endgame-search POS -64 64 100", position)
        self.assert_exact(position, self.script(*lies, search))

    def test_a_result_is_as_deep_and_as_precise_as_was_asked(self):
        """Cassio ignores a shallower one, and reports an error if 100% gets less."""
        endgame = after(random_game(1, 18))
        for position, text, depth, precision in [
            (START, "midgame-search POS -1.5 1.5 6 100", 6, 100),
            (START, "midgame-search POS -64.00 64.00 9 90", 9, 90),
            (endgame, "endgame-search POS -64 64 72", 18, 72),
            (endgame, "endgame-search POS -1 1 100", 18, 100),
        ]:
            result = self.result(position, self.script(order(text, position)))
            self.assertEqual(int(result["depth"]), depth)
            self.assertGreaterEqual(int(result["precision"]), precision)
            self.assertEqual(result["precision"] == "100", precision == 100)
            self.assertIn(result["move"].lower(), referee.legal_moves(position))

    def test_a_search_that_is_cut_short_says_how_far_it_got(self):
        lines = self.script(
            order("endgame-search POS -64 64 100", START), options=("--time-limit", 0.01)
        )
        result = self.result(START, lines)
        self.assertLess(int(result["depth"]), 60)
        self.assertIn(int(result["precision"]), range(1, 100))

    def test_the_documented_script_passes_on_the_threads(self):
        manual = (ROOT / "docs" / "engine.md").read_text()
        script = re.search(r"^    (exec .* engine cassio.*)$", manual, re.MULTILINE)[1]
        shell = ["sh", "-c", script.replace("/usr/local/bin/outflank", '"$0"'), OUTFLANK]
        for arguments, said in [([], "ready."), (["2"], "ready."), (["many"], "--threads")]:
            done = subprocess.run(
                [*shell, *arguments],
                input=order("init"),
                text=True,
                capture_output=True,
                timeout=TIMEOUT,
            )
            self.assertIn(said, done.stdout + done.stderr)

    def test_polls_stop_and_quit_during_a_search(self):
        endless = order("endgame-search POS -64 64 100", START)
        for threads in (1, 2):
            engine = self.connect("--threads", threads)
            engine.send(endless, "")
            self.assertEqual(engine.read(), "ok.")
            engine.send(order("get-version"), endless, order("get-search-infos"))
            self.assertRegex(engine.read(), r"^node \d+, time \d+\.\d+$")
            position = after(random_game(1, 6))
            engine.send(order("stop"), order("endgame-search POS -64 64 100", position))
            self.assertEqual(engine.read(), "ready.")
            self.assert_exact(position, engine.until("ready."))
            engine.send(endless, order("quit"))
            engine.ends()

    def test_bad_lines(self):
        for line, cause in [
            ("init", "unknown command"),
            (order("dance"), "unknown command"),
            (order("endgame-search"), "a position"),
            (order("endgame-search -POS -1 1 100", START), "a position"),
            (order("endgame-search POS 1 1 100", START), "alpha"),
            (order("endgame-search POS nan 1 100", START), "bounds"),
            (order("endgame-search POS -1 1 101", START), "precision"),
            (order("endgame-search POS -1 1 4 100", START), "too many"),
            (order("midgame-search POS -1 1 -4 100", START), "depth"),
            (order("feed-hash POS 0", START), "bounds"),
            (order("quit " + OVERLONG), "too long"),
        ]:
            error, *rest = self.script(line, "")
            self.assertRegex(error, "^ERROR: .*" + cause)
            self.assertEqual(rest, ["ready."] * 2)

    def test_any_line_ending_is_one_ending(self):
        for ending in ["\r\n", "\r"]:
            done = self.outflank(*self.command(), stdin="\ufeff" + ending.join([order("init")] * 3))
            self.assertEqual(done.stdout, "ready.\n" * 3)
