"""`outflank bench --compare`. The fixture is real output in format 1, and must always be read."""

import json
from statistics import geometric_mean

from harness import FIXTURES, CliTest

FIXTURE = FIXTURES / "bench-format-1.json"
SAVED = FIXTURE.read_text()


def edited(**members):
    return json.dumps(json.loads(SAVED) | members, indent=1, ensure_ascii=False)


def timed(*times, threads=2, nodes=1000):
    runs = [{"seconds": time, "nodes_per_second": nodes / time} for time in times]
    return edited(runs=[run | {"threads": threads, "nodes": nodes} for run in runs])


class Compare(CliTest):
    def compare(self, old, new):
        files = self.write("old.json", old), self.write("new.json", new)
        return self.objects("bench", "--compare", *files)[0]["comparisons"]

    def test_a_saved_result_is_compared_with_a_new_one(self):
        new = self.outflank("bench", "ffo-1-19", "--first=2", "--threads=1,3", "--json").stdout
        (row,) = self.compare(SAVED, new)
        old_time, new_time = (
            geometric_mean(
                run["seconds"] for run in json.loads(text)["runs"] if run["threads"] == 1
            )
            for text in (SAVED, new)
        )
        self.assertEqual(row["threads"], 1)
        self.assertAlmostEqual(row["seconds"]["ratio"] / (new_time / old_time), 1, places=6)
        table = self.outflank("bench", "--compare", FIXTURE, FIXTURE).stdout
        self.assertEqual(table.count("1.000"), 6)
        self.assertEqual(table.count("within noise"), 6)

    def test_only_what_exceeds_the_noise_counts(self):
        for old, new, verdict, exceeds in [
            ((10, 10.1, 9.9), (9, 9.1, 8.9), "faster", True),
            ((10, 10.1, 9.9), (11, 11.1, 10.9), "slower", True),
            ((10, 11, 9), (9, 10, 8), "within noise", False),
            ((10, 10, 10), (9.9, 9.9, 9.9), "within noise", False),
            ((10,), (5, 5, 5), "too few repeats", None),
        ]:
            with self.subTest((old, new)):
                (row,) = self.compare(timed(*old), timed(*new))
                self.assertEqual(row["seconds"]["verdict"], verdict)
                self.assertIs(row["seconds"]["exceeds_noise"], exceeds)
                self.assertEqual(row["nodes_per_second"]["verdict"], verdict)

    def test_the_noise_is_welchs_interval(self):
        # The logarithms are -0.1, 0 and 0.1 on both sides, and t is 2.776 at 4 degrees of freedom.
        same = timed(0.904837, 1, 1.105171)
        self.assertAlmostEqual(self.compare(same, same)[0]["seconds"]["noise"], 0.2544, places=2)

    def test_one_threads_nodes_have_no_noise(self):
        (row,) = self.compare(timed(1, threads=1), timed(1, threads=1, nodes=999))
        self.assertEqual(row["nodes"]["verdict"], "fewer")

    def test_other_settings_and_warnings_are_pointed_out(self):
        other = self.write("other.json", edited(isa="neon", warnings=["it was busy"]))
        notes = self.outflank("bench", "--compare", FIXTURE, other).stderr
        self.assertRegex(notes, r"(?s)isa differs: avx2, then neon.*other.json: warning: it was")

    def test_a_file_reads_the_same_however_it_was_saved(self):
        text = "\ufeff" + edited(label="Pièce 作", later={"runs": [None]}).replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.assertEqual(self.compare(SAVED, text.encode(encoding)), self.compare(SAVED, SAVED))
            table = self.outflank(
                "bench", "--compare", "old.json", self.write("a", text.encode(encoding))
            )
            self.assertIn("new: Pièce 作", table.stdout)

    def test_damaged_and_foreign_files_are_refused(self):
        for content, cause in [
            ("", r"new.json:1:1: the file ends too soon"),
            (SAVED[:700], r"new.json:1:\d+: "),
            (SAVED * 2, r"new.json:2:1: this is not one JSON document"),
            (SAVED + "\0", "not one JSON document"),
            ("[" * 100000, "not one JSON document"),
            ('{"context": {}, "benchmarks": []}', "not the output of 'outflank bench --json'"),
            (edited(format=2), "format 2, from a later Outflank"),
            (edited(ok=False), "answers were right"),
            (edited(runs=[]), "no runs"),
            (edited(runs=[7]), "run 1 has no sound 'threads'"),
            (timed(1, threads=5000), "run 1 has no sound 'threads'"),
            (timed(*[1] * 101), "run 101 has no sound"),
            (timed(1, -1), "run 2 has no sound 'seconds'"),
            (edited(suite={"name": "x", "digest": "0"}), "different suites"),
        ]:
            with self.subTest(cause):
                new = self.write("new.json", content)
                done = self.refused("bench", "--compare", FIXTURE, new, saying=cause)
                self.assertEqual(done.stdout, "")
        self.refused("bench", "--compare", FIXTURE, "absent.json", saying="cannot read absent")
        self.refused("bench", "--compare", FIXTURE, saying="needs two files")
