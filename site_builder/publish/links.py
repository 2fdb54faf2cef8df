"""Points a page's links at the output, and checks that each of them lands."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from site_builder.errors import Problem, did_you_mean
from site_builder.publish import addresses
from site_builder.publish.catalogue import Catalogue
from site_builder.publish.entries import Page
from site_builder.writeups.document import Link


class Reference(NamedTuple):
    address: str
    anchor: str
    written: str
    file: str
    line: int | None


class Linker:
    def __init__(self, catalogue: Catalogue) -> None:
        self.references: list[Reference] = []
        self.warnings: list[Problem] = []
        self.drafts = {draft.address: draft for draft in catalogue.drafts}
        # Links are written as on GitHub, to source files; these are where they come out.
        self.moved = {
            addresses.folded(page.origin.file.removeprefix("content/")): page.address
            for page in [*catalogue.pages, *catalogue.mazes, *catalogue.drafts]
            if page.origin.file.startswith("content/")
        }
        for maze in catalogue.mazes:
            self.moved[addresses.folded(f"mazes/{maze.name}.md")] = maze.address
            if maze.file:
                self.moved[addresses.folded(f"../{maze.file.name}")] = maze.address
        self.withheld = {
            addresses.run_base(maze.slug, run_id): addresses.maze_folder(maze.slug)
            for maze in catalogue.mazes
            for run_id in [*(run.id for run in maze.runs), "answers", "thumb"]
            if maze.withheld
        }

        copied = set(catalogue.copies)
        for maze in catalogue.mazes:
            for file in {run.file for run in maze.runs if run.file and maze.withheld} - copied:
                self.moved[addresses.folded(file.name.removeprefix("content/"))] = maze.address

    def linked(self, page: Page) -> str:
        """A page's HTML with its URLs filled in."""
        body = page.document.body

        def picture(match: re.Match[str]) -> str:
            link = body.links[int(match[1])]
            if addresses.split(link.target, "")[0] is not None:
                return match[0]
            cause = f"the picture {link.target} is on the network, so it is shown as a link"
            self.warnings.append(Problem(cause, "save it in content/", page.origin.file, link.line))
            alt = re.search(r' alt="([^"]+)"', match[0])
            text = unescape(alt[1]) if alt else link.target
            return f'<a href="{escape(link.target)}">{escape(text)}</a>'

        html = re.sub(rf'<img\b[^>]*? src="{body.marker}-link-(\d+)"[^>]*>', picture, body.html)
        token = rf"{body.marker}-link-(\d+)"
        return re.sub(token, lambda m: escape(self._url(page, body.links[int(m[1])])), html)

    def _url(self, page: Page, link: Link) -> str:
        address, anchor = addresses.split(link.target, page.origin.file.removeprefix("content/"))
        if address is None:
            return link.target
        address = self.moved.get(addresses.folded(address), address)
        for base in (addresses.stem(address), posixpath.dirname(address)):
            if folder := self.withheld.get(base):  # Until its release, the bare maze stands in.
                address, anchor = f"{folder}/{'maze.png' if link.is_image else 'index.html'}", ""
                break
        self.references.append(Reference(address, anchor, link.target, page.origin.file, link.line))
        url = (
            "" if address == page.address and anchor else addresses.relative(address, page.address)
        )
        return url + (f"#{anchor}" if anchor else "")

    def broken(
        self,
        files: Mapping[str, str],
        read: Callable[[str], bytes | None],
        unsure: Callable[[str], bool],
    ) -> Iterator[Problem]:
        """`unsure` is true of addresses that would exist but for other problems."""

        @cache
        def anchors(address: str) -> list[str] | None:
            html = read(address) if address.endswith(".html") else None
            found = re.findall(
                r"""\s(?:id|name)=["']([^"']*)""", (html or b"").decode(errors="replace")
            )
            return None if html is None else list(map(unescape, found))

        for address, anchor, written, file, line in self.references:
            if address not in files and f"{address}/index.html" not in files:
                if not unsure(address):
                    remedy = self._remedy(address, written, file, files)
                    yield Problem(f"the link to `{written}` is broken", remedy, file, line)
            # The player keeps its state in anchors such as `step=12`.
            elif anchor and "=" not in anchor and anchor != "top":
                known = anchors(address)
                if known is not None and unquote(anchor) not in known:
                    remedy = did_you_mean(f"#{unquote(anchor)}", (f"#{name}" for name in known))
                    yield Problem(f"`{written}` has no such anchor", remedy, file, line)

    def _remedy(self, address: str, written: str, file: str, files: Mapping[str, str]) -> str:
        if address in self.drafts:
            return "that page is a draft: publish it, or remove the link"
        if address.startswith("../") and not address.startswith("../mazes/"):
            return "only files inside content/ are published: move it there"
        from difflib import get_close_matches

        kind = posixpath.splitext(address)[1].lower()
        choices = [name for name in [*self.moved, *files] if name.lower().endswith(kind)]
        name = posixpath.basename(address)
        same_name = [choice for choice in choices if choice.endswith(f"/{name}") or choice == name]
        nearby = (
            [choice for choice in choices if choice[:8] == address[:8]]
            if len(choices) > 3000
            else choices
        )
        close = get_close_matches(address, nearby[:3000], 1, 0.8) or get_close_matches(
            address, same_name[:3000], 1, 0
        )
        if not close:
            return "add the file to content/, or correct the link"
        return f"did you mean `{unquote(addresses.relative(close[0], file.partition('/')[2]))}`?"
