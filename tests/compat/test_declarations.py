"""Every field, constant and function in the release's headers is the same in today's."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASE, CURRENT = HERE / "release", HERE.parents[1] / "solver" / "include"
HEADERS = "".join(path.read_text() for path in sorted(RELEASE.glob("outflank/*.h")))
CODE = re.sub(r"/\*.*?\*/", "", HEADERS, flags=re.S)

FUNCTIONS = re.findall(r"^OUTFLANK_API [^;]*;", CODE, re.M)
CALLBACKS = re.findall(r"^typedef [\w ]+\(\*[^;]*;", CODE, re.M)
CONSTANTS = re.findall(r"\b(OUTFLANK_\w+) (?:=|\(\()", CODE)


def expressions():
    yield from CONSTANTS
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", CODE, re.S):
        if "size_t size;" not in body:
            yield f"sizeof({name})"
        body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body)
        for field in re.findall(r"(\w+)(?:\[\w+\])?[,;]", body):
            yield f"offsetof({name}, {field})"
            yield f"sizeof(({name} *)0)->{field}"


def values(headers):
    """A declaration that is repeated with other types does not compile."""
    lines = [f'printf("{it} = %lld\\n", (long long)({it}));' for it in expressions()]
    source = ["#include <outflank.h>", "#include <stdio.h>", *CALLBACKS, *FUNCTIONS]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "probe")
        subprocess.run(
            [os.environ.get("CC", "cc"), "-std=c11", f"-I{headers}", "-xc", "-", "-o", program],
            input="\n".join([*source, "int main(void) {", *lines, "}"]),
            text=True,
            check=True,
        )
        return subprocess.check_output(program, text=True).splitlines()


class Declarations(unittest.TestCase):
    def test_they_are_unchanged(self):
        released = values(RELEASE)
        self.assertIn("OUTFLANK_ERROR_BUSY = 13", released)
        self.assertIn("sizeof((outflank_result *)0)->pv = 128", released)
        self.assertEqual(values(CURRENT), released)

    def test_the_program_calls_every_function(self):
        names = {re.search(r"(\w+)\(", function)[1] for function in FUNCTIONS}
        self.assertIn("outflank_solve", names)
        program = "".join(path.read_text() for path in HERE.glob("*.c"))
        self.assertEqual(names - set(re.findall(r"\w+", program)), set())
