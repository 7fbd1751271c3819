"""The NBoard protocol, judged by the referee."""

import json
import signal

import referee
from conversation import (
    FOREVER,
    OVERLONG,
    PASS_OPENING,
    EngineTest,
    after,
    moves_of,
    random_game,
)
from harness import ROOT, START
from referee import score_of


def set_game(plies, start=START):
    colours = "BW" if start[-1] == "X" else "WB"
    moves = (f"{colours[i % 2]}[{move[:2].upper()}//0.01]" for i, move in enumerate(plies))
    board = start.replace("X", "*")
    return f"set game (;GM[Othello]PC[NBoard]TY[8]BO[8 {board}]{''.join(moves)};)"


def fields(lines, kind):
    return [line.split()[1:] for line in lines if line.startswith(kind + " ")]


def on_display(lines):
    """What NBoard shows after these lines, as {move: (value, label)}.

    It keeps one hint for a move. When the label changes, only the hints with the label that was
    current until then stay. It never shows the free text.
    """
    shown, current = {}, None
    for line, value, _, label, *_ in fields(lines, "search"):
        if label != current:
            shown = {move: hint for move, hint in shown.items() if hint[1] == current}
            current = label
        shown[moves_of(line)[0]] = (float(value), label)
    return shown


class NBoard(EngineTest):
    protocol = "nboard"

    def test_small_talk(self):
        lines = self.script("nboard 2", "set depth 4", "set contempt 0", "dance", "learn", "ping 7")
        self.assertEqual(lines, ["set myname Outflank", "learned", "pong 7"])

    def test_hints_are_the_best_moves_with_exact_scores_and_lines(self):
        for seed, wanted in [(1, 1), (2, 2), (3, 60), (4, 60)]:
            position = after(random_game(seed, 6))
            lines = self.script(set_game(random_game(seed, 6)), f"hint {wanted}", options=FOREVER)
            best = sorted(score_of(position, m) for m in referee.legal_moves(position))[::-1]
            hints = fields(lines, "search")[-len(best[:wanted]) :]
            self.assertEqual([float(hint[1]) for hint in hints], best[:wanted])
            for line, score, _, depth in hints:
                self.assertEqual(depth, "100%")
                self.assertEqual(score_of(position, moves_of(line)[0]), float(score))
                self.assertEqual(referee.replayed_score(position, moves_of(line)), float(score))

    def test_the_gui_shows_every_move_under_one_label(self):
        position = (ROOT / "positions/validation/20.obf").read_text().splitlines()[1][:66]
        solved = self.outflank("solve", position, "--all-moves", "--json", "--threads=1").stdout
        scores = {move["move"]: move["score"] for move in json.loads(solved)["moves"]}
        for options in [(), ("--time-limit", 0.02), FOREVER]:
            lines = self.script("set depth 1", set_game([], position), "hint 64", options=options)
            shown = on_display(lines)
            self.assertCountEqual(shown, scores)
            (label,) = {label for _, label in shown.values()}
            self.assertGreater(scores[max(shown, key=shown.get)], max(scores.values()) - 12)
            if label == "100%" or options == FOREVER:
                self.assertEqual(shown, {move: (score, "100%") for move, score in scores.items()})

    def test_the_gui_keeps_no_stale_hint(self):
        for seed, wanted in [(1, 1), (2, 2), (3, 3)]:
            game = set_game(random_game(seed, 46))
            lines = self.script(game, f"hint {wanted}", options=("--time-limit", 0.7))
            self.assertEqual(on_display(lines), on_display(lines[-wanted - 2 :]))
            self.assertEqual(len(on_display(lines)), wanted)

    def test_go_names_a_best_move_and_does_not_play_it(self):
        position = after(random_game(5, 6))
        lines = self.script("set depth 6", set_game([], position), "go", "go")
        self.assertEqual(len(fields(lines, "===")), 2)
        for [reply] in fields(lines, "==="):
            move, score, _ = reply.lower().split("/")
            self.assertEqual(float(score), referee.minimax(position))
            self.assertEqual(float(score), score_of(position, move))

    def test_estimates_are_labelled(self):
        lines = self.script("hint 1", "hint 4", "go", options=("--time-limit", 0.02))
        self.assertEqual(len(fields(lines, "search")), 6)
        self.assertNotIn("%", "".join(lines))
        for line, _, _, depth, label, *_ in fields(lines, "search"):
            self.assertIn(int(depth), range(60))
            self.assertIn(moves_of(line)[0], referee.legal_moves(START))
            self.assertEqual(label, "estimate,")
        self.assertRegex(lines[-1], "^=== (D3|C4|F5|E6)$")

    def test_passes_and_taking_back(self):
        white_moves = referee.legal_moves(after([*PASS_OPENING, "pass"]))
        lines = self.script(
            *(set_game(PASS_OPENING), "go", "move PA/0.00/0.1", "go"),
            *(set_game([*PASS_OPENING, "pass"]), "go"),
            *(set_game(PASS_OPENING[:-1]), "move c1", "go"),
            *(set_game(random_game(1, 0)), "hint 3", "go"),
            options=("--time-limit", 0.01),
        )
        replies = [moves_of(reply[:2])[0] for [reply] in fields(lines, "===")]
        self.assertEqual([replies[0], *replies[3:]], ["pass"] * 3)
        self.assertLessEqual(set(replies[1:3]), set(white_moves))

    def test_analysis_counts_passes(self):
        seed = next(seed for seed in range(99) if "pass" in random_game(seed, 0)[-4:])
        game = random_game(seed, 0)
        start, plies = after(game[:-6]), game[-6:]
        lines = self.script(set_game(plies, start), "analyze", options=FOREVER)
        scores = {int(ply): float(score) for ply, score in fields(lines, "analysis")}
        self.assertEqual(scores, {n: referee.minimax(after(plies[:n], start)) for n in range(7)})

    def test_analysis_leaves_out_what_is_not_proven(self):
        lines = self.script("move f5", "analyze", options=("--time-limit", 0.01))
        self.assertEqual(fields(lines, "analysis"), [])
        self.assertEqual(lines[-1], "status Not solved in time: ply 1 and before")

    def test_ping_stops_a_search_and_the_next_one_is_sound(self):
        engine = self.connect(*FOREVER)
        for number, command in enumerate(["hint 4", "go", "analyze"]):
            engine.send(command, f"ping {number}")
            lines = engine.until("pong")
            self.assertEqual(lines[-1], f"pong {number}")
            self.assertNotIn("%", "".join(lines))
        position = after(random_game(5, 6))
        engine.send(set_game([], position), "go")
        self.assertEqual(float(engine.until("===")[-1].split("/")[1]), referee.minimax(position))
        engine.send("quit")
        engine.ends()

    def test_bad_lines(self):
        for line, cause in [
            ("move a1", "illegal move"),
            ("move PA", "illegal move"),
            ("move z9", "a square or PA"),
            ("hint", "too few"),
            ("hint many", "a number"),
            ("set depth -1", "depth"),
            ("ping \0", "null byte"),
            (OVERLONG, "too long"),
        ]:
            error, pong = self.script(line, "ping 1")
            self.assertRegex(error, "^status Error: .*" + cause)
            self.assertEqual(pong, "pong 1")

    def test_no_answer_about_an_old_position_after_a_refused_game(self):
        for game in [
            set_game(["a1"]),
            set_game([]).replace("TY[8]", "TY[8a]"),
            "set game " + OVERLONG,
        ]:
            lines = self.script(game, "go", "hint 1", "analyze", set_game(random_game(1, 2)), "go")
            self.assertEqual([line[:13] for line in lines[:4]], ["status Error:"] * 4)
            self.assertRegex(lines[-1], "^=== ")

    def test_a_search_ends_with_a_signal_or_with_its_gui(self):
        engine = self.connect(*FOREVER)
        engine.send("analyze")
        engine.until("status")
        engine.process.send_signal(signal.SIGTERM)
        self.assertEqual(engine.process.wait(), 3)

        engine = self.connect(*FOREVER)
        engine.send("analyze")
        engine.until("status")
        engine.process.stdin.close()
        engine.process.stdout.close()
        self.assertEqual(engine.process.wait(), 4)

    def test_usage(self):
        self.refused("engine", saying="needs a protocol")
        self.refused("engine", "uci", saying="unknown protocol 'uci'")
        self.refused("engine", "gtp", "more", saying="unexpected argument")
        self.refused("engine", "gtp", "--json", saying="no --json")
