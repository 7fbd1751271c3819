"""Every command on a system that fails: memory, threads, the disk, its pipes, and signals."""

import contextlib
import itertools
import os
import re
import signal
import struct
import subprocess
import time
from pathlib import Path

from harness import FAULTY, FIXTURES, START, TIMEOUT, CliTest, needs_faulty
from samples import B3_WINS, B7_DRAWS, LARGE

SAVED = FIXTURES / "bench-format-1.json"
GAME = f"{B7_DRAWS};b7b8"
OLD = b"the old file"

# Each writes the file "out", which must be whole when it ends like this.
WRITERS = {
    ("show", "f5d6", "--svg", "out"): b"</svg>\n",
    ("analyze", GAME, "--threads=1", "--html", "out"): b"</html>\n",
    ("bench", B3_WINS, "--threads=1", "--repeat=1", "--html", "out"): b"</html>\n",
    ("solve", B7_DRAWS, "--certificate", "out", "--certificate-empties=6"): b"end 1\n",
}

# Each with its input, and a pattern for the answers in its output.
READERS = {
    ("solve", "-", "--json", "--threads=2"): (f"{B3_WINS}\n{B7_DRAWS}\n", r'"score":-?\d+'),
    ("perft", "5", "f5", "--start", START, "--json", "--threads=2"): ("", r'"count":"\d+"'),
    ("perft", "--check", "-", "--threads=1"): (
        f"board side depth games\n{START} 2 12\n{START} 1 4\n",
        r"\d+ wrong",
    ),
    ("convert", "games.wtb", FIXTURES / "games.sgf", "--to=ggf"): ("", r"\(;.*"),
    ("verify", FIXTURES / "certificate-version-1.txt", "--threads=2"): ("", r"scores .*"),
    ("bench", "--compare", SAVED, SAVED): ("", r"1\.000"),
    ("engine", "cassio"): (f"ENGINE-PROTOCOL endgame-search {B3_WINS} -64 64 100\n", "<= v <= .."),
    ("engine", "gtp"): (f"outflank-setup {B3_WINS}\n", r"= "),
}


@needs_faulty
class Injected(CliTest):
    def setUp(self):
        super().setUp()
        header = struct.pack("<4BIHH4B", 20, 25, 1, 1, 1, 0, 2025, 8, 0, 0, 0)
        self.write("games.wtb", header + bytes([0] * 6 + [32, 32, 56]).ljust(68, b"\0"))
        self.write("WTHOR.JOU", struct.pack("<8xH6x20s", 1, b"A player"))

    def strike_each(self, fault, arguments, stdin="", old=OLD, step=1):
        """Runs with the fault at the first call, the second and so on, while it strikes."""
        mark = self.folder / "struck"
        for nth in itertools.count(1, step):
            self.write("out", old)
            done = subprocess.run(
                [FAULTY, *map(str, arguments)],
                input=stdin,
                capture_output=True,
                cwd=self.folder,
                env={**os.environ, "FAULT": f"{fault} {nth}"},
                encoding="utf-8",
                timeout=TIMEOUT,
                check=False,
            )
            done.where = f"{fault} {nth} in {arguments}: {done.stderr}"
            self.assertNotRegex(done.stderr, "Sanitizer|runtime error", done.where)
            if not mark.exists():
                self.assertEqual((done.returncode, nth > 1), (0, True), done.where)
                return
            mark.unlink()
            yield done

    def check_ending(self, done, codes):
        self.assertIn(done.returncode, codes, done.where)
        if done.returncode == 4:
            self.assertRegex(done.stderr, "memory|threads|No space|temporary database", done.where)

    def check_answers(self, fault, codes):
        for arguments, (stdin, pattern) in READERS.items():
            right = re.findall(pattern, self.outflank(*arguments, stdin=stdin).stdout)
            self.assertTrue(right)
            for done in self.strike_each(fault, arguments, stdin):
                self.check_ending(done, codes)
                answers = re.findall(pattern, done.stdout)
                self.assertLessEqual(set(answers), set(right), done.where)
                self.assertTrue(done.returncode != 0 or answers == right, done.where)

    def check_files(self, fault, codes):
        for arguments, ending in WRITERS.items():
            for done in self.strike_each(fault, arguments):
                self.check_ending(done, codes)
                saved = (self.folder / "out").read_bytes()
                self.assertTrue(saved.endswith(ending) or saved == OLD, done.where)
                self.assertTrue(saved != OLD or done.returncode != 0, done.where)
                drafts = list(self.folder.glob(".outflank-*"))
                self.assertTrue(fault == "kill" or not drafts, done.where)

    def test_each_allocation_fails_in_turn(self):
        self.check_answers("memory", [0, 4])
        self.check_files("memory", [0, 4])

    def test_a_checkpoint_is_not_blamed_for_a_lack_of_memory(self):
        arguments = ("solve", B7_DRAWS, "--all-moves", "--checkpoint=out", "--threads=1")
        self.outflank(*arguments)
        kept = (self.folder / "out").read_bytes()
        # SQLite makes thousands of allocations.
        for fault, step in [("memory", 1), ("database", 23)]:
            for done in self.strike_each(fault, arguments, old=kept, step=step):
                self.check_ending(done, [0, 4])
                self.assertEqual((self.folder / "out").read_bytes(), kept, done.where)

    def test_the_disk_fills_at_each_step(self):
        self.check_files("disk", [4])

    def test_a_kill_at_each_step_leaves_a_whole_file(self):
        self.check_files("kill", [-signal.SIGKILL])

    def test_a_signal_at_each_call(self):
        self.check_answers("signal", [3])
        self.check_files("signal", [3])


