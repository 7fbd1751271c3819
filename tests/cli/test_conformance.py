"""`outflank test`. tests/testing/test_mutants.py runs it at full length on every mutant."""

import json
import shlex
from xml.etree import ElementTree

from harness import OUTFLANK
from mutants import MutantTest

# a1 is the only best move, and scores +18. With h8 empty the score is +30.
FILLED = "-OOXOXXOXOXXXXOOOXOOOXXO-XOXOXXOXXXOXXXOOXXXX-XXOOXXX---XXOOOXXX O"
UNFILLED = FILLED[:63] + "- O"
OVER = "X" * 60 + "OOOO X"


class Suite(MutantTest):
    def test_a_right_solver_passes_and_is_timed(self):
        options = ("--windows", "--time-limit=1.5", "--junit=report.xml", "--save=saved")
        stages = self.stages(self.solver, *options, code=0)
        self.assertIn("windows", [stage["name"] for stage in stages])
        for row in stages[-1].get("times", []):
            self.assertGreater(row["program_seconds"], 0)
        report = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertEqual([case.get("name") for case in report], [stage["name"] for stage in stages])
        self.assertEqual((report.get("failures"), (self.folder / "saved").read_text()), ("0", ""))

    def test_however_short_the_limit_every_stage_is_tried(self):
        report = self.outflank("test", self.solver, "--time-limit=0.001", "--threads=1").stdout
        self.assertRegex(report, r"(?s)real endings +2 .*No fault, but in only \d\d positions")

    def test_a_stage_that_the_time_does_not_reach_has_not_passed(self):
        slow = f'while read q; do sleep 0.5; echo "$q" | {self.solver}; done'
        last = self.stages(slow, "--time-limit=1", "--junit=report.xml", code=1)[-1]
        self.assertEqual((last["ok"], last["positions"]), (False, 0))
        self.assertFalse({"fault", "error"} & set(last))
        report = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertIn("time ran out", report[-1].find("error").get("message"))

    def test_the_engine_passes_through_both_protocols(self):
        for protocol in ("nboard", "cassio"):
            engine = f"{shlex.quote(OUTFLANK)} engine {protocol} --threads 1 --hash 1M"
            stages = self.stages(engine, "--protocol", protocol, "--time-limit=1", code=0)
            self.assertGreater(sum(stage["positions"] for stage in stages), 0)

    def test_a_fault_is_reported_saved_and_taken_back(self):
        mutant = f"{self.solver} EMPTIES_NOT_AWARDED # <&>"
        stage = self.first_failure(mutant, "--junit=report.xml", "--save=saved")
        self.assertEqual((stage["name"], stage["fault"]["mistake"]), ("finished games", "empties"))
        report = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertEqual(report.get("name"), mutant)
        self.assertIn(stage["fault"]["board"], report.find("testcase/failure").text)
        self.assertEqual(self.first_failure(mutant, "--only=saved")["fault"], stage["fault"])
        again = self.outflank("test", self.solver, "--only=saved")
        self.assertEqual(("passes" in again.stdout, again.stderr), (True, ""))
        self.outflank("solve", "saved")  # the saved scores are right

    def test_a_draw_that_gets_the_empties_is_named(self):
        fault = self.first_failure(f"{self.solver} DRAW_GETS_THE_EMPTIES")["fault"]
        self.assertEqual((fault["mistake"], fault["expected"]), ("empties", 0))

    def test_a_few_mutants_fail(self):
        for bug in ("DIAGONAL_WRAPS", "LAST_SQUARE_NOT_OFFERED", "MOVE_TAKEN_ON_A_TIE"):
            self.assertIn("fault", self.first_failure(f"{self.solver} {bug}"))

    def test_the_seed_fixes_the_questions(self):
        def first_board(seed):
            return self.first_failure("read line; exit 3", "--seed", seed)["error"]

        self.assertEqual(first_board(1), first_board(1))
        self.assertNotEqual(first_board(1), first_board(2))

    def test_a_program_that_hangs_or_dies_fails(self):
        for command, saying in (
            ("sleep 600 | sleep 600", "no answer within"),
            ("./no-such-program", "status 127"),
            (f"head -n 1 | {self.solver}", "exited with status 0"),
            (f"head -n 1 | {self.solver}; sleep 600", "no answer within"),
        ):
            with self.subTest(command):
                self.assertRegex(self.first_failure(command, "--timeout=1")["error"], saying)

    def test_bad_usage_is_refused(self):
        self.refused("test", saying="one command")
        self.refused("test", "python3", "client.py", saying="in quotes")
        self.refused("test", "cat", "--windows", "--protocol=nboard", saying="no windows")
        self.refused("test", "cat", "--only=missing", saying="missing")


