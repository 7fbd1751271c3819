"""The solvers behind the plain functions.

A call takes the first one that is free, so a program that makes one call at a time has one solver,
whichever threads call. No call ever waits for another. Instead each further solver is smaller, so
that all their tables together stay within twice the ceiling of one.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from . import _native
from ._solver import Solver

SMALLEST_TABLE = 1 << 20
REPEATABLE_TABLE = 64 << 20  # a smaller one would change the nodes


def further_solver(place: int, threads: int | None, repeatable: bool) -> Solver:
    """For a call that found `place` others running."""
    cpus, ceiling = _native.default_config()
    # As many as there are CPUs share half of the ceiling equally, and all the rest the other half.
    share = ceiling * cpus // (2 * max(place, cpus) ** 2)
    return Solver(
        threads=max(cpus // (place + 1), 1) if threads is None else threads,
        hash_bytes=max(share, min(REPEATABLE_TABLE, ceiling) if repeatable else SMALLEST_TABLE),
        bind="none",
        repeatable=repeatable,
    )


class Slot:
    """A solver, kept until it is asked for other settings."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.settings: tuple[int | None, bool] | None = None
        self.solver: Solver

    def get(self, place: int, threads: int | None, repeatable: bool) -> Solver:
        if self.settings != (threads, repeatable):
            self.solver = (
                further_solver(place, threads, repeatable)
                if place
                else Solver(threads=threads, repeatable=repeatable)
            )
            self.settings = threads, repeatable
        return self.solver


# In a forked child, a slot that was in use stays locked, as its solver is of no use there.
slots: dict[int, Slot] = {}


@contextmanager
def borrowed(threads: int | None = None, repeatable: bool = False) -> Iterator[Solver]:
    for place in itertools.count():
        slot = slots.get(place) or slots.setdefault(place, Slot())
        if slot.lock.acquire(blocking=False):
            try:
                yield slot.get(place, threads, repeatable)
            finally:
                slot.lock.release()
            return
