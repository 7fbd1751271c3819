"""`outflank bench`, its page, and the machine that it records."""

import csv
import json
import os
import signal
from statistics import median

from browser import needs_browser, probe
from harness import ROOT, TIMEOUT, CliTest
from samples import B3_WINS

TWO_SOCKETS = os.environ | {"HWLOC_SYNTHETIC": "package:2 [numa] l3:2(size=8MiB) core:3 pu:2"}
HYBRID = os.environ | {"HWLOC_XMLFILE": str(ROOT / "tests" / "parallel" / "hybrid.xml")}
BRIEF = ["--score-seconds=0.01"]
HOSTILE_NAME = "</title></svg><img src=x onerror=alert(1)>'é"

MEASURE = """<script type="module">
const all = (selector) => [...document.querySelectorAll(selector)];
const times = all("svg").find((chart) => chart.textContent.startsWith("Time for each"));
document.body.textContent = ["", JSON.stringify({
  heading: document.querySelector("h1").textContent,
  chart: times.textContent,
  images: document.images.length,
  bars: [...times.querySelectorAll(".bar")].map((bar) => bar.width.baseVal.value),
  cpus: all(".group").map((part) => part.querySelectorAll(".cpu").length),
  spilt: all("text").filter((text) => text.getBBox().x + text.getBBox().width > 400).length,
}), ""].join("SE" + "EN");
</script>"""


