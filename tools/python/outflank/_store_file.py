"""Which proof stores are known to be whole, so that a loop of calls reads one through only once.

Each call opens its store and closes it again, which leaves it free for other programs in between.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

# A smaller file is always read through: that is quick, and needs no trust in the file's times.
SMALL_BYTES = 1 << 17

Stamp = tuple[int, ...]

# As each was left by a call that found it whole.
stamps: dict[bytes, Stamp] = {}


class StoreFile(NamedTuple):
    path: bytes
    unchanged: bool


def stamp_of(path: bytes) -> Stamp | None:
    try:
        file = os.stat(path)
    except OSError:
        return None  # the opening says why
    stamp = file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns
    return stamp if file.st_size >= SMALL_BYTES else None


@contextmanager
def store_file(path: str | os.PathLike[str], *, check: bool = False) -> Iterator[StoreFile]:
    """For one native call. With `check`, that reads the file through even if it is unchanged."""
    name = os.fsencode(path)
    left = stamps.pop(name, None)
    yield StoreFile(name, not check and left is not None and left == stamp_of(name))
    if stamp := stamp_of(name):
        stamps[name] = stamp
