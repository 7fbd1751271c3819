"""The command still takes release 0.2.0's flags, and gives its JSON fields and exit codes.

command.jsonl holds what that release answered. New fields and flags are allowed. A field that
depends on the search or on the machine is held only to its type, such as "<number>".
"""

import json
import re
import shlex
import shutil
from pathlib import Path

from harness import FIXTURES, ROOT, CliTest

LINES = Path(__file__).with_name("command.jsonl").read_text().splitlines()
RELEASED = [json.loads(line) for line in LINES]
TYPES = {
    "<number>": (int, float),
    "<string>": (str,),
    "<boolean>": (bool,),
    "<array>": (list,),
    "<any>": (object,),
}
KNOWS_ITS_COMMIT = (ROOT / ".git").exists() and shutil.which("git")


class Command(CliTest):
    def assert_covers(self, found, released, place):
        if isinstance(released, dict):
            self.assertLessEqual(set(released), set(found), place)
            for key, value in released.items():
                self.assert_covers(found[key], value, f"{place}.{key}")
        elif isinstance(released, list):
            self.assertEqual(len(found), len(released), place)
            for index, value in enumerate(released):
                self.assert_covers(found[index], value, f"{place}[{index}]")
        elif place.endswith(".machine.commit") and not KNOWS_ITS_COMMIT:
            self.assertIsNone(found, place)  # as in the release
        elif released in TYPES:
            self.assertIsInstance(found, TYPES[released], place)
        else:
            self.assertEqual((found, type(found)), (released, type(released)), place)

    def test_flags(self):
        for case in (case for case in RELEASED if "flags" in case):
            text = self.outflank(case["command"], "--help").stdout
            listed = set(re.findall(r"--[a-z][\w-]*", text))
            self.assertLessEqual(set(case["flags"]), listed, case["command"])

    def test_fields_and_exit_codes(self):
        (self.folder / "fixtures").symlink_to(FIXTURES)
        (self.folder / "positions").symlink_to(ROOT / "positions")
        for case in (case for case in RELEASED if "run" in case):
            with self.subTest(case["run"]):
                options = {"stdin": case.get("stdin", ""), "code": case["exit"]}
                if "objects" in case:
                    found = self.objects(*shlex.split(case["run"]), **options)
                    self.assert_covers(found, case["objects"], "")
                else:
                    done = self.outflank(*shlex.split(case["run"]), **options)
                    self.assertEqual(done.stdout, case["stdout"])
