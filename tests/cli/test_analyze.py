"""`outflank analyze`, judged by the referee's minimax, and its page in a browser."""

import json
import random

import referee
from browser import needs_browser, probe
from harness import START, CliTest
from referee import score_of

EMPTIES = 6
HOSTILE_NAME = "</script><img src=x onerror=alert(1)><!--"

# Presses keys, and leaves what the page then shows where the test can read it.
PROBE = """<script type="module">
const seen = [];
for (const key of %s) {
  document.dispatchEvent(new KeyboardEvent("keydown", {key}));
  const squares = [...document.querySelectorAll(".square")];
  const scored = squares.filter((s) => s.textContent);
  seen.push({
    title: document.querySelector("h1").textContent,
    board: squares.map((s) => s.querySelector(".disc")?.classList[1] ?? "-").join(""),
    scores: Object.fromEntries(scored.map((s) => [s.id, Number(s.textContent)])),
    points: document.querySelector("polyline").points.length,
    images: document.images.length,
  });
}
document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
</script>"""


def random_game(seed, stop_at=0):
    """The moves, and the positions from EMPTIES on with the move played in each."""
    choose = random.Random(seed).choice
    position, moves, ending = START, [], []
    while position.count("-") > stop_at and (legal := referee.legal_moves(position)):
        moves.append(choose(legal))
        if position.count("-") <= EMPTIES:
            ending.append((position, moves[-1]))
        position = referee.play(position, moves[-1])
    return " ".join(moves), ending


def sign(score):
    return (score > 0) - (score < 0)


GAMES = [random_game(seed, stop_at=3 * (seed % 4 == 3)) for seed in range(12)]


