"""`outflank proofs` and `solve --frontier`: one store that many questions share."""

import json
import os
import re
import subprocess
from pathlib import Path

import referee
from harness import OUTFLANK, ROOT, TIMEOUT
from long_solves import FFO_40
from samples import B3_WINS, B7_DRAWS, LARGE
from stores import KEEP, StoreTest, checksum, children, claim, position_of, symmetries


def without(lines, *members):
    objects = map(json.loads, lines.splitlines())
    return "".join(json.dumps({k: o[k] for k in o if k not in members}) + "\n" for o in objects)


class Sharing(StoreTest):
    def test_symmetries_and_the_best_child_need_no_search(self):
        (first,) = self.objects("solve", FFO_40, *KEEP)
        for answer in self.objects("solve", *symmetries(FFO_40), *KEEP):
            self.assert_solved(answer, 38)
            self.assertIn(answer["nodes"], (0, first["nodes"]))
        (answer,) = self.objects("solve", f"{FFO_40[:66]};{first['move']}", *KEEP)
        self.assert_solved(answer, -38)
        self.assertEqual(answer["nodes"], 0)


class Frontier(StoreTest):
    def solve_in_rounds(self, position, empties, edit=lambda lines: lines):
        """Returns the answer, and all that the workers printed."""
        command = [OUTFLANK, "solve", position, "--json", f"--frontier={empties}", *KEEP]
        results = ""
        for _ in range(60):
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            if done.returncode != 3:
                break
            for wanted in map(json.loads, done.stdout.splitlines()):
                self.assertLessEqual(wanted["board"].count("-"), empties)
                self.assertGreaterEqual(wanted["predicted_nodes"], 1)
            solved = self.outflank("solve", "-", "--json", stdin=done.stdout)
            self.assertEqual(solved.stderr, "")
            self.add("done", edit(solved.stdout))
            results += solved.stdout
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), results

    def test_our_own_workers_give_an_exact_result_with_their_nodes(self):
        answer, results = self.solve_in_rounds(FFO_40, 16)
        self.assert_solved(answer, 38)
        self.assertTrue(answer["imported"] and answer["ok"])
        self.assertEqual(self.query("SELECT * FROM jobs WHERE level = 3"), [])
        workers = sum(json.loads(line)["nodes"] for line in results.splitlines())
        ((steering,),) = self.query("SELECT sum(nodes) FROM jobs")
        self.assertEqual(answer["nodes"], workers + steering)
        self.add("again", results)
        self.assertEqual(self.objects("proofs", "status", "c.db")[0]["nodes"], workers + steering)

    def test_another_solvers_bounds_are_assumed_until_ours_replace_them(self):
        answer, results = self.solve_in_rounds(LARGE[0], 15, lambda s: without(s, "checksum"))
        self.assertEqual((answer["status"], answer["score"]), ("assumed", 56))
        self.assertNotIn("checksum", answer)
        self.add("ours", results)
        self.assert_solved(self.objects("solve", LARGE[0], *KEEP)[0], 56)

    def test_bounds_with_a_checksum_and_no_moves_suffice(self):
        answer, _ = self.solve_in_rounds(B3_WINS, 6, lambda s: without(s, "moves_checksum"))
        self.assert_solved(answer, 2)

    def run_the_manuals_loop(self, problems, before_import=":"):
        manual = (ROOT / "docs" / "long-solves.md").read_text()
        loop = next(s for s in re.findall(r"(?s)```sh\n(.*?)```", manual) if "--frontier" in s)
        self.write("hard.obf", problems)
        wrapper = f'outflank() {{ [ "$2" != import ] || {before_import}; "$PROGRAM" "$@"; }}\n'
        return subprocess.run(
            ["sh", "-c", wrapper + loop],
            cwd=self.folder,
            env=os.environ | {"PROGRAM": str(Path(OUTFLANK))},
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )

    def test_the_manuals_loop_prints_the_result_or_fails(self):
        for arguments in [(LARGE[0], "echo bad >> done.jsonl"), (LARGE[0] + "\nbad\n",)]:
            done = self.run_the_manuals_loop(*arguments)
            self.assertTrue(done.returncode != 0 and done.stdout == "", done)
        self.assertRegex(self.run_the_manuals_loop(LARGE[0]).stdout, r"\b56\b")

    def test_it_needs_a_checkpoint(self):
        self.refused("solve", FFO_40, "--frontier=16", saying="needs --checkpoint")


