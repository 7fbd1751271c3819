"""generate, dataset, the policy targets and the array helpers, against the referee's rules."""

import importlib.util
import json
import os
import shutil
import signal
import tempfile
import unittest
from pathlib import Path

import numpy as np
import outflank
import referee
from samples import LONG_GAME, MUST_PASS

FIXTURE = Path(__file__).with_name("dataset-format-1")
SMALL = {"empties": (4, 6), "shard_size": 100, "validation": 0.3, "per_game": 6}


def texts(black, white, side):
    return [
        str(outflank.Position.from_bitboards(int(b), int(w), "XO"[s]))
        for b, w, s in zip(black, white, side)
    ]


def texts_of(columns):
    return texts(columns["black"], columns["white"], columns["side"])


def images(text):
    """The eight symmetries, as the mover sees them."""
    board = text[:64] if text[-1] == "X" else text[:64].translate(str.maketrans("XO", "OX"))
    grid = np.array(list(board)).reshape(8, 8)
    return {"".join(np.rot90(g, turns).ravel()) for g in (grid, grid.T) for turns in range(4)}


def names(row):
    return {outflank.MOVE_NAMES[move] for move in np.flatnonzero(row)}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Generate(unittest.TestCase):
    def test_it_repeats_whatever_the_threads_and_the_count(self):
        many = texts(*outflank.generate(300, empties=(3, 9), kind="any", threads=3))
        self.assertEqual(
            many[:70], texts(*outflank.generate(70, empties=(3, 9), kind="any", threads=1))
        )
        self.assertEqual({text.count("-") for text in many}, set(range(3, 10)))
        self.assertTrue(all(map(referee.legal_moves, many)))
        self.assertTrue(0 < sum(referee.legal_moves(text) == ["pass"] for text in many) < 75)
        self.assertEqual(len({(text.count("-") % 2, text[-1]) for text in many}), 4)

    def test_unique_ends_with_the_positions_that_there_are(self):
        found = [
            len(outflank.generate(99, empties=n, kind="any", unique=True)[0]) for n in (59, 58, 57)
        ]
        self.assertEqual(found, [1, 3, 14])

    def test_games_give_their_own_positions(self):
        with tempfile.NamedTemporaryFile("w") as file:
            print(LONG_GAME, LONG_GAME, sep="\n", file=file, flush=True)
            found = texts(*outflank.generate(99, empties=(57, 58), games=file.name, unique=True))
        self.assertEqual(found, [str(outflank.Position(LONG_GAME[:n])) for n in (4, 6)])

    def test_bad_options(self):
        for options in [
            {"empties": (9, 8)},
            {"empties": 61},
            {"kind": "odd"},
            {"margin": (0, 65)},
            {"margin": (0, 0)},
        ]:
            with self.assertRaisesRegex(ValueError, next(iter(options))):
                outflank.generate(1, **options)


class Helpers(unittest.TestCase):
    def setUp(self):
        self.arrays = outflank.generate(60, empties=(2, 6), kind="any")
        passing = outflank.bitboards([outflank.Position(MUST_PASS)])
        self.arrays = tuple(map(np.concatenate, zip(self.arrays, passing)))
        self.texts = texts(*self.arrays)

    def test_policy_targets(self):
        best = outflank.policy(outflank.solve_many(*self.arrays, best_moves=True).best_moves)
        results = outflank.solve_many(*self.arrays, window=(-1, 1), all_moves=True).move_wdl
        np.testing.assert_allclose(best.sum(axis=1), 1, rtol=1e-6)
        for text, target, row in zip(self.texts, best, results):
            self.assertEqual(names(target), set(referee.best_moves(text)))
            self.assertEqual(set(outflank.solve(text, best_moves=True).best_moves), names(target))
            self.assertEqual(
                {name: row[outflank.MOVE_NAMES.index(name)] for name in names(row != -128)},
                {m: np.sign(referee.score_of(text, m)) for m in referee.legal_moves(text)},
            )

    def test_planes_and_play(self):
        moves = [referee.legal_moves(text)[0] for text in self.texts]
        after = outflank.play(*self.arrays, [outflank.MOVE_NAMES.index(move) for move in moves])
        self.assertEqual(texts(*after), list(map(referee.play, self.texts, moves)))
        for text, (own, other, legal) in zip(self.texts, outflank.planes(*self.arrays)):
            discs = np.array(list(text[:64])).reshape(8, 8)
            np.testing.assert_array_equal(
                own - other.astype(int), (discs != "-") * np.where(discs == text[-1], 1, -1)
            )
            self.assertEqual(names(legal), set(referee.legal_moves(text)) - {"pass"})
        with self.assertRaisesRegex(ValueError, "position 0"):
            outflank.play(*self.arrays, 27)

    def test_symmetries(self):
        black, white, side = self.arrays
        move = outflank.solve_many(*self.arrays).move
        forms, firsts = set(), set()
        for symmetry in range(8):
            turned = outflank.transform(black, symmetry), outflank.transform(white, symmetry), side
            firsts.add(min(images(texts(*turned)[0])) + str(turned[0][0]))
            after = outflank.play(*turned, outflank.transform_moves(move, symmetry))[0]
            expected = outflank.transform(outflank.play(*self.arrays, move)[0], symmetry)
            np.testing.assert_array_equal(after, expected)
            least, _, used = outflank.canonical(*turned)
            np.testing.assert_array_equal(least, outflank.transform(turned[0], used))
            forms.add(least.tobytes())
        self.assertEqual((len(forms), len(firsts), len({f[:64] for f in firsts})), (1, 8, 1))


