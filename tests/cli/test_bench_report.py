"""`bench --report`, and `--compare` across machines. The fixtures are real output of releases."""

import csv
import json

from browser import needs_browser, probe
from harness import FIXTURES, ROOT, CliTest

WITHOUT_SCORES = FIXTURES / "bench-format-1.json"
IN_POINTS = FIXTURES / "bench-0.2.0.json"
IN_NODES = FIXTURES / "bench-0.3.0.json"
HOSTILE = '=<img src=x onerror=alert(1)>, "9000"'
SCORES = ["single", "team", "multi", "perft"]

MEASURE = """<script type="module">
const all = (parent, selector) => [...parent.querySelectorAll(selector)];
document.body.textContent = ["", JSON.stringify({
  images: document.images.length,
  tables: all(document, "tbody").map((table) => all(table, "tr").map((row) => row.textContent)),
  charts: all(document, "svg").map((chart) => ({
    text: all(chart, "text").map((text) => text.textContent).join(""),
    bars: all(chart, ".bar").map((bar) => bar.width.baseVal.value),
    curves: all(chart, "polyline").map((curve) => curve.points.length),
  })),
}), ""].join("SE" + "EN");
</script>"""


class Report(CliTest):
    def machine(self, name, runs, score, **members):
        """Saves a made-up result. Each run is its threads, nodes, seconds and idle seconds."""
        document = json.loads(IN_POINTS.read_text()) | {"warnings": []} | members
        keys = "threads", "nodes", "seconds", "idle_seconds"
        document["runs"] = [dict(zip(keys, run)) for run in runs]
        document["scores"] |= dict.fromkeys(SCORES, score) | {
            "version": 3,
            "seconds": 7,
            "threads": runs[-1][0],
            "intervals": {name: [score / 1.1, score * 1.1] for name in SCORES},
        }
        return self.write(name, json.dumps(document))

    def setUp(self):
        super().setUp()
        sweep = [(4, 100, 8, 0), (16, 100, 4, 0), (64, 160, 1, 0)]
        self.big = self.machine("big.json", sweep, 30e6, label=HOSTILE, warnings=["it was hot"])
        self.small = self.machine("small.json", [(6, 100, 5, 0)], 15e6)

    def report(self, *arguments):
        return self.objects("bench", "--report", *arguments)[0]["machines"]

    def test_results_of_any_release_stand_side_by_side(self):
        big, first, second, third = self.report(self.big, WITHOUT_SCORES, IN_POINTS, IN_NODES)
        self.assertEqual([step["efficiency"] for step in big["scaling"]], [1, 0.5, 0.5])
        self.assertEqual((first["scores"], first["version"]), (None, "0.1.0"))
        for path, shown in [(IN_POINTS, second), (IN_NODES, third)]:
            saved = json.loads(path.read_text())["scores"]
            self.assertLessEqual(saved.items(), shown["scores"].items())

    def test_nothing_is_dropped_from_the_table_or_the_csv(self):
        done = self.outflank("bench", "--report", IN_POINTS, self.big, "--csv=rows.csv")
        self.assertIn("different versions", done.stderr)
        self.assertRegex(
            done.stdout,
            r"(?s)version 3.*30.0 M ±10%.*9000.*avx512, 7 s a score.*it was hot.*2, in points",
        )
        with (self.folder / "rows.csv").open() as file:
            old, big = csv.DictReader(file)
        self.assertEqual((old["scores_version"], old["single"], old["team"]), ("2", "2265", ""))
        columns = "label", "isa", "score_seconds", "warnings", "team_high"
        self.assertEqual(
            [big[column] for column in columns],
            [f"'{HOSTILE}", "avx512", "7.0", "it was hot", "33000000"],
        )

    def test_the_greatest_loss_is_named(self):
        for run, cause, share in [
            ((4, 200, 4, 0), "extra_nodes", 0.5),
            ((4, 100, 4, 8), "idle", 0.5),
            ((4, 100, 4, 2), "slower_threads", 0.375),
        ]:
            (row,) = self.report(self.machine("sweep.json", [(1, 100, 8, 0), run], 1e6))
            self.assertEqual((row["limit"]["cause"], row["limit"]["shares"][cause]), (cause, share))
            self.assertIn(f"{share:.1%} of their time, is to {cause[:4]}", row["limit"]["text"])

    def test_the_shipped_results_can_be_added(self):
        files = sorted((ROOT / "bench" / "results").glob("*.json"))
        own, *shipped = self.report(self.small, "--reference")
        self.assertEqual(
            [(row["reference"], row["label"]) for row in [own, *shipped]],
            [(False, None)] + [(True, json.loads(file.read_text())["label"]) for file in files],
        )

    def test_bad_input_is_refused(self):
        self.refused("bench", "--report", self.big, "none.json", saying="none.json")
        bad = self.machine("bad", [(2, 1, 1, 0)], -5)
        self.refused("bench", "--report", bad, saying="'single'")
        self.refused("bench", "--report", self.small, "--csv", self.big, saying="big.json")
        self.refused("bench", "--report", saying="needs files")

    def test_scores_compare_within_a_version_and_need_no_thread_count_in_common(self):
        (seen,) = self.objects("bench", "--compare", self.small, self.big)
        most = seen["most_threads"]
        self.assertEqual(
            (seen["comparisons"], most["old_threads"], most["new_threads"]), ([], 6, 64)
        )
        self.assertAlmostEqual(most["seconds"]["ratio"], 0.2)
        self.assertEqual(seen["score_ratios"], dict.fromkeys(SCORES, 2))
        self.assertEqual(seen["scores"]["team"]["verdict"], "faster")
        near = self.machine("near.json", [(6, 100, 5, 0)], 16e6)
        (seen,) = self.objects("bench", "--compare", self.small, near)
        self.assertEqual(seen["scores"]["team"]["verdict"], "within noise")
        self.assertNotIn("score_ratios", self.objects("bench", "--compare", IN_POINTS, near)[0])

    @needs_browser
    def test_the_page(self):
        self.report(self.small, IN_POINTS, self.big, WITHOUT_SCORES, "--html=page.html")
        seen = probe(self.folder, (self.folder / "page.html").read_text() + MEASURE)
        self.assertEqual((seen["images"], [len(rows) for rows in seen["tables"]]), (0, [2, 1, 1]))
        single, *_, speedups = (chart for chart in seen["charts"] if "version 3" in chart["text"])
        self.assertAlmostEqual(single["bars"][0] / single["bars"][1], 2)
        self.assertEqual(speedups["curves"], [2, 3])
        for words in (HOSTILE, "30.0 M", "it was hot"):
            self.assertIn(words, single["text"])
            self.assertIn(words, seen["tables"][0][1])
        self.assertIn("In useful nodes a second. Higher is better.", single["text"])
