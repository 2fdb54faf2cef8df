"""Finding the rows of a maze among titles, banners, comments and size headers."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from site_builder.errors import refuse
from site_builder.readers import marks
from site_builder.readers.limits import check_size

PADDING = ' \t,;"'
SAMPLE = 200  # Characters of a line that are enough to tell what kind of line it is.

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_VALUES = re.compile(r"true|false", re.IGNORECASE)
_SIZES = re.compile(r"\d+(?:[\sx×,;]+\d+){0,5}")
_TOKENS = re.compile(r"[^\s,;]+")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def ink(self) -> str:
        return self.text.strip(PADDING)


def find_rows(lines: list[str]) -> list[Line]:
    """The longest stretch of lines that are drawing and not prose, without blank lines."""
    inked = [line for number, text in enumerate(lines, 1) if (line := Line(number, text)).ink]
    tally = Counter("".join(line.ink[:SAMPLE] for line in spread(inked)).replace(" ", ""))
    common = {symbol for symbol, count in tally.items() if count >= tally.total() / 10}
    blocks = [
        _trim(list(block))
        for is_prose, block in groupby(inked, lambda line: _is_prose(line, common))
        if not is_prose
    ]
    rows = max(blocks, key=lambda block: sum(len(_symbols(row)) for row in block), default=[])
    check_size(min(len(rows), 1), 1)
    for block in blocks:
        if block is not rows and _resembles(block, rows):
            raise _two_parts(max(block[0].number, rows[0].number))
    for above, below in zip(rows[2:], rows[3:-2], strict=False):
        if below.number - above.number > 1 and _is_solid(above) and _is_solid(below):
            if rows[1].number - rows[0].number == 1 and _is_solid(rows[0]):
                raise _two_parts(below.number)
    return rows


def spread(lines: list[Line]) -> list[Line]:
    return lines[:: 1 + len(lines) // 100]


def _symbols(line: Line) -> str:
    return "".join(_TOKENS.findall(line.ink[:SAMPLE])).replace('"', "")


def _is_prose(line: Line, common: set[str]) -> bool:
    words = _LETTERS.findall(_VALUES.sub("", line.ink[:SAMPLE]))
    return any(len(set(word) - common) >= 3 for word in words)


def _is_solid(line: Line) -> bool:
    """Whether this could be the outer wall of a maze, with an opening or none."""
    symbols = _symbols(line)
    wall = symbols[:1]
    return wall not in " .0-" and symbols.count(wall) >= max(len(symbols) - 1, len(line.ink) / 2)


def _trim(block: list[Line]) -> list[Line]:
    """Drop lines at either end that are unlike the body."""
    body = spread(block[len(block) // 4 : len(block) - len(block) // 4])
    alphabet = set("".join(map(_symbols, body)))
    first, stop = 0, len(block)
    while first < stop - 1 and _is_stray(block[first], body, alphabet):
        first += 1
    while first < stop - 1 and _is_stray(block[stop - 1], body, alphabet):
        stop -= 1
    return block[first:stop]


def _is_stray(line: Line, body: list[Line], alphabet: set[str]) -> bool:
    ink, symbols = line.ink, _symbols(line)
    widths = {len(row.ink) for row in body}
    tokens = _TOKENS.findall(ink)
    if line in body or not symbols:
        return False
    if _SIZES.fullmatch(ink) and not any(_same_shape(line, row) for row in body):
        return (
            len(tokens) <= 4
            and len(ink) < 0.8 * min(widths)
            or not set(symbols) <= alphabet | {*"0123"}
            or len(tokens) <= 2
        )
    if len(set(ink)) == 1 and ink[0] in "-=~*#/`'" and not line.text.startswith(" "):  # A rule.
        if ink[0] not in alphabet:
            return "|" not in alphabet or len(ink) not in widths
        return len(widths) == 1 and abs(len(ink) - min(widths)) > 1 and "$" not in alphabet
    known = alphabet | marks.SYMBOLS | set("_|#")
    foreign = sum(
        s not in known and s.upper() not in known and not "─" <= s <= "▟" for s in symbols
    )
    if len(ink) in widths and len(ink) > 8 and not any(s.isalnum() for s in symbols):
        return False
    return foreign > 0 and foreign >= len(symbols) / (2 if len(ink) in widths else 4)


def _same_shape(line: Line, row: Line) -> bool:
    tokens, others = _TOKENS.findall(line.ink), _TOKENS.findall(row.ink)
    return len(tokens) == len(others) and (len(tokens) > 1 or len(line.ink) == len(row.ink))


def _resembles(block: list[Line], rows: list[Line]) -> bool:
    """Whether a second stretch is more of the maze, or another maze, and not just a banner."""
    alphabet = set("".join(map(_symbols, spread(rows))))
    alike = [line for line in block if len(line.ink) > 2 and set(_symbols(line)) <= alphabet]
    touching = 2 in (block[0].number - rows[-1].number, rows[0].number - block[-1].number)
    same_width = any(len(line.ink) == len(rows[0].ink) for line in alike[:3])
    return len({line.ink for line in alike}) >= (2 if touching and same_width else 3)


def _two_parts(line: int) -> Exception:
    return refuse(
        "a second maze begins here, or words interrupt the first",
        "keep one maze in a file, with any words above or below it",
        line=line,
    )
