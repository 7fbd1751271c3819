"""outflank-mpi, on this machine only. OUTFLANK_MPIEXEC names the launcher of its MPI."""

import json
import os
import signal
import subprocess
import unittest
from pathlib import Path

import referee
from harness import OUTFLANK, START, TIMEOUT
from long_solves import FFO_40, FFO_44, FFO_46, TINY_JOBS, LongTest, essence
from samples import B3_WINS, B7_DRAWS, LARGE, MUST_PASS

PROGRAM = Path(OUTFLANK).with_name("outflank-mpi")

# For Open MPI: any user, any number of ranks, no network, and no pause after a failing exit.
# MPI libraries leak on purpose.
ENVIRONMENT = os.environ | {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "ASAN_OPTIONS": "detect_leaks=0",
}


def descendants(process):
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            yield child
            yield from descendants(child)


@unittest.skipUnless(PROGRAM.exists(), "outflank-mpi is not built")
class MpiTest(LongTest):
    def launch(self, ranks, *arguments, style=("--json",), environment=None, program=PROGRAM):
        launcher = os.environ.get("OUTFLANK_MPIEXEC", "mpiexec")
        process = subprocess.Popen(
            [launcher, "-n", str(ranks), program, "solve", *style, *map(str, arguments)],
            cwd=self.folder,
            env=ENVIRONMENT | (environment or {}),
            encoding="utf-8",
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, code=0, timeout=TIMEOUT):
        output, self.messages = process.communicate(timeout=timeout)
        self.assertEqual(process.returncode, code, self.messages)
        self.assertNotRegex(self.messages, "Sanitizer|runtime error")
        return [json.loads(line) for line in output.splitlines()]

    def ranks_of(self, process):
        found = descendants(process.pid)
        return [rank for rank in found if Path(f"/proc/{rank}/exe").resolve() == PROGRAM]


