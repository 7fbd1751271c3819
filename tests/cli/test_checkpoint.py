"""`solve --checkpoint`: the same answers, stops and kills."""

import random
import resource
import signal
import subprocess
import unittest
from pathlib import Path

import referee
from harness import OUTFLANK, START
from long_solves import FFO_40, FFO_44, FFO_46, TINY_JOBS, LongTest, essence
from samples import B3_WINS, B7_DRAWS, DRAWN, LARGE, MUST_PASS
from stores import KEEP, signed_digest

REPLAY = Path(OUTFLANK).with_name("outflank-replay")


class Answers(LongTest):
    def test_they_equal_those_of_a_plain_solve_and_are_kept(self):
        lines = "\n".join([B7_DRAWS, LARGE[0], "f5pa", MUST_PASS, DRAWN, B7_DRAWS])
        for options in [[], ["--all-moves"], ["--no-pv", "--parallel=batch"], ["--repeatable"]]:
            with self.subTest(options):
                (self.folder / "c.db").unlink(missing_ok=True)
                plain, first, again = (
                    self.objects("solve", "-", *options, *more, stdin=lines, code=2)
                    for more in ([], KEEP + TINY_JOBS, KEEP)
                )
                self.assertEqual(list(map(essence, first)), list(map(essence, plain)))
                self.assertEqual([set(a) for a in first], [set(a) for a in plain])
                self.assertAlmostEqual(first[1].pop("seconds"), again[1].pop("seconds"), 5)
                self.assertEqual(first[1], again[1])
                self.assertEqual(list(map(essence, again)), list(map(essence, plain)))

    def test_the_best_moves_are_found_by_jobs_and_are_kept(self):
        self.outflank("solve", FFO_44, *KEEP, *TINY_JOBS)
        self.outflank("solve", B7_DRAWS, *KEEP)
        for _ in range(2):
            large, small = self.objects("solve", FFO_44, B7_DRAWS, "--best-moves", *KEEP)
            self.assert_solved(large, -14)
            self.assertCountEqual(large["best_moves"], ["b8", "d2"])
            self.assertCountEqual(small["best_moves"], referee.best_moves(B7_DRAWS))

    def test_bounds_from_one_window_serve_another(self):
        (won,) = self.objects("solve", FFO_40, "--window=36,37", *KEEP)
        self.assertEqual((won["status"], won["lower"], won["move"]), ("bound", 38, "a2"))
        (easier,) = self.objects("solve", FFO_40, "--wld", *KEEP)
        self.assertEqual((easier["lower"], easier["move"], easier["nodes"]), (38, "a2", 0))
        self.assert_solved(self.objects("solve", FFO_40, *KEEP)[0], 38)

    def test_a_wrong_known_answer_is_caught_every_time(self):
        for _ in range(2):
            self.refused("solve", B3_WINS + "; b3:+4;", *KEEP, saying="input says", code=1)

    def test_an_interval_without_a_file_is_refused(self):
        self.refused("solve", B3_WINS, *TINY_JOBS, saying="needs --checkpoint")

    def test_a_name_is_only_a_name(self):
        for name in [":memory:", "file:x?mode=memory"]:
            self.outflank("solve", B3_WINS, "--checkpoint", name)
            self.assertEqual(self.query("SELECT lower FROM records", name=name), [(2,)])


