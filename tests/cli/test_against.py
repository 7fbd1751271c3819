"""`outflank perft --against`, on the manual's client and on copies of it with planted bugs."""

import re
import shlex
import sys

from harness import ROOT, START, CliTest

SOLVER, COUNTER = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "against.md").read_text())
CLIENT = SOLVER[: SOLVER.index("def solve")] + COUNTER

# Each bug is an edit of the client.
BUGS = {
    "wrap-around": ("0 <= row < 8 and 0 <= column < 8", "0 <= 8 * row + column < 64"),
    "missing direction": ("(1, -1), ", ""),
    "run cut at five": ("found += run", "found += run if len(run) <= 5 else []"),
    "cascade": (
        "            yield [",
        "            turned += [i for disc in turned for i in flips(board, disc, own)]\n"
        "            yield [",
    ),
    "forgotten pass": ("boards = [board]", "boards = []"),
    "flips past its own disc": ("found += run\n                break", "found += run"),
    "only the first direction flips": ("found += run", "found = found or run"),
}
OTHER_RULES = {
    "games": ("if boards else 1", "if boards else 0"),
    "free-pass": ("boards = [board]", "return perft(board, other, own, depth)"),
    "one-pass": ("if boards else 1", "if boards else int(depth == 1)"),
}
LATE_GAME = "f5d6c4g5d7c7h5d8b8b7b6a7b5a6a5b4b3c6e8f8c8a8e7a4b2a2c2d2d1e2"


def edited(*edits):
    source = CLIENT
    for old, new in edits:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


class Generator:
    """The functions of a client, to be asked directly."""

    def __init__(self, source):
        self.names = {}
        exec(source[: source.index("for board, side, depth in")], self.names)

    def call(self, function, board, side, *more):
        return self.names[function](list(board), side, "O" if side == "X" else "X", *more)

    def children(self, board, side):
        return sorted("".join(child) for child in self.names["children"](board, side))

    def flips(self, board, side, square):
        return sorted(self.names["flips"](board, square, side))


RIGHT = Generator(CLIENT)


def square_of(name):
    return ord(name[0]) - ord("a") + 8 * (int(name[1]) - 1)


class AgainstTest(CliTest):
    def client(self, source):
        return f"{shlex.quote(sys.executable)} {self.write('client.py', source)}"

    def assert_shows_the_bug(self, fault, source):
        """The bug must act in the very position named, and not merely somewhere below it."""
        buggy, board, side = Generator(source), fault["board"], fault["side"]
        self.assertEqual(str(RIGHT.call("perft", board, side, fault["depth"])), fault["expected"])
        self.assertEqual(str(buggy.call("perft", board, side, fault["depth"])), fault["answered"])
        self.assertNotEqual(fault["expected"], fault["answered"])
        if "boards = []" in source:
            self.assertEqual(RIGHT.children(board, side), [])
        else:
            self.assertNotEqual(buggy.children(board, side), RIGHT.children(board, side))
        flips = {square_of(move): list(map(square_of, to)) for move, to in fault["flips"].items()}
        empty = (square for square in range(64) if board[square] == "-")
        self.assertEqual(flips, {s: f for s in empty if (f := RIGHT.flips(board, side, s))})

    def assert_path_leads_there(self, fault):
        board, side = fault["origin"]["board"], fault["origin"]["side"]
        for move in fault["path"]:
            if move != "pass":
                turned = [square_of(move), *RIGHT.flips(board, side, square_of(move))]
                board = "".join(side if i in turned else disc for i, disc in enumerate(board))
            side = "O" if side == "X" else "X"
        self.assertEqual((board, side), (fault["board"], fault["side"]))


