"""Reads what a student's program printed: positions, moves, or one board after another."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from site_builder.coursework.boards import Line, walk_in_boards
from site_builder.errors import refuse
from site_builder.maze import Maze
from site_builder.options import Point

MAX_BYTES = 16 << 20

# Such as `Goal: (7, 11)`, which says where the goal is and not that the walk went there.
_STATEMENT = re.compile(
    r"\W*(?:the |maze )?(?:start|entrance|goal|exit|end|finish|target|size|dimensions)"
    r"(?: (?:at|is|cell|point|position))*\W+\d+\W+\d+\W*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^(?:.*:|\s*\d+[.)]\s+(?=\D)|[a-z ]+(?=\([^()]*\)\W*$))", re.IGNORECASE)
_NAMED = re.compile(r"\b(row|r|y|column|col|c|x) *= *(-?\d{1,9})", re.IGNORECASE)


class Walk(NamedTuple):
    positions: list[Point]  # After the start.
    backtracks: bool = False  # Boards say which steps were taken back, so the route omits them.


def read_walk(text: str, maze: Maze) -> Walk:
    plain = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)  # Programs clear the screen between boards.
    every = enumerate(plain.replace("\0", " ").split("\n"), 1)  # An unfilled array prints NULs.
    lines = [(number, line) for number, line in every if line.strip()]
    if (followed := walk_in_boards(lines, maze)) is not None:
        return Walk(followed, backtracks=True)
    lines = [(number, line) for number, line in lines if not _STATEMENT.fullmatch(line)]
    table = _columns_under_header(lines)
    if positions := (table and _items(lines, table)) or _items(lines, _positions_in):
        return Walk(positions[1:] if positions[0] == maze.start else positions)
    if moves := _items(lines, _moves_in):
        (row, col), positions = maze.start, []
        for down, across in moves:
            positions.append((row := row + down, col := col + across))
        return Walk(positions)
    raise refuse(
        "there are no positions, moves or boards of this maze here",
        "write row,col on each line, or moves such as DDRRU, or print the whole board at each step",
    )


def _items(lines: list[Line], read: Callable[[str], list[Point]]) -> list[Point]:
    """What the lines hold. Other text may come before and after them, but not between."""
    found = [read(_LABEL.sub("", line)) for _, line in lines]
    used = [index for index, items in enumerate(found) if items]
    for index in range(max(used[0] - 1, 0), min(used[-1] + 2, len(lines))) if used else ():
        number, line = lines[index]
        # A mistyped first or last line must not pass for a title.
        if not found[index] and (used[0] < index < used[-1] or _MISTYPED.fullmatch(line.strip())):
            raise refuse(f"cannot read `{line.strip():.40}`", "correct or remove it", line=number)
    return [item for items in found for item in items]


_MISTYPED = re.compile(
    r"[(\[]?\w{1,4}\s*[,;]\s*\d*[)\]]?|\d+\s*[,;.]\s*\w{0,2}|[UDLR]{3,}\S[UDLR]*"
)


def _positions_in(line: str) -> list[Point]:
    if len(named := _NAMED.findall(line)) == 2:
        by_axis = {name[0].lower() in "ry": int(number) for name, number in named}
        return [(by_axis[True], by_axis[False])] if len(by_axis) == 2 else []
    if not re.fullmatch(r"""[\d\s,;()\[\]"'>→-]+""", line):
        return []
    numbers = [int(number) for number in re.findall(r"-?\d{1,9}", line)]
    return [] if len(numbers) % 2 else list(zip(numbers[::2], numbers[1::2], strict=True))


def _columns_under_header(lines: list[Line]) -> Callable[[str], list[Point]] | None:
    """A table whose header names its columns may have them in any order, among others."""
    for _, header in lines[:5]:
        names = [name.replace("column", "col") for name in _fields(header.lower())]
        for wanted in (("row", "col"), ("y", "x")):
            if set(wanted) <= set(names):
                row, col = map(names.index, wanted)
                return partial(_position_at, len(names), row, col)
    return None


def _position_at(width: int, row: int, col: int, line: str) -> list[Point]:
    fields = _fields(line)
    if len(fields) == width and all(re.fullmatch(r"-?\d{1,9}", fields[n]) for n in (row, col)):
        return [(int(fields[row]), int(fields[col]))]
    return []


def _fields(line: str) -> list[str]:
    return re.findall(r"""[^\s,;()\[\]"']+""", line)


_MOVES = {
    spelling: move
    for move, words in {
        (-1, 0): ("up", "north"),
        (1, 0): ("down", "south"),
        (0, -1): ("left", "west"),
        (0, 1): ("right", "east"),
    }.items()
    for word in words
    for spelling in (word, word[0])
}


def _moves_in(line: str) -> list[Point]:
    words = _fields(re.sub("-+>|→", " ", line.lower()))
    if not all(word in _MOVES for word in words):
        letters = set(words := list("".join(words)))
        if not (letters <= set("udlr") or letters <= set("nsew")):
            return []
    return [_MOVES[word] for word in words]