class Stops(LongTest):
    def test_kills_lose_no_finished_job(self):
        jobs = []
        for commits in random.Random(1).sample(range(2, 12), 4):
            process = self.start("solve", FFO_46, "--threads=1", *KEEP, *TINY_JOBS)
            self.await_saving(process, commits)
            process.kill()
            process.wait()
            before, jobs = jobs, self.query("SELECT * FROM jobs")
            self.assertEqual(jobs[: len(before)], before)
        proofs = [job[1:3] for job in jobs if job[3:5] == (3, 1)]
        self.assertEqual(len(set(proofs)), len(proofs))
        # With a slow disk, a run may finish before it has made that many commits.
        finished = self.query("SELECT finished FROM records") == [(1,)]
        (answer,) = self.objects("solve", FFO_46, *KEEP)
        self.assert_solved(answer, -8)
        compare = self.assertGreaterEqual if finished else self.assertGreater
        compare(answer["nodes"], sum(job[7] for job in jobs))

    def test_short_runs_add_up(self):
        command = [OUTFLANK, "solve", FFO_40, *KEEP, "--checkpoint-every=0.01", "--time-limit"]
        for run in range(150):
            limit = str(0.05 * 2 ** (run // 30))  # on a slow machine, no job may fit the first
            if (
                subprocess.run([*command, limit], cwd=self.folder, capture_output=True).returncode
                != 3
            ):
                break
        self.assertEqual(self.query("SELECT finished, lower, upper FROM records"), [(1, 38, 38)])

    def test_earlier_runs_leave_the_time_limit_to_the_check_of_known_moves(self):
        small = (referee.random_position(seed, 5) for seed in range(99))
        tied = next(position for position in small if len(referee.best_moves(position)) > 1)
        line = tied + "".join(
            f"; {move}:{referee.minimax(tied):+}" for move in referee.best_moves(tied)
        )
        self.outflank("solve", line, *KEEP)
        rows = self.query("SELECT * FROM records")
        self.query("DELETE FROM records")
        for row in rows:
            cells = [*row[:12], 3600 * 10**6, *row[13:-1]]  # as if each had taken an hour
            self.query(
                f"INSERT INTO records VALUES ({'?,' * len(cells)}?)", *cells, signed_digest(cells)
            )
        self.query(
            "UPDATE totals SET digest_sum = (SELECT sum(digest & 0xffffffff) FROM records)"
            " WHERE name = 'records'"
        )
        (answer,) = self.objects("solve", line, "--time-limit=60", *KEEP)
        self.assertEqual((answer["seconds"], answer["ok"]), (3600, True))

    def test_a_time_limit_gives_bounds_and_estimates(self):
        (answer,) = self.objects("solve", START, "--all-moves", "--time-limit=0.2", *KEEP, code=3)
        self.assertEqual((answer["status"], answer["score"]), ("stopped", None))
        self.assertIn(answer["estimate_move"], ["d3", "c4", "f5", "e6"])
        self.assertEqual([move["score"] for move in answer["moves"]], [None] * 4)

    def test_progress_then_a_signal_and_a_rival_process(self):
        process = self.start("solve", START, "--json", "--progress-every=0.1", *KEEP)
        self.assertRegex(
            process.stderr.readline(),
            r"#1  proven -64\.\.\+64  estimate [-+]\d+ \w\d .* nodes  .*  about \S+ \w+ left",
        )
        self.refused("solve", B3_WINS, *KEEP, saying="c.db: another process", code=4)
        self.assertEqual(self.objects("proofs", "status", "c.db")[0]["finished_records"], 0)
        process.send_signal(signal.SIGINT)
        self.assertIn('"status":"stopped"', process.stdout.readline())
        self.assertEqual(process.wait(), 3)
        self.assertEqual(self.query("SELECT finished FROM records"), [(0,)])

    def test_a_plain_solve_logs_progress_on_request(self):
        done = self.outflank("solve", START, "--time-limit=1", "--progress-every=0.1", code=3)
        self.assertRegex(done.stderr, r"#1  proven .* \(depth \d+\) .* about \S+ m?s left")

    def test_a_full_disk_loses_nothing(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.outflank("solve", B3_WINS, *KEEP)
        full = {"saying": "c.db: cannot keep the checkpoint", "code": 4, "preexec_fn": limit}
        self.assertIn("stopped", self.refused("solve", FFO_40, *KEEP, *TINY_JOBS, **full).stdout)
        self.assertEqual(self.query("SELECT lower FROM records WHERE finished"), [(2,)])
        self.assertTrue(self.query("SELECT * FROM jobs"))
        self.assert_solved(self.objects("solve", FFO_40, *KEEP)[0], 38)


@unittest.skipUnless(REPLAY.exists(), "outflank-replay is not built")
class Replay(LongTest):
    def test_ranks_speed_a_recorded_solve_up_but_not_beyond_their_number(self):
        self.outflank("solve", FFO_40, "--no-pv", "--threads=1", *KEEP, *TINY_JOBS)
        command = [REPLAY, FFO_40, *KEEP, "--ranks=1,8"]
        table = subprocess.check_output(command, cwd=self.folder, text=True).splitlines()
        one, eight = (float(row.split()[1]) for row in table[2:])
        self.assertTrue(0.3 < one < 1.5 and 1.5 * one < eight < 12, table)
        command[1] = referee.random_position(1, 20)
        self.assertEqual(
            subprocess.run(command, cwd=self.folder, capture_output=True).returncode, 2
        )
