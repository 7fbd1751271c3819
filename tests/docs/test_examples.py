"""Runs the examples in the README and the pages of PAGES against the build that BUILD names.

A `c` block is a program, which must print what its "// prints:" comments say. A `pycon` block is a
doctest. In `sh` and `console` blocks, each line that runs the command must succeed.
"""

import doctest
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build")).resolve()
PAGES = [
    "README.md",
    "docs/commands.md",
    "docs/library.md",
    "docs/datasets.md",
    "tests/compat/manual.md",
]
sys.path.insert(0, str(BUILD / "python"))


def blocks(*languages):
    for page in PAGES:
        text = (ROOT / page).read_text()
        for language, code in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S):
            if language in languages:
                yield code


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)
        Path("positions").symlink_to(ROOT / "positions")

    def output_of(self, *command):
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300
        )
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stderr}")
        return done.stdout

    def test_c(self):
        library = BUILD / "tools" / "package"
        flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/solver/include"]
        linking = [f"-L{library}", f"-Wl,-rpath,{library}", "-loutflank"]
        self.assertTrue(list(blocks("c")))
        for code in blocks("c"):
            Path("example.c").write_text(code)
            self.output_of("cc", *flags, "example.c", *linking, "-o", "example")
            printed = self.output_of("./example").splitlines()
            self.assertEqual(printed, re.findall(r"// prints: (.*)", code))

    def test_python(self):
        runner = doctest.DocTestRunner(verbose=False)
        for code in blocks("pycon"):
            self.setUp()  # each starts in an empty folder
            runner.run(doctest.DocTestParser().get_doctest(code, {}, "example", None, 0))
        self.assertEqual((runner.failures, runner.tries > 0), (0, True))

    def test_commands(self):
        program = r"^(?:\$ )?(?:tools/run|build/outflank|outflank) (.*)"
        commands = re.findall(program, "".join(blocks("sh", "console")), re.M)
        self.assertTrue(commands)
        for arguments in commands:
            self.output_of("bash", "-o", "pipefail", "-c", f'"$0" {arguments}', BUILD / "outflank")


if __name__ == "__main__":
    unittest.main()