class Ranks(MpiTest):
    def test_ranks_of_different_builds_are_refused(self):
        version = self.outflank("--version").stdout.split()[1].encode()
        other = self.folder / "other"
        other.write_bytes(PROGRAM.read_bytes().replace(version + b"\0", b"9" + version[1:] + b"\0"))
        other.chmod(0o755)
        process = self.launch(1, B3_WINS, ":", "-n", 1, other)
        self.assertEqual(self.finish(process, code=2), [])
        self.assertIn("different builds", self.messages)

    def test_a_table_in_a_pipe_has_no_colour(self):
        output, _ = self.launch(1, B3_WINS, style=()).communicate(timeout=TIMEOUT)
        self.assertIn("b3", output)
        self.assertNotIn("\x1b", output)

    def test_a_file_gives_what_a_plain_solve_gives(self):
        small = [referee.random_position(seed, seed % 12) for seed in range(150)]
        self.write("many", "\n".join([*small, LARGE[0], "f5pa", MUST_PASS, *small[:5]]))
        for ranks, options in [(3, ["--threads=2"]), (1, ["--all-moves", "--threads=1"])]:
            plain = self.objects("solve", "many", *options, code=2)
            answers = self.finish(self.launch(ranks, "many", *options), code=2)
            self.assertEqual(list(map(essence, answers)), list(map(essence, plain)))
            self.assertEqual([set(a) for a in answers], [set(a) for a in plain])
            self.assert_solved(answers[150], plain[150]["score"])

    def test_the_ranks_find_the_best_moves(self):
        options = ["--best-moves", "--threads=1", "--hash=16M"]
        large, small = self.finish(self.launch(2, FFO_44, B7_DRAWS, *options))
        self.assert_solved(large, -14)
        self.assertCountEqual(large["best_moves"], ["b8", "d2"])
        self.assertCountEqual(small["best_moves"], referee.best_moves(B7_DRAWS))

    def test_repeatable_gives_the_nodes_of_a_plain_solve(self):
        given = [LARGE[1], B3_WINS, B7_DRAWS, "--repeatable"]
        found = [(a["nodes"], a["pv"]) for a in self.finish(self.launch(2, *given))]
        self.assertEqual(found, [(a["nodes"], a["pv"]) for a in self.objects("solve", *given)])

    def test_one_position_is_shared_and_certified(self):
        options = ["--checkpoint=c.db", "--certificate=proof", "--threads=1", *TINY_JOBS]
        self.assert_solved(self.finish(self.launch(4, FFO_40, *options))[0], 38)
        self.assertEqual(self.query("SELECT count(DISTINCT worker) FROM jobs"), [(4,)])
        self.assertIn("end 1", (self.folder / "proof").read_text())

    def test_the_checkpoint_outlives_a_rank(self):
        options = [FFO_46, "--checkpoint=c.db", "--threads=1", "--hash=16M"]
        process = self.launch(3, *options, *TINY_JOBS)
        self.await_first_job(process)
        os.kill(self.ranks_of(process)[-1], signal.SIGKILL)
        self.assertNotEqual(process.wait(TIMEOUT), 0)
        self.assertEqual(self.query("SELECT finished FROM records"), [(0,)])
        self.outflank("solve", *options, "--time-limit=0.01", code=3)
        self.assert_solved(self.finish(self.launch(2, *options))[0], -8)

    def test_a_rank_that_lies_ends_the_run_and_spoils_nothing(self):
        options = [FFO_40, "--checkpoint=c.db", "--threads=1", "--hash=16M", *TINY_JOBS]
        self.outflank("solve", B3_WINS, "--checkpoint=c.db")
        before = self.objects("proofs", "export", "c.db")
        liar = [":", "-n", 1, PROGRAM.with_name("outflank-mpi-lying")]
        for lie in [{}, {"OUTFLANK_LIE": "move"}]:
            answers = self.finish(self.launch(1, *options, *liar, environment=lie), code=4)
            self.assertRegex(self.messages, "c.db: .*contradict.*nothing from this run is kept")
            self.assertEqual([set(answer) & {"score", "error"} for answer in answers], [{"error"}])
            self.assertEqual(self.objects("proofs", "export", "c.db"), before)
        self.assert_solved(self.objects("solve", *options)[0], 38)

    def test_a_record_that_was_never_begun_gets_no_score_when_the_store_fails_too(self):
        process = self.launch(
            1,
            FFO_40,
            "--checkpoint=c.db",
            environment={"OUTFLANK_OUT_OF_MEMORY": "1"},
            program=PROGRAM.with_name("outflank-mpi-lying"),
        )
        answers = self.finish(process, code=4)
        self.assertEqual([set(answer) & {"score", "error"} for answer in answers], [{"error"}])

    def test_a_conversation_with_a_time_limit(self):
        process = self.launch(2, "-", "--time-limit=1.5", "--progress-every=0.1", "--hash=16M")
        for position, status in [(B3_WINS, "exact"), (START, "stopped")]:
            print(position, file=process.stdin, flush=True)
            self.assertEqual(json.loads(process.stdout.readline())["status"], status)
        process.stdin.close()
        self.assertRegex(process.stderr.read(), "#2  proven .* left")
        self.assertEqual(process.wait(TIMEOUT), 3)

    def test_a_signal_to_one_rank_stops_them_all(self):
        process = self.launch(2, START, "--progress-every=0.1", "--hash=16M")
        process.stderr.readline()
        os.kill(self.ranks_of(process)[-1], signal.SIGTERM)
        self.assertEqual([a["status"] for a in self.finish(process, code=3)], ["stopped"])

    def test_a_signal_to_the_launcher_gives_the_bounds_and_exit_3(self):
        """MPICH's launcher passes both on, and left to itself often exits 0."""
        launcher = os.environ.get("OUTFLANK_MPIEXEC", "mpiexec")
        is_mpich = b"HYDRA" in subprocess.check_output([launcher, "--version"])
        passed_on = [signal.SIGUSR1, signal.SIGTERM] * 8
        for number in passed_on if is_mpich else [signal.SIGUSR1]:
            process = self.launch(2, START, "--progress-every=0.1", "--hash=16M")
            process.stderr.readline()
            process.send_signal(number)
            self.assertEqual([a["status"] for a in self.finish(process, code=3)], ["stopped"])

    def test_a_rank_that_should_not_be_alone_refuses(self):
        process = self.launch(1, B3_WINS, environment={"SLURM_STEP_NUM_TASKS": "16"})
        self.assertEqual(self.finish(process, code=2), [])
        self.assertIn("--mpi=pmix", self.messages)

    def test_bad_usage_is_reported_once(self):
        self.assertEqual(self.finish(self.launch(3, B3_WINS, "--window=5"), code=2), [])
        self.assertEqual(self.messages.count("--window"), 1)
