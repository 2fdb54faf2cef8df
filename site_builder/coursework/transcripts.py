"""Reads what a student's program printed: positions, moves, or one board after another."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from site_builder.errors import refuse
from site_builder.maze import Maze
from site_builder.options import Point

MAX_BYTES = 16 << 20

Line = tuple[int, str]  # Its number and text.


class Walk(NamedTuple):
    positions: list[Point]  # After the start.
    backtracks: bool = False  # Boards say which steps were taken back, so the route omits them.


def read_walk(text: str, maze: Maze) -> Walk:
    plain = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)  # Programs clear the screen between boards.
    lines = [(number, line) for number, line in enumerate(plain.split("\n"), 1) if line.strip()]
    for notation in _NOTATIONS:
        if boards := list(_boards(lines, maze, notation)):
            return Walk(_walk_of_boards(boards, maze), backtracks=True)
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
    found = [read(line.rpartition(":")[2]) for _, line in lines]
    used = [index for index, items in enumerate(found) if items]
    for index in range(used[0], used[-1]) if used else ():
        if not found[index]:
            number, line = lines[index]
            raise refuse(f"cannot read `{line.strip():.40}`", "correct or remove it", line=number)
    # A mistyped first or last line must not pass for a title.
    for index in (used[0] - 1, used[-1] + 1) if used else ():
        if 0 <= index < len(lines) and _MISTYPED.fullmatch(lines[index][1].strip()):
            number, line = lines[index]
            raise refuse(f"cannot read `{line.strip():.40}`", "correct or remove it", line=number)
    return [item for items in found for item in items]


_MISTYPED = re.compile(
    r"[(\[]?\w{1,4}\s*[,;]\s*\d*[)\]]?|\d+\s*[,;.]\s*\w{0,2}|[UDLR]{3,}\S[UDLR]*"
)


def _positions_in(line: str) -> list[Point]:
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
                return partial(_position_at, len(names), *map(names.index, wanted))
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
    words = _fields(line.lower())
    if not all(word in _MOVES for word in words):
        letters = set(words := list("".join(words)))
        if not (letters <= set("udlr") or letters <= set("nsew")):
            return []
    return [_MOVES[word] for word in words]


class _Notation(NamedTuple):
    tidy: Callable[[str], str]
    wall: str
    floor: str
    live: str  # The trail, and last the walker if it has a symbol of its own.
    dead: str


_NOTATIONS = [
    _Notation(lambda line: "".join(line.lower().split()), "#", ".", "-a", "0o"),
    _Notation(lambda line: line.lower().rstrip(), " ", "#$", "z", "."),
]


class _Board(NamedTuple):
    line: int
    live: set[Point]
    walker: Point | None
    exits: set[Point]  # That still show their `$`.


def _boards(lines: list[Line], maze: Maze, notation: _Notation) -> Iterator[_Board]:
    """Each run of lines that fits the maze's rows, whatever captions come between."""
    marks = re.escape(notation.live + notation.dead)
    cell = {
        True: f"[{re.escape(notation.wall)}{marks}]",
        False: f"[{re.escape(notation.floor)}{marks}]",
    }
    texts = [notation.tidy(line).ljust(maze.cols) for _, line in lines]
    rows = [r for r in range(maze.rows) if notation.wall != " " or not maze.walls[r].all()]
    if sum(len(text) == maze.cols for text in texts) < len(rows) or not any(
        symbol in text for text in texts for symbol in notation.live
    ):
        return
    patterns = [re.compile("".join(cell[wall] for wall in maze.walls[r].tolist())) for r in rows]
    looks_like_row = re.compile(
        f"(?=.*#)(?=.*[^# ])[{re.escape(notation.wall + notation.floor)}{marks}]+"
    )
    index, found, stray = 0, False, None
    while index < len(texts):
        block = texts[index : index + len(rows)]
        if len(block) == len(rows) and all(map(re.Pattern.fullmatch, patterns, block)):

            def where(symbols: str, block: list[str] = block) -> set[Point]:
                seek = re.compile(f"[{re.escape(symbols)}]").finditer
                return {
                    (r, m.start()) for r, text in zip(rows, block, strict=True) for m in seek(text)
                }

            yield _Board(
                lines[index][0], where(notation.live), min(where("a"), default=None), where("$")
            )
            index, found = index + len(rows), True
        else:
            if stray is None and looks_like_row.fullmatch(texts[index]):
                stray = lines[index][0]
            index += 1
    if found and stray:
        cause = "this board is cut short, or its walls are not the maze's"
        raise refuse(cause, "print the whole of the same maze each time", line=stray)


def _walk_of_boards(boards: list[_Board], maze: Maze) -> list[Point]:
    """Follow the trail from board to board: first what it lost, then what it gained."""
    trail, walk, before = [maze.start], [], {maze.start}
    for board in boards:
        if not board.live:
            continue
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
    return {(point[0] + down, point[1] + across) for down, across in _MOVES.values()}
