"""From matrix to route, with our trace recorded; and the command's start-up."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.breadth_first import BreadthFirstFinder
from scipy import sparse
from scipy.ndimage import label
from scipy.sparse.linalg import spsolve

from benchmarks.measure import BIN, Row, call, maze, seconds
from site_builder import Maze, load, solve


def from_matrix(made: Maze, solver: str) -> object:
    run = solve(load(made.walls, made.start, made.goals, wall="1"), solver)
    return run.path


def searches() -> Iterator[Row]:
    for solver, finder in (("bfs", BreadthFirstFinder), ("astar", AStarFinder)):
        for kind, side in [(k, n) for n in (101, 501) for k in ("perfect", "braided", "open")]:
            made = maze(kind, side)
            matrix = (~made.walls).astype(int).tolist()

            def theirs() -> list[object]:
                grid = Grid(matrix=matrix)
                ends = grid.node(*made.start[::-1]), grid.node(*made.goals[0][::-1])
                return finder().find_path(*ends, grid)[0]

            assert len(theirs()) == len(from_matrix(made, solver))
            times = seconds(lambda: from_matrix(made, solver)), seconds(theirs, 2)
            yield Row(f"`{solver}`: {kind} {side}", "python-pathfinding", *times, 2)


def whole_grid(made: Maze) -> np.ndarray:
    """The field alone, with an equation for every floor cell that the start can reach."""
    regions = label(~made.walls)[0]
    floor = regions == regions[made.start]
    count = int(floor.sum())
    index = np.cumsum(floor).reshape(floor.shape) - 1
    down, across = floor[:-1] & floor[1:], floor[:, :-1] & floor[:, 1:]
    a = np.concatenate([index[:-1][down], index[:, :-1][across]])
    b = np.concatenate([index[1:][down], index[:, 1:][across]])
    links = sparse.csr_array((np.ones(2 * len(a)), (np.r_[a, b], np.r_[b, a])), (count, count))
    held, known = np.zeros(count), np.zeros(count)
    ends = [index[made.start], index[made.goals[0]]]
    held[ends], known[ends] = 1, (-20, 20)
    laplacian = sparse.diags_array(links.sum(axis=1)) - links
    field = np.full(floor.shape, np.nan)
    field[floor] = spsolve(
        sparse.diags_array(1 - held) @ laplacian + sparse.diags_array(held), known
    )
    return field


def laplace() -> Iterator[Row]:
    for kind, side, target in (("perfect", 1001, 2), ("braided", 1001, 2), ("open", 301, 1)):
        made = maze(kind, side)
        assert np.nanmax(np.abs(solve(made, "laplace").potential - whole_grid(made))) < 1e-6
        times = seconds(lambda: from_matrix(made, "laplace")), seconds(lambda: whole_grid(made))
        yield Row(f"`laplace`: {kind} {side}", "`spsolve`", *times, target)


def start_up() -> Iterator[Row]:
    lecture = Path(__file__).parents[1] / "mazes/lecture.txt"
    ours = seconds(lambda: call(BIN / "mazesite", "solve", lecture, "--solver", "bfs"), 15)
    theirs = seconds(lambda: call(sys.executable, "-c", "import numpy"), 15)
    yield Row("`mazesite solve`, whole process", "`import numpy`", ours, theirs, 0.5)


def rows() -> Iterator[Row]:
    for part in (searches, laplace, start_up):
        yield from part()
