"""The registry of solvers, and what a solver of your own is written with."""

from collections.abc import Mapping

from site_builder.errors import did_you_mean, refuse
from site_builder.solvers import backtracking, fields, fillers, searches, shortcuts, walkers
from site_builder.solvers.backtracking import BACK, ENTER
from site_builder.solvers.grid import Grid, route_to, without_loops
from site_builder.solvers.heuristics import estimates
from site_builder.solvers.searches import DISCOVER, EXPAND, RANK
from site_builder.solvers.walkers import WALK
from site_builder.trace import Action, Mark, Outcome, Solver, Steps

__all__ = [
    "BACK",
    "DISCOVER",
    "ENTER",
    "EXPAND",
    "RANK",
    "SOLVERS",
    "WALK",
    "Action",
    "Grid",
    "Mark",
    "Outcome",
    "Solver",
    "Steps",
    "estimates",
    "find_solver",
    "route_to",
    "without_loops",
]

SOLVERS = {
    solver.name: solver
    for family in (backtracking, fields, searches, shortcuts, walkers, fillers)
    for solver in family.SOLVERS
}
_ALSO_KNOWN_AS = {  # Only ever suggested: each solver has one name.
    "dfs": "recursive",
    "depth-first": "recursive",
    "backtracking": "recursive",
    "breadth-first": "bfs",
    "a*": "astar",
    "wall-follower": "right-hand",
}


def find_solver(name: str, known: Mapping[str, Solver] = SOLVERS) -> Solver:
    if solver := known.get(name.strip().lower()):
        return solver
    remedy = did_you_mean(_ALSO_KNOWN_AS.get(name.lower(), name.lower()), known)
    raise refuse(f"there is no solver `{name}`", remedy, option="solver")
