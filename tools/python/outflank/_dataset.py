"""Exactly labelled positions, generated and written a shard at a time."""

from __future__ import annotations

import dataclasses
import importlib
import json
import os
import pathlib
import sys
import time
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import NO_SCORE
from ._generating import Games, Stream, checked_recipe, span
from ._pool import borrowed
from ._shards import (
    FORMAT,
    MANIFEST,
    SPLITS,
    Columns,
    Dataset,
    joined,
    read_manifest,
    rows,
    write_shard,
    write_whole,
)
from ._solver import Solver, place_of

POLICIES = ("none", "best", "wdl", "scores")
SUFFIXES = {"numpy": ".npz", "parquet": ".parquet"}
LEAST_TOP_UP = 64


class Source:
    """The stream, with a digest of what it has given: a resumed run must draw the same."""

    def __init__(self, stream: Stream, solver: Solver) -> None:
        self.stream, self.solver = stream, solver
        self.drawn = self.digest = 0

    def take(self, count: int) -> Columns:
        found = self.stream.take(self.solver, count)
        columns = {name: found[name].copy() for name in ("black", "white", "game")}
        columns["side"] = found["side"].astype(np.uint8)
        self.drawn += len(found)
        keys = np.column_stack([columns["black"], columns["white"], columns["side"]])
        self.digest = zlib.crc32(keys.astype("<u8").tobytes(), self.digest)
        return columns


def labelled(
    solver: Solver, columns: Columns, policy: str, tick: Callable[[int], object]
) -> Columns:
    positions = columns["black"], columns["white"], columns["side"]
    batch = solver.solve_many(
        *positions, best_moves=policy == "best", all_moves=policy == "scores", progress=tick
    )
    columns.update(score=batch.score, move=batch.move)
    if batch.best_moves is not None:
        columns["best_moves"] = batch.best_moves
    if policy == "scores":
        columns["move_scores"] = batch.move_scores
    if policy == "wdl":
        columns["move_wdl"] = solver.solve_many(*positions, window=(-1, 1), all_moves=True).move_wdl
    if np.any(batch.score == NO_SCORE):
        raise RuntimeError("the labelling was cancelled")
    return columns


