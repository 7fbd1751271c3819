"""Analysis, prediction and certificates in Python, judged by the referee."""

import os
import random
import signal
import tempfile
import threading
import unittest
from pathlib import Path

import outflank
import referee
from outflank import Position

FIXTURES = Path(__file__).resolve().parents[1] / "cli" / "fixtures"
B3_WINS = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X"


def random_game(seed):
    chooser, position, moves = random.Random(seed), Position(), []
    while not position.is_over:
        moves.append(chooser.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return " ".join(moves)


class Analysis(unittest.TestCase):
    def test_each_ply_matches_minimax(self):
        for seed in range(6):
            analysis = outflank.analyze(random_game(seed), empties=6, all_moves=True, threads=1)
            self.assertEqual((analysis.status, analysis.plies[0].position.empties), ("exact", 6))
            lost = {"X": 0, "O": 0}
            for ply in analysis.plies:
                text = str(ply.position)
                scores = {
                    m: -referee.minimax(referee.play(text, m)) for m in referee.legal_moves(text)
                }
                self.assertEqual((ply.score, ply.best_score), (scores[ply.move], scores[ply.best]))
                self.assertEqual(ply.loss, max(scores.values()) - ply.score)
                self.assertEqual(ply.move_scores, {} if ply.move == "pass" else scores)
                self.assertEqual(ply.number, 61 - ply.position.empties)
                lost[ply.position.side] += ply.loss
            self.assertEqual((analysis.black_loss, analysis.white_loss), (lost["X"], lost["O"]))
            self.assertEqual(analysis.black_loss_proven, lost["X"])
            self.assertTrue(all(p.loss_lower == p.loss == p.loss_upper for p in analysis.plies))
            turns = [None, *(ply for ply in analysis.plies if ply.changes_result)]
            self.assertIs(analysis.decisive, turns[-1])

    def test_records_and_text_agree(self):
        with tempfile.NamedTemporaryFile("w") as file:
            print(random_game(7), file=file, flush=True)
            (record,) = outflank.read(file.name)
        plies = outflank.analyze(record, empties=8).plies
        self.assertEqual(plies, outflank.analyze(random_game(7), empties=8).plies)
        later = outflank.analyze(record, empties=8, from_move=57).plies
        self.assertEqual([p.loss for p in later], [p.loss for p in plies if p.number >= 57])
        self.assertEqual(plies[-1].move, record.moves[-1])

    def test_a_cancel_keeps_the_last_plies(self):
        solver = outflank.Solver(threads=1, hash_bytes=1 << 22)
        analysis = solver.analyze(random_game(1), empties=60, progress=lambda _: solver.cancel())
        self.assertEqual((analysis.status, analysis.plies[-1].loss), ("stopped", 0))

    def test_faults(self):
        self.assertRaisesRegex(ValueError, "stops at 58", outflank.analyze, "f5d6")
        self.assertRaisesRegex(ValueError, "a1", outflank.analyze, "f5a1")
        self.assertRaisesRegex(ValueError, "empties", outflank.analyze, "f5", empties=65)


class Prediction(unittest.TestCase):
    def test_more_work_is_predicted_for_more(self):
        solver, large = outflank.Solver(threads=1), referee.random_position(1, 18)
        small, one, every = (
            solver.predict(B3_WINS),
            solver.predict(large),
            solver.predict(large, all_moves=True),
        )
        self.assertTrue(1 <= small.nodes < one.nodes < every.nodes)
        self.assertGreater(one.seconds, 0)

    def test_progress_has_the_time_left(self):
        reports = []
        outflank.solve(Position(), time_limit=0.4, progress=reports.append, threads=1)
        self.assertTrue(reports)
        for report in reports:
            self.assertAlmostEqual(report.seconds_left, max(0.4 - report.seconds, 0))


class Certificates(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "proof.txt")

    def test_what_is_written_is_verified(self):
        texts = [referee.random_position(seed, seed) for seed in range(7)]
        results = outflank.certify(texts, self.path, leaf_empties=2)
        claims = outflank.verify(self.path)
        self.assertEqual(
            [(str(c.position), c.score) for c in claims], [(t, referee.minimax(t)) for t in texts]
        )
        self.assertEqual([claim.move for claim in claims], [result.move for result in results])
        outflank.certify(B3_WINS, self.path, window=(10, 12))
        (claim,) = outflank.verify(self.path, threads=2)
        self.assertTrue(claim.score is None and claim.lower <= 2 <= claim.upper <= 10)

    def test_the_released_file(self):
        self.assertEqual(len(outflank.verify(FIXTURES / "certificate-version-1.txt")), 5)

    def refusal(self, content, saying, **options):
        self.path.write_bytes(content)
        with self.assertRaisesRegex(outflank.CertificateError, saying) as caught:
            outflank.verify(self.path, **options)
        return caught.exception

    def test_bad_files(self):
        outflank.certify(B3_WINS, self.path)
        good = self.path.read_bytes()
        false = self.refusal(
            good.replace(b"upper 2", b"upper 0"),
            r"proof.txt:3: .*false",
        )
        self.assertEqual((false.unsound, false.line), (True, 3))
        self.assertFalse(self.refusal(good[:-7], "cut short").unsound)
        self.refusal(good, "max_leaf_empties", max_leaf_empties=3)
        self.refusal(good.replace(b".", b"\xff"), "expected a move")
        self.assertRaises(FileNotFoundError, outflank.verify, self.path.with_name("none"))

    def test_a_failure_leaves_the_old_file(self):
        self.path.write_text("old")
        solver = outflank.Solver(threads=1, hash_bytes=1 << 22)
        self.assertRaises(ValueError, solver.certify, [], self.path)
        self.assertRaises(OSError, solver.certify, Position(), self.path / "below")
        solver.cancel()
        self.assertRaises(RuntimeError, solver.certify, Position(), self.path)
        self.assertEqual([path.read_text() for path in self.path.parent.iterdir()], ["old"])

    def test_ctrl_c_stops_verifying(self):
        start = Position()
        self.path.write_text(
            f"outflank certificate 1\n1 {start} >= 0 leaf\n2 {start} <= 0 leaf\n"
            f"record 1 {start} lower 0 upper 0 move none by 1 2\nend 1\n"
        )
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for threads in (1, 2):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            with self.assertRaises(KeyboardInterrupt):
                outflank.verify(self.path, max_leaf_empties=64, threads=threads)