class AnalyzeTest(CliTest):
    def check_game(self, analysis, ending):
        self.assertEqual(len(analysis["plies"]), len(ending))
        lost, decisive = {"X": 0, "O": 0}, None
        for ply, (position, move) in zip(analysis["plies"], ending):
            best, score = referee.minimax(position), score_of(position, move)
            expected = {"empties": position.count("-"), "side": position[-1], "move": move}
            expected |= {"score": score, "best_score": best, "loss": best - score}
            self.assertEqual(ply, ply | expected)
            self.assertEqual(score_of(position, ply["best"]), best)
            self.assertEqual(referee.replayed_score(position, [ply["best"], *ply["pv"]]), best)
            self.assertEqual(referee.replayed_score(position, [move, *ply["refutation"]]), score)
            lost[position[-1]] += best - score
            decisive = ply if sign(best) != sign(score) else decisive
        self.assertEqual((analysis["black_loss"], analysis["white_loss"]), (lost["X"], lost["O"]))
        self.assertEqual(analysis["decisive"], decisive)

    def test_every_ply_agrees_with_minimax(self):
        self.assertIn("pass", [move for _, ending in GAMES for _, move in ending])
        name = self.write("games.txt", "\n".join(moves for moves, _ in GAMES))
        for options in (["--threads=1"], ["--threads=3"], ["--html=page.html"]):
            analyses = self.objects("analyze", name, "--empties", EMPTIES, *options)
            self.assertEqual(len(analyses), len(GAMES))
            self.assertTrue(any(analysis["decisive"] for analysis in analyses))
            for analysis, (_, ending) in zip(analyses, GAMES):
                self.check_game(analysis, ending)

    def test_deeper_scores_agree_with_separate_solves(self):
        moves = GAMES[0][0]
        (analysis,) = self.objects("analyze", moves, "--empties", 14)
        for ply in analysis["plies"][:4]:
            (solved,) = self.objects("solve", moves, "--empties", ply["empties"], "--all-moves")
            scores = {each["move"]: each["score"] for each in solved["moves"]}
            self.assertEqual(ply["score"], scores[ply["move"]])
            self.assertEqual((ply["best_score"], scores[ply["best"]]), (solved["score"],) * 2)

    def test_a_time_limit_takes_the_whole_game_and_labels_estimates(self):
        moves, ending = GAMES[0]
        options = ("--time-limit=1", f"--empties={EMPTIES}")
        (analysis,) = self.objects("analyze", moves, *options)
        plies = analysis["plies"]
        self.assertEqual(
            (analysis["status"], [p["move"] for p in plies]), ("estimated", moves.split())
        )
        self.assertEqual(
            [ply["exact"] for ply in plies], [ply["empties"] <= EMPTIES for ply in plies]
        )
        self.assertEqual(plies[-len(ending)]["best_score"], referee.minimax(ending[0][0]))
        position = START
        for ply, after in zip(plies, plies[1:]):
            self.assertEqual((ply["score"], ply["loss"] >= 0), (-after["best_score"], True))
            line = position
            for move in [ply["best"], *ply["pv"]]:
                self.assertIn(move, referee.legal_moves(line))
                line = referee.play(line, move)
            position = referee.play(position, ply["move"])
        self.assertGreater(analysis["decisive"]["loss"], 0)
        table = self.outflank(
            "analyze", "f5f6e6f4g5", "--time-limit=0.2", "--html=page.html"
        ).stdout
        self.assertRegex(table, r"(?s)Black +f5 +~[-+]\d.*by estimate")

    def test_puzzles_are_the_positions_with_one_way_to_the_result(self):
        games = [random_game(seed) for seed in range(60)]
        expected = {}
        for index, (_, ending) in enumerate(games, 1):
            for position, played in (s for s in ending if s[0].count("-") == 5 and s[1] != "pass"):
                signs = {m: sign(score_of(position, m)) for m in referee.legal_moves(position)}
                keeping = [move for move in signs if signs[move] == max(0, *signs.values())]
                if len(keeping) == 1 < len(signs):
                    expected[index] = (position, keeping[0], referee.minimax(position), played)
        found = self.objects(
            "puzzles", self.write("g", "\n".join(m for m, _ in games)), "--empties=5"
        )
        self.assertTrue(expected)
        self.assertEqual(
            {
                p["index"]: (f"{p['board']} {p['side']}", p["move"], p["score"], p["played"])
                for p in found
            },
            expected,
        )
        lines = self.outflank("puzzles", "g", "--empties=5").stdout
        self.assertTrue(all(answer["ok"] for answer in self.objects("solve", "-", stdin=lines)))

    def test_the_table_sums_up_the_game(self):
        (analysis,) = self.objects("analyze", GAMES[0][0], "--empties", EMPTIES)
        table = self.outflank("analyze", GAMES[0][0], "--empties", EMPTIES).stdout
        self.assertIn(f"Black {analysis['black_loss']}, White {analysis['white_loss']}.", table)

    def test_what_has_no_ending_is_skipped(self):
        short, position = self.objects("analyze", "f5d6", START)
        self.assertIn("stops at 58 empty squares", short["skipped"])
        self.assertIn("not a game", position["skipped"])
        self.refused("analyze", "f5d6", "--html", "page.html", saying="is not written")

    def browse(self, page, keys):
        return probe(self.folder, page.replace("</body>", PROBE % json.dumps(keys) + "</body>"))

    @needs_browser
    def test_the_page_steps_by_keyboard_and_keeps_names_as_text(self):
        (moves, ending), (other_moves, other_ending) = GAMES[:2]
        games = f'[Black "{HOSTILE_NAME}"]\n{moves} *\n[Black "Zoë"]\n{other_moves} *\n'
        self.outflank("analyze", self.write("g.pgn", games), "--empties=6", "--html=page.html")
        page = (self.folder / "page.html").read_text(encoding="utf-8")
        keys = ["x", "ArrowRight", "ArrowRight", "ArrowLeft", "Home", "n"]
        seen = self.browse(page, keys)
        expected = [ending[step] for step in (0, 1, 2, 1, 0)] + other_ending[:1]
        self.assertEqual(len(seen), len(expected))
        for view, (position, _) in zip(seen, expected):
            legal = [move for move in referee.legal_moves(position) if move != "pass"]
            self.assertEqual(view["board"], position[:64])
            self.assertEqual(view["scores"], {move: score_of(position, move) for move in legal})
            self.assertEqual(view["images"], 0)
        self.assertEqual(seen[0]["points"], len(ending) + 1)
        self.assertIn(HOSTILE_NAME, seen[0]["title"])
        self.assertIn("Zoë", seen[-1]["title"])
