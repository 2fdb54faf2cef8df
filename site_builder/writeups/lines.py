"""Markdown keeps no line numbers, so things are looked for again in its source."""

import re
from urllib.parse import unquote


class LineFinder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.after: dict[str, int] = {}  # So that a repeat is found where it is repeated.

    def _line(self, *patterns: str) -> int:
        for pattern in map(re.compile, patterns):
            match = pattern.search(self.text, self.after.get(pattern.pattern, 0))
            if match := match or pattern.search(self.text):
                self.after[pattern.pattern] = match.end()
                return self.text.count("\n", 0, match.start()) + 1
        return 1

    def link(self, target: str) -> int:
        exact = re.escape(target)
        return self._line(
            rf"""(?:\]\(|\]:|=)[ <"']*{exact}(?![^\s)>"'])""", re.escape(unquote(target))
        )

    def tag(self, name: str) -> int:
        return self._line(f"<{name}")

    def maths(self, tex: str) -> int:
        loose = r"[\s>]*".join(map(re.escape, tex.split()))
        return self._line(rf"\$[\s>]*{loose}", loose)

    def block(self, source: str) -> int:
        loose = r"[\s>]*".join(map(re.escape, source.split()[:40]))
        return self._line(rf"[`~]{{3}} *maze\b.*[\s>]*{loose}")
