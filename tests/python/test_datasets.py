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

# The sets that 0.2.0 and 0.3.0 wrote, and their policies. Only the second has checksums.
FIXTURES = {"dataset-format-1": "best", "dataset-0.3.0": "scores"}
OTHER_GAME = (
    "f5f6e6f4g6d7c3c5d3g4c6c4e8g7f3c7h4b2g5h3b4f2e7e3g8a4c2c8b5d6a2c1b1h8d1a5h2e2b7a6g3f7g2h5d2b6"
    "h7g1h6a1a7d8f1h1b3e1b8a8a3f8"
)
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

    def test_a_second_writer_is_refused(self):
        def call_again(done, count):
            if done < count:
                with self.assertRaisesRegex(BlockingIOError, "another call is writing"):
                    outflank.dataset(self.folder / "shared", 250, **SMALL)
                refused.append(done)

        refused = []
        outflank.dataset(self.folder / "shared", 250, progress=call_again, **SMALL)
        outflank.dataset(self.folder / "alone", 250, **SMALL)
        self.assertIn(200, refused)
        self.assertEqual(contents(self.folder / "shared"), contents(self.folder / "alone"))

    def from_games(self, count, *games):
        (self.folder / "games.txt").write_text("\n".join(games))
        options = {"games": self.folder / "games.txt", "empties": (7, 12), "shard_size": 4}
        return outflank.dataset(self.folder / "set", count, **options)

    def test_other_games_are_refused(self):
        self.from_games(5, LONG_GAME)
        before = contents(self.folder / "set")
        with self.assertRaisesRegex(ValueError, "other games"):
            self.from_games(5, OTHER_GAME)
        self.assertEqual(len(self.from_games(5, LONG_GAME)), 5)
        self.assertEqual(contents(self.folder / "set"), before)

    def test_too_few_positions_are_an_error_unless_all_were_asked_for(self):
        with self.assertRaisesRegex(ValueError, "no position"):
            self.from_games(None, "f5d6")
        with self.assertRaisesRegex(ValueError, "only 6 positions .* not 100,000; give count=None"):
            self.from_games(100_000, LONG_GAME)
        self.assertFalse(outflank.Dataset(self.folder / "set").manifest["complete"])
        for _ in range(2):
            self.assertEqual(len(self.from_games(None, LONG_GAME)), 6)
        with self.assertRaisesRegex(ValueError, "other games"):
            self.from_games(None, LONG_GAME, OTHER_GAME)
        with self.assertRaisesRegex(ValueError, "self-play finds only 3"):
            outflank.dataset(self.folder / "openings", 4, empties=58)

    def test_a_damaged_shard_is_noticed_and_made_again(self):
        data = outflank.dataset(self.folder, 250, balance=True, **SMALL)
        whole = contents(self.folder)
        altered = self.folder / "train-00001.npz"
        columns = dict(np.load(altered))
        np.savez(altered, **columns | {"score": -columns["score"]})
        for read in (data.arrays, data.files, lambda: list(data.batches())):
            with self.assertRaisesRegex(ValueError, "train-00001.npz has been altered"):
                read()
        (self.folder / "validation-00002.npz").unlink()
        with self.assertRaisesRegex(ValueError, "validation-00002.npz is missing"):
            outflank.Dataset(self.folder)
        outflank.dataset(self.folder, 250, balance=True, **SMALL)
        self.assertEqual(contents(self.folder), whole)

    def test_the_set_of_each_release_opens(self):
        options = {"empties": (4, 6), "per_game": 3, "validation": 0.3, "shard_size": 16}
        for name, policy in FIXTURES.items():
            fixture = Path(__file__).with_name(name)
            folder = shutil.copytree(fixture, self.folder / name)
            data = outflank.dataset(folder, 30, policy=policy, **options)
            self.assertEqual((len(data), contents(folder)), (30, contents(fixture)))
            self.check_labels(data)
            data.files()[0].write_bytes(data.files()[0].read_bytes()[:-99])
            with self.assertRaisesRegex(ValueError, "altered"):
                data.arrays()

    @unittest.skipUnless(
        importlib.util.find_spec("pyarrow"), "no pyarrow; `tools/check wheel` has it"
    )
    def test_parquet_holds_the_same(self):
        numpy, parquet = (
            outflank.dataset(self.folder / name, 150, policy="wdl", format=name, **SMALL).arrays()
            for name in ("numpy", "parquet")
        )
        np.testing.assert_equal(parquet, numpy)
