"""PNG, GIF, BMP and JPEG: from pixels to ink and coloured marks, and then to cells."""

import io
import re
import warnings
from dataclasses import replace

import numpy as np
from PIL import Image

from site_builder.errors import InputError, refuse
from site_builder.maze import Mask
from site_builder.options import MazeOptions, Point
from site_builder.readers.declared import COLOURS, SIZE_KEY, SYMBOLS, declared_drawing
from site_builder.readers.drawing import ASCII, Codes, Drawing, End, ring, runs
from site_builder.readers.lattice import SPACE, WALL
from site_builder.readers.limits import MAX_PIXELS, check_count, check_size
from site_builder.readers.pixel_frames import find_frame, is_negative
from site_builder.readers.pixel_grids import Cuts, fit_grid

SHADES = {"dark": False, "black": False, "light": True, "white": True}
VIVID = 80  # How far apart a colour's channels are, at least, for it not to be a grey.


def read_picture(data: bytes, options: MazeOptions) -> Drawing:
    picture = _open(data)
    if drawing := _as_written(picture):
        return drawing
    grey, green, red, paint = _separate_colours(picture)
    dark = grey < _threshold(grey, paint)
    negative = _is_negative(dark & ~paint, options)
    ink = (~dark if negative else dark) & ~paint
    walls, row_cuts, col_cuts = fit_grid(ink, find_frame(ink))
    cells = np.where(walls, np.uint8(WALL), np.uint8(SPACE))
    kind = f"{'light' if negative else 'dark'} is wall"
    drawing = Drawing(cells, ASCII, ("#",), kind, custom=_top_to_bottom(walls), has_marks=False)
    start = _mark(green, "green", row_cuts, col_cuts)
    if start and len(start.points) > 1:
        start = End((), "there is more than one green mark")
    goal = _mark(red, "red", row_cuts, col_cuts)
    if bool(start) != bool(goal):  # Nothing says which gap a lone mark is paired with.
        drawing = replace(drawing, custom=None)
    other_paint = np.count_nonzero(paint) > 2 * (np.count_nonzero(green) + np.count_nonzero(red))
    return replace(
        drawing, start=start, goal=goal, notes=("colour is floor",) if other_paint else ()
    )


def _open(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "GIF", "BMP", "JPEG"))
            check_count(picture.width * picture.height, MAX_PIXELS, "pixels")
            picture.load()
    except InputError:
        raise
    except Image.DecompressionBombError:
        check_count(MAX_PIXELS + 1, MAX_PIXELS, "pixels")
    except Exception:  # Pillow's decoders raise many kinds.
        raise refuse("this picture is damaged", "save it again as a PNG") from None
    return picture