class Datasets(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def check_labels(self, data):
        for batch in data.batches(32, augment=True):
            for i, text in enumerate(texts_of(batch)):
                self.assertEqual(batch["score"][i], referee.minimax(text))
                self.assertIn(outflank.MOVE_NAMES[batch["move"][i]], referee.best_moves(text))
                if "policy" in batch:
                    self.assertEqual(names(batch["policy"][i]), set(referee.best_moves(text)))
                for name, kind in {"move_scores": int, "move_wdl": np.sign}.items():
                    for move in referee.legal_moves(text) if name in batch else []:
                        label = batch[name][i][outflank.MOVE_NAMES.index(move)]
                        self.assertEqual(label, kind(referee.score_of(text, move)))

    def test_labels_splits_and_balance(self):
        for policy in ("best", "wdl", "scores"):
            data = outflank.dataset(self.folder / policy, 250, policy=policy, balance=True, **SMALL)
            self.check_labels(data)
        train, validation = data.arrays(), data.arrays("validation")
        self.assertEqual(sum(len(batch["score"]) for batch in data.batches(32)), len(train["game"]))
        self.assertFalse(set(train["game"]) & set(validation["game"]))
        everything = texts_of(train) + texts_of(validation)
        self.assertEqual((len(data), len({min(images(text)) for text in everything})), (250, 250))
        self.assertLessEqual(abs(np.sign([*train["score"], *validation["score"]]).sum()), 3)

    def test_kills_change_nothing(self):
        whole = outflank.dataset(self.folder / "whole", 450, balance=True, threads=1, **SMALL)
        for _ in range(3):
            if os.fork() == 0:
                try:
                    outflank.dataset(
                        self.folder / "cut",
                        450,
                        balance=True,
                        progress=lambda *_: os.kill(os.getpid(), signal.SIGKILL),
                        **SMALL,
                    )
                finally:
                    os._exit(0)
            self.assertTrue(os.WIFSIGNALED(os.wait()[1]))
        (self.folder / "cut" / "draft").write_text("half a shard")
        self.assertLess(len(outflank.Dataset(self.folder / "cut")), 450)
        resumed = outflank.dataset(self.folder / "cut", 450, balance=True, **SMALL)
        self.assertEqual(contents(resumed.folder), contents(whole.folder))

    def test_it_leaves_other_work_alone(self):
        outflank.dataset(self.folder, 150, **SMALL)
        with self.assertRaisesRegex(ValueError, "seed=1, not 2"):
            outflank.dataset(self.folder, 150, seed=2, **SMALL)
        manifest = self.folder / "manifest.json"
        stored = json.loads(manifest.read_text())
        stored["shards"][0]["digest"] += 1
        manifest.write_text(json.dumps(stored | {"complete": False}))
        with self.assertRaisesRegex(ValueError, "another release"):
            outflank.dataset(self.folder, 150, **SMALL)
        manifest.unlink()
        with self.assertRaisesRegex(ValueError, "other files"):
            outflank.dataset(self.folder, 150, **SMALL)

    def test_the_first_format_opens(self):
        self.assertEqual(len(outflank.Dataset(FIXTURE)), 30)
        self.check_labels(outflank.Dataset(FIXTURE))

    @unittest.skipUnless(importlib.util.find_spec("pyarrow"), "pyarrow is not installed")
    def test_parquet_holds_the_same(self):
        numpy, parquet = (
            outflank.dataset(self.folder / name, 150, policy="wdl", format=name, **SMALL).arrays()
            for name in ("numpy", "parquet")
        )
        np.testing.assert_equal(parquet, numpy)
