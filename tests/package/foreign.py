"""Runs the command's tests on the build that OUTFLANK names, for the system OUTFLANK_SYSTEM.

A test that cannot hold there is skipped with its reason.
"""

import inspect
import os
import re
import signal
import sys
import unittest
from pathlib import Path

TIMEOUT = int(os.environ.get("OUTFLANK_TIMEOUT", "120"))

# Patterns for a test's full name or its source.
SKIPS = {
    "it tests a script, not the build": r"^test_(run_script|versus|completion)\.",
}
if os.environ["OUTFLANK_SYSTEM"] == "wine":
    SKIPS |= {
        "it needs Unix's signals": r"signal\.|\.terminate\(",
        "it needs Unix's limits": r"preexec_fn|^test_limits\.",
        "it needs Unix's files": (
            r"/dev/|mkfifo|symlink|chmod|\bpty\.|_terminal|socket|only_a_name|odd_file_name"
        ),
        "Windows allows no such file name": r'"<img>\.obf"',
        "Windows knows an import by its name alone": r"any_path_to_the_imported_file",
        "it runs a program of the host": r"^test_(solve_)?against\.|^test_conformance\.|rhino",
    }


def give_up(*_):
    raise TimeoutError("the test hangs")


def is_matched(pattern, test):
    source = inspect.getsource(getattr(test, test._testMethodName))
    return re.search(pattern, f"{test.id()}\n{source}")


class Result(unittest.TextTestResult):
    def startTest(self, test):
        signal.alarm(TIMEOUT)
        super().startTest(test)


def each_test(suite):
    for test in suite:
        yield from each_test(test) if isinstance(test, unittest.TestSuite) else [test]


def main():
    folder = Path(__file__).resolve().parents[1] / "cli"
    tests = list(each_test(unittest.defaultTestLoader.discover(str(folder))))
    for reason, pattern in SKIPS.items():
        for test in tests:
            if is_matched(pattern, test):
                setattr(test, test._testMethodName, unittest.skip(reason)(lambda: None))
    chosen = [test for test in tests if any(name in test.id() for name in sys.argv[1:] or [""])]
    signal.signal(signal.SIGALRM, give_up)
    runner = unittest.TextTestRunner(verbosity=2, resultclass=Result)
    sys.exit(not runner.run(unittest.TestSuite(chosen)).wasSuccessful())


main()
