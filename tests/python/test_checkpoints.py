"""Checkpointed solves from Python."""

import contextlib
import json
import os
import sqlite3
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import outflank
from long_solves import FFO_46
from outflank import _native
from samples import B3_WINS, B7_DRAWS, LARGE


class Checkpoints(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "c.db")

    def test_a_solve_that_was_cut_short_resumes(self):
        def stop(progress):
            raise KeyboardInterrupt

        options = {"checkpoint": self.path, "checkpoint_every": 0.01, "threads": 1}
        with self.assertRaises(KeyboardInterrupt):
            outflank.solve(FFO_46, progress=stop, **options)
        stopped = outflank.solve(FFO_46, time_limit=1e-9, **options)
        self.assertTrue(stopped.status == "stopped" and stopped.nodes > 0)
        solved = outflank.solve(FFO_46, checkpoint=self.path)
        self.assertEqual((solved.score, solved.imported), (-8, False))
        self.assertEqual(outflank.solve(FFO_46, checkpoint=self.path).nodes, solved.nodes)

    def test_a_failure_names_the_file_and_the_cause(self):
        self.path.write_text("notes")
        with self.assertRaisesRegex(ValueError, "c.db: this is not an Outflank checkpoint"):
            outflank.solve(FFO_46, checkpoint=self.path)
        with self.assertRaisesRegex(OSError, "No such file"):
            outflank.solve(FFO_46, checkpoint=self.path.with_name("no") / "c.db")
        with self.assertRaisesRegex(ValueError, "needs a checkpoint"):
            outflank.solve(FFO_46, checkpoint_every=1)


class Stores(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.store = outflank.Store(self.folder / "c.db")

    def test_a_solve_through_the_frontier(self):
        while wanted := self.store.frontier(LARGE[0], 16):
            self.assertEqual(self.store.status().open[0].window, (-65, 65))
            self.assertTrue(all(each.predicted_nodes >= 1 for each in wanted))
            solved = [(w.position, outflank.solve(w.position, window=w.window)) for w in wanted]
            self.assertEqual(self.store.add(solved).assumed, 0)
        result = outflank.solve(LARGE[0], checkpoint=self.store)
        self.assertEqual((result.status, result.score, result.imported), ("exact", 56, True))
        self.assertEqual(self.store.bounds(LARGE[0]).checksum, result.checksum)
        copy = outflank.Store(self.folder / "copy.db")
        copy.add(self.store.bounds())
        moves = [[(b.checksum, b.move) for b in store.bounds()] for store in (copy, self.store)]
        self.assertEqual(*moves)

    def test_a_false_bound_is_assumed_and_can_be_dropped(self):
        line = {"board": B7_DRAWS[:64], "side": "O", "lower": 10, "upper": 10, "move": "h2"}
        self.assertEqual(self.store.add([line], name="theirs").assumed, 1)
        self.assertTrue(self.store.bounds(B7_DRAWS).assumed)
        result = outflank.solve(B7_DRAWS, pv=False, checkpoint=self.store)
        self.assertEqual((result.status, result.checksum), ("assumed", None))
        with self.assertRaisesRegex(RuntimeError, "c.db: .*import of theirs"):
            self.store.add([line | {"lower": 0, "upper": 0}])
        self.assertEqual(self.store.drop(self.store.status().sources[0].number).imports, 1)
        with self.assertRaisesRegex(ValueError, "no import 'theirs'"):
            self.store.drop("theirs")
        self.assertEqual(outflank.solve(B7_DRAWS, checkpoint=self.store).score, 0)

    def test_a_large_store_is_read_through_again_only_once_it_has_changed(self):
        arrays = outflank.generate(1500, empties=8, unique=True)
        boards = [
            outflank.Position.from_bitboards(black, white) for black, white, _ in zip(*arrays)
        ]
        self.store.add({"board": p.board, "side": p.side, "lower": 0, "upper": 64} for p in boards)
        with mock.patch.object(_native, "solve", wraps=_native.solve) as solve:
            for position in [B7_DRAWS, B3_WINS]:
                outflank.solve(position, checkpoint=self.store)
                self.assertTrue(solve.call_args.args[4].unchanged)
        with contextlib.closing(sqlite3.connect(self.store)) as database:
            database.executescript("DELETE FROM sources WHERE kind = 'import'")
        os.utime(self.store, (1, 1))  # on some file systems, it could be the same second still
        for _ in range(2):
            with self.assertRaisesRegex(ValueError, "rows are missing"):
                outflank.solve(B7_DRAWS, checkpoint=self.store)

    def test_lines_may_be_json_or_hold_numbers_of_numpy(self):
        line = {"board": B7_DRAWS[:64], "side": "O", "lower": -2, "upper": 64}
        self.store.add([json.dumps(line) + "\n", line | {"upper": np.int8(2)}])
        bounds = self.store.bounds(B7_DRAWS)
        self.assertEqual((bounds.lower, bounds.upper), (-2, 2))

    def test_an_empty_file_becomes_a_store(self):
        (self.folder / "empty.db").touch()
        self.assertEqual(outflank.Store(self.folder / "empty.db").status().positions, 0)

    def test_damage_is_refused_and_salvaged(self):
        outflank.solve(B7_DRAWS, checkpoint=self.store)
        bounds = self.store.bounds()
        self.store.path.write_bytes(bytes(100) + self.store.path.read_bytes()[100:])
        with self.assertRaisesRegex(ValueError, "damaged"):
            self.store.status()
        self.assertEqual(outflank.Store.salvage(self.store, self.folder / "new.db").lost, 0)
        self.assertEqual(outflank.Store(self.folder / "new.db").bounds(), bounds)
        with self.assertRaises(FileExistsError):
            outflank.Store.salvage(self.store, self.folder / "new.db")
