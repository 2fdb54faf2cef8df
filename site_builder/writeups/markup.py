"""Markdown as people write it on GitHub, to sanitised HTML."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import unescape
from typing import Any
from unicodedata import normalize

import nh3
from markdown import Markdown
from math_core import LatexError, LatexToMathML
from pymdownx.slugs import slugify

from site_builder.errors import Problem
from site_builder.writeups.document import Body, Heading, Link
from site_builder.writeups.lines import LineFinder
from site_builder.writeups.maths import Maths

EXTENSIONS: dict[str, dict[str, Any]] = {
    "tables": {"use_align_attribute": True},
    "footnotes": {},
    "toc": {"marker": ""},
    "md_in_html": {},
    "sane_lists": {},
    "site_builder.writeups.github:GitHub": {},
    "pymdownx.saneheaders": {},
    "pymdownx.quotes": {"callouts": True},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {"preserve_tabs": True},
    "pymdownx.magiclink": {},
    "pymdownx.tasklist": {},
    "pymdownx.tilde": {"subscript": False},
}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"id", "class", "title", "lang", "align"},
    "a": {"href", "name"},
    "span": {"data-maths"},
    "div": {"data-block"},
    "details": {"open"},
    "video": {"src", "width", "height", "loop", "muted"},
    "source": {"src", "type"},
    "input": {"checked"},
}
_FORCED = {
    "input": {"type": "checkbox", "disabled": "", "aria-label": "done"},
    "video": {"controls": "", "preload": "metadata"},
    "pre": {"tabindex": "0"},  # So that a keyboard can scroll it.
}


class _Converter:
    """Setting Markdown up costs more than converting a page, so one is kept."""

    def __init__(self) -> None:
        self.maths = Maths()
        self.blocks: list[str] = []
        self.ids: Counter[str] = Counter()
        fences = [
            {"name": name, "class": name, "format": format_}
            for name, format_ in [("maze", self._maze_fence), ("math", self._maths_fence)]
        ]
        configs = {name: dict(config) for name, config in EXTENSIONS.items()}
        configs["pymdownx.superfences"]["custom_fences"] = fences
        configs["toc"]["slugify"] = self._heading_id
        self.markdown = Markdown(extensions=[*configs, self.maths], extension_configs=configs)

    def _heading_id(self, text: str, separator: str) -> str:
        """As on GitHub, where a repeated heading ends in -1, -2 and so on."""
        self.ids[name := slugify(case="lower")(text, separator)] += 1
        return f"{name}-{self.ids[name] - 1}" if self.ids[name] > 1 else str(name)

    def _maze_fence(self, source: str, *_: object, **__: object) -> str:
        self.blocks.append(source)
        return f'<div data-block="{len(self.blocks) - 1}"></div>'

    def _maths_fence(self, source: str, *_: object, **__: object) -> str:
        return f'<p><span data-maths="{self.maths.add(source, True)}"></span></p>'

    def convert(self, text: str) -> str:
        self.blocks, self.maths.found, self.ids = [], [], Counter()
        return self.markdown.reset().convert(text)


_converter = cache(_Converter)


def render(text: str, problems: list[Problem]) -> tuple[Body, list[tuple[str, int]]]:
    """The body, and each `maze` block in it with the line of its opening fence."""
    converter = _converter()
    marker = sha256(text.encode()).hexdigest()[:16]  # No text can hold its own hash.
    links: list[Link] = []
    finder = LineFinder(text)

    def note_link(tag: str, attribute: str, value: str) -> str | None:
        if attribute not in ("href", "src"):
            return value
        links.append(Link(value, finder.link(value), tag != "a"))
        return f"{marker}-link-{len(links) - 1}"

    raw = re.sub(
        r'<img\b[^>]*?( src="[^"]*\.(?:mp4|webm)")[^>]*>',
        r"<video\1></video>",
        converter.convert(text),
    )
    remedy = "link to it instead, or put it in a template"
    warnings = [
        Problem(f"<{tag}> is not allowed in a page, and was left out", remedy, "", finder.tag(tag))
        for tag in re.findall(r"<(script|style|iframe|object|embed|svg|form)\b", raw)
    ]
    html = nh3.clean(
        raw,
        tags=nh3.ALLOWED_TAGS - {"area", "map"} | {"input", "video", "source"},
        attributes=_ATTRIBUTES,
        attribute_filter=note_link,
        set_tag_attribute_values=_FORCED,
        link_rel=None,
    )
    html = _with_mathml(html, converter.maths.found, finder, problems)
    words, opening = _plain(html), _plain("".join(re.findall("(?s)<p>.*?</p>", html)[:1]))
    html = re.sub(r"(?s)<table\b.*?</table>", r'<div class="scroll" tabindex="0">\g<0></div>', html)

    blocks: list[tuple[str, int]] = []

    def number_block(match: re.Match[str]) -> str:
        if int(match[1]) >= len(converter.blocks):
            return ""
        source = converter.blocks[int(match[1])]
        blocks.append((source, finder.block(source)))
        return f"{marker}-figure-{len(blocks) - 1}-"

    html = re.sub(r'<div data-block="(\d{1,9})"></div>', number_block, html)
    headings = list(_headings(converter.markdown.toc_tokens))
    return Body(html, marker, links, headings, words, opening, warnings), blocks


def _plain(html: str) -> str:
    # NFKC turns the italic letters of maths into plain ones.
    return " ".join(normalize("NFKC", unescape(re.sub("<[^>]*>", "", html))).split())


def _with_mathml(
    html: str, found: list[tuple[str, bool]], finder: LineFinder, problems: list[Problem]
) -> str:
    converter = LatexToMathML(
        macros={"mbox": r"\text{#1}"},
        fancy_error=False,
        global_group=True,
        allow_unreliable_rendering=True,
    )

    def convert(match: re.Match[str]) -> str:
        if int(match[1]) >= len(found):
            return ""
        tex, is_displayed = found[int(match[1])]
        try:
            mathml = converter.convert_with_global_state(tex, displaystyle=is_displayed)
        except LatexError as error:
            offset, _, why = str(error).partition(": ")
            remedy = r"correct the TeX, or write \$ for a dollar sign"
            line = finder.maths(tex) + tex.count("\n", 0, int(offset) if offset.isdigit() else 0)
            problems.append(
                Problem(f"bad TeX in `{' '.join(tex.split()):.50}`: {why}", remedy, "", line)
            )
            return ""
        return f'<span class="equation" tabindex="0">{mathml}</span>' if is_displayed else mathml

    return re.sub(r'<span data-maths="(\d{1,9})">[^<]*</span>', convert, html)


def _headings(tokens: list[Any]) -> Iterator[Heading]:
    for token in tokens:
        yield Heading(token["level"], token["id"], unescape(token["name"]))
        yield from _headings(token["children"])
