"""The solvers behind the plain functions."""

import os
import pickle
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest import mock

import outflank
import referee
from outflank import _native, _pool


class Pool(unittest.TestCase):
    def setUp(self):
        _pool.slots.clear()
        watched = mock.patch.object(_pool, "Solver", wraps=outflank.Solver)
        self.made = watched.start()
        self.addCleanup(watched.stop)

    def test_threads_that_take_turns_share_one_solver(self):
        for _ in range(5):
            thread = threading.Thread(target=outflank.perft, args=(2,))
            thread.start()
            thread.join()
        self.assertEqual(self.made.call_count, 1)

    def test_a_plain_function_can_be_sent_to_another_process(self):
        self.assertIs(pickle.loads(pickle.dumps(outflank.solve)), outflank.solve)

    def test_a_thread_with_a_small_stack_can_solve(self):
        position = outflank.Position(referee.random_position(16, 19))
        self.addCleanup(threading.stack_size, threading.stack_size(64 * 1024))
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(outflank.solve, position, threads=1).result()
        self.assertEqual(result.score, outflank.solve(position).score)

    def test_many_calls_at_once_stay_within_a_second_ceiling(self):
        cpus, ceiling = _native.default_config()
        with ExitStack() as calls:
            solvers = {calls.enter_context(_pool.borrowed(None)) for _ in range(200)}
        self.assertEqual(len(solvers), 200)
        further = [call.kwargs for call in self.made.call_args_list[1:]]
        self.assertLessEqual(sum(made["hash_bytes"] for made in further), ceiling + (200 << 20))
        self.assertLessEqual(sum(made["threads"] for made in further), 5 * cpus + 200)

    def test_a_thread_pool_gets_right_answers(self):
        texts = [referee.random_position(seed, 5) for seed in range(40)]
        with ThreadPoolExecutor(16) as pool:
            scores = [result.score for result in pool.map(outflank.solve, texts)]
        self.assertEqual(scores, list(map(referee.minimax, texts)))

    def test_a_call_does_not_wait_for_another(self):
        counts = []
        outflank.solve(
            "f5", time_limit=0.3, threads=1, progress=lambda _: counts.append(outflank.perft(2))
        )
        self.assertEqual(set(counts), {12})

    def test_omp_num_threads_is_the_default(self):
        def threads_under(value):
            with mock.patch.dict(os.environ, OMP_NUM_THREADS=value):
                return _native.default_config()[0]

        self.assertEqual([threads_under(value) for value in ("1", " 3 ", "5,2")], [1, 3, 5])
        self.assertEqual({threads_under(value) for value in ("0", "-1", "7x")}, {threads_under("")})
