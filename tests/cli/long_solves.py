"""What the tests of checkpoints and of MPI share."""

import contextlib
import sqlite3
import time

import referee
from harness import ROOT, CliTest


def ffo(number):
    """The line of that problem, with its published answers."""
    for name in sorted((ROOT / "positions").glob("ffo-*.obf")):
        for line in name.read_text().splitlines():
            if line.endswith(f"% {number}"):
                return line
    raise KeyError(number)


FFO_40 = ffo(40)
FFO_44 = ffo(44)  # -14, by either b8 or d2
FFO_46 = ffo(46)  # on one thread, it lasts long enough to be killed several times
TINY_JOBS = ["--checkpoint-every", 0.002]


def essence(answer):
    """What must not depend on how the work was cut up."""
    moves = {move["move"]: move["score"] for move in answer.get("moves", [])}
    return [
        answer.get(key) for key in ("index", "status", "score", "error", "ok", "best_moves")
    ], moves


class LongTest(CliTest):
    def query(self, sql, *values, name="c.db"):
        with contextlib.closing(sqlite3.connect(self.folder / name)) as database, database:
            return database.execute(sql, values).fetchall()

    def assert_solved(self, answer, score):
        position = f"{answer['board']} {answer['side']}"
        self.assertEqual((answer["status"], answer["score"]), ("exact", score))
        self.assertEqual(referee.replayed_score(position, answer["pv"]), score)
        self.assertEqual(answer["pv"][0], answer["move"])

    def await_first_job(self, process):
        """A slow disk makes commits so few that a count of them may outlast the solve."""
        self.await_saving(process, commits=1)
        while process.poll() is None:
            with contextlib.suppress(sqlite3.OperationalError):  # the tables are not made yet
                if self.query("SELECT 1 FROM jobs LIMIT 1"):
                    return
            time.sleep(0.002)
        self.fail("the solve ended before it saved a job")

    def await_saving(self, process, commits):
        """Returns once the process has added about that many commits, or has ended."""
        file = self.folder / "c.db"
        seen = set()
        while len(seen) < commits and process.poll() is None:
            with contextlib.suppress(FileNotFoundError):
                seen.add(file.stat().st_mtime_ns)
            time.sleep(0.002)
