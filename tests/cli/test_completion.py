"""The bash completion, which reads --help, and the man page, which shares its tables."""

import re
import subprocess

from harness import OUTFLANK, ROOT, CliTest

COMPLETE = """
source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_outflank "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
"""


class Completion(CliTest):
    def test_commands_options_and_choices(self):
        script = ROOT / "tools" / "package" / "completion.bash"
        for words, expected in [
            (["so"], ["solve"]),
            (["--threads", "2", "inf"], ["info"]),
            (["solve", "--all"], ["--all-moves"]),
            (["info", "--all"], []),
            (["engine", "g"], ["gtp"]),
            (["solve", "--parallel", ""], ["auto", "position", "batch"]),
            (["solve", "--parallel", "=", "b"], ["batch"]),
            (["solve", "--format", "hex"], ["hex", "hex-msb"]),
            (["--threads", ""], []),
            (["solve", "--wld", "so"], []),
        ]:
            command = ["bash", "-c", COMPLETE, script, OUTFLANK, *words]
            self.assertEqual(subprocess.check_output(command, text=True).split(), expected, words)

    def test_the_man_page_has_every_option(self):
        page = self.outflank("help", "man").stdout.replace("\\-", "-").replace("\\&", "")
        options = re.findall(r"^  (--\S+)", self.outflank("solve", "--help").stdout, re.MULTILINE)
        self.assertIn("--wld", options)
        for option in options:
            self.assertIn(f"\\fB{option}\\fR", page)
