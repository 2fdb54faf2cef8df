"""Backtracking: go as deep as you can, and back out of dead ends."""

from dataclasses import replace
from math import inf

from site_builder.solvers.grid import Grid
from site_builder.solvers.heuristics import estimates
from site_builder.trace import Action, Cell, Mark, Notation, Solver, Steps

ENTER = Action(
    "enter {cell} and mark it", 4, "walker", mark=Mark.TRAIL, passage=Mark.THREAD, push=True
)
BACK = Action(
    "dead end at {from}: back to {cell}",
    7,
    "walker",
    leave=Mark.DEAD_END,
    passage=Mark.NONE,
    pop=True,
)
FOUND = Action("{cell} is the exit: the trail is the route", 3)
EXHAUSTED = Action("every way from {cell} is a dead end", 7, mark=Mark.DEAD_END, pop=True)


def backtrack(grid: Grid) -> Steps:
    """The recursion, with its call stack in a list so that no maze is too deep for it."""
    trail = [grid.start]
    used = {grid.start}
    yield ENTER, grid.start
    while trail:
        cell = trail[-1]
        if cell in grid.goals:
            yield FOUND, cell
            return trail
        for neighbour in grid.neighbours(cell):
            if neighbour not in used:
                used.add(neighbour)
                trail.append(neighbour)
                yield ENTER, neighbour
                break
        else:
            trail.pop()
            yield (BACK, trail[-1]) if trail else (EXHAUSTED, cell)
    return None


BOUND = Action("search from {cell} within the bound {value}", 2, counter="bound")
DEEPEN = replace(ENTER, says="enter {cell}: g + h is {value}, within the bound", line=8)
CUT_OFF = Action("{cell} would cost {value}, over the bound", 6, mark=Mark.FRONTIER)
UNWIND = replace(BACK, says="nothing more from {from}: back to {cell}", line=9, leave=Mark.EXPLORED)
ROUND_OVER = Action("no goal within this bound", 3, mark=Mark.EXPLORED, pop=True)
REACHED = Action("{cell} is the goal", 7)


def ida_star(grid: Grid, *, heuristic: str = "manhattan") -> Steps:
    h = estimates(grid, heuristic)
    cheapest: dict[Cell, float] = {grid.start: 0}  # Or an open room takes exponential time.
    bound = h[grid.start]
    while bound < inf:
        yield BOUND, grid.start, bound
        next_bound, entered = inf, {grid.start}
        stack = [(grid.start, iter(grid.neighbours(grid.start)))]
        yield DEEPEN, grid.start, h[grid.start]
        while stack:
            cell, untried = stack[-1]
            if cell in grid.goals:
                yield REACHED, cell
                return [cell for cell, _ in stack]
            for neighbour in untried:
                g, best = cheapest[cell] + grid.cost(neighbour), cheapest.get(neighbour, inf)
                if g > best or (g == best and neighbour in entered):
                    continue
                cheapest[neighbour] = g
                if (f := g + h[neighbour]) > bound:
                    next_bound = min(next_bound, f)
                    yield CUT_OFF, neighbour, f
                else:
                    entered.add(neighbour)
                    stack.append((neighbour, iter(grid.neighbours(neighbour))))
                    yield DEEPEN, neighbour, f
                    break
            else:
                stack.pop()
                yield (UNWIND, stack[-1][0]) if stack else (ROUND_OVER, cell)
        bound = next_bound
    return None


def _pseudocode(order: str, mark: str, abandon: str) -> str:
    return f"""\
solve(cell):
  if cell is wall, outside or used: return
  if cell is the exit: solved; return
  {mark}
  for each of {order}:
    if not solved: solve(that neighbour)
  if not solved: {abandon}"""


SOLVERS = [
    Solver(
        "recursive",
        backtrack,
        "Recursive backtracking",
        "Backtrackers",
        idea="Mark where you stand, then ask the same question of each neighbour in turn. "
        "The call stack remembers the way back, like Theseus's thread.",
        guarantees="Finds a route whenever there is one, and enters no cell twice.",
        fails="The route can be far from the shortest, and the stack grows as deep as the trail.",
        pseudocode=_pseudocode("right, left, down, up", "mark cell with z", "mark cell with ."),
        memory="stack",
        notation=Notation(" ", "#", "", "$", "z", "#z.########z#z"),
        order="right,left,down,up",
    ),
    Solver(
        "breadcrumb",
        backtrack,
        "Breadcrumb traversal",
        "Backtrackers",
        idea="Drop a crumb on each cell, and at a dead end follow the crumbs back. "
        "It is recursive backtracking with another order of neighbours and another notation.",
        guarantees="Finds an exit whenever there is one, and enters no cell twice.",
        fails="In an open room it sweeps to and fro, and the route may cover most of the floor.",
        pseudocode=_pseudocode("down, right, up, left", "drop a crumb, -", "mark a dead end, 0"),
        memory="stack",
        legend={Mark.TRAIL: "crumbs"},
        notation=Notation("#", ".", "", "", "A", ".-0........-.-"),
        order="down,right,up,left",
    ),
    Solver(
        "ida-star",
        ida_star,
        "Iterative-deepening A*",
        "Backtrackers",
        idea="Backtrack, but turn round wherever cost so far plus estimate passes a bound. "
        "If that finds no goal, raise the bound just enough and start again. "
        "A table of each cell's cheapest cost prunes worse ways to it.",
        guarantees="Finds the cheapest route, with a stack in place of A*'s heap.",
        fails="Every round repeats the last. A winding maze needs many, and spends the budget.",
        pseudocode="""\
bound = h(start)
repeat: search(start, 0)
  bound = the least g + h cut off
search(cell, g):
  if cell was reached as cheaply: return
  if g + h(cell) > bound: cut off; return
  if cell is a goal: stop
  for each neighbour: search it
  return""",
        memory="stack",
        legend={Mark.FRONTIER: "over the bound"},
        budget=100_000,
    ),
]
