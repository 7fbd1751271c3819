"""`outflank show`, judged by the referee's rules."""

import functools
from xml.etree import ElementTree

import referee
from harness import START, CliTest
from samples import LONG_GAME, MUST_PASS

MISPRINTED = "D6 C6 B6 C4 D3 E2 D2 E6 C5 A6 F3 E3"
POSITIONS = [START, MUST_PASS, *(referee.random_position(seed, seed) for seed in range(0, 60, 4))]


def position_of(shown):
    return f"{shown['board']} {shown['side']}"


class ShowTest(CliTest):
    def test_positions_have_their_counts_and_moves(self):
        shown = self.objects("show", "-", stdin="\n".join(POSITIONS))
        self.assertEqual([position_of(each) for each in shown], POSITIONS)
        for each, position in zip(shown, POSITIONS):
            self.assertEqual(each["legal"], referee.legal_moves(position))
            self.assertEqual(each["over"], not each["legal"])
            self.assertEqual(each["black"], position[:64].count("X"))
            self.assertEqual(each["white"], position[:64].count("O"))
            self.assertNotIn("plies", each)

    def test_a_game_has_every_ply_with_its_flips(self):
        (shown,) = self.objects("show", LONG_GAME)
        self.assertEqual(len(shown["plies"]), 55 + 23)
        position = START
        for ply in shown["plies"]:
            move = ply["move"]
            flips = [] if move == "pass" else referee.flips(position, referee.SQUARES.index(move))
            self.assertEqual(ply["flips"], [referee.SQUARES[square] for square in sorted(flips)])
            self.assertEqual(ply["side"], position[-1])
            position = referee.play(position, move)
        self.assertEqual(position_of(shown), position)

    def test_diagrams_read_back(self):
        diagrams = self.outflank("show", *POSITIONS).stdout
        shown = self.objects("show", "-", stdin=diagrams)
        self.assertEqual([position_of(each) for each in shown], POSITIONS)

    def test_the_misprinted_game_is_shown_up_to_move_nine(self):
        legal = "f1 f2 f3 b4 f4 b5 f5 f6"
        done = self.refused("show", MISPRINTED, saying=rf"move 9 \(c5\) .*legal moves: {legal}$")
        self.assertRegex(done.stdout, r"8\. White e6 +6-6 +flips d5 e5")
        (shown,) = self.objects("show", MISPRINTED, code=2)
        self.assertIn("move 9", shown["error"])
        self.assertEqual(shown["plies"][-1], {"move": "e6", "side": "O", "flips": ["d5", "e5"]})

    def test_the_svg_puts_each_mark_on_its_square(self):
        self.outflank("show", "f5d6c3", "--svg", "board.svg")
        marks = {}
        for circle in ElementTree.parse(self.folder / "board.svg").iterfind("{*}circle"):
            column, row = ((int(circle.get(axis)) - 28) // 48 for axis in ("cx", "cy"))
            if row < 8:
                kind = circle.get("class", circle.get("fill"))
                marks.setdefault(kind, []).append(referee.SQUARES[8 * row + column])
        position = functools.reduce(referee.play, ["f5", "d6", "c3"], START)
        self.assertEqual(marks["legal"], referee.legal_moves(position))
        self.assertEqual(marks["#fafafa"], ["d5", "d6"])
        self.assertEqual((marks["last"], marks["flip"]), (["c3"], ["d4"]))

    def test_the_svg_is_kept_unless_there_is_one_good_position(self):
        self.write("board.svg", "old")
        self.refused("show", "f5", "c4", "--svg", "board.svg", saying="one position")
        self.refused("show", "f5f5", "--svg", "board.svg", saying="illegal")
        self.assertEqual((self.folder / "board.svg").read_text(), "old")

    def test_a_bad_first_line_on_a_pipe_gets_its_answer(self):
        for line in ("nonsense", START[:64]):
            process = self.start("show", "-", "--json", "--format=obf")
            process.stdin.write(line + "\n")
            self.assertIn('"error"', process.stdout.readline())
            process.stdin.write(START + "\n")
            self.assertIn('"legal"', process.stdout.readline())
