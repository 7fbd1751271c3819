"""The options of `outflank.read` that say how to read numbers, and its notes."""

import tempfile
import unittest

import outflank


class Reading(unittest.TestCase):
    def test_tokens_and_a_column_of_scores(self):
        with tempfile.NamedTemporaryFile("w") as file:
            print("moves,score,other\n34 40,-2,x", file=file, flush=True)
            with self.assertWarnsRegex(UserWarning, "not read: other"):
                (record,) = outflank.read(file.name, format="tokens", columns={"score": "score"})
        self.assertEqual((record.moves, record.score), (["f5", "d6"], -2))
