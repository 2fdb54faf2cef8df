"""The symbols that people put on the start and the goal."""

from collections.abc import Collection
from dataclasses import dataclass

from site_builder.readers.drawing import Drawing

# A start mark and the goal marks that go with it, in either case. Earlier rows win.
PAIRS = (
    ("S", "EGF"),
    ("S", "TDX$*"),
    ("Z", "$"),
    ("^", "E"),
    ("A", "B"),
    ("P", "EG"),
    ("2", "3"),
    ("RM", "CE"),
    ("@", "$EX>"),
    ("+", "-"),
)
# These mean the same without their partner.
LONE_STARTS = "SZ^"
LONE_GOALS = "EGF$"
# These are as often wall, floor or trail, so they are a goal only if there is just one.
SINGLE_GOALS = "TDX*>-"

SYMBOLS = frozenset("".join(start + goal for start, goal in PAIRS))
NEVER_CELLS = SYMBOLS - set("X@*+-")  # Those that are not also common for wall or floor.


@dataclass(frozen=True)
class Marks:
    starts: tuple[str, ...] = ()
    goals: tuple[str, ...] = ()


def find_marks(drawing: Drawing, taken: Collection[str]) -> Marks:
    """The marks in a drawing, leaving out symbols `taken` as wall or terrain."""
    if not drawing.has_marks:
        return Marks()
    counts = {symbol: n for symbol, n in drawing.counts.items() if symbol not in taken}
    few = max(4, drawing.cells.size // 4)

    def among(wanted: str, most: int) -> tuple[str, ...]:
        return tuple(
            symbol
            for symbol, count in counts.items()
            if symbol.upper() in set(wanted)
            and count <= (1 if symbol.upper() in SINGLE_GOALS else most)
        )

    if "%" in drawing.counts and among("P", 1):  # Pacman: `G` is a ghost and `.` is food.
        return Marks(among("P", 1), (".",) if "." in counts else ())
    for start, goal in PAIRS:
        starts, goals = among(start, few if start in LONE_STARTS else 1), among(goal, few)
        if starts and goals:
            return Marks(starts, goals)
    return Marks(among(LONE_STARTS, few), among(LONE_GOALS, few))
