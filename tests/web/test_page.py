"""The review page and that of `analyze --html`, as a player uses them, judged by the referee."""

import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path

import referee
from driving import PageTest, in_every_browser
from harness import OUTFLANK, ROOT, START
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

# From the WTHOR database of the Fédération Française d'Othello, 2024. Move 47 decided it.
GAME = (
    "f5d6c3d3c4f4f6g5e6f7c6c5g3f3e3b4g6e2h4g4f2h3c2f1d2b3h2e1d1h6"
    "f8d7e8e7c7b6a6c1d8b7b5b8g2h7a3c8a8a4h5g8g1h1g7a7h8a5b2a1b1a2"
)
MOVES = re.findall("..", GAME)
HOSTILE_NAME = "<img src=x onerror=alert(1)>"
PUZZLES = [json.loads(line) for line in (ROOT / "positions/puzzles.jsonl").read_text().splitlines()]

MUST_PASS = referee.random_position(22, 4)  # Black must
PASS_AHEAD = referee.random_position(29, 4)  # Black must, after the best move and the best reply
LARGE = referee.random_position(19, 23)


def positions_of(moves, start=START):
    """Before each ply, passes included, and at the end."""
    found = [start]
    for move in moves:
        if move != "pass" and referee.legal_moves(found[-1]) == ["pass"]:
            found.append(referee.play(found[-1], "pass"))
        found.append(referee.play(found[-1], move))
    return found


POSITIONS = positions_of(MOVES)


def link_from(empties, at=0):
    """To the game's ending, which is quicker to analyse than all of it."""
    start = POSITIONS[60 - empties].replace(" ", "+")
    return f"#start={start}&moves={''.join(MOVES[60 - empties :])}&at={at}"


ENDING = link_from(14)


def true_scores(position):
    return {move: referee.score_of(position, move) for move in referee.legal_moves(position)}


def wthor_files():
    """Three short games, and their lists of names."""

    def header(games, names):
        return struct.pack("<4BIHH4B", 20, 24, 1, 1, games, names, 2024, 8 * bool(games), 0, 0, 0)

    def game(black, white, moves):
        squares = bytes(10 * int(move[1]) + "abcdefgh".index(move[0]) + 1 for move in moves)
        return struct.pack("<3H2B60s", 0, black, white, 32, 32, squares)

    players = [name.encode("latin-1").ljust(20, b"\0") for name in ("Ann", "Zoë", "Bo")]
    games = game(0, 1, MOVES[:2]) + game(2, 0, MOVES[:3]) + game(1, 2, MOVES[:4])
    return {
        "WTH_2024.wtb": header(3, 0) + games,
        "WTHOR.JOU": header(0, 3) + b"".join(players),
        "WTHOR.TRN": header(0, 1) + b"Spring Open".ljust(26, b"\0"),
    }


