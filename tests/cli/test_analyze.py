"""`outflank analyze`, judged by the referee's minimax, and its page in a browser."""

import csv
import json
import random
import time

import referee
from browser import needs_browser, probe
from harness import FIXTURES, START, CliTest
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
            expected |= {"loss_lower": best - score, "loss_upper": best - score}
            self.assertEqual(ply, ply | expected)
            self.assertEqual(score_of(position, ply["best"]), best)
            self.assertEqual(referee.replayed_score(position, [ply["best"], *ply["pv"]]), best)
            self.assertEqual(referee.replayed_score(position, [move, *ply["refutation"]]), score)
            lost[position[-1]] += best - score
            decisive = ply if sign(best) != sign(score) else decisive
        self.assertEqual((analysis["black_loss"], analysis["white_loss"]), (lost["X"], lost["O"]))
        for colour in ("black", "white"):
            self.assertEqual(analysis[f"{colour}_loss_proven"], analysis[f"{colour}_loss"])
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
        for ply in plies:
            self.assertEqual(ply["loss"], ply["best_score"] - ply["score"])
            self.assertTrue(0 <= ply["loss_lower"] <= ply["loss"] <= ply["loss_upper"], ply)
            self.assertTrue(ply["loss_lower"] > 0 or not ply["changes_result"], ply)
            self.assertTrue(ply["exact"] or ply["loss"] > 2 or ply["loss_lower"] == 0, ply)
            line = position
            for move in [ply["best"], *ply["pv"]]:
                self.assertIn(move, referee.legal_moves(line))
                line = referee.play(line, move)
            position = referee.play(position, ply["move"])
        self.assertTrue(any(ply["loss_lower"] > 0 and not ply["exact"] for ply in plies))
        self.assertTrue(analysis["decisive"] is None or analysis["decisive"]["loss_lower"] > 0)
        for side, colour in (("X", "black"), ("O", "white")):
            own = [ply for ply in plies if ply["side"] == side]
            self.assertEqual(analysis[f"{colour}_loss"], sum(ply["loss"] for ply in own))
            proven = sum(ply["loss"] for ply in own if ply["exact"])
            self.assertEqual(analysis[f"{colour}_loss_proven"], proven)

    def test_no_first_move_is_blamed(self):
        for analysis in self.objects("analyze", "f5", "d3", "c4", "e6", "--time-limit=0.02"):
            (ply,) = analysis["plies"]
            self.assertEqual((ply["best"], ply["loss_upper"]), (ply["move"], 0))
            self.assertIsNone(analysis["decisive"])

    def test_the_table_marks_every_estimate(self):
        table = self.outflank("analyze", random_game(0, stop_at=40)[0], "--time-limit=0.1").stdout
        self.assertRegex(table, r"(?s)Black +\w\d +~[-+]\d.*by estimate")
        self.assertRegex(table, r"~[-+]\d+ +\w\d +~[-+]\d+ +~\d+ \(\d+ to \d+\)")
        self.assertRegex(table, r"Discs lost, estimated: Black ~\d+, White ~\d+")

    def test_moves_before_from_move_are_not_charged(self):
        moves, ending = GAMES[0]
        later = [(position, move) for position, move in ending if position.count("-") <= 3]
        self.check_game(*self.objects("analyze", moves, "--from-move=58"), later)
        (analysis,) = self.objects("analyze", moves, "--from-move=64", "--time-limit=1")
        self.assertEqual((analysis["plies"], analysis["black_loss"]), ([], 0))

    def write_tournament(self):
        """Ann has Black in every game."""
        names = ["=1+1", 'Bo, \\"B\\"']
        games = (
            f'[Black "Ann"]\n[White "{names[i % 2]}"]\n{moves} *\n'
            for i, (moves, _) in enumerate(GAMES)
        )
        return self.write("games.pgn", "".join(games)), f"--empties={EMPTIES}"

    def test_the_summary_has_a_row_for_each_player(self):
        command = ("analyze", *self.write_tournament(), "--summary")
        rows = {row["player"]: row for row in self.objects(*command)}
        self.assertEqual(
            {n: r["games"] for n, r in rows.items()}, {"Ann": 12, "=1+1": 6, 'Bo, "B"': 6}
        )
        lost = won = held = 0
        for _, ending in GAMES:
            lost += sum(referee.minimax(p) - score_of(p, m) for p, m in ending if p[-1] == "X")
            first, last = ending[0][0], referee.play(*ending[-1])
            wins = [referee.minimax(p) * (1 if p[-1] == "X" else -1) > 0 for p in (first, last)]
            won, held = won + wins[0], held + all(wins)
        self.assertAlmostEqual(rows["Ann"]["loss_proven"], lost / 12, places=5)
        self.assertEqual((rows["Ann"]["won_endings"], rows["Ann"]["held_endings"]), (won, held))
        row = rf"12 +{lost / 12:.1f} +{won} +{held / won:.0%} +Ann\n"
        self.assertRegex(self.outflank(*command).stdout, row)

    def test_the_csv_has_a_row_for_each_ply_and_keeps_names_as_text(self):
        analyses = self.objects("analyze", *self.write_tournament(), "--csv=plies.csv")
        with (self.folder / "plies.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(
            [(int(row["game"]), row["move"], int(row["loss"])) for row in rows],
            [(game["index"], p["move"], p["loss"]) for game in analyses for p in game["plies"]],
        )
        self.assertEqual({row["white_name"] for row in rows}, {"'=1+1", 'Bo, "B"'})

    def test_a_checkpoint_gives_finished_games_back_as_they_were(self):
        games = self.write("games.txt", "f5d6c3d3\nf5f6e6f4\n" + GAMES[0][0])
        command = ("analyze", games, "--time-limit=0.05", "--checkpoint=saved")
        first = self.objects(*command)
        saved = (self.folder / "saved").read_bytes()
        self.assertEqual(self.objects(*command), first)
        self.assertEqual((self.folder / "saved").read_bytes(), saved)

        self.write("saved", saved.replace(b'"loss":0', b'"loss":8', 1)[:-9])
        self.assertIn("2 damaged lines", self.outflank(*command).stderr)
        again = self.objects(*command)
        self.assertEqual((again[1], again[0]["plies"][0]["loss"]), (first[1], 0))
        self.assertEqual(self.objects(*command), again)

    def test_the_checkpoint_of_a_release_gives_its_game_back(self):
        saved = (FIXTURES / "analysis-checkpoint-1.txt").read_bytes()
        _, key, work = saved.decode().splitlines()[1].split("\t")
        self.write("saved", saved)
        (game,) = self.objects("analyze", key.split(";")[1], "--empties=4", "--checkpoint=saved")
        self.assertEqual(game["seconds"], json.loads(work)["seconds"])
        self.assertEqual([ply["loss"] for ply in game["plies"]], [0, 0, 0, 8, 0])

    def test_a_long_game_is_saved_on_the_way(self):
        saved = self.folder / self.write("saved", "")
        process = self.start("analyze", GAMES[0][0], "--empties=50", "--checkpoint=saved")
        while saved.read_text().count("\n") < 2 and process.poll() is None:
            time.sleep(0.05)
        work = json.loads(saved.read_text().splitlines()[1].split("\t")[2])
        self.assertEqual((work["finished"], work["steps"][-1]["over"]), (False, True))

    def test_a_game_that_was_saved_on_the_way_is_resumed(self):
        moves, ending = GAMES[0]
        command = ("analyze", moves, f"--empties={EMPTIES}", "--checkpoint=saved")
        self.outflank(*command)
        heading, line = (self.folder / "saved").read_text().splitlines()
        _, key, work = line.split("\t")
        part = {"finished": False, "nodes": 10**9, "steps": json.loads(work)["steps"][3:]}
        body = f"{key}\t{json.dumps(part)}"
        checksum = 0xCBF29CE484222325
        for byte in body.encode():
            checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
        self.write("saved", f"{heading}\n{checksum:016x}\t{body}\n")
        (analysis,) = self.objects(*command)
        self.check_game(analysis, ending)
        self.assertGreater(analysis["nodes"], 10**9)

    def test_a_checkpoint_and_another_file_never_replace_each_other(self):
        command = ("analyze", GAMES[0][0], "--empties=2")
        self.outflank(*command, "--checkpoint=saved")
        self.refused(*command, "--csv=saved", saying="a checkpoint of analyses")
        self.refused(
            *command, "--checkpoint", self.write("notes", "mine"), saying="not an analysis"
        )
        self.assertEqual((self.folder / "notes").read_text(), "mine")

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
