"""No output option loses stored work, and a reader that goes away is no error to report."""

import itertools
import json
import shutil

from harness import FIXTURES, ROOT, TIMEOUT, CliTest

SMALL = "OXXXXXXXOOXXOOXXOOOXXXX-OOOXXXOOOOXXXOO-OOXOOOOOOOOOOO--XXXXXX-- X"
DATA_SET = ROOT / "tests" / "python" / "dataset-format-1"
CERTIFICATE = FIXTURES / "certificate-version-2.txt"
STORED = [
    FIXTURES / "checkpoint-version-1.db",
    FIXTURES / "checkpoint-version-2.db",
    FIXTURES / "bench-format-1.json",
    CERTIFICATE,
    DATA_SET / "manifest.json",
    DATA_SET / "train-00000.npz",
]
GAME = ("analyze", FIXTURES / "games.moves", "--empties", 4)
REPORT = ("bench", "--report", FIXTURES / "bench-format-1.json")
WRITERS = [
    ("solve", SMALL, "--certificate"),
    ("show", SMALL, "--svg"),
    (*GAME, "--html"),
    (*GAME, "--csv"),
    (*GAME, "--checkpoint"),
    (*REPORT, "--html"),
    (*REPORT, "--csv"),
    ("test", "cat", "--junit"),
    ("test", "cat", "--save"),
    ("train", "--output"),
]
# These read the file first, and have their own words for one that is not theirs.
RESUMERS = [
    ("verify", CERTIFICATE, "--checkpoint"),
    ("proofs", "salvage", "store"),
    ("solve", SMALL, "--checkpoint"),
]


class StoredFiles(CliTest):
    def assert_spares(self, stored, writer, saying):
        with self.subTest(stored=stored.name, writer=writer):
            shutil.copyfile(stored, self.folder / "kept")
            done = self.refused(*writer, "kept", saying=saying)
            self.assertEqual(done.stdout, "")
            self.assertEqual((self.folder / "kept").read_bytes(), stored.read_bytes())

    def test_no_output_replaces_a_stored_file_of_another_kind(self):
        for stored, writer in itertools.product(STORED, WRITERS):
            if (stored, writer[-1]) != (CERTIFICATE, "--certificate"):
                self.assert_spares(stored, writer, "would replace kept, which is")

    def test_nor_does_a_checkpoint(self):
        shutil.copyfile(STORED[1], self.folder / "store")
        for stored, writer in itertools.product(STORED, RESUMERS):
            if (stored.suffix, writer[0]) != (".db", "solve"):
                self.assert_spares(stored, writer, "kept")

    def test_two_options_cannot_name_one_new_file(self):
        self.refused(*GAME, "--csv=new", "--html=./new", saying="--csv and --html both name")
        self.refused(*GAME, "--csv=new", "--checkpoint=new", saying="both name")
        self.refused("solve", SMALL, "--certificate=new", "--checkpoint=./new", saying="replace")

    def test_a_stored_file_is_known_behind_a_link_and_reformatted(self):
        results = json.loads((FIXTURES / "bench-format-1.json").read_text())
        self.write("pretty.json", "\ufeff\n" + json.dumps(results, indent=2, sort_keys=True))
        (self.folder / "link.svg").symlink_to("pretty.json")
        self.refused("show", SMALL, "--svg", "link.svg", saying="a benchmark's results")

    def test_an_output_replaces_its_own_kind(self):
        shutil.copyfile(CERTIFICATE, self.folder / "proof")
        self.outflank("solve", SMALL, "--certificate", "proof")
        self.assertIn(SMALL, (self.folder / "proof").read_text())
        for _ in range(2):
            self.outflank("show", SMALL, "--svg", "board.svg")


class Json(CliTest):
    def test_an_id_comes_back_with_all_its_digits(self):
        board, side = SMALL.split()
        for given in (2**63 - 1, 1700000000.125, 'a "b"', [1, {"c": None}]):
            line = json.dumps({"id": given, "board": board, "side": side})
            [found] = self.objects("solve", "-", stdin=line)
            self.assertEqual(found["id"], given)
            self.assertEqual(list(found)[:5], ["index", "file", "line", "id", "board"])


class ClosedPipe(CliTest):
    def test_a_reader_that_has_had_enough_gets_no_message(self):
        many = self.write("many.obf", f"{SMALL}\n" * 5000)
        for arguments in (
            ["solve", many],
            ["solve", many, "--json"],
            ["estimate", many, "--depth", 1],
            ["show", many],
            ["convert", many, "--to", "fen"],
            ["generate", "--empties", 50, "--kind", "any", "--count", 10**6],
        ):
            with self.subTest(arguments):
                process = self.start(*arguments)
                self.assertTrue(process.stdout.readline())
                process.stdout.close()
                self.assertEqual((process.stderr.read(), process.wait(TIMEOUT)), ("", 4))
