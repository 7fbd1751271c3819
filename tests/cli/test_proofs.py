"""`outflank proofs` and `solve --frontier`: one store that many questions share."""

import json
import subprocess

import referee
from harness import OUTFLANK
from long_solves import FFO_40, LongTest
from samples import B3_WINS, B7_DRAWS

KEEP = ["--checkpoint", "c.db"]


def symmetries(position):
    rows = [position[at : at + 8] for at in range(0, 64, 8)]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows))]
        yield "".join(rows) + position[64:66]
        yield "".join(reversed(rows)) + position[64:66]


def claim(position, lower, upper, **more):
    fields = {"board": position[:64], "side": position[65], "lower": lower, "upper": upper}
    return json.dumps(fields | more) + "\n"


class Sharing(LongTest):
    def test_symmetries_and_the_best_child_need_no_search(self):
        (first,) = self.objects("solve", FFO_40, *KEEP)
        for answer in self.objects("solve", *symmetries(FFO_40), *KEEP):
            self.assert_solved(answer, 38)
            self.assertIn(answer["nodes"], (0, first["nodes"]))
        (answer,) = self.objects("solve", f"{FFO_40[:66]};{first['move']}", *KEEP)
        self.assert_solved(answer, -38)
        self.assertEqual(answer["nodes"], 0)

    def test_a_solve_through_the_frontier(self):
        command = [OUTFLANK, "solve", FFO_40, "--json", "--frontier=16", *KEEP]
        for _ in range(60):
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            if done.returncode != 3:
                break
            wanted = [json.loads(line) for line in done.stdout.splitlines()]
            self.assertTrue(wanted and all(w["board"].count("-") <= 16 for w in wanted))
            results = self.outflank("solve", "-", "--json", stdin=done.stdout).stdout
            self.outflank("proofs", "import", "c.db", "-", stdin=results)
        answer = json.loads(done.stdout)
        self.assert_solved(answer, 38)
        self.assertTrue(answer["imported"] and answer["ok"])
        self.assertEqual(self.query("SELECT * FROM jobs WHERE level = 3"), [])

    def test_a_frontier_needs_a_checkpoint(self):
        self.refused("solve", FFO_40, "--frontier=16", saying="needs --checkpoint")


class Transfer(LongTest):
    def bounds(self, name):
        found = self.objects("proofs", "export", name)
        return [(b["board"], b["side"], b["lower"], b["upper"], b["move"]) for b in found]

    def test_exported_bounds_are_true_and_come_back_the_same(self):
        small = [referee.random_position(seed, 5) for seed in range(8)]
        self.write("r", self.outflank("solve", *small, "--all-moves", "--json").stdout)
        self.outflank("proofs", "import", "c.db", "r")
        bounds = self.bounds("c.db")
        self.assertGreater(len(bounds), 3 * len(small))
        for board, side, lower, upper, _ in bounds:
            self.assertEqual((lower, upper), (referee.minimax(f"{board} {side}"),) * 2)
        saved = "\ufeff" + self.outflank("proofs", "export", "c.db").stdout.replace("\n", "\r\n\n")
        self.outflank("proofs", "import", "lines.db", self.write("lines", saved))
        self.outflank("proofs", "import", "merged.db", "c.db")
        self.assertEqual([self.bounds("lines.db"), self.bounds("merged.db")], [bounds, bounds])
        self.assertEqual(self.objects("proofs", "import", "c.db", "merged.db")[0]["improved"], 0)
        (status,) = self.objects("proofs", "status", "merged.db")
        self.assertEqual(status["imported_positions"], len(bounds))
        self.assertEqual([(s["kind"], s["name"]) for s in status["sources"]], [("import", "c.db")])

    def test_a_contradiction_refuses_the_whole_import_and_names_both(self):
        self.outflank("proofs", "import", "c.db", self.write("first", claim(B3_WINS, 2, 64)))
        before = self.bounds("c.db")
        turned = list(symmetries(B3_WINS))[2]
        name = self.write("second", claim(B7_DRAWS, 0, 0) + claim(turned, -64, 0))
        done = self.refused("proofs", "import", "c.db", name, saying="second:2: ", code=1)
        self.assertRegex(done.stderr, r"at most \+0, .* at least \+2, .*import of first")
        self.assertEqual(self.bounds("c.db"), before)

    def test_a_false_import_cannot_pass_as_a_proof(self):
        self.outflank("proofs", "import", "c.db", "-", stdin=claim(B3_WINS, 10, 64))
        done = self.refused("solve", B3_WINS, "--json", *KEEP, saying="contradict", code=4)
        self.assertNotIn('"exact"', done.stdout)

    def test_bad_lines_are_named(self):
        for line, cause in [
            (claim(B3_WINS, 1, 4), "impossible"),
            (claim(B3_WINS, 4, 2), "impossible"),
            (claim(B3_WINS, 2, None), '"upper"'),
            (claim(B3_WINS, 2, 2, move="d4"), "not legal"),
            (claim(B3_WINS, 2, 2, pv=["b3", "b3"]), "illegal move"),
            (claim(B3_WINS, 2, 2).replace("-", "", 1), '"board"'),
            ("{\n", "expected"),
            ("[" * 100_000, "under 64 KiB"),
        ]:
            name = self.write("bad", claim(B7_DRAWS, 0, 0) + line)
            done = self.refused("proofs", "import", "c.db", name, saying=cause)
            self.assertIn("bad:2: ", done.stderr)
        self.assertEqual(self.bounds("c.db"), [])

    def test_bad_usage(self):
        self.refused("proofs", "status", "none.db", saying="No such file")
        self.refused("proofs", "import", "c.db", saying="proofs takes")
        self.refused("proofs", "import", "c.db", "none", saying="none: No such file")
        self.refused("proofs", "import", "c.db", "./c.db", saying="into itself")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["c.db"])
