"""Checkpointed solves from Python."""

import tempfile
import unittest
from pathlib import Path

import outflank
from long_solves import FFO_46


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
