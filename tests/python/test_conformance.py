"""Testing another program from Python."""

import signal
import sys
import unittest

import outflank
from mutants import CLIENT

NO_PASS = CLIENT.replace("not boards and any(children(board, other))", "False")
MUST_PASS = "O-XXOOOOOXXOXOOOOXOXXOXOXXXOXXOOOXXOXXOOOOOOXOXOXXOOXXXOOXOOXOXO X"


def python(source):
    return [sys.executable, "-c", source]


class Conformance(unittest.TestCase):
    def test_a_right_solver_passes(self):
        found = outflank.test(python(CLIENT), time_limit=1, threads=1)
        self.assertTrue(found.ok)
        self.assertEqual((found.stages[0].name, found.stages[0].fault), ("finished games", None))

    def test_a_fault_is_named(self):
        found = outflank.test(python(NO_PASS), only=[MUST_PASS], threads=1)
        (stage,) = found.stages
        self.assertFalse(found.ok or stage.ok)
        self.assertEqual((stage.fault["mistake"], stage.fault["expected"]), ("missed-pass", -30))

    def test_a_window_is_passed_on(self):
        found = outflank.test("read q; exit 5", only=[(MUST_PASS, (-1, 1))], threads=1)
        self.assertEqual(
            found.stages[0].error, f"exited with status 5 when asked '{MUST_PASS} -1 1'"
        )

    def test_a_move_generator_is_tested(self):
        self.assertTrue(outflank.test_perft("read q; echo 4", 1, threads=1).ok)
        fault = outflank.test_perft("while read q; do echo 5; done", 1, threads=1).fault
        self.assertEqual((fault["expected"], fault["answered"]), ("4", "5"))

    def test_exceptions_get_through(self):
        self.assertRaises(FileNotFoundError, outflank.test, ["./no-such-program"], threads=1)
        self.assertRaises(ValueError, outflank.test, "cat", protocol="nboard", windows=True)
        self.addCleanup(signal.signal, signal.SIGALRM, signal.getsignal(signal.SIGALRM))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        self.assertRaises(KeyboardInterrupt, outflank.test, "sleep 600", threads=1)