def _as_written(picture: Image.Image) -> Drawing | None:
    """A picture from `to_png`, unless it has since been edited out of shape."""
    size = re.fullmatch(r"([1-9]\d{0,4})x([1-9]\d{0,4})", str(picture.info.get(SIZE_KEY)))
    if not size or picture.mode != "P" or bytes(picture.getpalette() or ()) != COLOURS:
        return None
    rows, cols = int(size[1]), int(size[2])
    check_size(rows, cols)
    pixels, scale = np.asarray(picture), max(1, picture.height // rows)
    states = pixels[::scale, ::scale]
    if states.shape != (rows, cols) or states.max() >= len(SYMBOLS):
        return None
    if not np.array_equal(states.repeat(scale, axis=0).repeat(scale, axis=1), pixels):
        return None
    cells = np.frombuffer(SYMBOLS, dtype=np.uint8)[states]
    origins = "from the green mark", "from red"
    return replace(declared_drawing(Drawing(cells, ASCII), origins), kind="dark is wall")


def _separate_colours(picture: Image.Image) -> tuple[Codes, Mask, Mask, Mask]:
    """Brightness on white paper; then the green, the red and all the paint laid on the floor."""
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    grey = np.asarray(picture.convert("L"))
    none = np.zeros(grey.shape, dtype=bool)
    if picture.mode in ("1", "L"):
        return grey, none, none, none
    r, g, b = map(
        np.asarray, (picture if picture.mode == "RGB" else picture.convert("RGB")).split()
    )
    brightest = np.maximum(np.maximum(r, g), b)
    vivid = brightest - np.minimum(np.minimum(r, g), b) >= VIVID
    if not vivid.any():
        return grey, none, none, none
    green = vivid & (g - np.minimum(g, np.maximum(r, b)) >= VIVID // 2)
    red = vivid & (r - np.minimum(r, np.maximum(g, b)) >= VIVID) & (g // 2 < b // 2 + 48)
    # A colour is the wall or the paper itself if there is more of it than of the plain shade.
    plain = grey[~vivid]
    dark = np.count_nonzero(plain < 128)
    scarcer = min(dark, plain.size - dark)
    green, red, other = (
        mask if np.count_nonzero(mask) <= max(scarcer, mask.size // 50) else none
        for mask in (green, red, vivid & ~green & ~red)
    )
    return grey, green, red, green | red | other


def _threshold(grey: Codes, paint: Mask) -> float:
    """Between the two shades, and nearer the paper, since blurred thin lines are pale."""
    shades = grey[~paint] if paint.any() and not paint.all() else grey
    low, high = int(shades.min()), int(shades.max())
    if high - low < 32:
        return 128
    sample = shades.ravel()[:: 1 + shades.size // 100_003]
    paper = np.mean(sample > (low + high) / 2)
    return low + (high - low) * (0.68 if paper > 0.7 else 0.32 if paper < 0.3 else 0.5)


def _is_negative(dark: Mask, options: MazeOptions) -> bool:
    if options.wall is None:
        return is_negative(dark)
    if options.wall.lower() not in SHADES:
        cause = f"the wall of a picture is a shade, not `{options.wall}`"
        raise refuse(cause, "set `wall` to dark or light, or leave it out", option="wall")
    return SHADES[options.wall.lower()]


def _top_to_bottom(walls: Mask) -> tuple[End, End] | None:
    top, bottom = runs(~walls[0]), runs(~walls[-1])
    if len(top) != 1 or len(bottom) != 1 or len(walls) < 3 or walls[[0, -1]].mean() < 0.6:
        return None
    if ring(walls).mean() < 0.6:
        return None
    goals = tuple((len(walls) - 1, col) for col in range(*bottom[0]))
    start = End(((0, int(top[0].sum()) // 2),), "at the gap in the top")
    return start, End(goals, "at the gap in the bottom")


def _mark(colour: Mask, name: str, row_cuts: Cuts, col_cuts: Cuts) -> End | None:
    """The cell that holds most of each blob. Paint outside the maze goes to the nearest cell."""
    if not colour.any():
        return None
    shape = len(row_cuts) - 1, len(col_cuts) - 1
    pixels = np.divmod(np.flatnonzero(colour), colour.shape[1])
    rows, cols = (
        np.searchsorted(cuts[1:-1], at, side="right")
        for cuts, at in zip((row_cuts, col_cuts), pixels, strict=True)
    )
    cells, amounts = np.unique(rows * shape[1] + cols, return_counts=True)
    order = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts > amounts.max() / 8)]
    blobs = _blobs([divmod(cell, shape[1]) for cell in cells[order].tolist()])
    if any(np.ptp(blob, axis=0).max() > 3 or len(blob) > 12 for blob in blobs):
        return None  # A route drawn in, not a mark.
    return End(tuple(sorted(blob[0] for blob in blobs)), f"from the {name} mark")


def _blobs(cells: list[Point]) -> list[list[Point]]:
    """Groups of cells that touch, each led by whichever of its cells is listed first."""
    unseen, blobs = set(cells), []
    for cell in cells:
        if cell in unseen:
            unseen.remove(cell)
            blob = [cell]
            for row, col in blob:
                beside = unseen & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
                unseen -= beside
                blob += beside
            blobs.append(blob)
    return blobs
