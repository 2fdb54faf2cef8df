"""Which symbols are wall."""

from collections.abc import Collection

import numpy as np

from site_builder.errors import InputError, refuse
from site_builder.maze import Mask
from site_builder.options import MazeOptions, Point
from site_builder.readers.drawing import Drawing, ask_for, points, quoted, ring
from site_builder.readers.marks import Marks, find_marks

# From the likeliest wall to the likeliest floor. Other symbols rank at the `?`.
LIKELIHOOD = (*"█▓▒■⬛#%@XxWw*1?0Oo-_·.□⬜", " ")
SOLID = frozenset("█▓▒■⬛#%@Xx")
BLANK = frozenset("-_·.□⬜")
BOX = frozenset(map(chr, range(0x2500, 0x2580)))
LINES = BOX | set("+-|")
# Beside the two main symbols, these are trails, food and arrows.
TRAILS = frozenset(" .·•-_Oo*+~$<>^v")


def choose_walls(drawing: Drawing, options: MazeOptions) -> tuple[str, ...]:
    terrain = dict(options.terrain)
    if options.wall is not None:
        return _given(drawing, options.wall, terrain)
    if drawing.wall is not None:
        return drawing.wall
    marks = find_marks(drawing, terrain)
    marked = {*marks.starts, *marks.goals}
    if marked in ({"z", "$"}, {"Z", "$"}) and _is_lecture(drawing):
        return (" ",)
    symbols = [symbol for symbol in drawing.counts if symbol not in {*marked, *terrain}]
    if ("|" in symbols and {"+", "-"} & set(symbols)) or len(BOX & set(symbols)) > 1:
        walls = tuple(symbol for symbol in symbols if symbol in LINES | SOLID)
    elif len(symbols) > 1 and not (terrain and _likelihood(symbols[1]) == _likelihood("?")):
        walls = (_wall_of_two(drawing, symbols, marks, _stated_points(drawing, options)),)
    else:
        walls = tuple(s for s in symbols if _likelihood(s) < _likelihood("?"))[:1]
    walls += tuple(s for s in symbols if s not in walls and s.swapcase() in walls)
    floors = [symbol for symbol in symbols if symbol not in walls]
    # The floor proper is the likeliest one, as a second kind of wall may outnumber it.
    floor = max((s for s in floors if drawing.counts[s] > 2), key=_likelihood, default=None)
    for symbol in floors:
        if symbol != (floor or floors[0]) and _is_doubtful(symbol, drawing.counts[symbol]):
            line = drawing.line_of(points(drawing.mask({symbol}))[0])
            raise _unsettled(f"whether {quoted([symbol])} is wall or floor", walls, line)
    return walls


def _is_doubtful(symbol: str, count: int) -> bool:
    """One or two of a symbol are things lying on the floor, unless it is a word such as `nan`."""
    if len(symbol) > 1 and not symbol.lstrip("-").isdigit():
        return True
    return symbol not in TRAILS and count > (1 if symbol in SOLID else 2)


def _given(drawing: Drawing, wall: str, terrain: Collection[str]) -> tuple[str, ...]:
    whole = wall in drawing.counts or (len(wall) > 1 and wall in drawing.names)  # Such as 255.
    walls = (wall,) if whole else tuple(dict.fromkeys(wall))
    if both := [symbol for symbol in walls if symbol in terrain]:
        raise refuse(f"{quoted(both)} is both wall and terrain", "choose one", option="terrain")
    marks = find_marks(drawing, terrain)
    others = [s for s in drawing.counts if s not in (*marks.starts, *marks.goals, *terrain)]
    if len(others) > 1 and not drawing.counts.keys() & set(walls):
        raise refuse(
            f"the wall {quoted([wall])} is not in the maze",
            f"choose from {quoted(others[:8])}, or leave `wall` out",
            option="wall",
        )
    return walls


def _is_lecture(drawing: Drawing) -> bool:
    """Whether only the lecture's notation is used, in which `#` is path."""
    symbols = drawing.counts.keys()
    return symbols <= set("# .zZ$") and (" " in symbols or "." not in symbols)


def _wall_of_two(drawing: Drawing, symbols: list[str], marks: Marks, stated: list[Point]) -> str:
    """Weigh custom, the border, the endpoints and connectedness, cheapest first."""
    edge = ring(drawing.cells)

    def border_share(symbol: str) -> float:
        return float(np.mean(edge == drawing.names.index(symbol)))

    framing = max(symbols, key=border_share)  # In a large room the frame may be a rare symbol.
    main = list(dict.fromkeys([framing, *symbols]))[:2]
    usual, other = sorted(main, key=_likelihood)
    unsettled = _unsettled(f"which of {quoted([usual, other])} is wall", (usual,))
    around = _around_marks(drawing, marks)
    if usual in SOLID and other in BLANK:
        return usual
    if border_share(usual) >= 0.7:
        if around == [usual, usual] and other != " ":  # The border may be the path between them.
            raise unsettled
        return usual
    if other != " " and np.count_nonzero(edge != drawing.names.index(other)) <= 2:
        inside = drawing.cells[1:-1, 1:-1]
        if min(inside.shape) > 2 and np.mean(ring(inside) == drawing.names.index(usual)) >= 0.4:
            return other
    trodden = {drawing.symbol_at(point) for point in stated} if other != " " else set()
    trodden = (trodden | set(around)) & {usual, other}
    lecture = "$" in marks.goals and other == " " and _is_lecture(drawing)
    if trodden == {other} and not lecture:
        return usual
    joined, other_joined = (_largest_region_share(drawing.mask({s})) for s in (usual, other))
    only_usual_joined = joined >= 0.9 and joined > other_joined + 0.2
    if other == " ":
        if lecture and joined >= 0.9:
            return other
        if not only_usual_joined:
            return usual
    elif only_usual_joined or (trodden == {usual} and joined >= other_joined):
        return other
    elif other_joined > joined + 0.1:
        return usual
    raise unsettled


def _likelihood(symbol: str) -> int:
    return LIKELIHOOD.index(symbol if symbol in LIKELIHOOD else "?")


def _stated_points(drawing: Drawing, options: MazeOptions) -> list[Point]:
    starts = (options.start,) if options.start else drawing.start.points if drawing.start else ()
    goals = options.goal or (drawing.goal.points if drawing.goal else ())
    return list(filter(drawing.holds, (*starts, *(() if goals == "edge" else goals))))


def _around_marks(drawing: Drawing, marks: Marks) -> list[str]:
    """Symbols that wholly surround a mark, and so must be floor if it is to be reached."""
    found: list[str] = []
    for symbol in (*marks.starts, *marks.goals):
        row, col = points(drawing.mask({symbol}))[0]
        beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        around = {drawing.symbol_at(point) for point in beside if drawing.holds(point)}
        if len(around) == 1:
            found += around
    return found


def _largest_region_share(mask: Mask) -> float:
    from scipy.ndimage import label

    sizes = np.bincount(label(mask)[0][mask])
    return float(sizes.max() / sizes.sum())


def _unsettled(question: str, likely: tuple[str, ...], line: int | None = None) -> InputError:
    return refuse(
        f"the file does not settle {question}",
        f"name every wall symbol: for example, {ask_for('wall', ''.join(likely) or '#')}",
        line=line,
    )
