"""Random sequences of solves, imports, drops, kills and damage, against a simple model.

The model knows the true scores, the imports, and what the store has been seen to prove by itself.
No such proof may be lost, and nothing that is called proven may be wrong.
OUTFLANK_MODEL_SEEDS says how many sequences to run.
"""

import json
import os
import random
import subprocess

import referee
from harness import OUTFLANK
from long_solves import TINY_JOBS
from samples import LARGE
from stores import KEEP, StoreTest, canonical, children, claim, position_of

STEPS = 25
SMALL = referee.random_position(3, 9)


class Model(StoreTest):
    scores = {}

    def true_scores(self, positions):
        """From solves that have no store."""
        unknown = sorted(set(positions) - set(self.scores))
        if unknown:
            found = self.objects("solve", "-", "--no-pv", "--threads=1", stdin="\n".join(unknown))
            self.scores.update(zip(unknown, (answer["score"] for answer in found)))
        return [self.scores[position] for position in positions]

    def assert_true(self, lines):
        for line, score in zip(lines, self.true_scores([position_of(line) for line in lines])):
            self.assertTrue(line["lower"] <= score <= line["upper"], line)

    def attempt(self, *arguments):
        command = [OUTFLANK, *map(str, arguments), "--json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done, [json.loads(line) for line in done.stdout.splitlines()]

    def some_position(self):
        position = self.random.choice([LARGE[0], LARGE[0], SMALL])
        for _ in range(self.random.choice([0, 0, 1, 1, 2])):
            position = self.random.choice([*children(position).values()] or [position])
        return position

    def some_question(self):
        position = self.some_position()
        edge = self.true_scores([position])[0] + self.random.choice([-9, -1, 1, 9])
        options = [[], ["--no-pv"], ["--best-moves"], [f"--window={edge - 1},{edge + 1}"]]
        options += [["--all-moves"]] * (position.count("-") < 12)
        return [position, *self.random.choice(options), "--threads=1", *KEEP]

    def check_answers(self, answers):
        for answer in answers:
            if answer.get("status", "assumed") == "assumed":
                self.assertTrue(self.unchecked and "checksum" not in answer)
                continue
            position = position_of(answer)
            moves = answer.get("moves", [])
            self.assert_true([answer])
            after = self.true_scores([referee.play(position, move["move"]) for move in moves])
            for move, score in zip(moves, after):
                self.assertTrue(move["lower"] <= -score <= move["upper"], answer)
            if answer["move"]:
                (reply,) = self.true_scores([referee.play(position, answer["move"])])
                self.assertGreaterEqual(-reply, answer["lower"], answer)
            if not answer.get("imported") and answer["status"] != "stopped":
                self.own[canonical(position)] = answer["lower"], answer["upper"]

    def check_ending(self, done, codes):
        if done.returncode == 4:
            self.assertTrue(any(f"of {name})" in done.stderr for name in self.false), done.stderr)
        else:
            self.assertIn(done.returncode, codes, done.stderr)

    def solve(self):
        done, answers = self.attempt("solve", *self.some_question(), *TINY_JOBS)
        self.check_ending(done, [0])
        self.check_answers([answer for answer in answers if "error" not in answer])

    def kill(self):
        questions = [self.some_position() for _ in range(3)]
        process = self.start("solve", *questions, "--json", "--threads=1", *KEEP, *TINY_JOBS)
        self.await_saving(process, self.random.randint(1, 4))
        process.kill()
        printed = [json.loads(line) for line in process.stdout if line.endswith("\n")]
        process.wait()
        self.check_answers([answer for answer in printed if "error" not in answer])

    def take(self, lines, unchecked=False, false=False):
        name = f"import-{self.step}"
        done, _ = self.attempt("proofs", "import", "c.db", self.write(name, lines))
        self.assertIn(done.returncode, [0, 1] if false or self.false else [0], done.stderr)
        if done.returncode == 0:
            self.imports.append(name)
            self.unchecked |= {name} if unchecked else set()
            self.false |= {name} if false else set()

    def frontier(self):
        question = self.some_question()
        done, lines = self.attempt("solve", *question, "--frontier", question[0].count("-") - 2)
        self.check_ending(done, [0, 3])
        if done.returncode == 3:
            self.take(self.outflank("solve", "-", "--json", stdin=done.stdout).stdout)
        else:
            self.check_answers([answer for answer in lines if "error" not in answer])

    def import_true(self):
        position = self.some_position()
        (score,) = self.true_scores([position])
        if self.random.random() < 0.5:
            self.take(claim(position, score, self.random.choice([score, 64])), unchecked=True)
        else:
            self.take(self.outflank("solve", position, "--json").stdout)

    def import_false(self):
        position = self.some_position()
        (score,) = self.true_scores([position])
        wrong = self.random.choice([s for s in range(-64, 65, 2) if 0 < abs(s - score) <= 8])
        loose = (wrong, 64) if wrong > score else (-64, wrong)
        move = self.random.choice([None, *children(position)])
        bounds = self.random.choice([loose, (wrong, wrong)])
        self.take(claim(position, *bounds, move=move), unchecked=True, false=True)

    def drop(self):
        if self.imports:
            name = self.random.choice(self.imports)
            self.outflank("proofs", "drop", "c.db", "--from", name)
            self.imports.remove(name)
            self.unchecked -= {name}
            self.false -= {name}

    def damage(self):
        """A copy is damaged, since a salvage may rightly lose rows."""
        before = self.exported()
        data = bytearray((self.folder / "c.db").read_bytes())
        place = self.random.randrange(len(data))
        place = self.random.choice([place, place // 4096 * 4096 + place % 12])
        data[place] ^= 1 << self.random.randrange(8)
        self.write("damaged.db", bytes(data))
        done, lines = self.attempt("proofs", "export", "damaged.db")
        self.assertIn((done.returncode, lines), [(0, before), (2, [])], done.stderr)
        (self.folder / "new.db").unlink(missing_ok=True)
        (counts,) = self.objects("proofs", "salvage", "damaged.db", "new.db")
        salvaged = self.exported("new.db")
        self.assert_true([line for line in salvaged if "checksum" in line])
        self.assertLessEqual(counts["lost"], 1)
        self.assertTrue(counts["lost"] or salvaged == before)

    def check_store(self):
        lines = self.exported()
        proven = [line for line in lines if "checksum" in line]
        self.assert_true(lines if not self.false else proven)
        self.assertTrue(self.unchecked or proven == lines)
        kept = {canonical(position_of(line)): (line["lower"], line["upper"]) for line in proven}
        self.assert_kept(self.own, kept)
        for line in proven:
            self.assertTrue(self.imports or not line["imported"])
            if not line["imported"]:
                self.own[canonical(position_of(line))] = line["lower"], line["upper"]

    def test_random_sequences(self):
        actions = [self.solve, self.kill, self.frontier, self.import_true, self.import_false]
        actions += [self.solve, self.import_false, self.drop, self.damage]
        for seed in range(int(os.environ.get("OUTFLANK_MODEL_SEEDS", "2"))):
            with self.subTest(seed=seed):
                self.random = random.Random(seed)
                self.own, self.imports, self.unchecked, self.false = {}, [], set(), set()
                for path in self.folder.iterdir():
                    path.unlink()
                self.outflank("solve", referee.random_position(seed, 4), *KEEP)
                for self.step in range(STEPS):
                    self.random.choice(actions)()
                    self.check_store()
                while self.imports:
                    self.drop()
                self.check_store()
                self.assert_solved(self.objects("solve", LARGE[0], *KEEP)[0], 56)
