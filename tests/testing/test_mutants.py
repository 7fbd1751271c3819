"""The default `outflank test` passes right solvers and fails every mutant, in C and in Python."""

from mutants import BUGS, CLIENT, MutantTest

# The manual's client with a table of bounds for five empties or more.
TABLED = CLIENT.replace("def solve(", "def search(").replace(
    "for board, side in",
    """TABLE = {}

def solve(board, own, other, alpha=-64, beta=64):
    if board.count("-") < 5:
        return search(board, own, other, alpha, beta)
    key = "".join(board), own
    lower, upper = TABLE.get(key, (-64, 64))
    if lower >= beta or upper <= alpha or lower == upper:
        return lower if lower >= beta else upper
    score = search(board, own, other, alpha, beta)
    TABLE[key] = score if score > alpha else lower, score if score < beta else upper
    return score

for board, side in""",
)
PYTHON_BUGS = {
    "key without the side": ('"".join(board), own', '"".join(board)'),
    "key without a1": ('"".join(board), own', '"".join(board[1:]), own'),
    "key of 16 bits": ('"".join(board), own', "hash(tuple(map(ord, [*board, own]))) & 0xffff"),
    "fail high stored as exact": ("score if score < beta else upper", "score"),
    "a draw gets the empties": ("if lead > 0", "if lead >= 0"),
    "run of six on a diagonal": ("found += run", "found += run * (len(run) < 6 or down != right)"),
    "room for six moves": ("child in boards:", "child in boards[:6]:"),
}


class Mutants(MutantTest):
    def test_right_solvers_pass_every_stage(self):
        for source in (None, CLIENT, TABLED):
            stages = self.stages(self.python(source) if source else self.solver, code=0)
            self.assertLess(sum(stage["seconds"] for stage in stages), 60)

    def test_a_delay_for_each_answer_does_not_keep_the_positions_small(self):
        delayed = f'while read q; do sleep 0.05; echo "$q" | {self.solver}; done'
        self.assertGreater(self.stages(delayed, code=0)[-1]["times"][-1]["empties"], 9)

    def test_every_mutant_in_c_fails(self):
        self.assertGreaterEqual(len(BUGS), 20)
        for bug in BUGS:
            with self.subTest(bug):
                stage = self.first_failure(f"{self.solver} {bug}")
                self.assertIn("error" if bug.startswith("CRASH") else "fault", stage)

    def test_every_mutant_in_python_fails(self):
        for bug, (old, new) in PYTHON_BUGS.items():
            with self.subTest(bug):
                self.assertEqual(TABLED.count(old), 1)
                self.assertIn("fault", self.first_failure(self.python(TABLED.replace(old, new))))
