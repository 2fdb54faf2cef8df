"""What each state of a cell looks like: polygons in a unit square, for every kind of picture."""

from math import cos, pi, sin
from typing import NamedTuple

from site_builder.render.palette import HEAT_LEVELS, arrow_ink
from site_builder.trace import Mark

Polygon = tuple[tuple[float, float], ...]


class Shape(NamedTuple):
    ink: str
    points: Polygon
    depth: int = 7  # Within a cell, higher numbers lie on top.


class Look(NamedTuple):
    label: str
    ground: str | None  # The cell's colour; a passage has none.
    solid: str  # The one colour used when cells are too small for shapes.
    shapes: tuple[Shape, ...] = ()  # For a passage, as it leaves by the top of the cell.


def _turned(points: Polygon, turns: float) -> Polygon:
    """Rotated clockwise about the centre."""
    c, s = cos(2 * pi * turns), sin(2 * pi * turns)
    offsets = [(x - 0.5, y - 0.5) for x, y in points]
    return tuple((round(0.5 + x * c - y * s, 3), round(0.5 + x * s + y * c, 3)) for x, y in offsets)


def _ring(corners: int, *radii: float) -> Polygon:
    """Corners evenly round the centre from the top, taking the radii in turn."""
    return tuple(
        _turned(((0.5, 0.5 - radii[n % len(radii)]),), n / corners)[0] for n in range(corners)
    )


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _cross(ink: str, reach: float, turns: float) -> tuple[Shape, ...]:
    bar = _box(0.46, 0.5 - reach, 0.54, 0.5 + reach)
    return Shape(ink, _turned(bar, turns)), Shape(ink, _turned(bar, turns + 0.25))


def _ribbon(ink: str, half: float, depth: int) -> Shape:
    return Shape(ink, _box(0.5 - half, 0, 0.5 + half, 0.5 + half), depth)


def _disc(ink: str, radius: float, depth: int = 7) -> Shape:
    return Shape(ink, _ring(32 if radius > 0.2 else 16, radius), depth)


_HATCH = ((0, 0.85), (0.85, 0), (1, 0), (1, 0.15), (0.15, 1), (0, 1))
LOOKS = {
    Mark.NONE: Look("", None, ""),
    Mark.TRAIL: Look("trail", "explored", "thread", (_disc("thread", 0.19),)),
    Mark.DEAD_END: Look("dead end", "dead", "mixed", _cross("muted", 0.2, 1 / 8)),
    Mark.FRONTIER: Look("frontier", "frontier", "amber", (Shape("frontier-ink", _ring(4, 0.28)),)),
    Mark.EXPLORED: Look("explored", "explored", "explored", (_disc("thread", 0.08),)),
    Mark.FAR_FRONTIER: Look(
        "goal's front", "far-frontier", "far-ink", (Shape("far-ink", _ring(3, 0.28)),)
    ),
    Mark.FAR_EXPLORED: Look("from goal", "far", "far", _cross("far-ink", 0.13, 0)),
    Mark.FILLED: Look("filled in", "filled", "filled", (Shape("muted", _HATCH),)),
    Mark.SCANNED: Look(
        "jumped over", "dead", "mixed", (Shape("muted", _box(0.38, 0.46, 0.62, 0.54)),)
    ),
    Mark.SEEN_WALL: Look("wall seen", "wall", "wall"),
    Mark.FAULT: Look("mistake", "far-frontier", "far-ink", _cross("far-ink", 0.42, 1 / 8)),
    # A paper casing keeps a ribbon clear of whatever lies beneath.
    Mark.THREAD: Look(
        "walked", None, "thread", (_ribbon("paper", 0.12, 2), _ribbon("thread", 0.07, 5))
    ),
    Mark.TWICE: Look(
        "marked twice", None, "mixed", (_ribbon("muted", 0.15, 3), _ribbon("paper", 0.06, 4))
    ),
    Mark.ROUTE: Look("route", None, "route", (_ribbon("paper", 0.25, 2), _ribbon("route", 0.2, 6))),
}
# For each passage mark, its shapes towards each heading.
PASSAGES = {
    mark: [[s._replace(points=_turned(s.points, h / 4)) for s in look.shapes] for h in range(4)]
    for mark, look in LOOKS.items()
    if mark >= Mark.THREAD
}

