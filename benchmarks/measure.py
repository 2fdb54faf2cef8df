"""Timing, and the mazes that are timed."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from site_builder import Maze, generate, load

BIN = Path(sys.executable).parent
CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
REAL = ("grids/pacman-bigMaze.lay", "thin-walls/mm-japan2017ef.txt")


class Row(NamedTuple):
    job: str
    rival: str
    ours: float
    theirs: float
    target: float = 0  # The least that theirs ÷ ours should be.
    unit: str = "s"


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def call(*command: object, cwd: Path | None = None) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True, cwd=cwd)


def mean_of(job: str, rows: list[Row], target: float) -> Row:
    ours, theirs = (
        geometric_mean(times) for times in zip(*(row[2:4] for row in rows), strict=True)
    )
    return Row(job, rows[0].rival, ours, theirs, target, rows[0].unit)


def maze(kind: str, side: int, seed: int = 1) -> Maze:
    """A perfect, braided or open maze of `side` blocks each way."""
    if kind != "open":
        return generate("backtracker", (side // 2,) * 2, seed, 0.5 * (kind == "braided"))
    walls = np.random.default_rng(seed).random((side, side)) < 0.1
    walls[:3, :3] = walls[-3:, -3:] = False
    return Maze(walls, (0, 0), ((side - 1, side - 1),))


def real_mazes() -> dict[str, Maze]:
    return {Path(name).stem: load(CORPUS / name) for name in REAL if (CORPUS / name).exists()}