class Threads(CliTest):
    def test_fewer_than_asked_for_give_the_same_answers(self):
        scores = [a["score"] for a in self.objects("solve", *LARGE, "--threads=1")]
        for granted in ["1", "2"]:
            options = {"env": {**os.environ, "OMP_THREAD_LIMIT": granted}}
            for mode in ["position", "batch"]:
                answers = self.objects(
                    "solve", *LARGE, "--threads=5", "--parallel", mode, **options
                )
                self.assertEqual([a["score"] for a in answers], scores)
            for method, count in [("--divide", "390216"), ("--distinct", "269352")]:
                [answer] = self.objects("perft", 8, method, "--threads=5", **options)
                self.assertEqual(answer["count"], count)


class Pipes(CliTest):
    # Each prints something for its line, for as long as the lines come.
    TALKERS = {
        ("solve", "-"): B3_WINS,
        ("analyze", "-"): GAME,
        ("perft", "1", "-"): "f5",
        ("show", "-"): "f5",
        ("convert", "-", "--to=obf"): "f5",
        ("engine", "nboard"): "ping 1",
        ("engine", "gtp"): "name",
        ("engine", "cassio"): "",
    }

    def start_talkers(self, output):
        """Starts them all, with input that does not end."""
        processes = []
        for arguments, line in self.TALKERS.items():
            processes.append(self.start(*arguments, stdout=output))
            processes[-1].stdin.write(f"{line}\n" * 50)
        os.close(output)
        return processes

    def test_a_closed_pipe_or_a_full_disk_ends_every_command(self):
        unread, closed = os.pipe()
        os.close(unread)
        for output, messages in [(closed, 0), (os.open("/dev/full", os.O_WRONLY), 1)]:
            for process in self.start_talkers(output):
                self.assertEqual(process.wait(TIMEOUT), 4, process.args)
                self.assertEqual(process.stderr.read().count("\n"), messages, process.args)

    def test_one_signal_ends_any_wait_for_another_process(self):
        unread, full = os.pipe()
        self.addCleanup(os.close, unread)
        os.set_blocking(full, False)
        with contextlib.suppress(BlockingIOError):
            while os.write(full, bytes(4096)):
                pass
        os.set_blocking(full, True)
        os.mkfifo(self.folder / "silent")
        os.mkfifo(self.folder / "deaf")
        processes = self.start_talkers(full) + [
            self.start("solve", "silent"),
            self.start("solve", "f5", "--weights", "silent"),
            self.start("verify", "silent"),
            self.start("perft", "--check", "silent"),
            self.start("bench", "--compare", "silent", SAVED),
            self.start("show", "f5", "--svg", "deaf"),
            self.start("engine", "gtp"),
        ]
        processes[-1].stdin.write("loadsgf silent\n")
        for process in processes:
            self.await_handler(process)
        time.sleep(0.5)
        for process in processes:
            process.terminate()
        for process in processes:
            self.assertEqual(process.wait(TIMEOUT), 3, process.args)

    def await_handler(self, process):
        """Until it has one, a signal simply kills the program."""
        status = Path(f"/proc/{process.pid}/status")
        while process.poll() is None:
            caught = int(re.search(r"SigCgt:\s*(\w+)", status.read_text())[1], 16)
            if caught >> (signal.SIGTERM - 1) & 1:
                return
            time.sleep(0.01)