class Bugs(AgainstTest):
    def test_the_manuals_client_agrees(self):
        command = self.client(CLIENT)
        (result,) = self.objects("perft", 5, "--against", command)
        self.assertEqual((result["ok"], result["count"]), (True, "1396"))
        done = self.outflank("perft", "--check", "--max-count", 300, "--against", command)
        self.assertRegex(done.stdout, r"agrees.\n\d{3} right, 0 wrong")

    def test_the_suite_finds_every_planted_bug(self):
        for name, edit in BUGS.items():
            with self.subTest(name):
                options = ("--check", "--max-count", 300, "--against", self.client(edited(edit)))
                *right, wrong = self.objects("perft", *options, code=1)
                self.assertTrue(all(row["ok"] for row in right))
                self.assertNotIn("program_rule", wrong)
                self.assert_shows_the_bug(wrong["fault"], edited(edit))
                self.assert_path_leads_there(wrong["fault"])

    def test_the_descent_finds_bugs_deep_in_a_game(self):
        for name, game, depth in (
            ("wrap-around", LATE_GAME[:20], 5),
            ("missing direction", START, 5),
            ("run cut at five", LATE_GAME[:36], 5),
            ("cascade", START, 6),
            ("forgotten pass", LATE_GAME[:52], 6),
        ):
            with self.subTest(name):
                command = self.client(edited(BUGS[name]))
                (result,) = self.objects("perft", depth, game, "--against", command, code=1)
                self.assertGreater(len(result["fault"]["path"]), 0)
                self.assert_shows_the_bug(result["fault"], edited(BUGS[name]))
                self.assert_path_leads_there(result["fault"])

    def test_a_person_gets_the_board_the_path_and_the_flips(self):
        command = self.client(edited(BUGS["missing direction"]))
        report = self.outflank("perft", 5, "--against", command, code=1).stdout
        for pattern in (
            "a b c d e f g h",
            r"Position  [-XO]{64} [XO]",
            r"By +\w\d",
            r"\d flips \w",
        ):
            self.assertRegex(report, pattern)

    def test_the_last_line_never_hides_a_fault(self):
        command = self.client(edited(BUGS["run cut at five"]))
        inputs = "-OOOOOOX" + "-" * 48 + "XO------" + " X", START
        report = self.outflank("perft", 1, *inputs, "--against", command, code=1).stdout
        self.assertNotIn("agrees", report)
        self.assertEqual(report.splitlines()[-1], "The program fails on 1 of 2 positions.")

    def test_another_rule_is_named_instead_of_a_fault(self):
        for rule, edit in OTHER_RULES.items():
            options = (6, "OX------X" + "-" * 55 + " X", "--against", self.client(edited(edit)))
            (result,) = self.objects("perft", *options, code=1)
            self.assertEqual((result["ok"], result["program_rule"]), (False, rule))
            self.assertNotIn("fault", result)
            self.assertIn(f"--rule {rule}", self.outflank("perft", *options, code=1).stdout)
            self.outflank("perft", *options, "--rule", rule)

    def test_another_rule_does_not_hide_a_bug(self):
        command = self.client(edited(OTHER_RULES["games"], BUGS["run cut at five"]))
        last = self.objects("perft", "--check", "--max-count", 30, "--against", command, code=1)[-1]
        self.assertEqual(last["program_rule"], "games")
        self.assertRegex(last["name"], "^six")
        self.assertIn("fault", last)


class Misbehaviour(AgainstTest):
    def test_each_kind_gets_its_own_report(self):
        for command, saying in (
            ("exit 7", "exited with status 7"),
            ("./no-such-program", "status 127"),
            ("read line; kill -KILL $$", "died of signal 9"),
            ("read line; echo 4", "exited with status 0 when asked '.* X 2'"),
            ("exec sleep 600 >&-", "closed its output"),
            ("read line; echo 'nodes: 4'", "printed 'nodes: 4' instead"),
            (r"printf '\033[2J\n'", r"printed '\\x1[bB]\[2J'"),
            ("yes 4", "instead of one line"),
            ("tr -d '\\n' </dev/zero", "instead of one line"),
            ("n=5; while read line; do echo $((n += 1)); done", "answered first 6 and then"),
        ):
            with self.subTest(command):
                done = self.refused("perft", 3, "--against", command, saying=saying, code=1)
                self.assertEqual(done.stdout, "")

    def test_a_hang_is_ended_with_all_that_it_started(self):
        # The harness waits until the sleepers have let go of stderr.
        options = ("--against", "sleep 600 | sleep 600", "--timeout", 0.2)
        (result,) = self.objects("perft", 3, *options, code=1)
        self.assertRegex(result["error"], "no answer within 0.2 s")
        self.assertFalse(result["ok"])

    def test_blanks_round_an_answer_are_no_fault(self):
        self.outflank("perft", 1, "--against", r"read line; printf '\n 4 \r\n'")
