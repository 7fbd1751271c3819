"""The Python package, judged by the referee of the command-line tests."""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import outflank
import referee
from outflank import Position

ROOT = Path(__file__).resolve().parents[2]
B3_WINS = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X"


def random_positions(count, empties):
    return [Position(referee.random_position(seed, empties)) for seed in range(count)]


class Positions(unittest.TestCase):
    def test_the_rules_match_the_referee(self):
        for position in [Position(), *random_positions(8, 30), *random_positions(20, 1)]:
            text = str(position)
            self.assertEqual(position.legal_moves(), referee.legal_moves(text))
            self.assertEqual(position.is_over, not referee.legal_moves(text))
            self.assertEqual(position.final_score, referee.final_score(text))
            self.assertEqual(position.empties, position.board.count("-"))
            for move in position.legal_moves():
                self.assertEqual(str(position.play(move)), referee.play(text, move))
        self.assertEqual(Position().legal_moves(), ["d3", "c4", "f5", "e6"])
        self.assertEqual(Position().flips("F5"), ["e5"])

    def test_a_position_is_a_value(self):
        position = Position("f5d6")
        same = Position.from_bitboards(np.uint64(position.black), position.white, "X")
        self.assertEqual({position}, {same, Position().play("f5").play("d6"), eval(repr(position))})
        self.assertEqual(pickle.loads(pickle.dumps(position)), position)
        with self.assertRaises(AttributeError):
            position.black = 0

    def test_bad_positions_and_moves(self):
        for cause, attempt in [
            ("63", lambda: Position(B3_WINS[1:])),
            ("disc on a1", lambda: Position.from_bitboards(3, 1)),
            ("bitboard", lambda: Position.from_bitboards(1 << 64, 0)),
            ("side", lambda: Position.from_bitboards(1, 2, "B")),
            ("'a1'; legal: d3 c4 f5 e6", lambda: Position().play("a1")),
            ("illegal move", lambda: Position().play("pass")),
        ]:
            self.assertRaisesRegex(ValueError, cause, attempt)

    def test_it_draws_its_discs_and_moves(self):
        circles = ElementTree.fromstring(Position("f5")._repr_svg_()).findall("{*}circle")
        self.assertEqual(sorted(circle.get("r") for circle in circles), ["13"] * 5 + ["3"] * 3)


class Solving(unittest.TestCase):
    def test_one_position(self):
        result = outflank.solve(B3_WINS, all_moves=True)
        self.assertEqual((result.status, result.score, result.move), ("exact", 2, "b3"))
        self.assertEqual(referee.replayed_score(B3_WINS, result.pv), 2)
        self.assertIn(outflank.MoveScore("a3", 0, 0, 0), result.moves)
        self.assertEqual(len(outflank.solve(B3_WINS, all_moves=2).moves), len(result.moves))
        result = outflank.solve(B3_WINS, window=(20, 30))
        self.assertEqual((result.status, result.score, result.pv), ("bound", None, None))

    def test_a_time_limit_and_progress(self):
        reports = []
        result = outflank.solve(Position(), time_limit=0.5, progress=reports.append)
        self.assertEqual((result.status, result.score), ("stopped", None))
        self.assertGreater(reports[-1].nodes, 0)

    def test_many_against_minimax(self):
        positions = random_positions(12, 5) + random_positions(12, 4) + random_positions(3, 0)
        batch = outflank.solve_many(*outflank.bitboards(positions), all_moves=True, pv=True)
        for row, text in enumerate(map(str, positions)):
            line = [outflank.MOVE_NAMES[m] for m in batch.pv[row] if m != outflank.NO_MOVE]
            self.assertEqual(batch.score[row], referee.minimax(text))
            self.assertEqual(referee.replayed_score(text, line), batch.score[row])
            self.assertEqual(batch.move[row], batch.pv[row, 0])
            expected = [
                -referee.minimax(referee.play(text, name))
                if name in referee.legal_moves(text)
                else outflank.NO_SCORE
                for name in referee.SQUARES
            ]
            self.assertEqual(batch.move_lower[row].tolist(), expected)
            self.assertEqual(batch.move_upper[row].tolist(), expected)

    def test_arrays_as_people_have_them(self):
        black, white, side = outflank.bitboards(random_positions(8, 9))
        scores = outflank.solve_many(black, white, side).score
        for arguments, expected in [
            ((black.tolist(), white.tolist(), side.tolist()), scores),
            ((black.view(np.int64), white.astype(">u8"), side.astype(bool)), scores),
            ((black[::-2], white[::-2], side[::-2]), scores[::-2]),
            ((np.where(side, white, black), np.where(side, black, white)), scores),
            (([], []), []),
        ]:
            self.assertEqual(outflank.solve_many(*arguments).score.tolist(), list(expected))

    def test_a_window_for_each_position(self):
        arrays = outflank.bitboards([Position(B3_WINS)] * 3)
        batch = outflank.solve_many(*arrays, window=([-1000, 20, 0], [1000, 300, 4]))
        self.assertEqual(batch.score.tolist(), [2, outflank.NO_SCORE, 2])
        self.assertEqual(batch.outcome.tolist(), [0, 1, 0])

    def test_bad_arguments_leave_the_solver_usable(self):
        solver = outflank.Solver(threads=2)
        for error, cause, attempt in [
            (ValueError, "position 1: ", lambda: solver.solve_many([1, 3], [2, 1])),
            (ValueError, "white has 1", lambda: solver.solve_many([1, 1], [2])),
            (ValueError, "side", lambda: solver.solve_many([1], [2], 256)),
            (ValueError, "window", lambda: solver.solve_many([1], [2], window=(0, 0))),
            (TypeError, "64-bit", lambda: solver.solve_many(np.ones(1), [2])),
            (ValueError, "window", lambda: solver.solve(B3_WINS, window=(1, -1))),
            (ValueError, "time_limit", lambda: solver.solve(B3_WINS, time_limit=0)),
            (ValueError, "rule", lambda: solver.perft(1, rule="mine")),
            (ValueError, "weights", lambda: outflank.Solver(weights=b"no")),
            (MemoryError, "memory", lambda: outflank.Solver(hash_bytes=1 << 42)),
            (ZeroDivisionError, "", lambda: solver.solve("f5", progress=lambda _: 1 / 0)),
        ]:
            self.assertRaisesRegex(error, cause, attempt)
            self.assertEqual(solver.solve(B3_WINS).score, 2)

    def test_repeatable(self):
        black, white, side = outflank.bitboards(random_positions(10, 13))
        one = outflank.solve_many(black, white, side, threads=1, repeatable=True)
        many = outflank.solve_many(black[::-1], white[::-1], side[::-1], threads=3, repeatable=True)
        self.assertEqual(one.nodes.tolist(), many.nodes[::-1].tolist())

    def test_perft(self):
        self.assertEqual([outflank.perft(depth) for depth in (0, 1, 10)], [1, 4, 24571284])
        self.assertEqual(outflank.perft(10, rule="games"), 24571056)
        self.assertEqual(outflank.perft(1, "c4"), 3)


