"""The micro-benchmarks run and report. MICROBENCH names the program."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def microbench(*flags, stdout=subprocess.PIPE):
    command = [os.environ["MICROBENCH"], *flags]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=300)


class Micro(unittest.TestCase):
    def test_each_benchmark_of_the_best_isa_reports_in_json(self):
        names = microbench("--benchmark_list_tests").stdout.split()
        isa = [name for name in names if name.endswith("/moves")][-1].split("/")[0]
        self.assertIn("portable/evaluate", names)
        done = microbench(
            f"--benchmark_filter=^({isa}|split)/",
            "--benchmark_min_time=0.0001",
            "--benchmark_format=json",
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = {row["name"]: row for row in json.loads(done.stdout)["benchmarks"]}
        self.assertEqual(list(rows), [name for name in names if name.startswith((isa, "split"))])
        self.assertIn("split/join_and_abort/real_time", rows)
        for name, row in rows.items():
            self.assertGreater(row["real_time"], 0, name)
        count = rows[f"{isa}/perft/bulk"]
        leaves = count["items_per_second"] * count["cpu_time"] / 1e9
        self.assertAlmostEqual(leaves, 3005288, delta=1)

    def test_csv_holds_rows_with_and_without_nodes(self):
        flags = ["--benchmark_min_time=0.0001", "--benchmark_format=csv"]
        done = microbench("--benchmark_filter=^portable/(moves|perft/bulk)", *flags)
        rows = csv.DictReader(done.stdout.splitlines())
        self.assertEqual([bool(row["items_per_second"]) for row in rows], [False, True])

    def test_a_full_disk_fails(self):
        with open("/dev/full", "w") as full:
            self.assertEqual(microbench("--benchmark_list_tests", stdout=full).returncode, 4)

    def test_a_report_is_saved_in_each_format_or_the_run_fails(self):
        quick = ["--benchmark_filter=^split/publish", "--benchmark_min_time=0.0001"]
        marks = {"json": '"name": "split/', "csv": '\n"split/', "console": "\nsplit/"}
        with tempfile.TemporaryDirectory() as folder:
            saved = Path(folder, "report")
            for name, mark in marks.items():
                flags = [*quick, f"--benchmark_out_format={name}"]
                self.assertEqual(microbench(*flags, f"--benchmark_out={saved}").returncode, 0)
                self.assertIn(mark, saved.read_text())
                self.assertEqual(microbench(*flags, "--benchmark_out=/dev/full").returncode, 4)

    def test_bad_flags_fail(self):
        self.assertEqual(microbench("--frobnicate").returncode, 2)
        self.assertEqual(microbench("--benchmark_filter=nothing_such").returncode, 2)
        for flag in ["format", "out_format"]:
            done = microbench(f"--benchmark_{flag}=sonnet")
            self.assertEqual(done.returncode, 2)
            self.assertIn("bad value", done.stderr)
        self.assertEqual(microbench("--help").returncode, 0)
