"""GTP, judged by the referee and by GRhino."""

import shutil
import subprocess
import unittest

import referee
from conversation import (
    FOREVER,
    OVERLONG,
    PASS_OPENING,
    Conversation,
    EngineTest,
    after,
    random_game,
)
from harness import START
from referee import score_of

COLOUR = {"X": "black", "O": "white"}
RHINO = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")


def result_text(position, score):
    lead = score if position[-1] == "X" else -score
    return f"= {'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "= 0"


class Gtp(EngineTest):
    protocol = "gtp"

    def exchange(self, engine, *pairs):
        for command, reply in pairs:
            self.assertEqual(engine.gtp(command), reply, command[:80])

    def position_of(self, engine):
        *rows, side = engine.gtp("showboard").splitlines()[2:]
        return "".join(row[1:].replace(" ", "") for row in rows) + (" X" if "B" in side else " O")

    def play_opening(self, engine):
        for ply, move in enumerate(PASS_OPENING):
            self.exchange(engine, (f"play {COLOUR['XO'[ply % 2]]} {move.upper()}", "="))

    def test_what_quarry_sends_first(self):
        engine = self.connect()
        self.assertIn("list_games", engine.gtp("list_commands").splitlines())
        self.assertRegex(engine.gtp("version"), r"^= \d+\.\d+")
        engine.send("", "  # nothing is answered here")
        self.exchange(
            engine,
            ("protocol_version", "= 2"),
            ("12\tna\x01me # a comment\r", "=12 Outflank"),
            ("list_games", "= Othello"),
            ("known_command undo", "= true"),
            ("known_command dance", "= false"),
            ("set_game Othello", "="),
            ("boardsize 8", "="),
            ("clear_board", "="),
            ("komi 0.0", "="),
            ("quit", "="),
        )
        engine.ends()

    def test_bad_lines_change_nothing(self):
        engine = self.connect()
        self.exchange(
            engine,
            ("3 dance", "?3 unknown command"),
            ("set_game Go", "? unsupported game"),
            ("boardsize 19", "? unacceptable size"),
            ("undo", "? cannot undo"),
            ("play black a1", "? illegal move"),
            ("play white e3", "? illegal move"),
            ("play black pass", "? illegal move"),
            ("genmove white", "? it is the other side's turn"),
            ("loadsgf missing.sgf", "? cannot load file"),
            ("4 play black f5 " + OVERLONG, "?4 the line is too long"),
            ("play black f5\0", "? the line holds a null byte"),
        )
        for line in [
            "play",
            "play red f5",
            "play b f55",
            "time_settings 1 x 0",
            "time_left b -1 0",
        ]:
            self.assertRegex(engine.gtp(line), r"^\? syntax error")
        self.assertRegex(engine.gtp("outflank-setup f5f5"), r"^\? .*f5")
        self.assertEqual(self.position_of(engine), START)

    def test_passes_sent_or_not_and_undo(self):
        engine = self.connect()
        self.play_opening(engine)
        reply = referee.legal_moves(after([*PASS_OPENING, "pass"]))[0]
        for passing in [[], [("play b PASS", "=")], [("genmove black", "= pass")]]:
            self.exchange(engine, *passing, (f"play w {reply}", "="))
            self.assertEqual(self.position_of(engine), after([*PASS_OPENING, "pass", reply]))
            self.exchange(engine, *[("undo", "=")] * (1 + len(passing)))
            self.assertEqual(self.position_of(engine), after(PASS_OPENING))
        self.exchange(engine, *[("undo", "=")] * 8, ("undo", "? cannot undo"))

    def test_the_endgame_is_perfect(self):
        engine, position = self.connect(*FOREVER), after(random_game(2, 6))
        self.exchange(engine, ("outflank-setup " + position, "="))
        while referee.legal_moves(position):
            score, colour = referee.minimax(position), COLOUR[position[-1]]
            self.assertEqual(engine.gtp("outflank-hint").split()[2:], [f"{score:+}", "exact"])
            self.exchange(engine, ("final_score", result_text(position, score)))
            for command in ["reg_genmove", "genmove"]:
                move = engine.gtp(f"{command} {colour}")[2:].lower()
                self.assertEqual(score_of(position, move), score)
            position = referee.play(position, move)
        self.exchange(engine, ("genmove b", "= pass"), ("play w pass", "="))

    def test_an_estimate_is_labelled_and_is_no_final_score(self):
        engine = self.connect("--time-limit", 0.01)
        self.assertRegex(engine.gtp("outflank-hint"), r"^= (D3|C4|F5|E6) [+-]\d+ estimate$")
        self.assertRegex(
            engine.gtp("outflank-estimate"), r"^= (D3|C4|F5|E6)( [+-]\d+\.\d\d){3} depth \d+$"
        )
        self.exchange(engine, ("final_score", "? cannot score"))

    def test_the_clock_or_an_interrupt_ends_a_search(self):
        engine = self.connect(*FOREVER)
        for setting in ["time_settings 1 0 0", "time_settings 0 1 20", "time_left black 0 0"]:
            self.exchange(engine, ("time_settings 999999 0 0", "="), (setting, "="))
            self.assertRegex(engine.gtp("reg_genmove black"), "^= (D3|C4|F5|E6)$")
        self.exchange(engine, ("time_settings 0 1 0", "="))
        self.assertRegex(engine.gtp("genmove black\n# interrupt"), "^= (D3|C4|F5|E6)$")

    def test_loadsgf(self):
        engine = self.connect()
        self.write("game.sgf", "(;FF[4]GM[2]SZ[8]AB[ed][de]AW[dd][ee]PL[B];B[fe];W[df];B[cc])")
        for number, moves in [("", ["f5", "d6", "c3"]), ("2", ["f5"])]:
            self.exchange(engine, ("loadsgf game.sgf " + number, "="))
            self.assertEqual(self.position_of(engine), after(moves))

    def start_rhino(self):
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        levels = ["--book=0", "--mid=1", "--end=4", "--win=4"]
        process = subprocess.Popen([RHINO, *levels], text=True, **pipes)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return Conversation(self, process)

    @unittest.skipUnless(RHINO, "gtp-rhino, from the package grhino, is not installed")
    def test_whole_games_with_a_pass_against_rhino(self):
        """As under Quarry, no pass is sent: the same colour just moves again."""
        ours, rhino = self.connect("--time-limit", 0.01), self.start_rhino()
        for players in [{"X": ours, "O": rhino}, {"X": rhino, "O": ours}]:
            for engine in players.values():
                setup = ["set_game Othello", "boardsize 8", "clear_board"]
                self.exchange(engine, *[(command, "=") for command in setup])
                self.play_opening(engine)
            position, passes = after(PASS_OPENING), 0
            while moves := referee.legal_moves(position):
                side, move = position[-1], "pass"
                if moves == ["pass"]:
                    passes += 1
                else:
                    move = players[side].gtp("genmove " + COLOUR[side])[2:].lower()
                    self.exchange(
                        players[referee.OTHER[side]], (f"play {COLOUR[side]} {move}", "=")
                    )
                position = referee.play(position, move)
            self.assertGreater(passes, 0)
            self.assertEqual(self.position_of(ours)[:64], position[:64])
            result = result_text(position, referee.final_score(position))
            self.exchange(ours, ("final_score", result))
            # Rhino's margin need not count the empty squares.
            self.assertEqual(rhino.gtp("final_score")[:3], result[:3])
