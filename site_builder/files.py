"""Reading and writing files without tracebacks or half-written results."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from site_builder.errors import InputError, refuse


def os_problem(error: OSError, path: Path | str) -> InputError:
    """What the operating system refused, as a message for the user."""
    return refuse(
        error.strerror or str(error),
        "check the path, its permissions and the free space on its disk",
        str(path),
    )


def decode(data: bytes, name: str) -> str:
    """UTF-8 text with or without a byte-order mark, and with plain line ends."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refuse("this is not UTF-8 text", "save the file as UTF-8", name, line) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_limited(path: Path, limit: int) -> bytes:
    """A file's bytes, refused before they are read if there are more than `limit`."""
    try:
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                # A pipe or device reports no size.
                data = file.read() if path.is_file() else file.read(limit + 1)
            if len(data) <= limit:
                return data
    except OSError as error:
        raise os_problem(error, path) from None
    raise too_large(limit, str(path))


def too_large(limit: int, name: str) -> InputError:
    return refuse(f"the file is over the limit of {limit >> 20} MB", "use a smaller one", name)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    # Not tempfile, whose mode 0600 would hide the result from a web server.
    partial = path.with_name(f".mazesite-{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise os_problem(error, path) from None
