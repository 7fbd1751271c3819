"""Exactly labelled positions, generated and written a shard at a time."""

from __future__ import annotations

import dataclasses
import importlib
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ._generating import Games, Stream, checked_recipe, span
from ._labelling import POLICIES, Source, make_shard
from ._manifest import Manifest, Shard, checksum, locked, manifest_for, write_whole
from ._pool import borrowed
from ._shards import SPLITS, SUFFIXES, Columns, Dataset, ShardFile, encoded, rows
from ._solver import place_of


def survey(folder: Path, options: dict[str, Any]) -> tuple[Manifest, set[int]]:
    """The manifest to go on from, and the numbers of its shards that are missing or altered."""
    manifest = manifest_for(folder, options)
    if manifest.complete and manifest.positions < (options["count"] or 0):  # as 0.2.0 left it
        raise ValueError(
            f"{folder} has only {manifest.positions:,} of the {options['count']:,} positions "
            "wanted; Dataset(folder) opens it as it is"
        )
    return manifest, {
        number
        for number, shard in enumerate(manifest.shards)
        if not all(ShardFile(folder, shard, name).is_intact() for name in shard.files)
    }


def terminal_progress() -> Callable[[int, int], None]:
    began: list[tuple[float, int]] = []

    def show(done: int, count: int) -> None:
        began[:] = began or [(time.monotonic(), done)]
        rate = (done - began[0][1]) / max(time.monotonic() - began[0][0], 1e-3)
        left = f", about {(count - done) / rate:.0f} s left" if rate and done < count else ""
        if sys.stderr.isatty():
            line = f"{done:,} of {count:,} positions{left}" if count else f"{done:,} positions"
            print(f"\r{line:60}", end="\n" * (0 < count == done), file=sys.stderr, flush=True)

    return show


@dataclasses.dataclass
class Builder:
    """Goes through a data set's shards in order, drawing the positions of each from the source."""

    folder: Path
    manifest: Manifest
    source: Source
    progress: Callable[[int, int], object]
    done: int = 0  # the positions in the shards behind it

    @property
    def count(self) -> int:
        """The positions wanted, or 0 for all that there are."""
        return int(self.manifest.options["count"] or 0)

    def next_size(self) -> int:
        size: int = self.manifest.options["shard_size"]
        return min(size, self.count - self.done) if self.count else size

    def make(self, drawn: Columns) -> Columns:
        def tick(solved: int) -> None:
            done = self.done + solved
            self.progress(min(done, self.count - 1) if self.count else done, self.count)

        return make_shard(self.source, drawn, self.next_size(), self.manifest.options, tick)

    def save(self, number: int, columns: Columns) -> Shard:
        options = self.manifest.options
        suffix = SUFFIXES[options["format"]]
        shard = Shard({}, self.source.drawn, self.source.digest)
        # Steps of the golden ratio spread the games evenly, whatever their order means.
        held_out = (columns["game"] + 1) * 0.6180339887498949 % 1 < options["validation"]
        for split, chosen in zip(SPLITS, (~held_out, held_out)):
            if chosen.any():
                name = f"{split}-{number:05}{suffix}"
                content = encoded(rows(columns, chosen), suffix)
                write_whole(self.folder / name, content)
                shard.files[name], shard.sha256[name] = int(chosen.sum()), checksum(content)
        return shard

    def mismatch(self) -> ValueError:
        other = "from other games, or " if self.manifest.options["from_games"] else ""
        return ValueError(f"{self.folder} was made {other}by another release; use a new folder")

    def replay(self, damaged: set[int]) -> None:
        """Draws what the stored shards drew, which must be the same, and remakes the damaged ones.

        This also refills the source's set of positions seen.
        """
        source, shards = self.source, self.manifest.shards
        for number, shard in enumerate(shards):
            remade = self.make(source.take(self.next_size())) if number in damaged else None
            source.take(shard.drawn - source.drawn)
            if (source.drawn, source.digest) != (shard.drawn, shard.digest):
                raise self.mismatch()
            if remade is not None:
                shards[number] = self.save(number, remade)
                self.manifest.save(self.folder)
            self.done += shard.positions
        if self.manifest.complete and not self.count and len(source.take(1)["side"]):
            raise self.mismatch()

    def require_enough(self, columns: Columns) -> None:
        found = self.done + len(columns["side"])
        from_games = self.manifest.options["from_games"]
        source = "the games hold" if from_games else "self-play finds"
        if not found:
            raise ValueError(f"{source} no position that suits these options")
        if self.count and len(columns["side"]) < self.next_size():
            raise ValueError(
                f"{source} only {found:,} positions that suit these options, not {self.count:,}; "
                f"give count={None if from_games else found} for all that there are"
            )

    def fill(self) -> None:
        manifest = self.manifest
        manifest.save(self.folder)
        while not manifest.complete:
            size = self.next_size()
            drawn = self.source.take(size)
            self.require_enough(drawn)  # before the work of solving them,
            columns = self.make(drawn)
            self.require_enough(columns)  # and after balancing, which drops some
            self.done += len(columns["side"])
            manifest.shards.append(self.save(len(manifest.shards), columns))
            manifest.complete = len(columns["side"]) < size or self.done == self.count
            manifest.save(self.folder)
            self.progress(self.done, self.done if manifest.complete else self.count)


