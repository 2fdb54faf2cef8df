"""The step that every format shares: from a drawing and the options to a maze."""

import numpy as np

from site_builder.maze import Floats, Maze
from site_builder.options import MazeOptions
from site_builder.readers.drawing import Drawing, quoted
from site_builder.readers.endpoints import choose_ends
from site_builder.readers.marks import find_marks
from site_builder.readers.walls import choose_walls


def settle(drawing: Drawing, options: MazeOptions, source: str = "") -> Maze:
    wall = choose_walls(drawing, options)
    terrain = {s: cost for s, cost in options.terrain if s in drawing.counts and s not in wall}
    marks = find_marks(drawing, {*wall, *terrain})
    walls = drawing.mask(wall)
    start, goal = choose_ends(drawing, walls, marks, options)

    used = {*wall, *terrain, *marks.starts, *marks.goals}
    floor = [symbol for symbol in drawing.counts if symbol not in used]
    wall = tuple(symbol for symbol in wall if symbol in drawing.counts)
    goals = "goal" if len(goal.points) <= 1 else f"{len(goal.points)} goals"
    reading = [
        drawing.kind or (_say(wall, "wall") if wall else "there are no walls"),
        *([_say(tuple(floor[:8]), "floor")] if len(floor) > 1 and not drawing.kind else []),
        *(f"{quoted([symbol])} costs {cost:g}" for symbol, cost in terrain.items()),
        f"start {start.origin}",
        f"{goals} {goal.origin}",
        *drawing.notes,
    ]
    costs = _costs(drawing, terrain)
    return Maze(walls, start.points[0], goal.points, costs, ", ".join(reading), source)


def _say(symbols: tuple[str, ...], role: str) -> str:
    return f"{quoted(symbols)} {'is' if len(symbols) == 1 else 'are'} {role}"


def _costs(drawing: Drawing, terrain: dict[str, float]) -> Floats | None:
    if all(cost == 1 for cost in terrain.values()):
        return None
    by_code = np.array([terrain.get(name, 1) for name in drawing.names], dtype=np.float64)
    return by_code[drawing.cells]
