"""A store's file: earlier versions, damage and salvage, kills, and other programs that read it."""

import contextlib
import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess

import referee
from harness import FIXTURES
from long_solves import FFO_40, TINY_JOBS
from samples import B3_WINS, B7_DRAWS, LARGE
from stores import KEEP, StoreTest, claim, position_of, signed_digest

TABLES = ["sources", "positions", "records", "frontier", "jobs"]
PAGE = 4096


class FileTest(StoreTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "c.db"

    def use_fixture(self, version):
        shutil.copyfile(FIXTURES / f"checkpoint-version-{version}.db", self.path)

    def assert_refused_and_untouched(self, saying):
        before = self.path.read_bytes()
        for command in [
            ["solve", B7_DRAWS, *KEEP],
            *(["proofs", action, "c.db"] for action in ["check", "status", "export"]),
            ["proofs", "import", "other.db", "c.db"],
        ][: 4 if "not an Outflank" in saying else 5]:
            self.assertEqual(self.refused(*command, saying=saying).stdout, "")
        self.assertEqual(self.path.read_bytes(), before)

    def salvage(self):
        (self.folder / "new.db").unlink(missing_ok=True)
        (counts,) = self.objects("proofs", "salvage", "c.db", "new.db")
        return counts


class EarlierVersions(FileTest):
    """The fixtures 1 to 3 have B7_DRAWS finished with --all-moves, and FFO 40 at least +38."""

    def test_they_resume(self):
        for version in [1, 2, 3]:
            self.use_fixture(version)
            ((nodes,),) = self.query("SELECT nodes FROM records WHERE all_moves")
            (kept,) = self.objects("solve", B7_DRAWS, "--all-moves", *KEEP)
            self.assert_solved(kept, 0)
            self.assertEqual([move["score"] for move in kept["moves"]], [0, -2, -2, -4, -22])
            self.assertEqual(kept["nodes"], nodes)
            (stopped,) = self.objects("solve", FFO_40, "--time-limit=1e-9", *KEEP, code=3)
            self.assertEqual((stopped["lower"], stopped["move"]), (38, "a2"))
        self.assert_solved(self.objects("solve", FFO_40, *KEEP)[0], 38)

    def test_they_migrate_whole_or_not_at_all(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

        for version in [1, 2]:
            self.use_fixture(version)
            records, jobs = self.query("SELECT * FROM records"), self.query("SELECT * FROM jobs")
            self.refused("solve", B3_WINS, *KEEP, saying="cannot keep", code=4, preexec_fn=limit)
            exported = self.exported()
            self.assertEqual(self.salvage()["lost"], 0)
            self.assertEqual(self.proofs("new.db"), self.proofs())
            self.assertEqual(self.query("PRAGMA user_version"), [(version,)])
            self.outflank("solve", B7_DRAWS, "--all-moves", *KEEP)
            self.assertEqual(self.query("PRAGMA user_version"), [(3,)])
            migrated = self.query("SELECT * FROM records")
            self.assertEqual([row[:13] for row in migrated], [row[:13] for row in records])
            self.assertEqual(self.query("SELECT * FROM jobs"), jobs)
            self.assertTrue(exported and self.exported() == exported)

    def test_the_imports_of_version_2_are_assumed_and_can_be_dropped(self):
        """It has LARGE[0] solved, B3_WINS from done.jsonl, and B7_DRAWS from false.jsonl."""
        self.use_fixture("2-imports")
        released = (FIXTURES / "checkpoint-version-2-imports.jsonl").read_text().splitlines()
        exported = {position_of(line): line for line in self.exported()}  # the tighter is last
        for old, new in zip(map(json.loads, released), exported.values()):
            self.assertEqual({key: new[key] for key in old}, old)
            self.assertEqual(new.get("status") == "assumed", old["imported"])
        self.assertEqual(len(exported), len(released))

        def answers():
            found = self.objects("solve", LARGE[0], B3_WINS, B7_DRAWS, "--no-pv", *KEEP)
            return [(answer["status"], answer["score"]) for answer in found]

        self.assertEqual(answers(), [("exact", 56), ("assumed", 2), ("assumed", 10)])
        self.outflank("proofs", "drop", "c.db", "--from=false.jsonl")
        self.assertEqual(answers(), [("exact", 56), ("assumed", 2), ("exact", 0)])

    def test_imports_can_be_dropped_after_a_salvage_that_lost_their_names(self):
        for lost in ["kind = 'import'", "true"]:
            self.use_fixture("2-imports")
            proofs = self.proofs()
            self.query(f"UPDATE sources SET digest = 0 WHERE {lost}")
            self.salvage()
            for source in self.objects("proofs", "status", "new.db")[0]["sources"]:
                if source["kind"] == "import":
                    self.outflank("proofs", "drop", "new.db", "--source", source["number"])
            self.assertTrue(all("checksum" in line for line in self.exported("new.db")))
            self.assertEqual(self.proofs("new.db"), proofs)

    def test_a_changed_value_is_noticed(self):
        for version, table in [(1, "subproblems"), (2, "positions"), (2, "records")]:
            self.use_fixture(version)
            self.query(f"UPDATE {table} SET lower = 40 WHERE lower = 38")
            self.assert_refused_and_untouched("damaged: a row does not match")
            self.assertGreater(self.salvage()["lost"], 0)
            self.assertNotIn(40, [line["lower"] for line in self.exported("new.db")])

    def test_an_impossible_value_is_noticed_despite_its_digest(self):
        self.use_fixture(1)
        (row,) = self.query("SELECT * FROM subproblems WHERE board = root")
        for place, value in [(1, "X"), (2, 39), (3, 66), (4, "a1"), (5, "a2:0"), (6, -1)]:
            cells = [*row[:place], value, *row[place + 1 : -1]]
            self.query("DELETE FROM subproblems")
            self.query(
                "INSERT INTO subproblems VALUES (?,?,?,?,?,?,?,?)", *cells, signed_digest(cells)
            )
            self.refused("proofs", "check", "c.db", saying="impossible value")


class Damage(FileTest):
    """tests/store/test_damage.c flips bits."""

    def setUp(self):
        super().setUp()
        self.outflank("solve", LARGE[0], "--threads=1", *KEEP, *TINY_JOBS)
        self.outflank("solve", B3_WINS, "--frontier=6", *KEEP, code=3)
        self.add("other", claim(B7_DRAWS, 0, 0))
        self.original = self.path.read_bytes()
        self.rows = sum(len(self.query(f"SELECT * FROM {table}")) for table in TABLES)

    def test_a_whole_store_is_as_documented(self):
        self.assertTrue(self.objects("proofs", "check", "c.db")[0]["ok"])
        for table in TABLES:
            rows = self.query(f"SELECT * FROM {table}")
            self.assertEqual([row[-1] for row in rows], [signed_digest(row[:-1]) for row in rows])
            total = (table, len(rows), sum(row[-1] % 2**32 for row in rows))
            self.assertTrue(rows and total in self.query("SELECT * FROM totals"))
        self.assertEqual(self.salvage(), {"copied": self.rows, "lost": 0, "lost_is_exact": True})
        self.assertEqual(self.exported("new.db"), self.exported())

    def test_a_row_that_is_missing_or_changed_is_named_and_counted(self):
        for table in TABLES:
            for change in [f"DELETE FROM {table}", f"UPDATE {table} SET digest = 0"]:
                self.path.write_bytes(self.original)
                with contextlib.closing(sqlite3.connect(self.path)) as database:
                    database.executescript(
                        "PRAGMA secure_delete = ON;"  # or a salvage would find the old row
                        f"{change} WHERE digest = (SELECT max(digest) FROM {table})"
                    )
                self.refused("proofs", "check", "c.db", saying=f"damaged: .*'{table}'")
                self.assertEqual(self.salvage()["lost"], 1)
                self.outflank("proofs", "check", "new.db")
        self.assert_refused_and_untouched("damaged")

    def test_without_its_first_page_all_is_salvaged(self):
        exported = self.exported()
        self.path.write_bytes(bytes(PAGE) + self.original[PAGE:])
        self.assert_refused_and_untouched("not an Outflank checkpoint, or its header is damaged")
        self.assertEqual(self.salvage()["lost"], 0)
        self.assertEqual(self.exported("new.db"), exported)

    def test_a_truncated_file(self):
        os.truncate(self.path, len(self.original) - PAGE - 100)
        self.assert_refused_and_untouched("damaged")
        counts = self.salvage()
        self.assertTrue(counts["lost"] > 0 and counts["copied"] + counts["lost"] == self.rows)
        os.truncate(self.path, 0)
        self.refused("proofs", "check", "c.db", saying="empty")

    def test_a_salvage_does_not_bring_back_what_was_dropped(self):
        self.outflank("proofs", "drop", "c.db", "--from=other")
        exported = self.exported()
        data = bytearray(self.path.read_bytes())
        data[PAGE::PAGE] = bytes(len(data) // PAGE - 1)  # so that every page is combed
        self.path.write_bytes(data)
        self.salvage()
        self.assertEqual(self.exported("new.db"), exported)


class OtherFiles(FileTest):
    def test_a_later_version(self):
        self.use_fixture(2)
        self.query("PRAGMA user_version = 4")
        self.assert_refused_and_untouched("has version 4")

    def test_files_that_are_not_checkpoints(self):
        self.path.write_text(FFO_40)
        self.assert_refused_and_untouched("not an Outflank checkpoint")
        self.refused("proofs", "salvage", "c.db", "new.db", saying="no row of a checkpoint")
        self.assertFalse((self.folder / "new.db").exists())
        self.path.unlink()
        self.query("CREATE TABLE records (name)")
        self.assert_refused_and_untouched("not an Outflank checkpoint")
        self.refused("solve", B3_WINS, "--checkpoint", ".", saying="plain file")
        self.refused("solve", B3_WINS, "--checkpoint", "no/c.db", saying="No such file", code=4)


class Commits(FileTest):
    def test_what_was_printed_is_in_the_file_alone_after_a_kill(self):
        process = self.start("solve", "-", "--json", "--threads=1", *KEEP)
        printed = set()
        for seed in range(5):
            print(referee.random_position(seed, 8), file=process.stdin, flush=True)
            printed.add(position_of(json.loads(process.stdout.readline())))
        process.kill()
        process.wait()
        shutil.copyfile(self.path, self.folder / "copy.db")
        self.assertEqual({position_of(line) for line in self.exported("copy.db")}, printed)

    def test_a_copy_from_inside_a_commit_is_refused(self):
        """Without its journal it has some pages from before the commit, and some from after."""
        self.outflank("solve", B3_WINS, *KEEP)
        before = self.path.read_bytes()
        self.outflank("solve", B7_DRAWS, *KEEP)
        after = self.path.read_bytes()
        pages = [slice(at, at + PAGE) for at in range(PAGE, len(after), PAGE)]
        changed = [page for page in pages if before[page] != after[page]]
        self.assertGreater(len(changed), 2)
        for page in changed:
            for most, one in [(before, after), (after, before)]:
                torn = bytearray(most)
                torn[page] = one[page]
                self.path.write_bytes(torn)
                self.refused("proofs", "export", "c.db", saying="damaged.*-journal.*salvage")

    def test_a_solve_outlasts_a_stalled_reader(self):
        self.outflank("solve", B3_WINS, *KEEP)
        shutil.copyfile(self.path, self.folder / "d.db")
        with contextlib.ExitStack() as readers:
            for name in ["c.db", "d.db"]:
                reader = readers.enter_context(
                    contextlib.closing(sqlite3.connect(self.folder / name))
                )
                reader.executescript("BEGIN; SELECT * FROM records")
            patient, stopped = (
                self.start("solve", LARGE[0], "--json", "--checkpoint", name, *TINY_JOBS)
                for name in ["c.db", "d.db"]
            )
            for process in [patient, stopped]:
                self.assertIn("waiting for another program", process.stderr.readline())
            stopped.send_signal(signal.SIGINT)
            self.assertEqual(stopped.wait(), 4)
            with contextlib.suppress(subprocess.TimeoutExpired):
                patient.wait(float(os.environ.get("OUTFLANK_STALL_SECONDS", "0")))
        self.assert_solved(json.loads(patient.stdout.readline()), 56)
        self.assertEqual(patient.wait(), 0)
        self.assertEqual(self.objects("proofs", "status", "c.db")[0]["finished_records"], 2)
