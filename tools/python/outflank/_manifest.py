"""The folder of a data set: its manifest, its lock, and files that appear whole or not at all."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from . import _native

FORMAT = 1
MANIFEST, DRAFT, LOCK = "manifest.json", "draft", "lock"


def write_whole(path: Path, content: bytes) -> None:
    """The draft has one name, so that a later run replaces what a kill left behind."""
    draft = path.with_name(DRAFT)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass
class Shard:
    """Positions that were solved together, in a file for each split."""

    files: dict[str, int]  # the positions in each
    drawn: int  # the positions generated up to the end of this shard,
    digest: int  # and their CRC-32
    sha256: dict[str, str] = field(default_factory=dict)  # of each file; 0.2.0 wrote none

    @property
    def positions(self) -> int:
        return sum(self.files.values())


@dataclass
class Manifest:
    options: dict[str, Any]
    outflank: str = _native.version
    complete: bool = False
    shards: list[Shard] = field(default_factory=list)

    @property
    def positions(self) -> int:
        return sum(shard.positions for shard in self.shards)

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)

    def save(self, folder: Path) -> None:
        write_whole(folder / MANIFEST, json.dumps(self.as_json(), indent=1).encode())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        stored = json.loads(path.read_bytes())
        if (version := stored["format"]) == FORMAT:
            shards = [Shard(**shard) for shard in stored["shards"]]
            return Manifest(stored["options"], stored["outflank"], stored["complete"], shards)
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not the manifest of a data set") from error
    raise ValueError(f"{path} has format {version}, and this release reads {FORMAT}")


def manifest_for(folder: Path, options: dict[str, Any]) -> Manifest:
    """The folder's manifest if it suits these options, or a new one if there is nothing to lose."""
    options = json.loads(json.dumps(options))
    names = set(os.listdir(folder)) - {DRAFT, LOCK} if folder.exists() else set()
    if not names:
        return Manifest(options)
    if MANIFEST not in names:
        raise ValueError(f"{folder} holds other files, and no {MANIFEST}")
    manifest = read_manifest(folder)
    if names == {MANIFEST} and not manifest.shards:
        return Manifest(options)
    # An unfinished set has only full shards, which are the same for any larger count.
    count = options["count"]
    if not manifest.complete and (count is None or count >= manifest.positions):
        manifest.options["count"] = count
    for name, value in options.items():
        if (stored := manifest.options.get(name)) != value:
            raise ValueError(f"{folder} was made with {name}={stored!r}, not {value!r}")
    return manifest


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other writers out. The system releases the lock if the process is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / LOCK
    with path.open("ab") as file:
        held = False
        with suppress(BlockingIOError, FileNotFoundError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder may have removed the file since we opened it.
            held = os.path.samestat(os.fstat(file.fileno()), path.stat())
        if not held:
            raise BlockingIOError(f"another call is writing {folder}; call again when it has ended")
        try:
            yield
        finally:
            path.unlink(missing_ok=True)
