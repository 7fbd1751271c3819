"""What the pages and the code point to exists: files, headings and the steps of tools/check."""

import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["bench", "docs", "positions", "solver", "tests", "tools"]
FROZEN = ROOT / "tests" / "compat"  # as an earlier release had it


def text_files():
    for path in [*ROOT.iterdir(), *(p for folder in FOLDERS for p in (ROOT / folder).rglob("*"))]:
        if path.is_file() and FROZEN not in path.parents and "node_modules" not in path.parts:
            data = path.read_bytes()
            if b"\0" not in data:
                yield path, data.decode("utf-8", "replace")


def prose(text):
    return re.sub(r"(?ms)^```.*?^```$", "", text)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


class Links(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.files = dict(text_files())
        cls.links = [
            (page, link)
            for page, text in cls.files.items()
            if page.suffix == ".md"
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(text))
        ]

    def test_links_lead_to_files_and_headings(self):
        self.assertEqual([link for link in self.links if not leads_somewhere(*link)], [])

    def test_an_index_lists_every_page(self):
        indexes = [ROOT / "README.md", ROOT / "docs" / "internals" / "README.md"]
        listed = {(page.parent / link).resolve() for page, link in self.links if page in indexes}
        self.assertEqual(set((ROOT / "docs").rglob("*.md")) - listed, set())

    def test_the_pages_that_code_names_exist(self):
        missing = [
            (path, name)
            for path, text in self.files.items()
            for name in re.findall(r"\bdocs/[\w/-]+\.(?:md|png|svg)", text)
            if not (ROOT / name).exists()
        ]
        self.assertEqual(missing, [])

    def test_the_page_on_testing_lists_every_step(self):
        usage = subprocess.check_output([ROOT / "tools" / "check", "--help"], text=True)
        steps = " ".join(re.findall(r"(?m)^(?:Steps|Added by --full): (.*)", usage)).split()
        page = (ROOT / "docs" / "internals" / "testing.md").read_text("utf-8")
        first_column = " ".join(re.findall(r"(?m)^\|([^|]*)", page.partition("\n## ")[0]))
        self.assertCountEqual(re.findall(r"`(\w+)`", first_column), steps)
