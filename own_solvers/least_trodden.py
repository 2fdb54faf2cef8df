"""An example of a site's own solver. site.toml names this file."""

from collections import Counter

from site_builder.solvers import WALK, Grid, Solver, Steps, without_loops


def least_trodden(grid: Grid) -> Steps:
    walk = [grid.start]
    visits = Counter(walk)
    while walk[-1] not in grid.goals:
        if not (ways := grid.neighbours(walk[-1])):
            return None
        walk.append(min(ways, key=visits.__getitem__))
        visits[walk[-1]] += 1
        yield WALK, walk[-1]
    return without_loops(walk)


SOLVERS = [
    Solver(
        "least-trodden",
        least_trodden,
        "Least-trodden path",
        idea="Count your visits to each cell, and always step to the neighbour with the fewest.",
        guarantees="Covers all the floor in the end, so it reaches any goal that can be reached.",
        fails="It cannot tell when there is no route, and long dead ends hold it for a long time.",
        pseudocode="until at a goal:\n  step to the neighbour visited least",
        budget=20_000,
    )
]
