"""bench/chart draws what the table says."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHART = Path(__file__).resolve().parents[2] / "bench" / "chart"
HEADING = "# Page\n\n| Set | Hash | Threads | Ratio |\n|---|---|---|---|\n"


class Chart(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.page = Path(folder.name, "page.md")
        self.picture = Path(folder.name, "picture.svg")

    def draw(self, text):
        self.page.write_text(text, encoding="utf-8")
        command = [sys.executable, CHART, "--page", self.page, "--picture", self.picture]
        return subprocess.run(command, capture_output=True, text=True, timeout=60)

    def shapes(self, rows, tag, *styles):
        done = self.draw(HEADING + rows)
        self.assertEqual(done.returncode, 0, done.stderr)
        found = ElementTree.parse(self.picture).findall("{*}" + tag)
        return [shape for shape in found if shape.get("class") in styles]

    def test_bars_are_grouped_by_set_and_to_scale_with_edax(self):
        rows = "| A | 1G | 2 | 3 |\n| B | | 1 | 0.5 |\n| A | 1G | 1 | 1.75 |\n\n| Next | table |\n"
        bars = self.shapes(rows, "rect", "alone", "team")
        (edax,) = self.shapes(rows, "path", "edax")
        unit = float(edax.get("d")[1:].split()[0]) - float(bars[0].get("x"))
        self.assertEqual([round(float(bar.get("width")) / unit, 2) for bar in bars], [1.75, 3, 0.5])
        self.assertEqual([bar.get("class") for bar in bars], ["alone", "team", "alone"])
        self.assertIn("stand-in weights", self.picture.read_text(encoding="utf-8"))

    def test_a_name_stays_text(self):
        (name,) = self.shapes('| `<b>` & "c" | | 1 | 2 |\n', "text", "name")
        self.assertEqual(name.text, '<b> & "c"')

    def test_a_bad_table_is_refused_and_the_old_picture_kept(self):
        self.picture.write_text("old")
        for text, cause in [
            (HEADING + "| A | | 1 | over 3 |\n", "line 5: Ratio is 'over 3'"),
            (HEADING + "| A | | 1 | 2 |\n| B | | two | 2 |\n", "line 6: Threads is 'two'"),
            (HEADING + "| A | | 1 |\n", "line 5: Ratio is ''"),
            (HEADING, "must have rows"),
            ("| Set | Ratio |\n|---|---|\n| A | 2 |\n", "columns"),
        ]:
            done = self.draw(text)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.picture.read_text(), "old")

    def test_a_failed_write_fails(self):
        self.picture.mkdir()
        self.assertEqual(self.draw(HEADING + "| A | | 1 | 2 |\n").returncode, 4)
        self.assertEqual(sorted(self.page.parent.iterdir()), [self.page, self.picture])