class Bench(CliTest):
    def bench(self, *arguments, **options):
        (document,) = self.objects("bench", *arguments, **options)
        return document

    def test_a_sweep_records_every_run_and_draws_its_figures_from_them(self):
        report = self.bench("ffo-20-39", "--first=3", "--threads=2,1,2", "--repeat=3")
        runs = report["runs"]
        self.assertEqual((report["format"], report["ok"], report["complete"]), (1, True, True))
        order = [(threads, repeat) for repeat in (1, 2, 3) for threads in (1, 2)]
        self.assertEqual([(run["threads"], run["repeat"]) for run in runs], order)
        for run in runs:
            self.assertEqual([each["score"] for each in run["positions"]], [6, 0, 2])
            self.assertEqual(run["nodes"], sum(each["nodes"] for each in run["positions"]))
            self.assertAlmostEqual(run["nodes_per_second"] * run["seconds"] / run["nodes"], 1)
            self.assertLessEqual(run["seconds"], run["wall_seconds"])
        alone, paired = ([run["seconds"] for run in runs[start::2]] for start in (0, 1))
        two = report["summary"][1]
        nodes = median(run["nodes"] for run in runs[1::2])
        idle = median(run["idle_seconds"] / 2 / run["seconds"] for run in runs[1::2])
        for name, expected in {
            "seconds": median(paired),
            "spread": (max(paired) - min(paired)) / median(paired),
            "speedup": median(alone) / median(paired),
            "efficiency": median(alone) / median(paired) / 2,
            "extra_nodes": nodes / runs[0]["nodes"] - 1,
            "idle": idle,
            "thread_speed": two["efficiency"] * (1 + two["extra_nodes"]) / (1 - idle),
        }.items():
            self.assertAlmostEqual(two[name], expected, places=5, msg=name)

    def test_a_file_is_the_same_work_as_the_suite_and_as_solve(self):
        lines = (ROOT / "positions" / "ffo-1-19.obf").read_text().splitlines()[2:5]
        file = self.write("three.obf", "\n".join(line[:66] for line in lines))
        settings = ["--threads=1", "--hash=1M"]
        ours, builtin, fewer = (
            self.bench(*suite, *settings, "--repeat=1")
            for suite in ([file], ["ffo-1-19", "--first=3"], [file, "--first=2"])
        )
        self.assertEqual(ours["suite"]["digest"], builtin["suite"]["digest"])
        self.assertNotEqual(ours["suite"]["digest"], fewer["suite"]["digest"])
        self.assertEqual([each["suite"]["known_answers"] for each in (ours, builtin)], [0, 3])
        solved = self.objects("solve", file, "--parallel=position", *settings)
        self.assertEqual(ours["runs"][0]["nodes"], sum(each["nodes"] for each in solved))

    def test_the_table_and_the_awkward_positions(self):
        file = ROOT / "positions" / "edge-cases.obf"
        text = self.outflank("bench", file, "--threads=1,2", "--hash=1M").stdout
        self.assertRegex(text, r"(?s)Topology.*median of 3 runs.* 2 +-48 .*total.*speed-up")
        self.assertIn("Every answer matched", text)
        self.assertNotRegex(text, r"\b(nan|inf)\b")

    def test_perft_is_checked_against_the_published_count(self):
        report = self.bench("perft", "--first=1", "--repeat=1")
        self.assertEqual((report["runs"][0]["nodes"], report["ok"]), (3005288, True))
        self.assertEqual(report["suite"]["known_answers"], 1)

    def test_a_wrong_score_or_move_fails(self):
        for claim, cause in [
            ("B3:+4", "answer is 2, but the suite says 4"),
            ("A3:+2; B3:+0", "b3"),
        ]:
            file = self.write("wrong.obf", f"{B3_WINS}; {claim};\n")
            self.assertIn("WRONG", self.refused("bench", file, saying=cause, code=1).stdout)
            report = self.bench(file, *BRIEF, code=1)
            self.assertEqual((report["ok"], report["scores"]), (False, None))

    def test_a_bad_record_is_left_out_of_the_one_document(self):
        file = self.write("mixed.obf", f"{B3_WINS}\n{B3_WINS[1:]}\n{B3_WINS}\n")
        done = self.refused("bench", file, "--json", saying="mixed.obf:2: ")
        self.assertEqual(json.loads(done.stdout)["suite"]["positions"], 2)

    def test_bad_usage_is_refused_before_any_work(self):
        for arguments, cause in [
            ("ffo-99", "neither a file nor a suite"),
            ("quick perft", "unexpected argument 'perft'"),
            (self.write("empty.obf", ""), "no positions"),
            ("--threads 1,,2", "such as 1,2,4"),
            ("--threads 1,", "such as 1,2,4"),
            ("--threads 0", "such as 1,2,4"),
            ("--threads " + ",".join(map(str, range(1, 66))), "up to 64"),
            ("--repeat 0", "from 1 to 100"),
            ("ffo-60-79 --html missing/page.html", "cannot write"),
            ("--signature --compare", "only one of"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.refused("bench", *arguments.split(), saying=cause).stdout, "")

    def test_too_many_threads_bring_a_warning_and_a_signal_stops_the_run(self):
        crowd = os.cpu_count() + 1
        process = self.start("bench", "ffo-60-79", "--threads", crowd, "--hash=1M")
        self.assertTrue(any(f"{crowd} threads share" in line for line in process.stderr))
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(TIMEOUT), process.stdout.read()), (3, ""))

    def test_the_scores_come_with_their_intervals_label_and_settings(self):
        arguments = [B3_WINS, *BRIEF, "--threads=2", "--repeat=1", "--label==1+1", "--csv=row.csv"]
        report = self.bench(*arguments)
        scores = report["scores"]
        self.assertEqual((report["label"], scores["seconds"], scores["threads"]), ("=1+1", 0.01, 2))
        with (self.folder / "row.csv").open() as file:
            (row,) = csv.DictReader(file)
        for name in ("single", "team", "multi", "perft"):
            low, high = scores["intervals"][name]
            rounds = report["rounds"][name]
            self.assertTrue(low < scores[name] < high)
            self.assertTrue(min(rounds) <= scores[name] <= max(rounds) + 1)
            cells = [int(row[name + end]) for end in ("_low", "", "_high")]
            self.assertEqual(cells, [low, scores[name], high])
        self.assertAlmostEqual(scores["efficiency"], scores["team"] / scores["single"] / 2)
        self.assertEqual((row["label"], row["warnings"]), ("'=1+1", "; ".join(report["warnings"])))

    def test_one_score_is_only_a_number_or_a_result_with_only_that(self):
        self.assertRegex(self.outflank("bench", "--score=perft", *BRIEF).stdout, r"\A\d+\n\Z")
        report = self.bench("--score=perft", *BRIEF)
        self.assertEqual((report["scores"]["single"], report["runs"]), (None, []))
        saved = self.write("perft.json", json.dumps(report))
        self.assertEqual(self.bench("--compare", saved, saved)["score_ratios"], {"perft": 1})

    def test_a_hybrid_processor_is_described(self):
        report = self.bench(B3_WINS, "--repeat=1", env=HYBRID)
        self.assertEqual([kind["cores"] for kind in report["machine"]["core_kinds"]], [2, 2])
        self.assertEqual([cpu["kind"] for cpu in report["topology"]], [1, 0, 0, 0, 0, 1])
        self.assertRegex(report["cores_used"], "one thread ran on .* performance .* slower")

    def test_the_machine_is_described(self):
        (info,) = self.objects("info", env=TWO_SOCKETS)
        report = self.bench(B3_WINS, "--threads=sweep", env=TWO_SOCKETS)
        machine = report["machine"]
        self.assertEqual(machine, info["machine"])
        parts = [machine[part] for part in ("packages", "numa_nodes", "cores", "hardware_threads")]
        self.assertEqual(parts, [2, 2, 12, 24])
        self.assertEqual(machine["caches"], [{"level": 3, "count": 4, "total_bytes": 32 << 20}])
        steps = [step["threads"] for step in report["summary"]]
        self.assertEqual((steps[0], steps[-1]), (1, info["threads"]))

    @needs_browser
    def test_the_page_draws_the_figures_and_keeps_names_as_text(self):
        lines = (ROOT / "positions" / "ffo-1-19.obf").read_text().splitlines()[2:4]
        file = self.write("<img>.obf", f"{lines[0]}\n{lines[1][:66]}; % {HOSTILE_NAME}\n")
        arguments = [file, "--threads=1,4", "--html=page.html", "--label=</script><img>"]
        report = self.bench(*arguments, env=TWO_SOCKETS)
        seen = probe(self.folder, (self.folder / "page.html").read_text(encoding="utf-8") + MEASURE)
        self.assertEqual(seen["heading"], "Outflank benchmark: </script><img>")
        self.assertIn(HOSTILE_NAME, seen["chart"])
        self.assertEqual((seen["images"], seen["cpus"], seen["spilt"]), (0, [6] * 4, 0))
        first, second = (each["seconds"] for each in report["summary"][1]["positions"])
        self.assertAlmostEqual(seen["bars"][0] / seen["bars"][1] / (first / second), 1, places=3)
