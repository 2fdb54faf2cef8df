"""Character grids and matrices, run together or with separators."""

import re
from collections import Counter
from dataclasses import replace
from math import gcd

import numpy as np

from site_builder.readers import marks
from site_builder.readers.drawing import Codes, Drawing, End, encode, ring
from site_builder.readers.limits import check_size
from site_builder.readers.surroundings import SAMPLE, Line, spread
from site_builder.readers.values import check_widths, from_separated

SPACE = ord(" ")

_VALUE = re.compile(r"[-+]?\d[\d.e+-]*|true|false|\S", re.IGNORECASE)


def read_grid(rows: list[Line], lines: list[str], keep_margin: bool) -> Drawing:
    """`lines` is the whole file, where a line of nothing but spaces may be a row too."""
    if separator := _separator(spread(rows)):
        texts, numbers = [row.text for row in rows], [row.number for row in rows]
        return _with_custom(from_separated(texts, separator, numbers))
    return _with_custom(_characters(rows, lines, keep_margin))


def _with_custom(drawing: Drawing) -> Drawing:
    if drawing.counts.keys() != {"@", "-"}:
        return drawing
    last = drawing.cells.shape[0] - 1, drawing.cells.shape[1] - 1
    if not drawing.symbol_at((0, 0)) == drawing.symbol_at(last) == "-":
        return drawing
    corners = End(((0, 0),), "at the top left"), End((last,), "at the bottom right")
    return replace(drawing, custom=corners)


def _separator(sample: list[Line]) -> str:
    for separator in ",;\t":
        inside = sum(separator in row.ink for row in sample)
        if inside and sum(separator in row.text for row in sample) >= 0.75 * len(sample):
            return separator
    [(count, rows)] = Counter(len(row.text.split()) for row in sample).most_common(1)
    words = {word for row in sample for word in row.text.split(None, SAMPLE)[:SAMPLE]}
    # Where floor is a space as well, only the columns show which spaces separate.
    floor_shows = (
        sum(word.upper() not in marks.SYMBOLS - {"X", "-", "*", "@"} for word in words) > 1
    )
    spaced = count > 1 and rows >= 0.75 * len(sample) and all(map(_VALUE.fullmatch, words))
    return " " if spaced and floor_shows else ""


def _characters(rows: list[Line], lines: list[str], keep_margin: bool) -> Drawing:
    texts = [row.text.expandtabs().rstrip() for row in rows]
    width = max(map(len, texts))
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    stride = _stride([text[indent : indent + SAMPLE] for text in texts[:SAMPLE]])
    texts = [text[indent::stride] for text in texts]
    check_size(len(texts), max(map(len, texts)))
    numbers = [row.number for row in rows]
    cells, names = encode(texts, max(map(len, texts)))
    # Only a drawing that has spaces among its symbols may have ragged rows.
    spaces = keep_margin or any(" " in text.strip() or "$" in text for text in texts)
    plain = set("".join(text[:SAMPLE] for text in texts).upper()) - marks.SYMBOLS - {" "}
    if not spaces and len(plain) > 1:
        check_widths([len(text.strip()) for text in texts], numbers)
        check_widths([len(text) for text in texts], numbers)
    if stride == 1 and (keep_margin or np.mean(ring(cells) != SPACE) < 0.6):
        return _with_margin(cells, names, rows, lines, indent, width)
    return Drawing(cells, names, lines=numbers)


def _stride(texts: list[str]) -> int:
    """How far apart the cells are, if they are spaced out."""
    stride = gcd(*{at for text in texts for at, symbol in enumerate(text) if symbol != " "})
    fullest = max(len(text.split()) for text in texts)
    return stride if 1 < stride <= 4 and fullest * stride >= 0.6 * max(map(len, texts)) > 2 else 1


def _with_margin(
    cells: Codes,
    names: tuple[str, ...],
    rows: list[Line],
    lines: list[str],
    indent: int,
    width: int,
) -> Drawing:
    """With no outer wall, the spaces that square off a drawing are part of it."""

    def blank_rows(numbers: range) -> list[int]:
        found = []
        for number in numbers:
            if lines[number - 1].strip():
                break
            if lines[number - 1].count(" ") >= width:
                found.append(number)
        return found

    numbers = blank_rows(range(rows[0].number - 1, 0, -1))[::-1]
    places = []
    for row in rows:
        places.append(len(numbers))
        numbers += [row.number, *blank_rows(range(row.number + 1, len(lines) + 1))]
    padded = all(len(row.text) > width for row in rows)
    check_size(len(numbers), width + padded)
    whole = np.full((len(numbers), width + padded), SPACE, dtype=np.uint8)
    whole[places, indent:width] = cells
    return Drawing(whole, names, lines=numbers)