def dataset(
    folder: str | os.PathLike[str],
    count: int | None,
    *,
    empties: int | Iterable[int] = 12,
    seed: int = 1,
    kind: str = "any",
    margin: tuple[int, int] | None = None,
    games: Games | None = None,
    per_game: int = 32,
    policy: str = "none",
    balance: bool = False,
    validation: float = 0.05,
    shard_size: int = 65536,
    format: str = "numpy",
    progress: Callable[[int, int], object] | None = None,
    threads: int | None = None,
) -> Dataset:
    """Generates `count` different positions as `generate` does, solves them, and writes shards.

    It is an error if there are not that many; with `games`, None asks for all that there are.
    After a kill the same call resumes, and ends with the same files. It also remakes a shard that
    is missing or altered. While one call writes a folder, another raises BlockingIOError.

    `policy` adds "best" moves, the "wdl" of each move, or their "scores". `balance` keeps as many
    wins as losses. About that share of the games goes to `validation`. `format` is "numpy", or
    "parquet" through pyarrow. `progress` gets the positions done and wanted, or 0 while that is
    unknown; by default a terminal shows them.
    """
    recipe = checked_recipe(empties, seed, kind, margin, True, per_game)
    place_of("policy", policy, POLICIES)
    if place_of("format", format, list(SUFFIXES)):
        importlib.import_module("pyarrow.parquet")  # before any work is done
    if not 0 <= validation <= 1:
        raise ValueError(f"validation is a share from 0 to 1, not {validation}")
    if count is None and games is None:
        raise ValueError("count=None needs games, since self-play has no end")
    options = dataclasses.asdict(recipe) | {
        "count": None if count is None else span("count", count, 1, 2**40)[0],
        "from_games": games is not None,
        "policy": policy,
        "balance": bool(balance),
        "validation": validation,
        "shard_size": span("shard_size", shard_size, 1, 2**30)[0],
        "format": format,
    }
    path = Path(folder)
    with ExitStack() as stack:
        # A whole set is only read, so it needs no lock and no right to write.
        manifest, damaged = survey(path, options)
        if damaged or not manifest.complete:
            stack.enter_context(locked(path))
            manifest, damaged = survey(path, options)
        # Only by drawing from the games again can we tell that they are the same.
        if damaged or not manifest.complete or games is not None:
            solver = stack.enter_context(borrowed(threads, repeatable=True))
            source = Source(Stream(recipe, games), solver)
            builder = Builder(path, manifest, source, progress or terminal_progress())
            builder.replay(damaged)
            if not manifest.complete:
                builder.fill()
    return Dataset(path)
