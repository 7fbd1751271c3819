"""Talking to an engine over pipes, and the games that the protocol tests use."""

import functools
import random
import threading

import referee
from harness import START, TIMEOUT, CliTest

# After these Black must pass.
PASS_OPENING = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]
FOREVER = ("--time-limit", 3600)
OVERLONG = "x" * 70000


def after(moves, position=START):
    return functools.reduce(referee.play, moves, position)


@functools.cache
def random_game(seed, empties):
    """The plies of a random game, passes included, down to so many empty squares."""
    choose, position, plies = random.Random(seed).choice, START, []
    while position.count("-") > empties and (moves := referee.legal_moves(position)):
        plies.append(choose(moves))
        position = referee.play(position, plies[-1])
    return tuple(plies)


def moves_of(line):
    """'A2paB1' as ['a2', 'pass', 'b1']."""
    return [line[i : i + 2].lower().replace("pa", "pass") for i in range(0, len(line), 2)]


class Conversation:
    """A program that stays silent for too long is killed, which fails the test."""

    def __init__(self, test, process):
        self.test, self.process = test, process
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        test.addCleanup(watchdog.cancel)

    def send(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()

    def read(self):
        line = self.process.stdout.readline()
        self.test.assertTrue(line.endswith("\n"), "the engine ended")
        return line[:-1]

    def until(self, start):
        """The lines up to and including the first that starts so."""
        lines = [self.read()]
        while not lines[-1].startswith(start):
            lines.append(self.read())
        return lines

    def gtp(self, command):
        self.send(command)
        return "\n".join(iter(self.read, "")).rstrip()

    def ends(self, code=0):
        """Checks that the engine exits with nothing more to say."""
        self.test.assertEqual(self.process.stdout.read(), "")
        self.test.assertEqual(self.process.wait(), code, self.process.stderr.read())


class EngineTest(CliTest):
    protocol = ""

    def command(self, *options):
        return ("engine", self.protocol, "--threads", 1, "--hash", "4M", *options)

    def connect(self, *options):
        return Conversation(self, self.start(*self.command(*options)))

    def script(self, *lines, options=()):
        """The lines that answer a whole input."""
        stdin = "".join(line + "\n" for line in lines)
        return self.outflank(*self.command(*options), stdin=stdin).stdout.splitlines()