def balanced_rows(scores: NDArray[Any], size: int) -> NDArray[Any]:
    """At most `size`: the draws, and as many wins as losses, but for one to fill an odd place."""
    wins, draws, losses = (np.flatnonzero(np.sign(scores) == sign) for sign in (1, 0, -1))
    draws = draws[:size]
    pairs = min(len(wins), len(losses), (size - len(draws)) // 2)
    odd = len(draws) + 2 * pairs == size - 1
    return np.sort(np.concatenate([draws, wins[: pairs + odd], losses[:pairs]]))


def make_shard(
    source: Source, size: int, options: dict[str, Any], tick: Callable[[int], object]
) -> Columns:
    shard = labelled(source.solver, source.take(size), options["policy"], tick)
    while options["balance"]:
        kept = balanced_rows(shard["score"], size)
        more = source.take(max(size - len(kept), LEAST_TOP_UP) if len(kept) < size else 0)
        if not len(more["side"]):
            return rows(shard, kept)
        more = labelled(source.solver, more, options["policy"], lambda _: tick(size))
        shard = joined([shard, more])
    return shard


def save_shard(folder: pathlib.Path, shard: Columns, manifest: dict[str, Any]) -> dict[str, int]:
    options = manifest["options"]
    # Steps of the golden ratio spread the games evenly, whatever their order means.
    held_out = (shard["game"] + 1) * 0.6180339887498949 % 1 < options["validation"]
    files = {}
    for split, chosen in zip(SPLITS, (~held_out, held_out)):
        if chosen.any():
            name = f"{split}-{len(manifest['shards']):05}{SUFFIXES[options['format']]}"
            write_shard(folder / name, rows(shard, chosen))
            files[name] = int(chosen.sum())
    return files


def save_manifest(folder: pathlib.Path, manifest: dict[str, Any]) -> None:
    write_whole(folder / MANIFEST, lambda file: file.write(json.dumps(manifest, indent=1).encode()))


def open_manifest(folder: pathlib.Path, options: dict[str, Any]) -> dict[str, Any]:
    if (folder / MANIFEST).exists():
        manifest = read_manifest(folder)
        for name, value in json.loads(json.dumps(options)).items():
            if (stored := manifest["options"].get(name)) != value:
                raise ValueError(f"{folder} was made with {name}={stored!r}, not {value!r}")
        return manifest
    folder.mkdir(parents=True, exist_ok=True)
    if any(path.name != "draft" for path in folder.iterdir()):
        raise ValueError(f"{folder} holds other files, and no {MANIFEST}")
    manifest = {"format": FORMAT, "outflank": _native.version, "options": options}
    manifest.update(complete=False, shards=[])
    save_manifest(folder, manifest)
    return manifest


def catch_up(source: Source, folder: pathlib.Path, manifest: dict[str, Any]) -> None:
    """Draws again what the finished shards drew, which refills the set of positions seen."""
    for shard in manifest["shards"]:
        source.take(shard["drawn"] - source.drawn)
        if source.digest != shard["digest"]:
            raise ValueError(f"{folder} was begun with other games, or by another release")


def terminal_progress() -> Callable[[int, int], None]:
    began: list[tuple[float, int]] = []

    def show(done: int, count: int) -> None:
        began[:] = began or [(time.monotonic(), done)]
        rate = (done - began[0][1]) / max(time.monotonic() - began[0][0], 1e-3)
        left = f", about {(count - done) / rate:.0f} s left" if rate and done < count else ""
        if sys.stderr.isatty():
            line = f"{done:,} of {count:,} positions{left}"
            print(f"\r{line:60}", end="\n" * (done == count), file=sys.stderr, flush=True)

    return show


def fill(
    folder: pathlib.Path,
    manifest: dict[str, Any],
    source: Source,
    progress: Callable[[int, int], object],
) -> None:
    options = manifest["options"]
    count, done = options["count"], len(Dataset(folder))

    def tick(solved: int) -> None:
        progress(min(done + solved, count - 1), count)

    while not manifest["complete"]:
        size = min(options["shard_size"], count - done)
        shard = make_shard(source, size, options, tick)
        files = save_shard(folder, shard, manifest)
        manifest["shards"].append({"files": files, "drawn": source.drawn, "digest": source.digest})
        done += len(shard["side"])
        manifest["complete"] = done == count or len(shard["side"]) < size
        save_manifest(folder, manifest)
        progress(done, done if manifest["complete"] else count)


def dataset(
    folder: str | os.PathLike[str],
    count: int,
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

    After a kill the same call resumes, and ends with the same files. `policy` adds "best" moves,
    the "wdl" of each move, or their "scores". `balance` keeps as many wins as losses. About that
    share of the games goes to `validation`. `format` is "numpy", or "parquet" through pyarrow.
    `progress` gets the positions done and wanted; by default a terminal shows them. The set is
    smaller than `count` if no more positions can be found.
    """
    recipe = checked_recipe(empties, seed, kind, margin, True, per_game)
    place_of("policy", policy, POLICIES)
    if place_of("format", format, list(SUFFIXES)):
        importlib.import_module("pyarrow.parquet")  # before any work is done
    if not 0 <= validation <= 1:
        raise ValueError(f"validation is a share from 0 to 1, not {validation}")
    options = dataclasses.asdict(recipe) | {
        "count": span("count", count, 1, 2**40)[0],
        "from_games": games is not None,
        "policy": policy,
        "balance": bool(balance),
        "validation": validation,
        "shard_size": span("shard_size", shard_size, 1, 2**30)[0],
        "format": format,
    }
    path = pathlib.Path(folder)
    manifest = open_manifest(path, options)
    if not manifest["complete"]:
        with borrowed(threads, repeatable=True) as solver:
            source = Source(Stream(recipe, games), solver)
            catch_up(source, path, manifest)
            fill(path, manifest, source, progress or terminal_progress())
    return Dataset(path)
