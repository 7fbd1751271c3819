"""Runs the examples of the users' manual against the build that BUILD names.

A `c` block is a program, which must print what its "// prints:" comments say. A `pycon` block is a
doctest. A `console` block must print what it shows, but for costs and lines of play, and `...`
stands for anything. In an `sh` block, each line that starts with the command must succeed.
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
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "tests/compat/manual.md"]
sys.path.insert(0, str(BUILD / "python"))
os.environ["PATH"] = f"{BUILD}{os.pathsep}{os.environ['PATH']}"

# Scores have a sign, and perft's counts no commas, so neither is taken for a cost.
COST = r"(?<![\w+,-])(?!\d{5})\d[\d,]*(?:\.\d+)?(?: (?:[kMGT]|m?s)\b)?"
LINE_OF_PLAY = r"(?: (?:[a-h][1-8]|pass)){3,}"
# What these print depends on the clock or the machine, so only their first line is compared.
UNREPEATABLE = r"--time-limit|--predict|outflank (?:estimate|bench)| info$"
BRIEF_BENCHMARK = "outflank bench --first 1 --repeat 1 --score-seconds 0.1"


def blocks(language):
    for page in PAGES:
        for name, code in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text("utf-8")):
            if name == language:
                yield code


def essentials(text):
    text = re.sub(COST, "N", text)
    return re.sub(LINE_OF_PLAY, " LINE", " ".join(text.split()))


def write_solver_that_misses_a_pass(path):
    client = next(code for code in blocks("python") if "def solve" in code)
    faulty = client.replace("if not boards and any(children(board, other)):", "if False:")
    path.write_text(f"#!{sys.executable}\n{faulty}")
    path.chmod(0o755)


class Examples(unittest.TestCase):
    def enter_empty_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)
        Path("positions").symlink_to(ROOT / "positions")

    def output_of(self, *command, status=0):
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300
        )
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def output_of_line(self, line, status=0):
        line = re.sub(r"^(?:tools/run|build/outflank)", "outflank", line)
        line = line.replace("outflank bench", BRIEF_BENCHMARK)
        return self.output_of("bash", "-o", "pipefail", "-c", line, status=status)

    def test_c(self):
        self.enter_empty_folder()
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
            self.enter_empty_folder()
            runner.run(doctest.DocTestParser().get_doctest(code, {}, "example", None, 0))
        self.assertEqual((runner.failures, runner.tries > 0), (0, True))

    def test_commands_succeed(self):
        self.enter_empty_folder()
        lines = re.findall(r"(?m)^(?:tools/run|build/outflank|outflank) .*", "".join(blocks("sh")))
        self.assertTrue(lines)
        for line in dict.fromkeys(lines):
            self.output_of_line(line)

    def test_commands_print_what_is_shown(self):
        self.enter_empty_folder()
        write_solver_that_misses_a_pass(Path("my-solver"))
        examples = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", "".join(blocks("console")))
        self.assertTrue(examples)
        printed = {}
        for line, shown in examples:
            with self.subTest(line):
                status = 1 if "is wrong" in shown else 3 if "stopped" in shown else 0
                if line not in printed:
                    printed[line] = self.output_of_line(line, status)
                if re.search(UNREPEATABLE, line):
                    first = next(text for text in shown.splitlines() if text != "...")
                    shown = f"... {first} ..."
                pattern = ".*".join(re.escape(essentials(part)) for part in shown.split("..."))
                self.assertRegex(essentials(printed[line]), f"^{pattern}$")


if __name__ == "__main__":
    unittest.main()