class Diagnosis(MutantTest):
    def only(self, *positions, window=None):
        records = (dict(zip(("board", "side"), position.split())) for position in positions)
        lines = (json.dumps(record | ({"window": window} if window else {})) for record in records)
        return "--only=" + self.write("only.jsonl", "\n".join(lines))

    def saying(self, answer):
        """A right solver, but for its answer to FILLED in any window but the full one."""
        lie = f'*"{FILLED} -64 64") false ;; *"{FILLED}"*) echo {answer} ;; *) false'
        return f'while read q; do case "$q" in {lie} ;; esac || echo "$q" | {self.solver}; done'

    def test_a_fault_of_state_is_shrunk_to_the_questions_that_it_needs(self):
        only = self.only(*[OVER] * 9, UNFILLED, *[OVER] * 20, FILLED)
        mutant = f"{self.solver} KEY_MISSES_A_SQUARE"
        fault = self.first_failure(mutant, only, "--save=saved")["fault"]
        self.assertEqual(
            (fault["mistake"], fault["expected"], fault["answered"]), ("state", 18, 30)
        )
        asked = [f"{question['board']} {question['side']}" for question in fault["sequence"]]
        self.assertEqual(asked, [UNFILLED, FILLED])
        report = self.outflank("test", mutant, "--only=saved", code=1).stdout
        self.assertRegex(report, f"(?s)state is at fault.*After +{UNFILLED}")

    def test_an_answer_that_never_comes_again_is_unstable(self):
        once = f"if mkdir asked 2>&-; then read q; echo 2; read q; else {self.solver}; fi"
        self.assertEqual(
            self.first_failure(once, self.only(FILLED))["fault"]["mistake"], "unstable"
        )

    def test_a_right_score_with_a_wrong_move_is_reported_as_that(self):
        for answer in ("18 A1", "'\ufeff+18 a1\r'"):
            self.stages(self.saying(answer), self.only(FILLED), code=0)
        for move, mistake in (
            ("a4", "wrong-move"),
            ("h8", "illegal-move"),
            ("pass", "illegal-move"),
        ):
            fault = self.first_failure(self.saying(f"18 {move}"), self.only(FILLED))["fault"]
            self.assertEqual((fault["mistake"], fault["move"]), (mistake, move))

    def test_a_worse_moves_true_score_is_not_taken_for_a_missed_pass(self):
        only = self.only("X" * 36 + "OXXXXO--OXXX---XXXXXXXXOXXXX X")
        fault = self.first_failure(f"{self.solver} STABILITY_BOUND_OFF_BY_TWO", only)["fault"]
        self.assertEqual((fault["mistake"], fault["answered"]), ("missed-move", 60))

    def test_outside_a_window_any_true_bound_passes(self):
        for window, right, wrong in (
            ([20, 22], ["20", "18 h8"], ["16", "22"]),
            ([-6, -4], ["-4 f6", "18 a1"], ["-6", "20"]),
            ([17, 19], ["18"], ["17", "19"]),
        ):
            only = self.only(FILLED, window=window)
            for answer in right:
                self.stages(self.saying(answer), only, code=0)
            for answer in wrong:
                fault = self.first_failure(self.saying(answer), only)["fault"]
                self.assertEqual((fault["mistake"], fault["window"]), ("window", window))

    def test_a_wrong_engine_fails_through_both_protocols(self):
        cassio = "B, move A1, depth 6, @100%, W+20.00 <= v <= W+20.00, A1\\nready."
        for protocol, asked, answer in (
            ("nboard", "go", "=== A1/20"),
            ("cassio", "*search*", cassio),
        ):
            engine = f"while read q; do case $q in {asked}) printf '%b\\n' '{answer}'; esac; done"
            fault = self.first_failure(engine, self.only(FILLED), "--protocol", protocol)["fault"]
            self.assertEqual((abs(fault["answered"]), fault["move"]), (20, "a1"))
