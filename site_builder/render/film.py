"""One canvas, brought up to date step by step by stamping only the cells that changed."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from site_builder.render import brush
from site_builder.render.board import state_of
from site_builder.render.layout import Layout, Panel, Tile
from site_builder.render.looks import appearance
from site_builder.render.palette import Palette, Pixels, palette
from site_builder.render.timeline import Style
from site_builder.trace import Trace

Box = tuple[int, int, int, int]  # Left, top, right, bottom.

_FEW = 12  # Up to this many cells are quicker stamped one by one.
_BATCH = 1 << 18


class Film:
    """The pixels of a figure. It only runs forwards."""

    def __init__(self, traces: Sequence[Trace], style: Style, bare: bool = False) -> None:
        self.layout = layout = Layout(traces, style, bare)
        self.palette = palette(style.theme, layout.view)
        self.pixels = np.full((layout.height, layout.width), self.palette.index["paper"], np.uint8)
        self._stampers = [_Stamper(panel, self.pixels, self.palette) for panel in layout.panels]
        self._pins = [pin for panel in layout.panels for pin in panel.pins()]
        self._moving: list[Tile] = []
        self._covered: list[tuple[Pixels, Pixels]] = []  # What lies under each token.
        for panel in layout.panels:
            for item in panel.chrome:
                brush.draw(self.pixels, self.palette, item)

    def advance(self, step: int) -> Box | None:
        """Show a step, and return a box round everything that may have changed."""
        for place, under in reversed(self._covered):
            place[:] = under
        boxes, moving = [], []
        for stamper in self._stampers:
            panel = stamper.panel
            boxes += stamper.advance(step)
            if token := panel.moving_token():
                moving.append(token)
            while panel.ending and step >= len(panel.trace):
                boxes.append(brush.draw(self.pixels, self.palette, panel.ending.pop()))
        if moving != self._moving:
            boxes += [(t.x, t.y, t.x + t.width, t.y + t.height) for t in moving + self._moving]
        self._moving, self._covered = moving, []
        for x, y, size, _, _, shapes in self._pins + moving:
            place = self.pixels[y : y + size, x : x + size]
            self._covered.append((place, place.copy()))
            token_pixels, covers = brush.sprite(self.palette, shapes, size)
            np.copyto(place, token_pixels, where=covers)
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(self.palette.rgb.tobytes())
        return image

    def png(self) -> bytes:
        # Level 3 is three times as quick as the default, for a few per cent more bytes.
        self.image().save(file := BytesIO(), "PNG", compress_level=3)
        return file.getvalue()


@lru_cache(maxsize=4096)
def _cell(colours: Palette, code: int, size: int, width: int, height: int) -> Pixels:
    ground, shapes = appearance(state_of(code), size, width == height == size)
    return brush.tile(colours, ground, tuple(shapes), width, height)


class _Stamper:
    """Keeps one panel's cells on the canvas in step with its board."""

    def __init__(self, panel: Panel, pixels: Pixels, colours: Palette) -> None:
        self.panel, self.pixels, self.colours = panel, pixels, colours
        self.board, self.geometry = panel.board, panel.geometry
        self.xs, self.ys = panel.xs.tolist(), panel.ys.tolist()
        self.drawn: NDArray[np.uint64] | None = None

    def advance(self, step: int) -> list[Box]:
        touched, codes = self.board.advance(step), self.board.codes
        if self.drawn is None:
            self.drawn, touched = ~codes, None
        if touched is None:
            cells = np.flatnonzero(codes != self.drawn)
        else:
            cells = touched[codes[touched] != self.drawn[touched]]
        self.drawn[cells] = codes[cells]
        if len(cells) <= _FEW:
            return [self._stamp_one(cell) for cell in set(cells.tolist())]
        return [self._stamp_many(cells[n : n + _BATCH]) for n in range(0, len(cells), _BATCH)]

    def _stamp_one(self, cell: int) -> Box:
        row, col = divmod(cell, self.board.cols)
        left, right, top, bottom = self.xs[col], self.xs[col + 1], self.ys[row], self.ys[row + 1]
        code, size = int(self.board.codes[cell]), self.geometry.wide
        tile = _cell(self.colours, code, size, right - left, bottom - top)
        self.pixels[top:bottom, left:right] = tile
        return left, top, right, bottom

    def _stamp_many(self, cells: NDArray[np.intp]) -> Box:
        wide, thin = self.geometry.wide, self.geometry.thin
        rows, cols = np.divmod(cells, self.board.cols)
        tops, lefts, codes = self.panel.ys[rows], self.panel.xs[cols], self.board.codes[cells]
        kinds = [(wide, wide, slice(None))]
        if thin != wide:
            kind = (rows & 1) * 2 + (cols & 1)
            sizes = [(thin, thin), (thin, wide), (wide, thin), (wide, wide)]
            kinds = [(*size, (kind == n).nonzero()[0]) for n, size in enumerate(sizes)]
        for height, width, which in kinds:
            if len(wanted := codes[which]):
                distinct = np.unique(wanted)
                atlas = np.array(
                    [_cell(self.colours, code, wide, width, height) for code in distinct.tolist()]
                )
                # Every height-by-width window on the canvas, so one assignment stamps them all.
                shape = self.pixels.shape[0] - height + 1, self.pixels.shape[1] - width + 1
                windows: Pixels = np.ndarray(
                    (*shape, height, width), np.uint8, self.pixels, 0, self.pixels.strides * 2
                )
                windows[tops[which], lefts[which]] = atlas[distinct.searchsorted(wanted)]
        return int(lefts.min()), int(tops.min()), self.xs[cols.max() + 1], self.ys[rows.max() + 1]
