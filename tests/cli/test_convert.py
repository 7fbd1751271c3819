"""`outflank convert`, and real files as people save them again."""

import re

from harness import FIXTURES, SHARED, START, CliTest, needs_shared

SAMPLES = SHARED / "samples"

# The good records of each sample, and the cause given for the others.
EXPECTED = {
    "TestGames.ggf": (12, None),
    "WTH_1980.pgn": (160, None),
    "edax-solve-output.txt": (0, "Edax's output"),
    "eg_13_14.txt": (492, None),
    "egaroucid-openings.txt": (0, "digits for discs are ambiguous"),
    "end40.pos": (1, None),
    "end59.pos": (1, None),
    "ffotest.scr": (21, None),
    "gpdb-sample-games.txt": (108, None),
    "nboard-test2.ggf": (2, "4x4"),
    "ntest-solver12.txt": (0, "side to move is missing"),
    "opening.obf": (2, None),
    "playok_normal.pgn": (1, None),
    "playok_xot.pgn": (1, None),
    "small-35.txt": (30, None),
    "xot-small.txt": (3623, None),
    "zebra-openings.txt": (76, None),
}

SAVED_AGAIN = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "latin-1": lambda text: ("# André\n" + text).encode("latin-1"),
    "upper": str.upper,
    "lower": str.lower,
    "tabs": lambda text: text.replace(" ", "\t"),
    "blank-lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "comments": lambda text: text.replace("\n", "\n% a remark\n"),
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "title": lambda text: "My collection, 2024\n\n" + text,
    "no-last-newline": str.rstrip,
}


def between_moves(separator):
    return lambda text: re.sub(r"(?i)(?<=[a-h][1-8])(?=[a-h][1-8])", separator, text)


def numbered(text):
    games = (re.findall("....", line) for line in text.splitlines())
    return "\n".join(" ".join(f"{n}. {m[:2]} {m[2:]}" for n, m in enumerate(g, 1)) for g in games)


FOR_POSITIONS = {
    "commas": lambda text: text.replace(" ", ","),
    "other-discs": lambda text: text.translate(str.maketrans("XO-", "bw.")),
}
FOR_MOVES = {"commas": between_moves(", "), "dashes": between_moves("-")}
FOR_SAMPLE = {
    "eg_13_14.txt": FOR_POSITIONS,
    "opening.obf": FOR_POSITIONS,
    "small-35.txt": FOR_POSITIONS,
    "zebra-openings.txt": FOR_MOVES,
    "xot-small.txt": FOR_MOVES | {"numbered": numbered},
}


class ConvertTest(CliTest):
    def convert(self, *arguments, to, **options):
        return self.outflank("convert", *arguments, "--to", to, **options).stdout

    def test_files_of_the_first_release_are_read_and_written_alike(self):
        moves = (FIXTURES / "games.moves").read_text()
        for format_name in ("ggf", "pgn", "sgf"):
            stored = FIXTURES / f"games.{format_name}"
            self.assertEqual(self.convert(stored, to="moves"), moves)
            written = self.convert(FIXTURES / "games.pgn", to=format_name)
            self.assertEqual(
                re.sub(r"(Outflank.)[\d.]+", r"\g<1>0.1.0", written), stored.read_text()
            )

    def test_a_game_gives_the_position_asked_for(self):
        after_f5 = "---------------------------OX------XXX-------------------------- O;\n"
        self.assertEqual(self.convert("f5d6c3", "--empties", 59, to="obf"), after_f5)
        self.assertEqual(self.convert("f5d6c3", "--empties", 58, to="moves"), "f5d6\n")
        self.assertEqual(self.convert(START, to="fen"), "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\n")

    def test_bad_records_are_named_and_the_rest_converted(self):
        name = self.write("games.txt", "Club night\nf5d6\nf5pa\nc4\n")
        done = self.refused(
            "convert", name, "--to", "moves", saying=r"games.txt:3: move 2 \(pass\)"
        )
        self.assertIn("games.txt:1: taken for a title", done.stderr)
        self.assertEqual(done.stdout, "f5d6\nc4\n")
        self.refused("convert", "f5", saying="needs --to")

    @needs_shared
    def test_every_sample_reads_or_names_the_cause(self):
        for name, (count, cause) in EXPECTED.items():
            with self.subTest(name):
                records = self.objects("convert", SAMPLES / name, "--to=obf", code=2 * bool(cause))
                texts = [record["text"] for record in records if "text" in record]
                self.assertEqual(len(texts), count)
                for text in texts:
                    self.assertRegex(text, r"^[XO-]{64} [XO];( %.*)?$", "no sample has an answer")
                for record in records:
                    self.assertTrue("text" in record or cause in record["error"], record)

    @needs_shared
    def test_samples_saved_again_read_the_same(self):
        for name in (name for name, (_, cause) in EXPECTED.items() if not cause):
            text = (SAMPLES / name).read_text()
            variants = SAVED_AGAIN | FOR_SAMPLE.get(name, {})
            files = [self.write(kind, change(text)) for kind, change in variants.items()]
            with self.subTest(name):
                clean = re.sub(" %.*", "", self.convert(SAMPLES / name, to="moves"))
                again = re.sub(" %.*", "", self.convert(*files, to="moves"))
                self.assertTrue(again == clean * len(files))

    @needs_shared
    def test_wthor_names_come_from_the_lists_beside_it(self):
        games = self.objects("show", SHARED / "wthor" / "WTH_1980.wtb")
        self.assertEqual(games[0]["black_name"], "Cerf Jonathan")
        self.assertEqual(games[0]["white_name"], "Mimura Takuya")
