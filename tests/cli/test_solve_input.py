"""How `solve` takes its input, and what it does when that is bad."""

import os
import resource

from harness import CliTest
from samples import B3_WINS, B7_DRAWS, LONG_GAME

MIRRORED_START = "---------------------------XO------OX--------------------------- X"


class Operands(CliTest):
    def test_index_counts_across_files_literals_and_stdin(self):
        name = self.write("two.obf", f"{B3_WINS}\n\n{B7_DRAWS}\n")
        answers = self.objects("solve", name, B3_WINS, "-", stdin=B7_DRAWS)
        self.assertEqual(
            [(a["index"], a.get("file"), a.get("line"), a["score"]) for a in answers],
            [(1, name, 1, 2), (2, name, 3, 0), (3, None, None, 2), (4, "-", 1, 0)],
        )

    def test_a_position_may_be_typed_without_quotes(self):
        self.assertEqual([a["score"] for a in self.objects("solve", *B3_WINS.split())], [2])

    def test_a_file_wins_over_a_literal(self):
        self.assertEqual(self.objects("solve", self.write("f5d6", B3_WINS))[0]["score"], 2)

    def test_two_dashes_end_the_options(self):
        done = self.outflank("solve", "--", self.write("--wld", B3_WINS))
        self.assertIn("b3", done.stdout)

    def test_an_odd_file_name_stays_text(self):
        name = self.write('a"\\\n\x1b' + os.fsdecode(b"\xff"), "rubbish\n")
        (answer,) = self.objects("solve", name, code=2)
        self.assertEqual(answer["file"], 'a"\\\n\x1b\ufffd')
        self.refused("solve", name, saying=r'^a"\\\\x0a\\x1b\\xff:1: ')

    def test_start_gives_transcripts_another_beginning(self):
        (answer,) = self.objects("solve", "--start", B3_WINS, "a3")
        self.assertEqual((answer["side"], answer["score"]), ("O", 0))
        self.refused("solve", "--start", "nonsense", "f5", saying="--start 'nonsense'")

    def test_a_game_that_is_too_short_is_skipped(self):
        name = self.write("games.txt", f"f5d6\n{LONG_GAME}\n")
        skipped, solved = self.objects("solve", name, "--empties", 8)
        self.assertEqual(("skipped" in skipped, "error" in skipped), (True, False))
        self.assertEqual((solved["index"], solved["empties"]), (2, 8))
        self.refused("solve", name, "--empties=8", saying="games.txt:1: skipped", code=0)

    def test_format_overrides_the_content(self):
        self.refused("solve", self.write("a", B3_WINS), "--format", "json", saying="a:1: ")


class Faults(CliTest):
    def test_a_bad_record_is_named_and_the_rest_are_solved(self):
        for line, cause in [
            (B3_WINS[1:], "63"),
            (B3_WINS.replace("X", "?", 1), r"'\?'"),
            (B3_WINS[:64], "side"),
            ("f5d6a1", "a1"),
            ("f5pa", "pass"),
        ]:
            with self.subTest(line):
                name = self.write("in.txt", f"{B3_WINS}\n{line}\n{B7_DRAWS}\n")
                self.refused("solve", name, saying=f"^in.txt:2: .*{cause}")
                self.refused("solve", line, saying=cause)
                first, bad, last = self.objects("solve", name, code=2)
                self.assertEqual((first["score"], bad["index"], last["score"]), (2, 2, 0))
                self.assertRegex(bad["error"], cause)

    def test_an_illegal_move_is_named_by_number_with_the_legal_ones(self):
        game = "D6 C6 B6 C4 D3 E2 D2 E6 C5 A6 F3 E3"
        self.refused("solve", "--start", MIRRORED_START, game, saying=r"9.*c5.*legal.*[a-h][1-8]")

    def test_files_that_cannot_be_read(self):
        done = self.refused("solve", "nowhere.obf", B3_WINS, saying="nowhere.obf: .*No such file")
        self.assertIn("b3", done.stdout)
        self.refused("solve", ".", saying="Is a directory")
        self.refused("solve", saying="no input")

    def test_an_empty_file_gets_a_note(self):
        done = self.outflank("solve", self.write("full", B3_WINS), self.write("empty", ""))
        self.assertEqual(done.stderr, "outflank: empty holds no position or game\n")

    def test_bad_options(self):
        for option, value in [
            ("--window", "1"),
            ("--window", "2,2"),
            ("--window", "1,2,3"),
            ("--time-limit", "0"),
            ("--time-limit", "nan"),
            ("--parallel", "sideways"),
            ("--empties", "65"),
        ]:
            self.refused("solve", B3_WINS, option, value, saying=f"{option} '{value}'")
        self.refused("solve", B3_WINS, "--exact", saying="unknown option '--exact'")

    def test_a_table_larger_than_the_memory(self):
        self.refused("solve", B3_WINS, "--hash", "4T", saying="--hash 4T.*memory", code=4)

    def test_bad_weights(self):
        self.refused("solve", B3_WINS, "--weights", "none", saying="none: No such file")
        for content in ["", "not weights"]:
            name = self.write("w", content)
            self.refused("solve", B3_WINS, "--weights", name, saying="w: .*weights")

    def test_a_file_of_rubbish_gives_few_messages(self):
        name = self.write("rubbish", B3_WINS + "\nrubbish?" * 2000)
        self.assertLess(self.outflank("solve", name, code=2).stderr.count("\n"), 110)
        self.assertEqual(len(self.objects("solve", name, code=2)), 2001)

    def test_the_exit_code_is_the_gravest_that_applies(self):
        stopped, bad, wrong = "f5", "f5pa", f"{B3_WINS}; +4;"
        self.outflank("solve", "--time-limit=0.05", stopped, code=3)
        self.outflank("solve", "--time-limit=0.05", stopped, bad, code=2)
        self.outflank("solve", "--time-limit=0.05", stopped, bad, wrong, code=1)
        with open("/dev/full", "w") as full:
            self.outflank("solve", bad, wrong, stdout=full, code=4)

    def test_a_limit_that_openmp_would_abort_on_gives_plain_threads(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        batch = ("solve", B3_WINS, B3_WINS, "--parallel", "batch", "--threads", 2)
        self.assertEqual([a["score"] for a in self.objects(*batch, preexec_fn=limit)], [2, 2])

    def test_a_limit_on_file_size_is_a_failed_write(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        with (self.folder / "out").open("w") as out:
            done = self.outflank("solve", *[B3_WINS] * 50, stdout=out, preexec_fn=limit, code=4)
        self.assertEqual(done.stderr.count("cannot write"), 1)
