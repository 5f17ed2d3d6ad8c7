"""Opening a document by its path, which may lead into an archive: `job.zip/docs/a.html`."""

import errno
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from compdb.errors import ReadError
from compdb.text.reading.limits import (
    MAX_MARKUP_BYTES,
    MAX_PARTS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_size,
    damaged,
)

# The packages of Trados, WorldServer and memoQ, whose documents are their XLIFF files.
PACKAGES = (".sdlppx", ".sdlrpx", ".wsxz", ".mqxlz", ".mqout", ".mqback", ".xlz")
ARCHIVES = (".zip", *PACKAGES)
MAX_ARCHIVE_NESTING = 3

_MAY_BE_MEMBER = re.compile("|".join(map(re.escape, ARCHIVES)), re.IGNORECASE)
_ENCRYPTED = 0x1
_UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)
# Readers take a language from the folders above a file, as in de/LC_MESSAGES/app.po.
_NAMES_KEPT = 3


class _Member(NamedTuple):
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def open(self) -> IO[bytes]:
        if self.entry.flag_bits & _ENCRYPTED:
            raise OSError(errno.EIO, "its archive is locked with a password")
        # Only with these does `zipfile` bound what a single read unpacks.
        if self.entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError(errno.EIO, "its archive is compressed by an unusual method")
        return self.archive.open(self.entry)


def is_archive(path: PurePosixPath | Path) -> bool:
    return path.suffix.lower() in ARCHIVES


def is_folder(path: Path) -> bool:
    """Whether the path is a folder, an archive, or a folder within one."""
    if path.is_dir():
        return True
    try:
        return any(members(path))
    except ReadError:
        return False


def is_packaged(path: Path) -> bool:
    """Whether a member of an archive belongs to a translation tool's package."""
    return any(up.suffix.lower() in PACKAGES for up in path.parents)


def is_member(path: Path) -> bool:
    """Whether the path is that of a file or folder in an archive."""
    return _archive_above(path) is not None and exists(path)


def exists(path: Path) -> bool:
    """A member of an archive that cannot be opened may well be there, so it counts as existing."""
    try:
        return path.exists() or _member(path) is not None or any(members(path))
    except ReadError:
        return True


def size_of(path: Path) -> int:
    member = _member_or_os_error(path)
    return member.entry.file_size if member else path.stat().st_size


@contextmanager
def open_file(path: Path) -> Iterator[IO[bytes]]:
    member = _member_or_os_error(path)
    try:
        with member.open() if member else path.open("rb") as file:
            yield file
    except _UNPACKING_ERRORS as error:
        raise OSError(errno.EIO, f"its archive is damaged: {error}") from None


def without_gz(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def place_for_copy(folder: Path, parts: tuple[str, ...]) -> Path:
    """Where in a folder to copy the file whose path has these parts."""
    copy = Path(folder, *[name for name in parts[1:] if name != ".."][-_NAMES_KEPT:])
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy


@contextmanager
def unpacked(path: Path, max_bytes: int) -> Iterator[Path]:
    """The path itself, or a temporary copy of a file that is gzipped or lies in an archive."""
    plain = without_gz(path)
    if plain == path and _archive_above(path) is None:
        yield path
        return
    with TemporaryDirectory(prefix="compdb-") as folder:
        try:
            copy = place_for_copy(Path(folder), plain.parts)
            check_size(size_of(path), max_bytes)
            with open_file(path) as file, copy.open("wb") as out:
                source = file if plain == path else gzip.GzipFile(fileobj=file)
                while chunk := source.read(MEGABYTE):
                    check_size(out.tell() + len(chunk), max_bytes, "unpacked, its beginning")
                    out.write(chunk)
        except OSError as error:
            raise ReadError(
                f"it cannot be unpacked ({error.strerror or error}). "
                "Unpack it yourself, or get a new copy"
            ) from None
        yield copy


def members(path: Path) -> Iterator[Path]:
    """The files in an archive or in a folder within one, in order of name; else nothing."""
    archive = path if is_archive(path) and path.is_file() else _archive_above(path)
    if archive is not None:
        within = path.relative_to(archive).parts
        for name in _listing(archive):
            if name[: len(within)] == within and name != within:
                yield archive.joinpath(*name)


def _archive_above(path: Path) -> Path | None:
    if not _MAY_BE_MEMBER.search(str(path)):  # spares nearly every file a walk up its folders
        return None
    return next((up for up in path.parents if is_archive(up) and up.is_file()), None)


def _member(path: Path) -> _Member | None:
    archive = _archive_above(path)
    return _listing(archive).get(path.relative_to(archive).parts) if archive else None


def _member_or_os_error(path: Path) -> _Member | None:
    try:
        return _member(path)
    except ReadError as error:
        raise OSError(errno.EIO, str(error)) from None


def _listing(archive: Path) -> dict[tuple[str, ...], _Member]:
    try:
        status = archive.stat()
        return _listing_of(archive, status.st_mtime_ns, status.st_size, os.getpid())
    except OSError as error:
        raise ReadError(f"it cannot be opened ({error.strerror}). Unpack it first") from None
    except (*_UNPACKING_ERRORS, ValueError):
        raise damaged("not a whole ZIP archive") from None


@lru_cache(maxsize=4)
def _listing_of(archive: Path, *version: int) -> dict[tuple[str, ...], _Member]:
    """Kept open, since reading the index again for each member would take quadratic time."""
    listing: dict[tuple[str, ...], _Member] = {}
    pending: list[tuple[tuple[str, ...], zipfile.ZipFile, int]] = [
        ((), zipfile.ZipFile(archive), 1)
    ]
    count = size = size_in_memory = 0
    while pending:
        above, opened, depth = pending.pop()
        count += len(opened.filelist)
        size += sum(entry.file_size for entry in opened.filelist)
        _check_limits(count, size, depth)
        for entry in opened.filelist:
            name = PurePosixPath(entry.filename.replace("\\", "/"))
            parts = (*above, *(part for part in name.parts if part.strip("/.")))
            if entry.filename.endswith(("/", "\\")) or parts == above:
                continue
            if is_archive(name) and not name.name.startswith("."):
                size_in_memory += entry.file_size
                check_size(size_in_memory, MAX_MARKUP_BYTES, "what it holds in other archives")
                with _Member(opened, entry).open() as file:
                    inner = zipfile.ZipFile(io.BytesIO(file.read(entry.file_size)))
                pending.append((parts, inner, depth + 1))
            else:
                listing[parts] = _Member(opened, entry)
    return dict(sorted(listing.items()))


def _check_limits(count: int, size: int, depth: int) -> None:
    """The declared sizes can be trusted: `zipfile` never unpacks more than a member declares."""
    check_size(size, MAX_UNPACKED_BYTES, "unpacked, it")
    if count > MAX_PARTS:
        raise ReadError(f"it holds more than the limit of {MAX_PARTS:,} files. Unpack it first")
    if depth > MAX_ARCHIVE_NESTING:
        raise ReadError(
            f"its archives are nested deeper than the limit of {MAX_ARCHIVE_NESTING} levels. "
            "Unpack it first"
        )
