"""Reading a 2001×2001 maze, against the time Pillow needs just to decode it from an RGB PNG."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from benchmarks.measure import Row, seconds
from site_builder import generate, load


def rows() -> Iterator[Row]:
    walls = generate("sidewinder", "1000x1000").walls
    walls[0, 1] = walls[-1, -2] = False
    Image.fromarray(~walls).convert("RGB").save(png := BytesIO(), "PNG")
    text = b"\n".join(map(bytes, np.where(walls, *b"# ").astype(np.uint8)))
    rival = seconds(lambda: Image.open(BytesIO(png.getvalue())).load(), 5)
    forms = {"text": text, "Unicode text": text.replace(b"#", "█".encode()), "PNG": png.getvalue()}
    for form, data in forms.items():
        assert np.array_equal(load(data).walls, walls)
        ours = seconds(lambda: load(data), 5)
        yield Row(f"Read 2001×2001 {form}", "Pillow decoding the PNG", ours, rival, 0.2)
