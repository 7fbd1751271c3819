"""`solve` at work: threads, order, pipes, signals and terminals."""

import json
import os
import pty
import signal
import time

import referee
from harness import START, CliTest
from samples import B3_WINS, B7_DRAWS, LARGE


def without(answers, *keys):
    return [{key: a[key] for key in a if key not in ("seconds", *keys)} for a in answers]


class Parallel(CliTest):
    def setUp(self):
        super().setUp()
        sizes = [8, 12, 0, 13, 10, 3, 12, 14, 9]
        small = [referee.random_position(seed, size) for seed, size in enumerate(sizes)]
        self.lines = [*small[:2], "f5pa", *small[2:4], LARGE[0], *small[4:6], LARGE[1], *small[6:]]

    def solve(self, *options, lines=None, code=2):
        return self.objects("solve", "-", *options, stdin="\n".join(lines or self.lines), code=code)

    def test_every_mode_gives_the_same_scores_in_order(self):
        expected = [(a["index"], a.get("score")) for a in self.solve("--threads", 1)]
        self.assertEqual([index for index, _ in expected], list(range(1, 13)))
        for mode in ["auto", "position", "batch"]:
            for order in [[], ["--unordered"]]:
                answers = self.solve("--threads", 3, "--parallel", mode, *order)
                found = [(a["index"], a.get("score")) for a in answers]
                self.assertEqual(sorted(found) if order else found, expected, mode)

    def test_one_thread_gives_the_nodes_of_a_fresh_process(self):
        options = ["--threads", 1, "--parallel", "position"]
        together = without(self.solve(*options), "index", "line")
        for place in [1, 4, 8]:
            alone = self.solve(*options, lines=[self.lines[place]], code=0)
            self.assertEqual(without(alone, "index", "line"), [together[place]])

    def test_repeatable_ignores_threads_and_neighbours(self):
        # With so small a ceiling, a share that depended on the threads would change the nodes.
        for ceiling in [[], ["--hash", "16K"]]:
            expected = without(
                self.solve("--repeatable", "--threads", 1, *ceiling), "index", "line"
            )
            answers = self.solve("--repeatable", "--threads", 5, *ceiling, lines=self.lines[::-1])
            self.assertEqual(without(answers, "index", "line"), expected[::-1])

    def test_order_holds_when_a_slow_record_fills_the_buffer(self):
        lines = [START, *[B3_WINS, B7_DRAWS] * 600]
        answers = self.solve(
            "--parallel=batch", "--threads=2", "--time-limit=1", lines=lines, code=3
        )
        self.assertEqual([a["index"] for a in answers], list(range(1, 1202)))
        self.assertEqual([a["score"] for a in answers], [None, *[2, 0] * 600])

    def test_unordered_results_overtake_a_slow_record(self):
        name = self.write("in.obf", "\n".join([START, *[B3_WINS] * 1000]))
        process = self.start("solve", name, "--json", "--unordered", "--threads", 2)
        indexes = [json.loads(process.stdout.readline())["index"] for _ in range(1000)]
        self.assertEqual(indexes, list(range(2, 1002)))


class Pipes(CliTest):
    def ask(self, process, position):
        process.stdin.write(position + "\n")
        return json.loads(process.stdout.readline())

    def test_a_conversation(self):
        for mode in ["auto", "position", "batch"]:
            process = self.start("solve", "-", "--json", "--threads", 2, "--parallel", mode)
            for _ in range(3):
                self.assertEqual(self.ask(process, B3_WINS)["score"], 2)
                self.assertIn("error", self.ask(process, "f5pa"))
            self.assertEqual(self.ask(process, LARGE[0])["status"], "exact")
            process.stdin.close()
            self.assertEqual(process.wait(), 2)

    def test_a_closed_pipe_ends_the_work(self):
        process = self.start("solve", "-", "--json")
        self.ask(process, B3_WINS)
        process.stdout.close()
        process.stdin.write(f"{B3_WINS}\n{START}\n")
        self.assertEqual(process.wait(timeout=60), 4)

    def test_a_signal_gives_the_bounds_so_far(self):
        for number, mode in [(signal.SIGINT, "position"), (signal.SIGTERM, "batch")]:
            process = self.start("solve", "-", "--json", "--threads", 2, "--parallel", mode)
            self.ask(process, B3_WINS)
            process.stdin.write(START + "\n")
            time.sleep(0.5)
            process.send_signal(number)
            answer = json.loads(process.stdout.read())
            self.assertEqual((answer["status"], answer["score"]), ("stopped", None))
            self.assertTrue(answer["lower"] <= answer["estimate"] <= answer["upper"])
            self.assertTrue(answer["lower"] <= 0 <= answer["upper"])  # the game is a draw
            self.assertNotIn("pv", answer)
            self.assertEqual(process.wait(), 3)

    def test_a_signal_ends_the_wait_for_input(self):
        process = self.start("solve", "-", "--json", "--threads", 2, "--parallel", "batch")
        self.ask(process, B3_WINS)
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(timeout=60), process.stdout.read()), (3, ""))


class TimeLimit(CliTest):
    def test_a_stopped_rout_has_a_bound_that_says_something(self):
        rout = "XXXXXX-XXXXXX-X-XXXXOOO--OOOXO----OOOO----OOOO---XO-----X------- X"  # +64
        for limit in [0.02, 0.1, 0.5, 2.5, 12]:  # a slow machine needs a longer one
            command = ["solve", rout, "--json", "--all-moves", "--threads=1", "--time-limit", limit]
            answer = json.loads(self.start(*command).stdout.readline())
            self.assertEqual(answer["upper"], 64)
            if answer["lower"] > -64:
                break
        self.assertGreater(answer["lower"], -64)
        self.assertIn(answer["move"], referee.legal_moves(rout))

    def test_the_log_says_where_a_solve_or_a_batch_is(self):
        done = self.outflank("solve", START, "--time-limit=0.5", "--progress-every=0.01", code=3)
        self.assertRegex(done.stderr, r"proven \S+ +estimate .*\(depth \d+\).* left +\w+")
        name = self.write("many.obf", f"{B3_WINS}\n" * 5000)
        done = self.outflank("solve", name, "--progress-every=0.001")
        self.assertRegex(done.stderr, r"records done in .* a second; \d+%, about .* left")


class Terminal(CliTest):
    def on_terminal(self, *arguments, **environment):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        self.start(*arguments, stdout=terminal, stderr=terminal, env=environment)
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
        return shown.decode()

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.assertIn("\x1b[1m", self.on_terminal("solve", B3_WINS))
        self.assertNotIn("\x1b", self.on_terminal("solve", B3_WINS, NO_COLOR="1"))
        self.assertNotIn("\x1b", self.outflank("solve", B3_WINS).stdout)

    def test_progress_is_shown_and_then_erased(self):
        shown = self.on_terminal("solve", "f5", "--time-limit", 1.5, "--threads", 1, NO_COLOR="1")
        progress, result = shown.rsplit("\r\x1b[K", 1)
        self.assertRegex(progress, "proven .* estimate")
        self.assertRegex(result, "stopped; estimate .* not proven")