class Page(PageTest):
    def assert_board(self, position):
        self.assertEqual(self.seen()[0], position[:64])

    def until_proven(self, position):
        scores = {m: f"{s:+}" if s else "0" for m, s in true_scores(position).items()}
        self.until(lambda: self.seen() == [position[:64], scores])

    def review_ending(self):
        self.visit(ENDING)
        self.until_text("#bar", "Decided by Black's a8")

    def rows(self):
        return self.run_script(
            "return [...document.querySelectorAll('#moves tr')].map((row) => row.innerText)"
        )

    def proven_count(self):
        return self.run_script(
            "return document.querySelectorAll('#moves tr:not(.estimated)').length"
        )

    def copy(self, what):
        self.until(lambda: not self.text(".busy"))  # new results move the button
        self.press(f"Copy {what}")
        return self.find("copy").get_attribute("value")

    def assert_in_view(self, *selectors):
        for selector in selectors:
            box = self.run_script(
                """scrollTo(0, 0);
                const box = document.querySelector(arguments[0]).getBoundingClientRect();
                return [box.right - innerWidth, box.bottom - innerHeight];""",
                selector,
            )
            self.assertLessEqual(max(box), 0, selector)

    def play_out(self, choose, side):
        while True:
            said = self.until(lambda: re.search("best move|Perfect|possible", self.text("#bar")))
            if said[0] != "best move":
                return
            board, scores = self.seen()
            self.assertEqual(scores, {})
            known = true_scores(f"{board} {side}")
            self.find(choose(known, key=known.get)).click()

    def test_a_whole_game_takes_every_click_during_its_analysis_and_prove_more_only_adds(self):
        self.visit()
        self.picture("open")
        self.paste(f'[Black "{HOSTILE_NAME}"]\n[White "Zoë"]\n{GAME} *')
        self.until_text("#bar", "Proving")
        for ply in (52, 50, 55, 51):
            self.click_slowly(f"#moves tr:nth-child({ply + 1})")
            self.assert_board(POSITIONS[ply])
        self.press("Decided by Black's a8 at move 47")
        self.assertIn("a mistake that loses 8", self.text("#status"))
        self.assertIn(
            "blunder", self.run_script("return document.querySelector('tr.current').className")
        )
        self.assertIn(HOSTILE_NAME, self.text("h1"))
        self.assertEqual(self.run_script("return document.images.length"), 0)
        before = self.rows()
        self.assertEqual(["~" in row for row in before], [True] * 40 + [False] * 20)
        self.assertFalse([row for row in before[:40] if re.search(r"\s\d+\s*$", row)])
        self.assert_in_view("#bar", "#board", ".controls", "#status")
        self.picture("decided")

        self.press("Prove more")
        self.until_text("#bar", "move 39, with 22 empty")
        self.press("Stop")
        self.button("Prove more")
        proven, after = self.proven_count(), self.rows()
        self.assertGreater(proven, 20)
        self.assertEqual(after[:-proven] + after[40:], before[:-proven] + before[40:])
        self.server.asked.clear()
        self.reload()
        self.until_text("#bar", "Decided")
        self.assertEqual(self.rows(), after)
        self.assertNotIn("weights-1.dat", self.server.asked)

    def test_why_plays_the_refutation_and_a_click_goes_on_from_there(self):
        self.visit(link_from(10))
        self.until_text("#totals", "Proven from move 1:")
        self.assertGreater(
            self.run_script("return document.querySelectorAll('tr.mistake').length"), 0
        )
        position = POSITIONS[50]
        self.press("Why?")
        self.until(lambda: len(re.findall(r"[a-h]\d", self.text("#status").split(":")[0])) >= 3)
        self.picture("why")
        line = self.run_script(
            """const line = document.querySelector("#status").textContent.split(":")[0];
            const square = document.querySelector(".square.legal");
            square.click();
            return `${line} ${square.id}`;"""
        ).split()[1:]
        boards = positions_of(line, position)
        self.assertEqual(line[0], MOVES[50])
        for board, move in list(zip(boards, line))[1:-1]:
            self.assertIn(move, referee.best_moves(board))
        self.assert_board(boards[-1])
        self.press("Back to the game")
        self.assert_board(position)

    def test_a_branch_is_scored_shared_and_left(self):
        self.visit(link_from(8))
        position = POSITIONS[52]
        move = next(move for move in referee.legal_moves(position) if move != MOVES[52])
        branch = referee.play(position, move)
        self.find(move).click()
        self.until_proven(branch)
        self.assertRegex(self.text("#status"), f"After {move}.*Best line: ")
        self.press("Flip")
        self.assertEqual(self.run_script("return document.querySelector('.square').id"), "h8")
        self.assertEqual(self.copy("position"), branch)
        self.picture("branch")
        self.visit(self.copy("link"))
        self.until_proven(branch)
        self.press("Forward")
        self.assertEqual(self.seen()[0].count("-"), branch.count("-") - 1)
        self.keys(Keys.ESCAPE)
        self.until_proven(position)

    def test_proofs_and_solved_puzzles_outlast_other_games_tabs_and_damaged_links(self):
        self.review_ending()
        rows = self.rows()
        self.press("Practise")
        self.until(lambda: self.seen()[0] == PUZZLES[0]["board"])
        self.run_script("localStorage['outflank.1.solved'] = '[\"from another tab\"]'")
        self.play_out(max, PUZZLES[0]["side"])
        self.until_text("#exercises", "✓")
        self.assertIn("another tab", self.run_script("return localStorage['outflank.1.solved']"))
        self.visit(link_from(6))
        self.until_proven(POSITIONS[54])
        self.server.missing.add("weights-1.dat")
        self.visit(ENDING)
        self.visit("#moves=f5f5&at=1")
        self.assertIn("link is damaged", self.text("#error"))
        self.until(lambda: self.rows() == rows)
        self.visit()
        self.until(lambda: self.rows() == rows)
        self.press("Practise")
        self.assertIn("✓", self.text("#exercises"))

    def test_a_failed_download_gives_its_cause_and_can_be_retried(self):
        self.server.missing |= {"outflank.wasm", "weights-1.dat"}
        self.visit(ENDING)
        self.assertIn("cannot fetch outflank.wasm", self.text("#error"))
        self.server.missing.remove("outflank.wasm")
        self.press("Retry")
        self.until(lambda: self.enter_frame() or "weights-1.dat (status 503)" in self.text("#bar"))
        self.picture("failed")
        self.server.missing.clear()
        self.press("Retry")
        self.until_text("#bar", "Decided")
        self.assertNotIn("weights-2.dat", self.server.asked)

    def test_a_link_opens_its_game_and_move_after_practice_and_from_the_box(self):
        self.visit(link_from(8, at=3))
        self.until_proven(POSITIONS[55])
        link = self.copy("link")
        self.press("Practise")
        self.reload()
        self.assertEqual(self.button("Practise").get_attribute("aria-pressed"), "true")
        self.visit(link)
        self.until_proven(POSITIONS[55])
        self.visit(link_from(4))
        self.paste(f" {link}\n")
        self.until_proven(POSITIONS[55])

    def test_a_position_is_painted_and_stays(self):
        self.visit(link_from(4))
        self.press("Set up")
        self.find("c4").click()
        self.press("White")
        self.run_script("document.querySelector('.square').focus()")
        self.keys(Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER)
        self.assertEqual(self.find("b2").get_attribute("aria-label"), "b2, White")
        self.press("Empty")
        self.find("e5").click()
        self.press("Change the side to move")
        self.picture("set-up")
        for screen in ("Review", "Practise", "Set up"):
            self.press(screen)
        self.reload()
        self.assert_board(START[:9] + "O" + START[10:26] + "X" + START[27:36] + "-" + START[37:])
        self.assertIn("White to move", self.text("#bar"))

    def set_up(self, position):
        self.visit("#at=0&mode=setup", {"outflank.1.set-up": json.dumps(position)})
        said = self.text("#bar")
        self.press("Analyse it")
        return said

    def test_a_forced_pass_is_shown_and_played(self):
        self.assertIn("Black has no move, and must pass", self.set_up(MUST_PASS))
        self.until_proven(referee.passed(MUST_PASS))
        self.assertIn("Black had to pass. White to move", self.text("#status"))

        exercise = {"position": PASS_AHEAD, "score": referee.minimax(PASS_AHEAD), "title": "Pass"}
        attempt = {"exercises": [exercise], "index": 0, "moves": [], "slip": ""}
        self.visit("#at=0&mode=practice", {"outflank.1.attempt": json.dumps(attempt)})
        self.play_out(max, "X")
        self.assertIn("You had to pass.", self.text("#status"))

    def test_prove_more_works_on_a_large_position(self):
        position = LARGE
        self.assertEqual(position.count("-"), 23)
        self.set_up(position)

        def are_estimated():
            return {score.startswith("~") for score in self.seen()[1].values()}

        self.until(lambda: are_estimated() == {True})
        self.press("Prove more")
        self.until(lambda: are_estimated() == {False})
        solved = subprocess.check_output([OUTFLANK, "solve", position, "--all-moves", "--json"])
        scores = {each["move"]: each["score"] for each in json.loads(solved)["moves"]}
        self.assertEqual({move: int(score) for move, score in self.seen()[1].items()}, scores)

    def test_a_try_is_reviewed_with_a_way_back_to_the_game(self):
        self.visit(link_from(10, at=2))
        self.until_text("#totals", "Proven from move 1:")
        self.press("Practise")
        self.press("Black's mistakes")
        self.assert_board(POSITIONS[50])
        self.press("Graded puzzles")
        self.until(lambda: self.seen()[0] == PUZZLES[0]["board"])
        self.picture("practice")
        self.play_out(min, PUZZLES[0]["side"])
        self.until_text("#status", f"{PUZZLES[0]['move']} was better")
        self.press("Review my try")
        self.until_proven(f"{PUZZLES[0]['board']} {PUZZLES[0]['side']}")
        self.picture("try")
        self.reload()
        self.press("Return to your game")
        self.until_proven(POSITIONS[52])

    def test_wthor_games_have_their_names_and_a_search(self):
        self.server.missing.add("weights-1.dat")  # the scores do not matter here
        self.visit()
        self.drop(wthor_files())
        self.until_text("h1", "Ann (Black) against Zoë (White)")
        self.assertEqual(self.text("#details"), "Spring Open, 2024")
        self.find("search").send_keys("zoe bo")
        games = Select(self.find("games"))
        self.assertEqual([option.text[:6] for option in games.options[1:]], ["3. Zoë"])
        games.select_by_index(1)
        self.assert_board(POSITIONS[4])
        self.picture("wthor")

    def test_all_that_is_shown_follows_the_game(self):
        self.server.missing.add("weights-1.dat")
        self.visit()
        self.paste(
            '[Black "Ann"]\n[Event "Cup"]\nf5 d6 *\n[Black "Bo"]\nf5 f6 *\n[Black "Cy"]\nf5 a1 *'
        )
        self.assertRegex(self.text("#error"), r"move 2 \(a1\) is illegal")
        self.until_text("#bar", "Failed")
        self.copy("moves")
        self.server.missing.clear()
        self.run_script("location.hash = arguments[0]", ENDING)
        self.until_text("#bar", "Decided")
        self.assertEqual(
            [self.text(s) for s in ("h1", "#details", "#error", "label")], ["Outflank", "", "", ""]
        )
        self.assertEqual(self.find("games").get_attribute("value"), "")
        self.assertTrue(self.button("Mistake \u203a").is_enabled())
        Select(self.find("games")).select_by_index(2)
        self.assertEqual(self.text("h1"), "Bo (Black) against ? (White)")
        self.assertFalse(self.button("Mistake \u203a").is_enabled())
        self.paste(START[:64])
        self.assertRegex(self.text("#error"), "side to move is missing")
        self.assertNotIn("--", self.text("#error"))

    def test_the_verdict_and_the_lost_column_are_in_view(self):
        self.review_ending()
        self.assert_in_view("#bar", "#board", ".controls", "#status")
        clipped = self.run_script(
            """return [...document.querySelectorAll("#scroller, td, button")]
              .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)"""
        )
        self.assertEqual(clipped, [])
        self.assertEqual(self.rows()[0].split()[-1], "8")

    def test_a_held_key_changes_the_address_seldom(self):
        self.review_ending()
        calls, seconds = self.run_script(
            """let calls = 0;
            const [plain, start] = [history.replaceState.bind(history), performance.now()];
            history.replaceState = (...given) => (calls++, plain(...given));
            const keys = ["ArrowRight", "ArrowLeft"];
            for (let i = 0; i < 121; i++)
              document.dispatchEvent(new KeyboardEvent("keydown", {key: keys[i % 2]}));
            return [calls, (performance.now() - start) / 1000];"""
        )
        self.assertLessEqual(calls, 1 + 3 * seconds)
        self.until(lambda: self.run_script("return location.hash").endswith("&at=1"))

    def test_what_version_0_2_0_stored_opens(self):
        stored = json.loads(Path(__file__).with_name("stored-0.2.0.json").read_text())
        self.server.missing.add("weights-1.dat")  # so the proofs can only be the stored ones
        self.visit("", stored)
        self.until(lambda: self.proven_count() == 19)
        self.assertEqual(self.text("h1"), "Ann (Black) against Zoë (White)")
        self.assertEqual(self.find("games").get_attribute("value"), "0")
        self.assertIn("After h5:", self.text("#status"))
        self.assert_board(referee.play(POSITIONS[46], "h5"))
        self.press("Set up")
        self.assert_board(json.loads(stored["outflank.1.set-up"]))
        self.press("Practise")
        self.assertIn("Perfect", self.text("#bar"))
        self.assertIn("✓", self.text("#exercises"))
        self.press("Open")
        self.assertIn(GAME, self.find("text").get_attribute("value"))

    def test_the_report_has_a_legend_and_buttons_that_stay_still(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "report.html")
            games = f'[Black "Ann"]\n[White "Zoë"]\n{GAME} *\n[Black "Bo"]\n{GAME[:-8]} *'
            command = [OUTFLANK, "analyze", "-", "--empties=16", "--html", page]
            subprocess.run(command, input=games, text=True, check=True, stdout=subprocess.DEVNULL)
            self.server.pages["report"] = page.read_bytes()
        self.visit("report")
        places = self.run_script(
            """const forward = document.querySelector("[aria-label=Forward]");
            return Array.from({length: 60}, () => (forward.click(), forward.offsetTop));"""
        )
        self.assertEqual(len(set(places)), 1)
        self.assertIn("An estimate", self.text("#legend"))
        self.press("Decided by Black's a8 at move 47")
        self.assert_in_view("#bar", "#board", ".controls", "#status")
        self.picture("report")
        self.press("Why?")
        board, numbers = self.seen()
        self.assertEqual((board, "1" in numbers.values()), (POSITIONS[47][:64], True))
        self.picture("report-why")
        self.press("Next")
        self.assertIn("Bo (Black)", self.text("h1"))


def load_tests(_loader, _tests, _pattern):
    return in_every_browser(Page)