TERRAINS = 4
FLOOR, WALL, MIXED, FOG, TERRAIN = range(5)
HEAT = TERRAIN + TERRAINS
GROUNDS = [
    *["floor", "wall", "mixed", "fog"],
    *[f"terrain-{n + 1}" for n in range(TERRAINS)],
    *[f"heat-{n}" for n in range(HEAT_LEVELS)],
]
ARROW_INKS = ["text"] * HEAT + [arrow_ink(level) for level in range(HEAT_LEVELS)]
# Dearer terrain has more corners marked, so that it shows under a heat map too.
_CORNERS = [
    Shape("terrain-ink", _turned(((0, 0), (0.3, 0), (0, 0.3)), n / 4), 1) for n in (0, 2, 1, 3)
]
TEXTURES = [tuple(_CORNERS[:count]) for count in range(TERRAINS + 1)]

_DART = ((0.5, 0.236), (0.7, 0.692), (0.5, 0.588), (0.3, 0.692))
_CORNER = ((0, 0), (0.36, 0), (0.36, 0.12), (0.12, 0.12), (0.12, 0.36), (0, 0.36))
TOKENS = {
    "start": (_disc("paper", 0.5), _disc("start", 0.44), _disc("day", 0.17)),
    "goal": (_disc("paper", 0.5), _disc("night", 0.44, 8), Shape("star", _ring(10, 0.37, 0.16), 9)),
    "cursor": tuple(Shape("text", _turned(_CORNER, n / 4)) for n in range(4)),
    **{
        f"walker-{h}": (
            _disc("text", 0.36),
            _disc("paper", 0.31),
            Shape("text", _turned(_DART, h / 4)),
        )
        for h in range(4)
    },
}
MAX_GOAL_TOKENS = 12  # More goals than this are drawn in their cells, as glyphs.
TOKEN_SIZES = (15, 60)

DIRECTIONS = 16
_BARB = ((0.66, 0.48), (0.545, 0.46), (0.545, 0.77))
_ARROW = ((0.5, 0.21), *_BARB, *[(1 - x, y) for x, y in reversed(_BARB)])
GOAL_GLYPH = DIRECTIONS + 1
GLYPHS = [
    (),
    *[(Shape("arrow", _turned(_ARROW, n / DIRECTIONS)),) for n in range(DIRECTIONS)],
    TOKENS["goal"],
]
MIN_SHAPES, MIN_GLYPHS = 5, 9  # The cell sizes, in pixels, from which each is drawn.


class State(NamedTuple):
    """A cell's layers, a byte each."""

    mark: int = 0
    up: int = 0
    right: int = 0
    down: int = 0
    left: int = 0
    texture: int = 0
    ground: int = FLOOR
    glyph: int = 0


def appearance(state: State, size: int, is_square: bool = True) -> tuple[str, list[Shape]]:
    """A cell's colour and the shapes on it, bottom first. `size` is that of a room."""
    look, sides = LOOKS[Mark(state.mark)], state[1:5]
    if size < MIN_SHAPES:
        solid = "night" if state.glyph == GOAL_GLYPH else LOOKS[Mark(max(state[:5]))].solid
        return solid or GROUNDS[state.ground], []
    ground = GROUNDS[state.ground] if state.texture or not look.ground else look.ground
    shapes = [
        shape for way, mark in enumerate(sides) if mark for shape in PASSAGES[Mark(mark)][way]
    ]
    if is_square and size >= MIN_GLYPHS:
        on_route = Mark.ROUTE in sides
        ink = "day" if on_route else ARROW_INKS[state.ground]
        glyph = [s._replace(ink=ink) if s.ink == "arrow" else s for s in GLYPHS[state.glyph]]
        shapes = [*TEXTURES[state.texture], *shapes, *(() if on_route else look.shapes)]
        shapes += glyph if on_route or not any(sides) else []
    elif state.glyph == GOAL_GLYPH:
        ground = "night"
    return ground, sorted(shapes, key=lambda shape: shape.depth)
