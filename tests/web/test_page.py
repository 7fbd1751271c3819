"""The review page in Chromium, at a laptop's width and a phone's, judged by the referee.

With OUTFLANK_PICTURES set to a folder, screenshots are saved there.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import referee
from browser import CHROMIUM, QUIET_FLAGS
from harness import ROOT, START
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

# From the WTHOR database of the Fédération Française d'Othello, 2024.
GAME = (
    "f5d6c3d3c4f4f6g5e6f7c6c5g3f3e3b4g6e2h4g4f2h3c2f1d2b3h2e1d1h6"
    "f8d7e8e7c7b6a6c1d8b7b5b8g2h7a3c8a8a4h5g8g1h1g7a7h8a5b2a1b1a2"
)
MOVES = re.findall("..", GAME)
HOSTILE_NAME = "<img src=x onerror=alert(1)>"
PGN = f'[Black "{HOSTILE_NAME}"]\n[White "Zoë"]\n{GAME} *\n[Black "Second"]\nf5 d6 c3 *\n'

SEEN = """
const squares = [...document.querySelectorAll(".square")].sort((a, b) =>
  (a.id[1] + a.id[0]).localeCompare(b.id[1] + b.id[0]));
return [squares.map((s) => s.querySelector(".disc")?.classList[1] ?? "-").join(""),
  Object.fromEntries(squares.filter((s) => s.textContent).map((s) => [s.id, s.textContent]))];
"""

# Keeps the rows that have a score after each change, and the page's longest pause.
WATCH = """
window.watched = {rows: [], pause: 0};
const list = document.querySelector("#moves");
new MutationObserver(() => watched.rows.push([...list.rows].map((row) => row.cells[3].textContent)))
  .observe(list, {childList: true});
