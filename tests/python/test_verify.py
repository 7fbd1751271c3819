"""Verifying in parts, and resuming."""

import hashlib
import tempfile
import unittest
from pathlib import Path

import outflank
import referee


class Verify(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.proof, self.saved = Path(folder.name, "proof"), Path(folder.name, "saved")
        outflank.certify(referee.random_position(3, 18), self.proof, leaf_empties=11, threads=1)

    def test_parts_name_their_file_and_its_claims(self):
        whole = outflank.verify_part(self.proof, (1, 1))
        parts = [outflank.verify_part(self.proof, (k, 2)) for k in (1, 2)]
        self.assertEqual(sum(part.leaves for part in parts), whole.leaves)
        for part in parts:
            self.assertEqual(part.sha256, hashlib.sha256(self.proof.read_bytes()).hexdigest())
            self.assertEqual(part.claims, outflank.verify(self.proof))
        self.assertEqual(outflank.verify(self.proof, part=(1, 2)), [])

    def test_an_interrupted_verification_goes_on_from_there(self):
        def interrupt(searched, _):
            reached.append(searched)
            raise KeyboardInterrupt

        reached = []
        options = {"checkpoint": self.saved, "threads": 1}
        for _ in range(3):
            with self.assertRaises(KeyboardInterrupt):
                outflank.verify(self.proof, progress=interrupt, **options)
        self.assertTrue(0 < reached[0] < reached[1] < reached[2], reached)
        self.assertEqual(outflank.verify(self.proof, **options), outflank.verify(self.proof))
        outflank.verify(self.proof, progress=interrupt, **options)  # nothing is left to search
        with self.assertRaisesRegex(ValueError, "saved: .*another certificate or part"):
            outflank.verify(self.proof, part=(1, 2), **options)
