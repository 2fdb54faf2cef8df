"""Rooms between thin walls, as the block grid that the rest of the project works on."""

import numpy as np

from site_builder.maze import Mask
from site_builder.readers.drawing import ASCII, Codes, Drawing, End
from site_builder.readers.limits import check_size

WALL, SPACE = b"# "
MICROMOUSE_SIDES = (16, 32)


def blocks(horizontal: Mask, vertical: Mask) -> Codes:
    """For R×C rooms, `horizontal` is (R+1)×C and `vertical` is R×(C+1). Every post is wall."""
    shape = 2 * vertical.shape[0] + 1, 2 * horizontal.shape[1] + 1
    check_size(*shape)
    cells = np.full(shape, SPACE, dtype=np.uint8)
    cells[::2, ::2] = WALL
    cells[::2, 1::2][horizontal] = WALL
    cells[1::2, ::2][vertical] = WALL
    return cells


def thin_drawing(cells: Codes, kind: str, names: tuple[str, ...] = ASCII) -> Drawing:
    return Drawing(cells, names, wall=("#",), kind=kind)


def micromouse(cells: Codes) -> tuple[End, End] | None:
    """From the bottom left to the four central rooms, in a maze of contest size."""
    rows, cols = cells.shape
    if rows != cols or rows // 2 not in MICROMOUSE_SIDES:
        return None
    centre = rows // 2 - 1, rows // 2 + 1
    goals = tuple((row, col) for row in centre for col in centre)
    return End(((rows - 2, 1),), "at the bottom left"), End(goals, "in the centre")
