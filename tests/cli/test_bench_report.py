"""`bench --report`, and `--compare` across machines."""

import json

from browser import needs_browser, probe
from harness import FIXTURES, CliTest

RELEASED = FIXTURES / "bench-format-1.json"
HOSTILE_CPU = "<img src=x onerror=alert(1)> 9000"

MEASURE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
document.body.textContent = ["", JSON.stringify({
  images: document.images.length,
  names: all("td.name b").map((name) => name.textContent),
  bars: all(".bar span[class^=hue]").map((bar) => bar.getBoundingClientRect().width),
  curves: all("#speedup polyline").map((curve) => curve.points.length),
}), ""].join("SE" + "EN");
</script>"""


class Report(CliTest):
    def machine(self, name, seconds_by_threads, single, multi, version=1):
        document = json.loads(RELEASED.read_text())
        document["machine"]["cpu"] = HOSTILE_CPU
        document["summary"] = [{"idle": 0.1} for _ in seconds_by_threads]
        document["runs"] = [
            {"threads": threads, "seconds": seconds, "nodes": 1e6 + threads, "nodes_per_second": 1}
            for threads, seconds in seconds_by_threads.items()
        ]
        document["scores"] = {"version": version, "single": single, "multi": multi}
        document["scores"]["threads"] = max(seconds_by_threads)
        return self.write(name, json.dumps(document))

    def setUp(self):
        super().setUp()
        self.big = self.machine("big.json", {4: 8, 16: 4, 64: 1}, 900, 30000)
        self.small = self.machine("small.json", {6: 5}, 1800, 9000)

    def test_any_results_stand_side_by_side(self):
        (report,) = self.objects("bench", "--report", self.big, RELEASED, self.small)
        big, released, small = report["machines"]
        self.assertEqual((big["scores"]["multi"], released["scores"]), (30000, None))
        self.assertEqual([step["efficiency"] for step in big["scaling"]], [1, 0.5, 0.5])
        self.assertEqual([step["threads"] for step in small["scaling"]], [6])
        table = self.outflank("bench", "--report", self.big, RELEASED).stdout
        self.assertRegex(table, r"900 +30,000 +64 +1.000 .* 50.0% .*big.json")

    def test_what_does_not_compare_is_said(self):
        later = self.machine("later.json", {2: 1}, 5, 9, version=2)
        self.refused("bench", "--report", self.big, later, saying="different versions", code=0)
        self.refused("bench", "--report", self.big, "none.json", saying="none.json")
        self.refused("bench", "--report", self.machine("bad", {2: 1}, -5, 9), saying="'single'")
        self.refused("bench", "--report", saying="needs files")

    def test_compare_needs_no_thread_count_in_common(self):
        (seen,) = self.objects("bench", "--compare", self.small, self.big)
        most = seen["most_threads"]
        self.assertEqual(
            (seen["comparisons"], most["old_threads"], most["new_threads"]), ([], 6, 64)
        )
        self.assertAlmostEqual(most["seconds"]["ratio"], 0.2)
        self.assertEqual(seen["score_ratios"]["single"], 0.5)

    @needs_browser
    def test_the_page(self):
        self.outflank("bench", "--report", self.big, self.small, RELEASED, "--html=page.html")
        seen = probe(self.folder, (self.folder / "page.html").read_text() + MEASURE)
        self.assertEqual((seen["images"], seen["names"]), (0, [HOSTILE_CPU] * 2 + ["AMD EPYC"]))
        self.assertAlmostEqual(seen["bars"][1] / seen["bars"][0], 2, places=1)
        self.assertEqual(seen["curves"], [3, 2, 2])
