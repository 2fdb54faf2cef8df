"""Follows a walk through the boards that the classic exercises print at each step."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from site_builder.errors import refuse
from site_builder.maze import Maze
from site_builder.options import Point

Line = tuple[int, str]  # Its number and text.


class _Notation(NamedTuple):
    tidy: Callable[[str], str]
    wall: str
    floor: str
    live: str  # The trail, and last the walker if it has a symbol of its own.
    dead: str


_NOTATIONS = [
    _Notation(lambda line: re.sub(r"""[\s\[\],'"]""", "", line), "#", ".", "-a", "0o"),
    # Where a space is a cell, it matters whether cells are run together, spaced or quoted.
    _Notation(str.rstrip, " ", "#$", "z", "."),
    _Notation(
        lambda line: line[::2].rstrip() if line[1::2].isspace() else line, " ", "#$", "z", "."
    ),
    _Notation(lambda line: "".join(re.findall("'(.)'", line)).rstrip(), " ", "#$", "z", "."),
]


class _Board(NamedTuple):
    line: int
    live: set[Point]
    dead: set[Point]
    walker: Point | None
    exits: set[Point]  # That still show their `$`.


def walk_in_boards(lines: list[Line], maze: Maze) -> list[Point] | None:
    """The positions after the start; None if the lines hold no board of this maze."""
    lines = [line for line in lines if line[1].strip(" [],'")]
    for notation in _NOTATIONS:
        if boards := list(_boards(lines, maze, notation)):
            return _walk_of_boards(boards, maze)
    return None


def _boards(lines: list[Line], maze: Maze, notation: _Notation) -> Iterator[_Board]:
    """Each run of lines that fits the maze's rows, whatever captions come between."""
    texts = [notation.tidy(line.lower()).ljust(maze.cols) for _, line in lines]
    # Where wall is a space, a row of wall is a blank line, and those have been dropped.
    rows = [r for r in range(maze.rows) if notation.wall != " " or not maze.walls[r].all()]
    if sum(len(text) == maze.cols for text in texts) < len(rows):
        return
    if not any(symbol in text for text in texts for symbol in notation.live):
        return
    # A mark may stand on a wall: that is a mistake to report, not another maze.
    marks = notation.live + notation.dead
    floor, wall = _any_of(notation.floor + marks), _any_of(notation.wall + marks)
    patterns = [re.compile("".join(wall if w else floor for w in maze.walls[r])) for r in rows]
    some_row = re.compile(f"(?=.*#)(?=.*[^# ])(?:{wall}|{floor})++")
    index, found, stray = 0, False, None
    while index < len(texts):
        block = dict(zip(rows, texts[index : index + len(rows)], strict=False))
        if len(block) == len(rows) and all(map(re.Pattern.fullmatch, patterns, block.values())):
            kinds = notation.live, notation.dead, "a", "$"
            live, dead, walkers, exits = (_where(block, symbols) for symbols in kinds)
            yield _Board(lines[index][0], live, dead, min(walkers, default=None), exits)
            index, found = index + len(rows), True
        else:
            stray = stray or (some_row.fullmatch(texts[index]) and lines[index][0])
            index += 1
    if found and stray:
        cause = "this board is cut short, or its walls are not the maze's"
        raise refuse(cause, "print the whole of the same maze each time", line=stray)


def _any_of(symbols: str) -> str:
    return f"[{re.escape(symbols)}]"


def _where(block: dict[int, str], symbols: str) -> set[Point]:
    seek = re.compile(_any_of(symbols)).finditer
    return {(row, match.start()) for row, text in block.items() for match in seek(text)}


def _walk_of_boards(boards: list[_Board], maze: Maze) -> list[Point]:
    """Follow the trail from board to board: first what it lost, then what it gained."""
    trail, walk, before = [maze.start], [], {maze.start}
    abandoned: set[Point] = set()
    for board in boards:
        if not board.live:
            continue
        # A program that prints before it marks never shows its trail on the tip of a dead end.
        tips, abandoned = board.dead - abandoned - before, board.dead
        if len(tips) == 1 and tips <= _beside(trail[-1]):
            walk += [*tips, trail[-1]]
        is_back = board.walker in before and board.walker in trail
        while len(trail) > 1 and (
            trail[-1] != board.walker if is_back else trail[-1] not in board.live
        ):
            trail.pop()
            walk.append(trail[-1])
        gained = board.live - before
        if board.walker and not is_back:
            gained.add(board.walker)
        while gained:
            beside = _beside(trail[-1]) & gained
            if len(beside) > 1:
                cause = "this board is several steps on from the last, in no clear order"
                raise refuse(cause, "print the board at every step", line=board.line)
            gained.remove(cell := min(beside or gained))
            trail.append(cell)
            walk.append(cell)
        before = board.live
    # The recursion lesson's program stops on seeing the exit, and never marks it.
    return walk + sorted(_beside(trail[-1]) & boards[-1].exits & set(maze.goals))[:1]


def _beside(point: Point) -> set[Point]:
    row, col = point
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
