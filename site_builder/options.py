"""The maze options, spelled alike as flags, in front matter and in Python."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from site_builder.errors import refuse

Point = tuple[int, int]

MAX_SIDE = 4096
MIN_COST, MAX_COST = 0.01, 10_000  # Any further apart, and rounding flattens a potential.

_POINT = r"\s*[(\[]?\s*(\d{1,9})\s*[,; ]\s*(\d{1,9})\s*[)\]]?\s*"


@dataclass(frozen=True)
class MazeOptions:
    """What a maze file does not say for itself."""

    start: Point | None = None
    goal: tuple[Point, ...] | Literal["edge"] | None = None
    wall: str | None = None  # Each of these characters is wall.
    terrain: tuple[tuple[str, float], ...] = ()  # A character and the cost of entering it.


def maze_options(
    start: object = None,
    goal: object = None,
    wall: str | None = None,
    terrain: Mapping[str, object] | None = None,
) -> MazeOptions:
    """Check options as people type them: `"1,2"`, `(1, 2)`, several goals, or `"edge"`."""
    if wall == "":
        raise refuse("`wall` is empty", 'quote the characters: wall: "#"', option="wall")
    return MazeOptions(
        start=None if start is None else _point(start, "start"),
        goal=None if goal is None else _goals(goal),
        wall=wall,
        terrain=tuple(_cost(symbol, cost) for symbol, cost in (terrain or {}).items()),
    )


def _point(given: object, option: str) -> Point:
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    if match := re.fullmatch(_POINT, text):
        return int(match[1]), int(match[2])
    raise refuse(
        f"{option} `{text}` is not a position",
        "write row,col counted from 0, such as 1,1" + (", or edge" if option == "goal" else ""),
        option=option,
    )


def _goals(given: object) -> tuple[Point, ...] | Literal["edge"]:
    many: Sequence[object] = given if isinstance(given, list | tuple) and given else [given]
    if len(many) == 1 and str(many[0]).strip().lower() == "edge":
        return "edge"
    if all(str(part).isdigit() for part in many):
        return (_point(many, "goal"),)
    return tuple(dict.fromkeys(_point(part, "goal") for part in many))


def _cost(symbol: str, given: object) -> tuple[str, float]:
    try:
        cost = float(str(given))
    except ValueError:
        cost = math.nan
    if len(symbol) != 1 or not MIN_COST <= cost <= MAX_COST:
        raise refuse(
            f"terrain `{symbol}` with cost `{given}` is not one character with a usable cost",
            f'write it like "~": 5, with a cost from {MIN_COST} to {MAX_COST:,}',
            option="terrain",
        )
    return symbol, cost
