"""Checks a student's walk against the maze, and turns it into a trace like any other."""

from dataclasses import replace
from itertools import zip_longest

import numpy as np

from site_builder.coursework.transcripts import Walk
from site_builder.errors import plural
from site_builder.maze import Maze
from site_builder.options import Point
from site_builder.solvers.backtracking import BACK, ENTER
from site_builder.solvers.grid import Grid, result_of
from site_builder.solvers.recorder import record
from site_builder.solvers.searches import breadth_first
from site_builder.solvers.walkers import WALK
from site_builder.trace import Action, Mark, Outcome, Solver, Steps, Trace

HIT_WALL = Action("there is a wall at {cell}", mark=Mark.FAULT, remark=True)
WALKED_OUT = Action("the next move from {cell} leaves the maze", mark=Mark.FAULT, remark=True)
JUMPED = Action("{cell} is not next to {from}", mark=Mark.FAULT, remark=True)
JUMPED_OUT = replace(WALKED_OUT)
_FAULTS = dict.fromkeys([HIT_WALL, WALKED_OUT], "through a wall") | dict.fromkeys(
    [JUMPED, JUMPED_OUT], "jumped"
)


def judge(maze: Maze, walk: Walk, title: str) -> Trace:
    """Follow a walk to its first goal or first mistake."""
    grid = Grid(maze)
    student = Solver("submitted", None, title, "Solutions from files", order=None)
    trace = record(maze, student, _follow(grid, walk), budget=len(walk.positions) + 1)
    if len(trace) and (fault := _FAULTS.get(trace.actions[trace.action[-1]])):
        return replace(trace, verdict=f"{fault} at step {len(trace)}")
    shortest = result_of(breadth_first(grid))
    if trace.outcome is not Outcome.SOLVED or not isinstance(shortest, list):
        return replace(trace, verdict="never arrived" + ("" if shortest else ": there is no route"))
    over = len(trace.route) - len(shortest)
    return replace(trace, verdict=f"{plural(over, 'move')} over" if over else "shortest")


def _follow(grid: Grid, walk: Walk) -> Steps:
    route = [grid.start]
    for row, col in walk.positions:
        here, cell = route[-1], grid.cell((row, col))
        if here in grid.goals:
            break
        distance = np.abs(np.subtract((row, col), grid.point(here))).sum()
        if distance == 0:
            continue
        if not (0 <= row < grid.maze.rows and 0 <= col < grid.maze.cols):
            yield WALKED_OUT if distance == 1 else JUMPED_OUT, here
            return Outcome.STALLED
        if cell not in grid.neighbours(here):
            yield HIT_WALL if distance == 1 else JUMPED, cell
            return Outcome.STALLED
        if walk.backtracks and route[-2:-1] == [cell]:
            route.pop()
            yield BACK, cell
        else:
            route.append(cell)
            yield ENTER if walk.backtracks else WALK, cell
    return route if route[-1] in grid.goals else Outcome.STALLED


def parting(submitted: Trace, solver: Trace) -> str:
    """Where a walk first differs from a solver's own moves or its route, whichever is later."""
    theirs = _moves(submitted, np.insert(submitted.cell, 0, submitted.position[0]))
    partings = []
    for cells in (solver.position, solver.route if len(solver.route) else solver.position):
        pairs = enumerate(zip_longest(theirs, _moves(solver, cells)))
        first = next(((step, *pair) for step, pair in pairs if pair[0] != pair[1]), None)
        if first is None:
            return f"the same as {solver.solver.name} at every step"
        partings.append(first)
    step, yours, its = max(partings[::-1], key=lambda found: found[0])
    return (
        f"parts from {solver.solver.name} at step {step}: it {_goes(its)}, and this {_goes(yours)}"
    )


def _moves(trace: Trace, cells: np.ndarray) -> list[Point]:
    return [trace.point(cell) for cell in cells[np.diff(cells, prepend=-1) != 0]]


def _goes(point: Point | None) -> str:
    return "goes to {},{}".format(*point) if point else "stops"
