"""What a test of another program gives, and the pipes to that program."""

from __future__ import annotations

import os
import select
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ._results import Fields, from_fields


@dataclass(frozen=True)
class Verdict:
    """Whether another program was right. `fault` holds the fields of that of `--json`."""

    ok: bool
    fault: Fields | None = None
    error: str | None = None
    """What the program did instead of answering."""
    program_rule: str | None = None
    """The rule that a move generator follows, if it is not the one asked for."""


@dataclass(frozen=True)
class Stage(Verdict):
    """The fields of a stage in `outflank test --json`."""

    name: str = ""
    positions: int = 0
    abandoned: int = 0
    seconds: float = 0.0
    times: list[Fields] | None = None


@dataclass(frozen=True)
class Conformance:
    """The fields of `outflank test --json`."""

    ok: bool
    stages: list[Stage]


def conformance_of(stages: list[Fields]) -> Conformance:
    made = [from_fields(Stage, fields) for fields in stages]
    return Conformance(all(s.ok and s.positions for s in made), made)


class Program:
    """The functions of outflank_client in outflank/testing.h. They return bytes, or None for no."""

    def __init__(self, command: str | Sequence[str]) -> None:
        self.command = command

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command,
            shell=isinstance(self.command, str),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self.process.stdin
        assert self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        os.set_blocking(self.input.fileno(), False)
        self.poll = select.poll()
        self.poll.register(self.output, select.POLLIN)

    def send(self, text: bytes) -> bytes | None:
        try:
            with suppress(BrokenPipeError):
                os.write(self.input.fileno(), text)
        except BlockingIOError:
            return None
        return b""

    def receive(self, capacity: int, milliseconds: int) -> bytes | None:
        if not self.poll.poll(milliseconds):
            return b""
        return os.read(self.output.fileno(), capacity) or None

    def ending(self) -> bytes | None:
        code = self.process.poll()
        if code is None:
            return None
        return b"exited with status %d" % code if code >= 0 else b"died of signal %d" % -code

    def stop(self, milliseconds: int) -> None:
        self.input.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(milliseconds / 1000)
        with suppress(ProcessLookupError, PermissionError):  # the group has ended
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.output.close()
