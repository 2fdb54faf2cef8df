"""A preview server on loopback, which rebuilds and reloads the browser on every change."""

import mimetypes
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from watchfiles import watch

from site_builder.errors import InputError, refuse
from site_builder.publish.addresses import NOT_FOUND, on_disk
from site_builder.publish.build import build
from site_builder.publish.sources import is_private
from site_builder.theme import environment

VERSION_PATH = "/.mazesite-version"


@dataclass
class _State:
    out: Path
    version: str = ""
    error: str = ""


def serve(
    site: Path,
    out: Path | None,
    jobs: int | None,
    port: int,
    hidden: bool,
    say: Callable[[str], None],
) -> None:
    """Run until interrupted. With `hidden`, build in a temporary folder, holding nothing back."""
    if not site.is_dir():
        raise refuse("there is no such folder", "name a site's folder", str(site))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a preview is cleared away.
    with TemporaryDirectory() as scratch:
        preview = Path(scratch) if hidden else None
        state = _State(preview / "output" if preview else out or site / "output")
        root, outputs = site.resolve(), (state.out.resolve(), (site / "output").resolve())

        def matters(_: object, name: str) -> bool:
            path = Path(name)
            is_ours = any(map(path.is_relative_to, outputs))
            return not is_ours and not any(map(is_private, Path(os.path.relpath(path, root)).parts))

        def rebuild() -> None:
            try:
                report = build(site, out, jobs, preview=preview)
                is_news = bool(report.written or report.removed or state.error or not state.version)
                state.error, message = "", str(report)
            except InputError as error:
                is_news, state.error, message = True, str(error), str(error)
            if is_news:
                state.version = token_hex(8)
                say(message)

        with _listen(state, port) as server:
            built_on = None
            # The first time-out starts the first build, so no change made during it is missed.
            changes = watch(
                root,
                watch_filter=matters,
                rust_timeout=200,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
            try:
                for changed in changes:
                    if changed or built_on != date.today():
                        rebuild()
                        if not built_on:
                            threading.Thread(target=server.serve_forever, daemon=True).start()
                            say(f"serving http://127.0.0.1:{server.server_port}/ (Ctrl-C to stop)")
                        built_on = date.today()
            except KeyboardInterrupt:
                say("stopped")


def _listen(state: _State, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site's page could reach loopback under its own name, and read the answers.
            if (self.headers["Host"] or "").rsplit(":", 1)[0] not in ("127.0.0.1", "localhost"):
                return self.send_error(403, "Use 127.0.0.1 or localhost")
            status, kind, body = _respond(state, unquote(urlsplit(self.path).path))
            self.send_response(status)
            if status == 301:
                self.send_header("Location", self.path.partition("?")[0].rpartition("/")[2] + "/")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body if self.command == "GET" else b"")
            return None

        do_HEAD = do_GET

        def log_message(self, format: str, *args: object) -> None:
            """Requests are not news."""

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise refuse(
            f"cannot serve on port {port}: {error.strerror}", "choose another --port"
        ) from None


def _respond(state: _State, path: str) -> tuple[int, str, bytes]:
    if path == VERSION_PATH:
        return 200, "text/plain", state.version.encode()
    address = path.lstrip("/") + "index.html" * path.endswith("/")
    file = Path(os.path.realpath(on_disk(state.out, address.replace("\0", ""))))
    root = state.out.resolve()
    is_public = file.is_relative_to(root) and not any(map(is_private, file.relative_to(root).parts))
    if is_public and file.is_dir():
        return 301, "text/plain", b""
    status = 200 if is_public and file.is_file() else 404
    file = file if status == 200 else root / NOT_FOUND
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    body = file.read_bytes() if file.is_file() else b""
    if kind != "text/html":
        return status, kind, body
    live = environment().get_template("live.html")
    extra = live.render(version=state.version, error=state.error, path=VERSION_PATH).encode(
        errors="replace"
    )
    before, end, after = body.rpartition(b"</body>")
    return status, "text/html; charset=utf-8", before + extra + end + after if end else body + extra
