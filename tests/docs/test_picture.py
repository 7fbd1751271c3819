"""The README's picture shows the figures that docs/performance.md gives."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Picture(unittest.TestCase):
    def test_it_is_up_to_date(self):
        with tempfile.TemporaryDirectory() as folder:
            fresh = Path(folder, "speed.svg")
            subprocess.run([sys.executable, ROOT / "bench/chart", "--picture", fresh], check=True)
            same = fresh.read_bytes() == (ROOT / "docs/speed.svg").read_bytes()
        self.assertTrue(same, "docs/speed.svg is stale: run bench/chart")

    def test_the_readme_shows_it(self):
        self.assertIn("](docs/speed.svg)", (ROOT / "README.md").read_text(encoding="utf-8"))
