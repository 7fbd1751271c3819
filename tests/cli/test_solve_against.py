"""`outflank solve --against`, on the manual's client and on copies of it with planted bugs."""

import re
import shlex
import sys

from harness import ROOT, CliTest

CLIENT = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "against.md").read_text())[1]
PASS = "return -solve(board, other, own, -beta, -alpha)"
FINAL = "return lead + empties if lead > 0 else lead - empties if lead < 0 else 0"
ANSWER = 'solve(board, side, "O" if side == "X" else "X")'

# Each bug is an edit of the client, with the mistakes that may be named for it.
BUGS = {
    "empties not awarded": (FINAL, "return lead", {"empties"}),
    "no pass": ("not boards and any(children(board, other))", "False", {"missed-pass"}),
    "no sign at a pass": (PASS, "return solve(board, other, own)", {"pass-sign"}),
    "Black's score": (ANSWER, ANSWER + ' * (1 if side == "X" else -1)', {"wrong-side"}),
    "the opponent's score": (ANSWER, "-" + ANSWER, {"wrong-side"}),
    "always Black to move": (ANSWER, 'solve(board, "X", "O")', {"colour", "wrong-side"}),
    "win or loss only": (FINAL, "return (lead > 0) - (lead < 0)", {"wld"}),
    "last move skipped": ("child in boards:", "child in boards[:-1] or boards:", {"missed-move"}),
    "one direction flips": ("found += run", "found = found or run", {"flips-or-cutoff"}),
}


def answer(source, board, side):
    """What a client says, without Outflank between."""
    names = {"board": board, "side": side}
    functions, loop = source.split("for board, side in map(str.split, sys.stdin):")
    exec(functions, names)
    return eval(re.search(r"print\((.*), flush", loop)[1], names)


def children(board, side):
    """By move, under the rules of the client without bugs."""
    names = {}
    exec(CLIENT[: CLIENT.index("def solve")], names)
    other = "O" if side == "X" else "X"
    found = {}
    for child in names["children"](board, side):
        (square,) = (i for i in range(64) if board[i] == "-" != child[i])
        found[f"{'abcdefgh'[square % 8]}{square // 8 + 1}"] = ("".join(child), other)
    return found or ({"pass": (board, other)} if any(names["children"](board, other)) else {})


class SolveAgainst(CliTest):
    def setUp(self):
        super().setUp()
        positions = self.outflank("generate", "--empties=5", "--count=150", "--seed=1").stdout
        self.suite = self.write("suite.obf", positions)

    def against(self, source):
        command = f"{shlex.quote(sys.executable)} {self.write('client.py', source)}"
        return "solve", self.suite, "--threads=1", "--hash=1M", "--against", command

    def test_the_manuals_client_agrees_and_is_timed(self):
        rows = self.objects(*self.against(CLIENT))
        self.assertEqual([row["index"] for row in rows], list(range(1, 151)))
        for row in rows:
            self.assertEqual((row["ok"], row["program_score"]), (True, row["score"]))
            self.assertGreater(row["program_seconds"], 0)
        table = self.outflank(*self.against(CLIENT)).stdout
        self.assertRegex(table, r"total( +[\d.]+){3}\nThe program agrees on 150 positions")

    def test_each_planted_bug_is_named_where_it_shows(self):
        for name, (old, new, mistakes) in BUGS.items():
            with self.subTest(name):
                self.assertEqual(CLIENT.count(old), 1)
                buggy = CLIENT.replace(old, new)
                *right, wrong = self.objects(*self.against(buggy), code=1)
                self.assertEqual([row["ok"] for row in [*right, wrong]].index(False), len(right))
                fault = wrong["fault"]
                position = fault["board"], fault["side"]
                self.assertEqual(answer(CLIENT, *position), fault["expected"])
                self.assertEqual(answer(buggy, *position), fault["answered"])
                self.assertNotEqual(fault["expected"], fault["answered"])
                scores = {move: -answer(buggy, *to) for move, to in children(*position).items()}
                self.assertEqual(scores, fault["moves"])
                reached = wrong["board"], wrong["side"]
                for move in fault["path"]:
                    reached = children(*reached)[move]
                self.assertEqual(reached, position)
                self.assertIn(fault["mistake"], mistakes)

    def test_a_person_gets_the_cause_the_board_and_the_moves(self):
        report = self.outflank(*self.against(CLIENT.replace(*BUGS["no pass"][:2])), code=1).stdout
        self.assertRegex(
            report, r"(?s)it answers .*misses a pass.*a b c d.*Position  [-XO]{64} .*pass scores"
        )
        self.assertNotIn("agrees", report)

    def test_what_follows_the_score_is_ignored(self):
        over = "X" * 60 + "OOOO X"
        for line in ("56", "+56 a1 b2", " 56.0, in 3 ms\\r", "56\\tpass"):
            self.outflank("solve", over, "--against", f"read line; printf '{line}\\n'")

    def test_a_move_is_checked(self):
        options = "XO" + "-" * 62 + " X", "--against"
        self.outflank("solve", *options, "read line; echo 64 C1")
        (row,) = self.objects("solve", *options, "while read line; do echo 64 d1; done", code=1)
        self.assertEqual(row["ok"], False)

    def test_a_score_in_the_input_is_still_checked(self):
        file = self.write("one.obf", "XO" + "-" * 62 + " X; C1:+2;\n")
        options = ("--against", "read line; echo 64")
        self.refused("solve", file, *options, saying=r"one.obf:1: .*input says \+2", code=1)

    def test_misbehaviour_gets_its_own_report(self):
        for command, saying in (
            ("exit 7", "exited with status 7"),
            ("read line; kill -KILL $$", "died of signal 9 .* when asked '[-XO]{64} [XO]'"),
            ("read line; echo 'score: 4'", "printed 'score: 4' instead of one line that starts"),
            ("read line; echo 4x", "printed '4x'"),
            ("read line; echo nan", "printed 'nan'"),
            ("yes 4", "instead of one line"),
            ("sleep 600 | sleep 600", "no answer within 2 s"),
            ("n=70; while read line; do echo $((n += 1)); done", r"answered first \+\d+ and then"),
        ):
            with self.subTest(command):
                options = ("--against", command, "--timeout=2")
                (row,) = self.objects("solve", self.suite, *options, code=1)
                self.assertRegex(row["error"], saying)
                self.assertEqual((row["ok"], "fault" in row), (False, False))

    def test_options_that_ask_for_other_work_are_refused(self):
        for option in ("--wld", "--all-moves", "--time-limit=1", "--predict", "--checkpoint=x"):
            self.refused("solve", self.suite, "--against=cat", option, saying="exact scores")
        self.refused("solve", self.suite, "--against=cat", "--certificate=x", saying="--against")
        self.refused("solve", self.suite, "--timeout=1", saying="--timeout needs --against")
