"""The output folder: which files the build owns, and changing them safely."""

import errno
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from stat import S_ISREG
from struct import pack

import msgspec

from site_builder.errors import InputError, Problem, refuse
from site_builder.publish.addresses import folded, on_disk
from site_builder.publish.sources import FOLDERS, digest_of
from site_builder.theme import THEME

MANIFEST = ".mazesite-manifest.json"
_PARTIAL = ".mazesite-partial"


class _Manifest(msgspec.Struct):
    files: list[str]


def staged_name(address: str, digest: str) -> str:
    return sha256(f"{address}\0{digest}".encode()).hexdigest()[:32]


def refuse_overlap(site: Path, out: Path) -> None:
    real = out.resolve()
    for source in [*((site / name) for name in FOLDERS), THEME]:
        if real.is_relative_to(source.resolve()) or source.resolve().is_relative_to(real):
            cause = f"the output folder overlaps the source folder {source}"
            raise refuse(cause, "choose a separate folder with --out", str(out.absolute()))


class Output:
    """New files wait in `staging`, and move in only once the whole build has succeeded."""

    def __init__(self, root: Path, staging: Path, stamps: dict[str, bytes]) -> None:
        self.root, self.staging, self.stamps = root, staging, stamps
        self.owned = self._read_manifest()
        self._real_folders: dict[str, bool] = {"": True}

    def _read_manifest(self) -> set[str]:
        path = self.root.absolute() / MANIFEST
        try:
            files = msgspec.json.decode(path.read_bytes(), type=_Manifest).files
        except FileNotFoundError:
            if self.root.exists() and self.foreign_names():
                cause = "this folder has files in it, and no record that a build wrote them"
                raise refuse(
                    cause, "empty it, or choose another with --out", str(path.parent)
                ) from None
            return set()
        except msgspec.DecodeError:
            files = [""]
        if any(
            "\0" in name or {"", ".", ".."} & set(name.replace("\\", "/").split("/"))
            for name in files
        ):
            cause = "the record of which files the build owns is damaged"
            raise refuse(cause, "empty the output folder, then build again", str(path))
        return set(files)

    def foreign_names(self) -> list[str]:
        return [p.name for p in self.root.iterdir() if p.name[0] != "." and p.name != "CNAME"]

    def _stamp(self, address: str) -> bytes | None:
        try:
            stat = os.lstat(on_disk(self.root, address))
        except (FileNotFoundError, NotADirectoryError):
            return None
        is_plain = S_ISREG(stat.st_mode) and self._is_real_folder(address.rpartition("/")[0])
        return pack("<qqq", stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) if is_plain else None

    def _is_real_folder(self, folder: str) -> bool:
        """Whether no link on the way could carry a write or a removal out of the output."""
        if folder not in self._real_folders:
            is_link = Path(on_disk(self.root, folder)).is_symlink()
            self._real_folders[folder] = not is_link and self._is_real_folder(
                folder.rpartition("/")[0]
            )
        return self._real_folders[folder]

    def holds(self, address: str, digest: str) -> bool:
        """Whether a file is there with this content. An untouched one is not read again."""
        if not (stamp := self._stamp(address)):
            return False
        if self.stamps.get(address, b"")[16:] != stamp:
            self.stamps[address] = bytes.fromhex(digest_of(on_disk(self.root, address))) + stamp
        return self.stamps[address][:16].hex() == digest

    def is_untouched(self) -> bool:
        return (
            bool(self.owned)
            and self.owned <= self.stamps.keys()
            and all(stamp[16:] == self._stamp(address) for address, stamp in self.stamps.items())
        )

    def can_supply(self, address: str, digest: str) -> bool:
        """Whether a file is in place, or still staged from a build that did not finish."""
        staged = self.staging / staged_name(address, digest)
        return self.holds(address, digest) or (staged.is_file() and digest_of(staged) == digest)

    def read(self, address: str, digest: str) -> bytes:
        staged = self.staging / staged_name(address, digest)
        return (
            Path(on_disk(self.root, address)) if self.holds(address, digest) else staged
        ).read_bytes()

    @property
    def size(self) -> int:
        return sum(int.from_bytes(stamp[16:24], "little") for stamp in self.stamps.values())

    def commit(self, files: Mapping[str, str]) -> tuple[int, int]:
        """Make the build's files exactly these. Returns how many were written and removed."""
        fresh = [address for address, digest in files.items() if not self.holds(address, digest)]
        stale = self.owned - files.keys()
        self._refuse_foreign(fresh, stale)
        self.root.mkdir(parents=True, exist_ok=True)
        if fresh or stale:
            # The manifest comes first, so that after a crash it names all that may be here.
            self._write_manifest(self.owned.union(fresh))
            self.remove(stale)
            for folder in {address.rpartition("/")[0] for address in fresh}:
                Path(on_disk(self.root, folder)).mkdir(parents=True, exist_ok=True)
            for address in fresh:
                self._move_in(self.staging / staged_name(address, files[address]), address)
                self.stamps[address] = bytes.fromhex(files[address]) + (self._stamp(address) or b"")
            self._write_manifest(self.owned - stale)
        (self.root / _PARTIAL).unlink(missing_ok=True)
        for address in self.stamps.keys() - files.keys():
            del self.stamps[address]
        return len(fresh), len(stale)

    def _refuse_foreign(self, fresh: list[str], stale: set[str]) -> None:
        """Nothing is changed if any file that we did not write is in the way."""
        leaving = {folded(address): Path(on_disk(self.root, address)) for address in stale}

        def is_leaving(path: Path) -> bool:
            if path.is_dir() and not path.is_symlink():
                return any(path.iterdir()) and all(map(is_leaving, path.iterdir()))
            name = os.fsencode(path.relative_to(self.root).as_posix()).decode(errors="replace")
            twin = leaving.get(folded(name))
            return bool(
                twin and os.path.lexists(twin) and os.path.samestat(path.lstat(), twin.lstat())
            )

        folders = {
            a[:n]
            for a in {a[: a.rfind("/") + 1] for a in fresh}
            for n, c in enumerate(a)
            if c == "/"
        }
        paths = {name: on_disk(self.root, name) for name in [*folders, *fresh]}
        there = {name: Path(path) for name, path in paths.items() if os.path.lexists(path)}
        problems = [
            Problem(
                "the build needs this name, but did not write what is there",
                "move it away",
                str(path.absolute()),
            )
            for name, path in sorted(there.items())
            if (name in folders) != (path.is_dir() and not path.is_symlink())
            or not (name in folders or name in self.owned)
            if not is_leaving(path)
        ]
        if problems:
            raise InputError(*problems[:20])

    def remove(self, addresses: Iterable[str]) -> None:
        folders: set[Path] = set()
        for address in addresses:
            path = Path(on_disk(self.root, address))
            if self._is_real_folder(address.rpartition("/")[0]) and (
                path.is_symlink() or not path.is_dir()
            ):
                with suppress(FileNotFoundError, NotADirectoryError):
                    path.unlink()
                folders.update(path.parents[: address.count("/")])
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # It still holds something.
                folder.rmdir()
        self._real_folders = {"": True}

    def clear(self) -> None:
        self.remove(self.owned)
        (self.root / _PARTIAL).unlink(missing_ok=True)
        if self.foreign_names():  # Without a manifest, the next build would refuse the folder.
            self._write_manifest(set())
        else:
            (self.root / MANIFEST).unlink(missing_ok=True)

    def _write_manifest(self, owned: set[str]) -> None:
        if owned != self.owned:
            staged = self.staging / "manifest"
            staged.write_bytes(
                msgspec.json.format(msgspec.json.encode(_Manifest(sorted(owned))), indent=1)
            )
            self._move_in(staged, MANIFEST)
            self.owned = owned

    def _move_in(self, staged: Path, address: str) -> None:
        target = on_disk(self.root, address)
        try:
            staged.replace(target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            # From another disk the move is a copy, which must not be seen half done.
            partial = self.root / _PARTIAL
            try:
                shutil.copyfile(staged, partial)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
