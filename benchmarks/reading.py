"""Reading a 2001×2001 maze, against the time Pillow needs just to decode it from an RGB PNG."""

import io
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PIL import Image

from site_builder.options import MazeOptions
from site_builder.readers import read_bytes

ROOMS = 1000


def _walls() -> np.ndarray:
    """A binary-tree maze, with a gap at the top and one at the bottom."""
    walls = np.ones((2 * ROOMS + 1, 2 * ROOMS + 1), dtype=bool)
    north = np.random.default_rng(0).random((ROOMS, ROOMS)) < 0.5
    north[0], north[1:, 0] = False, True
    walls[1::2, 1::2] = False
    walls[:-1:2, 1::2], walls[1::2, :-1:2] = ~north, north
    walls[1, 0], walls[0, 1], walls[-1, -2] = True, False, False
    return walls


def _best(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=5))


def rows() -> Iterator[tuple[str, str, float, float]]:
    walls, png = _walls(), io.BytesIO()
    Image.fromarray(~walls).convert("RGB").save(png, "PNG")
    text = b"\n".join(map(bytes, np.where(walls, *b"# ").astype(np.uint8)))
    rival = _best(lambda: Image.open(io.BytesIO(png.getvalue())).load())
    for form, data in (("text", text), ("PNG", png.getvalue())):
        read = partial(read_bytes, data, form, MazeOptions())
        assert np.array_equal(read().walls, walls)
        yield f"Read 2001×2001 {form}", "Pillow decoding an RGB PNG", _best(read), rival


if __name__ == "__main__":
    for job, _, ours, theirs in rows():
        print(f"{job}: {ours * 1000:.0f} ms; Pillow {theirs * 1000:.0f} ms")
