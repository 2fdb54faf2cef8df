"""A Markdown file once it has been read: plain data, which a build can keep."""

from typing import Any

from msgspec import Struct, field

from site_builder.errors import Problem
from site_builder.writeups.schema import FigureKeys, MazeKeys, PageKeys, RunKeys, StyleKeys


class Link(Struct):
    target: str
    line: int
    is_image: bool


class Heading(Struct):
    level: int
    id: str
    text: str


class Body(Struct):
    """HTML in which `MARKER-link-N` and `MARKER-figure-N-` wait for the build to fill them in."""

    html: str = ""
    marker: str = "none"
    links: list[Link] = []
    headings: list[Heading] = []
    words: str = ""
    opening: str = ""  # The words of its first paragraph.
    warnings: list[Problem] = []


class FigureRequest(Struct):
    """A `maze` block."""

    keys: FigureKeys
    maze: MazeKeys
    style: StyleKeys
    options: dict[str, Any]  # Every other key, to be checked against the solver's options.
    lines: dict[str, int]


class Document(Struct):
    page: PageKeys = field(default_factory=PageKeys)
    maze: MazeKeys = field(default_factory=MazeKeys)
    runs: RunKeys = field(default_factory=RunKeys)
    lines: dict[str, int] = {}
    body: Body = field(default_factory=Body)
    figures: list[FigureRequest | None] = []  # None for a block with a mistake in it.
    problems: list[Problem] = []
    # False if maze options were lost to a mistake; reading without them would raise false alarms.
    describes_maze: bool = True
