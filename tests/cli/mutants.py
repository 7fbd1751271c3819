"""The solver of tests/testing/mutants.c, and the manual's client, for `outflank test`."""

import re
import shlex
import subprocess
import sys
import tempfile

from harness import ROOT, CliTest

SOURCES = ROOT / "tests" / "testing"
BUGS = re.findall(r"(?m)^ +BUG\((\w+)\)", (SOURCES / "mutants.h").read_text())
CLIENT = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "against.md").read_text())[1]


class MutantTest(CliTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.solver = f"{folder.name}/solver"
        subprocess.run(["cc", "-O2", SOURCES / "mutants.c", "-o", cls.solver], check=True)

    def python(self, source):
        return f"{shlex.quote(sys.executable)} {self.write('client.py', source)}"

    def stages(self, command, *options, code):
        (document,) = self.objects("test", command, "--threads=1", *options, code=code)
        self.assertEqual(document["ok"], code == 0)
        self.assertEqual(all(stage["ok"] for stage in document["stages"]), code == 0)
        return document["stages"]

    def first_failure(self, command, *options):
        return next(stage for stage in self.stages(command, *options, code=1) if not stage["ok"])