let last = performance.now();
setInterval(() => {
  watched.pause = Math.max(watched.pause, performance.now() - last);
  last = performance.now();
}, 20);
"""

# Keeps the weights that had been asked for when the first score was shown.
NOTE_FIRST_SCORE = """
const asked = [];
const note = () => {
  if (document.querySelector(".square.best, #moves tr:not(.estimated)"))
    window.fetchedFirst ??= [...asked];
};
const plainFetch = fetch;
window.fetch = (address) => {
  note();
  asked.push(String(address).split("/").pop());
  return plainFetch(address);
};
new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
"""

server = address = None


def setUpModule():
    global server, address
    server = subprocess.Popen(
        [ROOT / "tools" / "web"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    unittest.addModuleCleanup(server.__exit__, None, None, None)
    unittest.addModuleCleanup(server.terminate)
    address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]


def positions_of(moves):
    """Before each ply, passes included, and at the end."""
    found = [START]
    for move in moves:
        if referee.legal_moves(found[-1]) == ["pass"]:
            found.append(referee.play(found[-1], "pass"))
        found.append(referee.play(found[-1], move))
    return found


POSITIONS = positions_of(MOVES)


def true_scores(position):
    return {move: referee.score_of(position, move) for move in referee.legal_moves(position)}


class Laptop(unittest.TestCase):
    width, height, touch = 1280, 860, False

    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in QUIET_FLAGS:
            options.add_argument(flag)
        metrics = {"width": cls.width, "height": cls.height, "pixelRatio": 1, "touch": cls.touch}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        cls.browser = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(address + "page/review.css")
        self.run_script("localStorage.clear()")
        self.browser.get_log("browser")
        self.visit("")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertLessEqual(
            self.run_script("return document.documentElement.scrollWidth"), self.width
        )

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def until(self, condition):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def visit(self, link):
        self.browser.get(link if "//" in link else address + link)
        self.until(lambda: self.text("status"))

    def reload(self):
        self.browser.refresh()
        self.until(lambda: self.text("status"))

    def find(self, name):
        return self.browser.find_element("id", name)

    def text(self, name):
        return self.find(name).get_attribute("textContent")

    def press(self, label):
        path = f'//button[normalize-space()="{label}" or @aria-label="{label}"]'
        self.browser.find_element("xpath", path).click()

    def keys(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def seen(self):
        return self.run_script(SEEN)

    def paste(self, text):
        self.run_script("arguments[0].value = arguments[1]", self.find("text"), text)
        self.press("Review it")

    def picture(self, name):
        if folder := os.environ.get("OUTFLANK_PICTURES"):
            self.browser.save_screenshot(f"{folder}/{self.width}-{name}.png")

    def assert_proven(self, position):
        expected = [
            position[:64],
            {m: f"{s:+}" if s else "0" for m, s in true_scores(position).items()},
        ]
        self.until(lambda: self.seen() == expected)

    def test_a_pasted_game_fills_in_from_its_end_and_can_be_studied(self):
        self.picture("empty")
        self.run_script(WATCH)
        start = time.monotonic()
        self.paste(PGN)
        self.until(lambda: "ecided" in self.text("summary"))
        print(f"analysed in {time.monotonic() - start:.1f} s", flush=True)
        watched = self.run_script("return watched")
        self.assertLess(watched["pause"], 1000)
        self.assertTrue(any(rows[-1] and not rows[20] for rows in watched["rows"]))
        scores = watched["rows"][-1]
        self.assertTrue(scores[0].startswith("~") and all(scores))
        self.assertNotIn("~", "".join(scores[-18:]))
        self.assertIn(HOSTILE_NAME, self.text("title"))
        self.assertEqual(self.run_script("return document.images.length"), 0)
        sources = self.run_script(
            "return performance.getEntriesByType('resource').map(e => e.name)"
        )
        self.assertTrue(all(source.startswith(address) for source in sources))
        self.press("Show that move")
        self.picture("decided")

        self.press("End")
        self.keys(*[Keys.ARROW_LEFT] * 7)
        self.assert_proven(POSITIONS[-8])
        self.keys(Keys.ARROW_UP)
        self.assertIn("and loses", self.text("status"))
        at = [position[:64] for position in POSITIONS].index(self.seen()[0])
        self.press("Why?")
        board, numbers = self.seen()
        self.picture("why")
        self.assertEqual(board, POSITIONS[at + 1][:64])
        first = next(move for move in numbers if numbers[move] == "1")
        self.assertRegex(self.text("status"), f"loses \\d+ to (pass )?{first}")

        self.reload()
        self.assertIn("ecided", self.text("summary"))
        self.assertEqual(self.seen()[0], POSITIONS[at][:64])
        self.press("Practise")
        self.press("Black's mistakes")
        self.assertRegex(self.find("exercises").text, "Black's move")
        self.assertIn(self.seen()[0] + " X", POSITIONS)
        Select(self.find("games")).select_by_index(1)
        self.assertEqual(self.seen()[0], positions_of(["f5", "d6", "c3"])[-1][:64])
        self.until(lambda: self.seen()[1])
        self.assertTrue(all(score.startswith("~") for score in self.seen()[1].values()))

    def test_a_branch_is_scored_shared_and_left(self):
        at = len(POSITIONS) - 9
        self.visit(f"#moves={GAME}&at={at}")
        position = POSITIONS[at]
        move = next(
            m
            for m in referee.legal_moves(position)
            if referee.play(position, m) != POSITIONS[at + 1]
        )
        branch = referee.play(position, move)
        self.until(lambda: self.seen()[0] == position[:64])
        self.find(move).click()
        self.assert_proven(branch)
        self.assertRegex(self.text("status"), f"What if {move}.*Best line: ")
        self.press("Flip")
        self.assertEqual(self.run_script("return document.querySelector('.square').id"), "h8")
        self.picture("branch")
        copied = {}
        for what in ["position", "moves", "link"]:
            self.press(f"Copy {what}")
            copied[what] = self.find("copy").get_attribute("value")
        self.assertEqual(copied["position"], branch)
        self.assertEqual(positions_of(re.findall("..", copied["moves"]))[-1], branch)
        self.setUp()
        self.visit(copied["link"])
        self.assert_proven(branch)
        self.press("Forward")
        self.assertEqual(self.seen()[0].count("-"), branch.count("-") - 1)
        self.press("Back to the game")
        self.assert_proven(position)

    def test_files_and_bad_input(self):
        self.paste("f5d6a1")
        self.assertRegex(self.text("error"), r"Line 1: move 3 \(a1\) is illegal")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "game.txt").write_text("f5 d6\n", encoding="utf-16")
            self.find("file").send_keys(f"{folder}/game.txt")
            self.until(lambda: self.seen()[0] == positions_of(["f5", "d6"])[-1][:64])
        self.assertEqual(self.text("error"), "")
        self.run_script(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[0]], "position.obf"));
            document.dispatchEvent(new DragEvent("drop", {dataTransfer}));""",
            POSITIONS[-7],
        )
        self.assert_proven(POSITIONS[-7])
        self.visit("#moves=f5f5&at=1")
        self.until(lambda: "link is damaged" in self.text("error"))

    def test_a_position_is_set_up_by_pointer_and_keyboard(self):
        self.press("Set up")
        self.find("c4").click()
        self.run_script("document.querySelector('.square').focus()")
        self.keys(Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER, Keys.SPACE)
        self.assertEqual(self.browser.switch_to.active_element.accessible_name, "b2, White")
        self.reload()
        self.press("Change the side to move")
        self.picture("set-up")
        self.press("Analyse it")
        position = START[:9] + "O" + START[10:26] + "X" + START[27:64] + " O"
        self.until(lambda: sorted(self.seen()[1]) == sorted(referee.legal_moves(position)))
        self.assertRegex(self.find("b4").accessible_name, "b4, legal move, estimated")
        unnamed = [
            b
            for b in self.browser.find_elements("css selector", "main :is(button, select, input)")
            if b.is_displayed() and not b.accessible_name
        ]
        self.assertEqual(unnamed, [])

    def play_out(self, choose, side):
        while "possible" not in self.text("status") and "Perfect" not in self.text("status"):
            board, scores = self.seen()
            self.assertEqual(scores, {})
            known = true_scores(f"{board} {side}")
            self.find(choose(known, key=known.get)).click()
            self.until(lambda: "thinking" not in self.text("status"))

    def test_a_puzzle_is_played_out_against_perfect_defence(self):
        puzzle = json.loads((ROOT / "positions" / "puzzles.jsonl").read_text().split("\n")[0])
        self.press("Practise")
        self.until(lambda: self.seen()[0] == puzzle["board"])
        self.picture("practice")
        self.play_out(min, puzzle["side"])
        self.assertRegex(self.text("status"), f"first slip was ..; {puzzle['move']} was better")
        self.press("Try again")
        self.play_out(max, puzzle["side"])
        self.reload()
        self.until(lambda: "Perfect" in self.text("status"))
        self.assertIn("✓", self.find("exercises").text)

    def test_the_first_scores_need_only_a_small_download(self):
        folder = ROOT / "dist" / "web"
        fixed = sum(f.stat().st_size for f in folder.glob("[pw]*/*") if f.suffix != ".dat")
        for game in [GAME, GAME[:40]]:
            self.setUp()
            self.run_script(NOTE_FIRST_SCORE)
            self.paste(game)
            self.until(lambda: self.run_script("return window.fetchedFirst"))
            parts = self.run_script("return fetchedFirst")
            self.assertLess(fixed + sum((folder / "wasm" / p).stat().st_size for p in parts), 8e6)


class Phone(Laptop):
    width, height, touch = 390, 844, True