class Transfer(StoreTest):
    def bounds(self, name):
        members = ["board", "side", "lower", "upper", "move", "checksum"]
        return [[line.get(member) for member in members] for line in self.exported(name)]

    def test_exported_bounds_are_true_and_come_back_the_same(self):
        small = [referee.random_position(seed, 5) for seed in range(8)]
        self.add("r", self.outflank("solve", *small, "--all-moves", "--json").stdout)
        for line in self.exported():
            score = referee.minimax(position_of(line))
            self.assertEqual((line["lower"], line["upper"]), (score, score))
            self.assertEqual(line["checksum"], checksum(position_of(line), score, score))
        self.add("other", claim(B3_WINS, 10, 64))
        bounds = self.bounds("c.db")
        self.assertGreater(len(bounds), 3 * len(small))
        saved = "\ufeff" + self.outflank("proofs", "export", "c.db").stdout.replace("\n", "\r\n\n")
        self.add("lines", saved, "lines.db")
        self.outflank("proofs", "import", "merged.db", "c.db")
        self.assertEqual([self.bounds("lines.db"), self.bounds("merged.db")], [bounds, bounds])
        self.assertEqual(self.objects("proofs", "import", "c.db", "merged.db")[0]["improved"], 0)
        (status,) = self.objects("proofs", "status", "merged.db")
        self.assertEqual(
            [status["imported_positions"], status["assumed_positions"]], [len(bounds), 1]
        )
        self.assertEqual([(s["kind"], s["name"]) for s in status["sources"]], [("import", "c.db")])

    def test_a_contradiction_refuses_the_whole_import_and_names_both(self):
        self.add("first", claim(B3_WINS, 2, 64))
        before = self.bounds("c.db")
        turned = list(symmetries(B3_WINS))[2]
        name = self.write("second", claim(B7_DRAWS, 0, 0) + claim(turned, -64, 0))
        done = self.refused("proofs", "import", "c.db", name, saying="second:2: ", code=1)
        self.assertRegex(done.stderr, r"at most \+0, .* at least \+2, .*import of first")
        self.assertEqual(self.bounds("c.db"), before)

    def test_any_id_that_solve_echoes_comes_back(self):
        for number in [2**63, 2**64 - 1, -(2**63) - 1, 10**30]:
            question = json.dumps({"id": number, "board": B3_WINS[:64], "side": "X"})
            result = self.outflank("solve", "-", "--json", stdin=question).stdout
            self.assertEqual(self.add("r", result)["assumed"], 0)
        (status,) = self.objects("proofs", "status", "c.db")
        self.assertEqual(status["nodes"], json.loads(result)["nodes"])

    def test_any_output_of_solve_is_taken_however_a_shell_saved_it(self):
        records = f"f5d6\nnonsense\n{B3_WINS}\n"
        lines = self.outflank("solve", "-", "--json", "--empties=20", stdin=records, code=2).stdout
        self.assertRegex(lines, '"skipped".*\n.*"error"')
        for encoding, ending in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("ascii", "\r")]:
            (self.folder / "r").write_bytes(lines.replace("\n", ending).encode(encoding))
            (counts,) = self.objects("proofs", "import", f"{encoding}.db", "r")
            self.assertTrue(counts["improved"] > 0 and counts["assumed"] == 0)

    def test_bad_lines_are_named(self):
        for line, cause in [
            (claim(B3_WINS, 1, 4), "impossible"),
            (claim(B3_WINS, 4, 2), "impossible"),
            (claim(B3_WINS, 2, 2**32 + 2), "impossible"),
            (claim(B3_WINS, 2, None), '"upper"'),
            (claim(B3_WINS, 2, 2.5), '"upper"'),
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
        for action in [["status"], ["check"], ["drop", "--source=1"]]:
            self.refused("proofs", *action, "none.db", saying="No such file")
        self.refused("proofs", "salvage", "none.db", "new.db", saying="none.db: .*No such file")
        self.refused("proofs", "import", "c.db", saying="proofs takes")
        self.refused("proofs", "import", "c.db", "none", saying="none: No such file")
        self.refused("proofs", "import", "c.db", "./c.db", saying="into itself")
        self.refused("proofs", "status", "c.db", "--from=x", saying="--from")
        self.refused("proofs", "drop", "c.db", saying="one of --from")
        self.refused("proofs", "drop", "c.db", "--from=x", "--source=1", saying="one of --from")
        self.refused("proofs", "drop", "c.db", "--from=x", saying="no import from x")
        self.refused("proofs", "salvage", "c.db", "c.db", saying="exists already")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["c.db"])


