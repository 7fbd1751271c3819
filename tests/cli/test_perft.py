"""`outflank perft`: counts, options and suites."""

import signal
import time

from harness import ROOT, SHARED, START, CliTest, needs_shared

MUST_PASS = "OX------X" + "-" * 55 + " X"


def published(path):
    """The rows of a table that are about the standard start, by depth."""
    lines = [line for line in path.read_text().splitlines() if line and line[0] != "#"]
    rows = [dict(zip(lines[0].split("\t"), line.split("\t"))) for line in lines[1:]]
    return {
        int(row["depth"]): [row[key] for key in ("leaves", "games", "free_pass", "distinct")]
        for row in rows
        if row.get("name", "start") == "start"
    }


class Counts(CliTest):
    def test_the_default_is_leaves_from_the_start(self):
        (result,) = self.objects("perft", 10, "--divide")
        self.assertEqual((result["depth"], result["rule"]), (10, "leaves"))
        self.assertEqual(result["count"], "24571284")
        self.assertEqual(result["divide"], dict.fromkeys(["d3", "c4", "f5", "e6"], "6142821"))
        self.assertRegex(self.outflank("perft", 3, "--divide").stdout, r"(?s)^d3 +14\n.*\n56 at")

    def test_each_method_gives_the_published_count(self):
        for options, method in (
            (["--hash", "1K"], "hashed"),
            (["--hash", "0"], "bulk"),
            (["--hash=0M"], "bulk"),
            (["--no-bulk"], "played"),
        ):
            (result,) = self.objects("perft", 9, "--rule", "free-pass", *options)
            self.assertEqual((result["count"], result["method"]), ("3005320", method))

    def test_each_input_is_counted_and_a_bad_one_keeps_its_place(self):
        name = self.write("some.obf", f"{START}\n{START[1:]}\n{MUST_PASS}\n")
        first, bad, passing, game = self.objects("perft", 2, name, "f5", "--divide", code=2)
        self.assertEqual((first["count"], game["count"]), ("12", "14"))
        self.assertIn("error", bad)
        self.assertEqual(passing["divide"], {"pass": "2"})

    def test_one_pass_leaves_out_only_the_nine_move_games_at_depth_11(self):
        rows = self.objects("perft", "--check", "--rule=one-pass", "--max-count=300000000")
        self.assertEqual((rows[-1]["depth"], rows[-1]["count"]), (11, str(212258800 - 228)))

    def test_distinct(self):
        self.assertEqual(self.objects("perft", 8, "--distinct")[0]["count"], "269352")
        done = self.refused("perft", 12, "--distinct", "--hash", "1M", saying="not fit in 1M")
        self.assertEqual(done.stdout, "")

    def test_bad_usage(self):
        for arguments, saying in (
            ([], "no depth"),
            (["-1"], "-1"),
            (["129"], "0 to 128"),
            (["3x"], "0 to 128"),
            ([3, "--rule", "nodes"], "one of"),
            ([3, "--hash", "0x"], "a size"),
            ([3, "--distinct", "--divide"], "neither"),
            ([3, "--distinct", "--hash", 0], "neither"),
            ([3, "--distinct", "--rule", "leaves"], "'games' only"),
            ([3, "--timeout", 1], "needs --against"),
            (["--check", "a", "b"], "'b'"),
            (["--check", "missing.tsv"], "missing.tsv"),
        ):
            with self.subTest(arguments):
                self.refused("perft", *arguments, saying=saying)

    def test_an_interrupt_gives_no_count(self):
        process = self.start("perft", 20, "-", "--hash", "16M", "--json")
        process.stdin.write(f"{MUST_PASS}\n{START}\n")
        process.stdin.flush()
        self.assertIn('"count":"2"', process.stdout.readline())
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=60), 3)
        self.assertEqual(process.stdout.read(), "")


class Suites(CliTest):
    def test_the_built_in_suite_passes_up_to_depth_12(self):
        results = self.objects("perft", "--check")
        self.assertTrue(all(row["ok"] and row["count"] == row["expected"] for row in results))
        self.assertGreater(len({row["name"] for row in results}), 50)
        deepest = [row["count"] for row in results if row["depth"] >= 12]
        self.assertEqual(deepest, ["1939886636", "1939879668", "1939899208"])

    def test_distinct_counts_and_the_limit(self):
        done = self.outflank("perft", "--check", "--distinct", "--max-count", 300000)
        self.assertRegex(done.stdout, "^8 right, 0 wrong; 5 above 300,000 left out")
        self.refused("perft", "--check", "--distinct", "--max-count", 1, saying="no count")

    @needs_shared
    def test_the_suite_has_the_published_counts(self):
        theirs = SHARED / "positions" / "perft.tsv"
        self.assertEqual(published(ROOT / "positions" / "perft.tsv"), published(theirs))
        self.assertEqual(len(self.objects("perft", "--check", theirs, "--max-count", 1396)), 15)

    def test_a_wrong_count_fails(self):
        name = self.write("mine.tsv", "depth\tgames\n3\t56\n4\t245\n")
        done = self.outflank("perft", "--check", name, code=1)
        self.assertRegex(done.stdout, r"line 3.*counts 244, the suite says 245\n1 right, 1 wrong")

    def test_a_table_reads_the_same_however_it_was_saved(self):
        table = f"name\tboard\tside\tdepth\tleaves\nmine\t{START[:64]}\tX\t4\t244"
        for content in (
            table.replace("\n", "\r\n").encode("utf-8-sig"),
            table.replace("\n", "\r").replace("\t", ","),
            table.encode("utf-16"),
        ):
            (row,) = self.objects("perft", "--check", self.write("mine.tsv", content))
            self.assertEqual((row["name"], row["line"], row["ok"]), ("mine", 2, True))

    def test_a_name_between_tabs_may_hold_spaces(self):
        name = self.write("mine.tsv", 'name\tdepth\tleaves\n"my first, try"\t 1 \t4\t\n')
        self.assertEqual(self.objects("perft", "--check", name)[0]["name"], "my first, try")

    def test_bad_lines_are_named_and_the_rest_are_checked(self):
        name = self.write("mine.tsv", "depth leaves\n1\n999 4\n2 twelve\n3 56\n")
        done = self.refused("perft", "--check", name, saying="(?s):2: 1 fields.*:3: depth.*:4: lea")
        self.assertIn("1 right", done.stdout)
        (good,) = self.objects("perft", "--check", name, code=2)
        self.assertEqual((good["index"], good["line"]), (4, 5))
        self.refused("perft", "--check", self.write("x", "plies count\n1 4\n"), saying="x:1: 'pli")
        self.refused("perft", "--check", self.write("x", ""), saying="no counts")
