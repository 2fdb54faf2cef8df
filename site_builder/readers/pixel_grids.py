"""Finding the cells in a picture of walls: thin lines between rooms, or blocks."""

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import refuse
from site_builder.maze import Floats, Mask
from site_builder.readers.lattice import WALL, blocks
from site_builder.readers.limits import check_size
from site_builder.readers.pixel_frames import Box, stroke

Cuts = NDArray[np.intp]  # Where each cell begins along one axis, and where the last one ends.
Grid = tuple[Mask, Cuts, Cuts]

SMALL = 64  # A picture this small may have a pixel for each cell, however open it is.


def fit_grid(ink: Mask, frame: Box | None) -> Grid:
    box = frame or (slice(0, ink.shape[0]), slice(0, ink.shape[1]))
    ink = ink[box]
    wall, floor = stroke(ink), stroke(~ink)
    if min(wall, floor) == 1 and (max(wall, floor) == 1 or not frame):
        grid = None
    else:
        grid = _thin_lines(ink, wall, floor) if frame and floor > 1.4 * wall else None
        grid = grid or _blocks(ink, min(wall, floor))
    if not grid and min(wall, floor) == 1 and (floor <= 4 or max(ink.shape) <= SMALL):
        check_size(*ink.shape)
        grid = ink, np.arange(ink.shape[0] + 1), np.arange(ink.shape[1] + 1)
    if not grid:
        raise refuse(
            "the walls in this picture do not lie on an upright grid of rows and columns",
            "crop it to a rectangular maze with straight walls, or type the maze as text",
        )
    return grid[0], grid[1] + box[0].start, grid[2] + box[1].start


def _edges(ink: Mask, least: float) -> tuple[Cuts, Cuts]:
    """The columns where at least so many rows change shade, with both ends, and how many do."""
    changes = np.pad((ink[:, 1:] != ink[:, :-1]).sum(axis=0), 1, constant_values=len(ink))
    places = np.flatnonzero(changes >= min(max(least, 1), len(ink)))
    return places, changes[places]


def _groups(places: Cuts, within: float) -> Cuts:
    """The index of the first of each group of places that lie close together."""
    return np.flatnonzero(np.diff(places, prepend=-np.inf) > within)


def _thin_lines(ink: Mask, wall: float, floor: float) -> Grid | None:
    rows, cols = _line_cuts(ink.T, wall, floor), _line_cuts(ink, wall, floor)
    if rows is None or cols is None or min(len(rows), len(cols)) < 6:
        return None
    horizontal, vertical = _line_cover(ink, rows, cols), _line_cover(ink.T, cols, rows).T
    rooms = _cover(ink, rows, cols)[1::2, 1::2]
    if _is_unclear(horizontal) or _is_unclear(vertical) or np.mean(rooms > 0.9) > 0.02:
        return None
    return blocks(horizontal > 0.5, vertical > 0.5) == WALL, rows, cols


def _line_cuts(ink: Mask, wall: float, floor: float) -> Cuts | None:
    """Both sides of each upright line, including lines along which no wall happens to be drawn."""
    places, _ = _edges(ink, 0.7 * floor)
    firsts = _groups(places, (wall + floor) / 2)
    lines = np.stack([places[firsts], np.maximum.reduceat(places, firsts)], axis=1)
    if len(lines) > 2 and lines[0, 1] - lines[0, 0] < wall / 2:  # The outer wall is thicker.
        lines = np.vstack([(lines[0, 0], lines[1, 1]), lines[2:]])
    if len(lines) > 2 and lines[-1, 1] - lines[-1, 0] < wall / 2:
        lines = np.vstack([lines[:-2], (lines[-2, 0], lines[-1, 1])])
    if len(lines) < 3 or np.diff(lines[1:-1]).max() > 2 * wall + 2:
        return None
    spaces = lines[1:, 0] - lines[:-1, 1] + np.median(np.diff(lines[1:-1]))
    counts = _multiples(spaces, float(np.median(spaces[spaces < 1.5 * spaces.min()])))
    if counts is None or np.mean(counts > 1) > 0.34:
        return None
    numbers = np.cumsum([0, *counts])
    sides = [np.interp(np.arange(numbers[-1] + 1), numbers, side) for side in lines.T]
    cuts: Cuts = np.stack(sides, axis=1).round().astype(np.intp).ravel()
    return cuts if np.diff(cuts).min() > 0 else None


