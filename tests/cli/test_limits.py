"""The limits that the manual states, and the defaults under control groups and `ulimit`."""

import json
import os
import random
import resource
import subprocess
import unittest

from harness import FAULTY, OUTFLANK, ROOT, START, TIMEOUT, CliTest, needs_faulty
from samples import B3_WINS

K, M, G = 1 << 10, 1 << 20, 1 << 30


def capped(**limits):
    """For `preexec_fn`: AS=N sets RLIMIT_AS, and so on."""

    def set_limits():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return set_limits


def starts_under_a_cap():
    command = [OUTFLANK, "--version"]
    return subprocess.run(command, capture_output=True, preexec_fn=capped(AS=G)).returncode == 0


needs_caps = unittest.skipUnless(starts_under_a_cap(), "a sanitizer needs more address space")


@needs_caps
class Refusals(CliTest):
    def refused_quickly(self, *arguments, saying, memory=64 * M, **options):
        """The cap is on CPU time, so a busy machine cannot fail the test."""
        cap = capped(AS=memory, CPU=5)
        done = self.refused(*arguments, saying=saying, preexec_fn=cap, **options)
        self.assertLess(len(done.stderr), 30 * K)
        self.assertLess(done.stderr.count("\n"), 110)
        return done

    def test_a_record_larger_than_the_memory_costs_only_itself(self):
        for start, piece, end, saying in [
            ("f5", " ", "", "line is longer than 65536"),
            ('{"id":', "[", "", "line is longer than 65536"),
            ("(;C[", "c" * 31 + "\n", "])", "game is longer than 1048576"),
            ('[A ""]\nf5 {', "c" * 31 + "\n", "} *", "game is longer than 1048576"),
        ]:
            text = start + piece * (65 * M // len(piece)) + end + "\nf5d6\n"
            done = self.refused_quickly("convert", "-", "--to=moves", stdin=text, saying=saying)
            self.assertEqual(done.stdout, "f5d6\n")

    def test_nesting(self):
        for text in ['{"a":' + "[" * 60000, "(;" * 200000, '[A ""] f5 ' + "(" * 60000]:
            self.refused_quickly("solve", "-", stdin=text, saying="nested more than 256")
        name = self.write("deep", "[" * M)
        self.refused_quickly(
            "bench", "--compare", name, name, saying="deep:1:[0-9]+: this is not one JSON"
        )

    def test_files_without_an_end(self):
        for *arguments, memory, saying in [
            ("solve", 64 * M, "neither text"),
            ("verify", 64 * M, "not text"),
            ("perft", "--check", 128 * M, "limit of 16M"),
            ("solve", "f5", "--weights", 640 * M, "limit of 256M"),
            ("bench", "--compare", "none", 640 * M, "limit of 256M"),
        ]:
            self.refused_quickly(*arguments, "/dev/zero", saying=saying, memory=memory)

    def test_numbers(self):
        for *arguments, saying in [
            ("solve", "f5", "--threads=1025", "from 1 to 1024"),
            ("solve", "f5", "--hash=4097G", "from 1K to 4T"),
            ("solve", "f5", "--hash=1e999", "from 1K to 4T"),
            ("perft", "129", "from 0 to 128"),
            ("perft", "9" * 30, "from 0 to 128"),
            ("bench", "--repeat=101", "from 1 to 100"),
            ("bench", "--threads", ",".join(map(str, range(1, 66))), "up to 64 counts"),
        ]:
            self.refused_quickly(*arguments, saying=saying)

    def test_more_than_the_system_allows(self):
        self.refused_quickly("solve", "f5", "--hash=1G", saying="--hash 1G.*memory", code=4)
        self.refused_quickly("perft", 9, "--threads=1024", saying="threads", code=4)
        self.refused_quickly("perft", 20, "--distinct", "--hash=1M", saying="--hash")

    def test_a_suite_of_too_many_positions(self):
        self.refused_quickly("bench", "-", stdin=f"{START}\n" * 100001, saying="100,?000", memory=G)

    def test_rubbish_gives_few_messages(self):
        noise = random.Random(1).randbytes(M)
        for *arguments, heading in [
            ("solve", b"f5pa\n"),
            ("analyze", b"f5pa\n"),
            ("show", b"f5pa\n"),
            ("convert", "--to=obf", b"\x14\0\0\0\xff\xff\xff\xff" + bytes(8)),
            ("perft", "1", b"f5pa\n"),
            ("perft", "--check", b"depth games\n"),
            ("bench", b"f5pa\n"),
            ("bench", "--compare", "none", b"{"),
            ("verify", b"outflank certificate 1\n"),
        ]:
            name = self.write("rubbish", heading + noise.replace(b"f", b"").replace(b"F", b""))
            self.refused_quickly(*arguments, name, saying="rubbish")

    def test_a_line_longer_than_the_memory_leaves_an_engine_listening(self):
        for protocol, line, answer in [
            ("nboard", "ping 7", "pong 7"),
            ("gtp", "name", "= Outflank"),
            ("cassio", "ENGINE-PROTOCOL get-version", "version: "),
        ]:
            text = "x" * 65 * M + f"\n{line}\n"
            done = self.outflank(
                "engine", protocol, stdin=text, preexec_fn=capped(AS=64 * M, CPU=5)
            )
            self.assertRegex(done.stdout, f"(?s)too long.*{answer}")


@needs_faulty
class Defaults(CliTest):
    """On a machine of 64 CPUs and no huge pages, whose control groups are files in the folder."""

    def on_mock(self, *arguments, **limits):
        done = subprocess.run(
            [FAULTY, *map(str, arguments), "--json"],
            capture_output=True,
            env={**os.environ, "FAULT_MACHINE": str(self.folder)},
            preexec_fn=capped(**limits),
            timeout=TIMEOUT,
        )
        self.assertEqual(done.returncode, 0, (limits, done.stderr))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def defaults(self, membership, files):
        self.setUp()
        files = {f"sys/fs/cgroup/{name}": value for name, value in files.items()}
        for name, value in {"proc/self/cgroup": membership, **files}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, f"{value}\n")
        [info] = self.on_mock("info")
        return info["threads"], info["hash_bytes"]

    def test_version_2(self):
        for files, expected in [
            ({"a/b/cpu.max": "max 100000", "a/b/memory.max": 400 * M}, (64, 100 * M)),
            ({"a/b/cpu.max": "250000 100000", "a/memory.max": 400 * M}, (3, 100 * M)),
            ({"a/b/cpu.max": "9 1", "a/cpu.max": "1 10", "a/b/memory.high": 40 * M}, (1, 10 * M)),
            ({"a/b/memory.max": "max", "memory.max": 40 * M, "c/cpu.max": "1 1"}, (64, 10 * M)),
            ({"a/pids.max": 30, "a/pids.current": 20, "memory.max": 40 * M}, (5, 10 * M)),
            ({"a/pids.max": 30, "a/pids.current": 30, "memory.max": 40 * M}, (1, 10 * M)),
        ]:
            self.assertEqual(self.defaults("0::/a/b", files), expected, files)

    def test_version_1_as_a_batch_system_and_a_container_have_it(self):
        membership = "5:cpuset:/x\n4:memory:/job/step\n3:cpuacct,cpu:/job\n2:pids:/job\n0::/"
        for group in ["job/", ""]:
            files = {
                "memory/job/step/memory.limit_in_bytes": 9223372036854771712,
                f"memory/{group}memory.limit_in_bytes": 400 * M,
                f"cpu/{group}cpu.cfs_period_us": 100000,
                f"cpu/{group}cpu.cfs_quota_us": 400000,
            }
            self.assertEqual(self.defaults(membership, files), (4, 100 * M))
            files |= {f"cpu/{group}cpu.cfs_quota_us": -1, f"pids/{group}pids.max": 14}
            self.assertEqual(self.defaults(membership, files), (7, 100 * M))

    def test_files_that_make_no_sense_set_no_limit(self):
        free = self.defaults("", {})
        files = {"cpu.max": "", "memory.max": "-5", "pids.max": "many", "pids.current": 3}
        self.assertEqual(self.defaults("0::" + "/long" * 500 + "\n::\n1", files), free)
        self.assertEqual(free[0], 64)

    def test_a_limit_on_processes(self):
        self.assertEqual(self.on_mock("info", NPROC=10)[0]["threads"], 5)

    def test_limits_that_allow_no_team(self):
        for limit in [{"STACK": 400 * K}, {"FSIZE": 0}]:
            self.assertEqual(self.on_mock("perft", 8, **limit)[0]["count"], "390216")

    @needs_caps
    def test_the_defaults_fit_any_limit_on_memory(self):
        large = (ROOT / "positions/tuning/20.obf").read_text().split("\n")[0]
        [expected] = self.objects("solve", large)
        for limit in [{name: size * M} for name in ["AS", "DATA"] for size in [64, 150, 300, 700]]:
            answers = self.on_mock("solve", *[B3_WINS] * 20, large, **limit)
            self.assertEqual([a["score"] for a in answers], [2] * 20 + [expected["score"]])
            self.assertEqual(self.on_mock("perft", 10, **limit)[0]["count"], "24571284")
