"""The profile for the Phoronix Test Suite, installed and run as that suite does it."""

import os
import subprocess
from xml.etree import ElementTree

from harness import OUTFLANK, ROOT, TIMEOUT, CliTest

PROFILE = ROOT / "bench" / "phoronix"


class Phoronix(CliTest):
    def test_the_menu_lists_the_scores(self):
        definition = ElementTree.parse(PROFILE / "test-definition.xml")
        names = "|".join(value.text for value in definition.iter("Value"))
        self.assertIn(f"--score {names}\n", self.outflank("bench", "--help").stdout)

    def test_the_log_holds_what_the_parser_looks_for(self):
        variables = {"HOME": self.folder, "LOG_FILE": "log", "OUTFLANK": OUTFLANK}
        run = ["./outflank", "--score=perft", "--score-seconds=0.01", "--threads=1"]
        for command in ([PROFILE / "install.sh"], run):
            subprocess.run(
                command, cwd=self.folder, env=os.environ | variables, timeout=TIMEOUT, check=True
            )
        statuses = [
            (self.folder / f"{step}-exit-status").read_text() for step in ("install", "test")
        ]
        self.assertEqual(statuses, ["0\n", "0\n"])
        parsers = ElementTree.parse(PROFILE / "results-definition.xml")
        template = parsers.findtext("*[MatchToTestArguments='perft']/OutputTemplate")
        self.assertRegex(
            (self.folder / "log").read_text(), template.replace("#_RESULT_#", r"\d+\n")
        )