def _line_cover(ink: Mask, rows: Cuts, cols: Cuts) -> Floats:
    """For each level line and each room along it, how much of the stretch is drawn."""
    lines = np.logical_or.reduceat(ink, rows[:-1], axis=0)[::2]
    return _middles(lines.T, cols).T[:, 1::2]


def _blocks(ink: Mask, unit: float) -> Grid | None:
    bands = [_bands(ink.T, unit), _bands(ink, unit)]
    widths = np.concatenate([np.diff(cuts) for cuts in bands])
    if widths.min() == 1 and not all(map(_alternates, bands)):
        return None
    if not (all(map(_alternates, bands)) and min(map(len, bands)) > 6):
        split = _split(bands, widths) or [
            cuts for one in bands for cuts in _split([one], np.diff(one)) or ()
        ]
        if len(split) != 2:
            return None
        bands = split
    rows, cols = bands
    check_size(len(rows) - 1, len(cols) - 1)
    cover = _cover(ink, rows, cols)
    return None if _is_unclear(cover) else (cover > 0.5, rows, cols)


def _bands(ink: Mask, unit: float) -> Cuts:
    """Where the shade changes, with each blurred edge counted once."""
    places, weights = _edges(ink, 0.7 * unit)
    firsts = _groups(places, unit / 3)
    centres = np.add.reduceat(places * weights, firsts) / np.add.reduceat(weights, firsts)
    return np.array([0, *centres[1:-1].round(), ink.shape[1]], dtype=np.intp)


def _alternates(cuts: Cuts) -> bool:
    """Whether walls of one width alternate with rooms of another."""
    widths = np.diff(cuts)
    if len(widths) % 2 == 0 or len(widths) < 5:
        return False
    kinds = widths[2:-1:2], widths[1::2]
    return all(np.ptp(kind) <= (kind.min() > 1) + kind.min() / 5 for kind in kinds)


def _split(bands: list[Cuts], widths: Cuts) -> list[Cuts] | None:
    """Bands cut into cells of one size: the largest that all of them are multiples of."""
    narrow = float(widths[widths <= max(1.3 * widths.min(), widths.min() + 1)].mean())
    for pitch in (float(np.gcd.reduce(widths)), narrow, narrow / 2, narrow / 3):
        if pitch < 2 or (pitch < narrow / 1.5 and pitch < 4):
            continue
        counts = [_multiples(np.diff(cuts).astype(float), pitch) for cuts in bands]
        numbers = [np.cumsum([0, *count]) for count in counts if count is not None]
        if len(numbers) == len(bands):
            return [
                np.interp(np.arange(at[-1] + 1), at, cuts).round().astype(np.intp)
                for at, cuts in zip(numbers, bands, strict=True)
            ]
    return None


def _multiples(widths: Floats, pitch: float) -> Cuts | None:
    """How many times the pitch goes into each width, if that is always near a whole number."""
    counts = np.maximum(np.round(widths / pitch), 1)
    error = np.abs(widths - counts * widths.sum() / counts.sum()).max()
    return counts.astype(np.intp) if error <= max(0.25 * pitch, 1) else None


def _cover(ink: Mask, rows: Cuts, cols: Cuts) -> Floats:
    return _middles(_middles(ink, rows).T, cols).T


def _middles(values: Mask | Floats, cuts: Cuts) -> Floats:
    """The mean of five rows from the middle of each band, clear of its blurred edges."""
    at = (cuts[:-1] + np.diff(cuts) * share for share in (0.25, 0.375, 0.5, 0.625, 0.75))
    total = np.zeros((len(cuts) - 1, values.shape[1]), dtype=np.float32)
    for places in at:
        total += values[places.astype(np.intp)]
    return total / 5


def _is_unclear(cover: Floats) -> bool:
    return bool(np.any((cover > 0.3) & (cover < 0.7)))
