"""Python's results have the fields of the command's JSON, and its writers spare stored files."""

import dataclasses
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import outflank
from harness import FIXTURES
from samples import B3_WINS

COMMAND = Path(outflank.__file__).parents[2] / "outflank"
OF_THE_RECORD = {"index", "board", "side", "empties"}


def printed(*arguments):
    command = [COMMAND, *arguments, "--json", "--threads=1"]
    fields = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {name: value for name, value in fields.items() if name not in OF_THE_RECORD}


def as_json(value):
    if isinstance(value, list):
        return [as_json(element) for element in value]
    if dataclasses.is_dataclass(value):
        return {name: as_json(member) for name, member in vars(value).items()}
    return value


class Fields(unittest.TestCase):
    def assert_same(self, result, fields):
        found = as_json(result) | {"seconds": fields["seconds"]}
        self.assertEqual({name: found[name] for name in fields}, fields)

    def test_a_solve(self):
        result = outflank.Solver(threads=1).solve(B3_WINS, all_moves=True, best_moves=True)
        self.assert_same(result, printed("solve", B3_WINS, "--all-moves", "--best-moves"))

    def test_an_estimate(self):
        result = outflank.Solver(threads=1).estimate("f5d6", depth=2, all_moves=True)
        self.assert_same(result, printed("estimate", "f5d6", "--depth=2", "--all-moves"))

    def test_a_prediction(self):
        result = outflank.Solver(threads=1).predict(B3_WINS)
        self.assertEqual(set(vars(result)), {field.name for field in dataclasses.fields(result)})
        fields = printed("solve", B3_WINS, "--predict")
        for name in ("nodes", "nodes_lower", "nodes_upper"):
            self.assertEqual(
                round(float(f"{getattr(result, name):.1e}")), fields["predicted_" + name]
            )
        self.assertEqual(result.estimate, fields["estimate"])
        self.assertIs(result.extrapolated, fields["extrapolated"])


class StoredFiles(unittest.TestCase):
    def test_a_certificate_replaces_no_store(self):
        store = FIXTURES / "checkpoint-version-2.db"
        for name in ("proof", "proof.partial"):
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                shutil.copyfile(store, Path(folder, name))
                with self.assertRaises(FileExistsError):
                    outflank.certify(B3_WINS, Path(folder, "proof"))
                self.assertEqual(Path(folder, name).read_bytes(), store.read_bytes())
