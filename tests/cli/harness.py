"""What the command-line tests share. OUTFLANK names the program; the default is build/outflank."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "cli" / "fixtures"
SHARED = ROOT.parent / "shared"
OUTFLANK = str(Path(os.environ.get("OUTFLANK", ROOT / "build" / "outflank")).resolve())
FAULTY = Path(OUTFLANK).with_name("outflank-faulty")  # see tests/faults/inject.h
TIMEOUT = int(os.environ.get("OUTFLANK_TIMEOUT", "120"))

START = "---------------------------OX------XO--------------------------- X"

needs_shared = unittest.skipUnless(SHARED.is_dir(), "no 'shared' folder beside the checkout")
needs_faulty = unittest.skipUnless(FAULTY.exists(), "outflank-faulty is not built")


class CliTest(unittest.TestCase):
    """Runs the program in a fresh folder, `self.folder`."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Saves text or bytes in the folder, and returns the name."""
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def outflank(self, *arguments, stdin="", code=0, **options):
        """Runs to the end and checks the exit code; the result has `stdout` and `stderr`."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [OUTFLANK, *map(str, arguments)],
            input=stdin,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            encoding="utf-8",
            timeout=TIMEOUT,
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done

    def objects(self, *arguments, **options):
        """Runs with --json, and returns the objects."""
        lines = self.outflank(*arguments, "--json", **options).stdout.split("\n")
        self.assertEqual(lines.pop(), "")
        return [json.loads(line) for line in lines]

    def refused(self, *arguments, saying, code=2, **options):
        """Checks that the program fails with a message that matches a pattern."""
        done = self.outflank(*arguments, code=code, **options)
        self.assertRegex(done.stderr, saying)
        return done

    def start(self, *arguments, **options):
        """Starts the program on text pipes, for a conversation. It is killed after the test."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [OUTFLANK, *map(str, arguments)],
            cwd=self.folder,
            encoding="utf-8",
            bufsize=1,
            **(pipes | options),
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process