def scores_on_two_threads(arrays):
    return outflank.solve_many(*arrays, threads=2).score.tolist()


class InsideAProgram(unittest.TestCase):
    def test_calls_that_return_none_count_their_references(self):
        solver = outflank.Solver(threads=1)
        before = sys.getrefcount(None)
        for _ in range(1000):
            solver.cancel()
        self.assertGreater(sys.getrefcount(None), before - 500)

    def endless_calls(self, solver):
        """Each needs days, or for the many tiny positions, minutes."""
        tiny = [
            np.repeat(array, 1_000_000) for array in outflank.bitboards(random_positions(1, 12))
        ]
        yield lambda: solver.solve(Position())
        yield lambda: solver.solve_many(*outflank.bitboards([Position()] * 3))
        yield lambda: solver.solve_many(*tiny)
        yield lambda: solver.perft(30)

    def test_ctrl_c_stops_a_call_which_does_not_hold_the_gil(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for threads in (1, 2):
            solver = outflank.Solver(threads=threads, hash_bytes=1 << 24)
            for call in self.endless_calls(solver):
                # The timer is a Python thread, so it needs the GIL.
                threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                started = time.monotonic()
                self.assertRaises(KeyboardInterrupt, call)
                self.assertLess(time.monotonic() - started, 10)
                self.assertEqual(solver.solve(B3_WINS).score, 2)

    def test_cancel_from_another_thread(self):
        solver = outflank.Solver(threads=2)
        threading.Timer(0.1, solver.cancel).start()
        batch = solver.solve_many(*outflank.bitboards([Position()] * 5))
        self.assertEqual(batch.outcome.tolist(), [2] * 5)
        self.assertEqual(solver.solve(B3_WINS).score, 2)

    def test_it_works_after_a_fork(self):
        arrays = outflank.bitboards(random_positions(6, 10))
        scores = scores_on_two_threads(arrays)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            forked = pool.map_async(scores_on_two_threads, [arrays] * 3).get(timeout=60)
        self.assertEqual(forked, [scores] * 3)


class Reading(unittest.TestCase):
    def saved(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "in.txt").write_text(text)
        return Path(folder.name, "in.txt")

    def test_known_answers(self):
        records = list(outflank.read(ROOT / "positions" / "ffo-1-19.obf"))[:7]
        batch = outflank.solve_many(*outflank.bitboards(record.position for record in records))
        self.assertEqual(batch.score.tolist(), [record.score for record in records])
        self.assertEqual((records[0].score, records[0].move_scores["g8"]), (18, 18))

    def test_games(self):
        (record,) = outflank.read(self.saved("f5\nf5d6c3\n"), empties=58)
        self.assertEqual((record.line, record.moves), (2, ["f5", "d6"]))
        self.assertEqual((record.start, record.position), (Position(), Position("f5d6")))

    def test_a_game_may_imply_the_mirrored_start_unless_one_is_given(self):
        path = self.saved("d6c6\n")
        self.assertEqual([record.position for record in outflank.read(path)], [Position("d6c6")])
        self.assertRaisesRegex(ValueError, "d6", list, outflank.read(path, start=Position()))

    def test_faults(self):
        path, errors = self.saved("f5\nf5a1\nd3\n"), []
        self.assertRaisesRegex(ValueError, "in.txt:2: .*a1", list, outflank.read(path))
        self.assertEqual([r.line for r in outflank.read(path, on_error=errors.append)], [1, 3])
        self.assertEqual(len(errors), 1)
        self.assertRaises(FileNotFoundError, outflank.read, path.with_name("none"))
        self.assertRaisesRegex(ValueError, "format", outflank.read, path, format="doc")