class Assumptions(StoreTest):
    """LARGE[0] scores 56, by h1."""

    BEST_CHILD = children(LARGE[0])["h1"]

    def test_a_false_bound_for_a_child_never_gives_an_exact_score(self):
        self.add("false", claim(self.BEST_CHILD, 0, 0))
        (answer,) = self.objects("solve", LARGE[0], "--no-pv", *KEEP)
        self.assertEqual(answer["status"], "assumed")
        self.assertTrue(answer["score"] != 56 and "checksum" not in answer)
        self.assertRegex(self.outflank("solve", LARGE[0], "--no-pv", *KEEP).stdout, r"\? .*assumed")
        for line in self.exported():
            if position_of(line) == LARGE[0] and "checksum" in line:
                self.assertTrue(line["lower"] <= 56 <= line["upper"])
        certify = ["--no-pv", "--certificate=proof", *KEEP]
        self.refused("solve", LARGE[0], *certify, saying="cannot certify: .*assumed", code=1)
        self.assertFalse((self.folder / "proof").exists())
        before = self.proofs()
        self.outflank("proofs", "drop", "c.db", "--from=false")
        self.assertEqual(self.proofs(), before)
        self.assertTrue(all("checksum" in line for line in self.exported()))
        self.assert_solved(self.objects("solve", LARGE[0], *KEEP)[0], 56)

    def test_a_stopped_solve_shows_only_proven_bounds(self):
        self.add("false", claim(self.BEST_CHILD, -64, -60))
        options = ["--all-moves", "--time-limit=1e-9", *KEEP]
        (answer,) = self.objects("solve", LARGE[0], *options, code=3)
        self.assertEqual({bounds["lower"] for bounds in [answer, *answer["moves"]]}, {-64})

    def test_an_assumption_that_the_proof_outgrows_does_not_count(self):
        self.add("loose", claim(LARGE[0], -20, 62))
        (answer,) = self.objects("solve", LARGE[0], *KEEP)
        self.assert_solved(answer, 56)

    def test_an_edited_line_proves_nothing_that_was_edited(self):
        (line,) = self.objects("solve", B7_DRAWS, "--all-moves", "--no-pv")
        line["moves"][-1] |= {"lower": -2, "upper": -2}
        self.assertEqual(self.add("moves", json.dumps(line | {"move": "c7"}))["read"], 1)
        self.assertEqual([(b["score"], b["move"]) for b in self.exported()], [(0, None)])
        self.add("bounds", json.dumps(line | {"lower": 4, "upper": 4, "moves": []}), "d.db")
        self.assertEqual([b["status"] for b in self.exported("d.db")], ["assumed"])

    def test_a_refuted_import_is_named_and_costs_no_proof(self):
        for number, (position, score) in enumerate([(B3_WINS, 2), (LARGE[0], 56)]):
            self.outflank("solve", position, "--window=-62,-61", *KEEP)
            before = self.proofs()
            self.add("innocent", claim(B7_DRAWS, 0, 0))
            self.add(f"false-{number}", claim(position, score + 2, 64))
            done = self.refused("solve", position, "--json", *KEEP, saying="drop", code=4)
            self.assertEqual(re.findall(r"import of ([\w-]+)", done.stderr), [f"false-{number}"])
            self.assertIn(f"false-{number}", json.loads(done.stdout)["error"])
            self.assertNotIn("faulty", done.stderr)
            after = self.proofs()
            self.assert_kept(before, after)
            self.assertNotEqual(before, after)
            self.outflank("proofs", "drop", "c.db", f"--from=false-{number}")
            self.assertEqual(self.proofs(), after)
            self.assert_solved(self.objects("solve", position, *KEEP)[0], score)


class Dropping(StoreTest):
    def test_what_another_import_also_says_stays(self):
        (self.folder / "in").mkdir()
        self.add("in/a", claim(B3_WINS, 2, 2) + claim(B7_DRAWS, 0, 0))
        self.add("b", claim(B3_WINS, 0, 2))
        self.assertEqual(
            self.objects("proofs", "drop", "c.db", "--from=a"), [{"imports": 1, "bounds": 2}]
        )
        self.assertEqual([(b["lower"], b["upper"]) for b in self.exported()], [(0, 2)])
        self.outflank("proofs", "drop", "c.db", "--source=2")
        self.assertEqual(self.exported(), [])
        self.assertEqual(self.objects("proofs", "status", "c.db")[0]["sources"], [])

    def test_any_path_to_the_imported_file_names_it(self):
        for path in ["./a", self.folder / "a"]:
            self.add("a", claim(B3_WINS, 2, 2))
            self.refused("proofs", "drop", "c.db", "--from=elsewhere/a", saying="no import")
            self.outflank("proofs", "drop", "c.db", "--from", path)
            self.assertEqual(self.exported(), [])

    def test_only_what_rests_on_the_import_goes_however_many_there_are(self):
        others = [
            self.write(f"{n}", claim(referee.random_position(n, 30), -62, 64)) for n in range(70)
        ]
        self.outflank("proofs", "import", "c.db", *others)
        for name, position in [("a", B3_WINS), ("b", B7_DRAWS)]:
            lines = self.outflank("solve", *children(position).values(), "--json").stdout
            self.add(name, lines)
            self.assertTrue(
                self.objects("solve", position, "--frontier=9", "--all-moves", *KEEP)[0]["imported"]
            )
        self.outflank("proofs", "drop", "c.db", "--from=a")
        left = {position_of(line) for line in self.exported()}
        self.assertTrue(B7_DRAWS in left and len(left) > 70)
        self.assertFalse(left & {B3_WINS, *children(B3_WINS).values()})
        (status,) = self.objects("proofs", "status", "c.db")
        self.assertEqual((status["finished_records"], status["open_records"]), (1, 1))
