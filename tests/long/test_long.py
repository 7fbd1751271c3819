"""Long solves at their real size, for `tools/check long`. These take minutes."""

import random
import time

from long_solves import LongTest, ffo
from test_mpi import MpiTest

FFO_54 = ffo(54)


class Kills(LongTest):
    def test_ffo_54_survives_ten_kills_at_random_moments(self):
        command = ["solve", FFO_54, "--checkpoint=c.db", "--checkpoint-every=0.25"]
        (prediction,) = self.objects("solve", FFO_54, "--predict")
        seed = random.randrange(2**32)
        print(f"seed {seed}", flush=True)
        moments = random.Random(seed)
        jobs = []
        for _ in range(10):
            process = self.start(*command)
            time.sleep(moments.uniform(0, prediction["predicted_seconds"] / 15))
            self.assertIsNone(process.poll(), "it ended before the kill")
            process.kill()
            process.wait()
            if self.query("SELECT name FROM sqlite_master"):
                before, jobs = jobs, self.query("SELECT * FROM jobs")
                self.assertEqual(jobs[: len(before)], before)
        self.assertTrue(jobs)
        (answer,) = self.objects(*command)
        print(f"{len(jobs)} jobs outlived the kills; {answer['nodes']:,} nodes in all")
        self.assert_solved(answer, -2)


class SixteenRanks(MpiTest):
    def test_they_search_at_most_half_as_much_again_on_ffo_50_to_54(self):
        lines = [ffo(number) for number in range(50, 55)]
        alone = [self.objects("solve", line, "--threads=1")[0] for line in lines]
        process = self.launch(16, self.write("ffo", "\n".join(lines)), "--threads=1", "--hash=128M")
        together = self.finish(process, timeout=1200)
        for answer, score in zip(together, [10, 6, 0, -2, -2]):
            self.assert_solved(answer, score)
        self.assertEqual([answer["ok"] for answer in together], [True] * 5)
        ratio = sum(a["nodes"] for a in together) / sum(a["nodes"] for a in alone)
        print(f"16 ranks took {ratio:.2f} times the nodes of one thread")
        self.assertLessEqual(ratio, 1.5)
