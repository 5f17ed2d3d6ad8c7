"""Files that were dropped onto the page, on their way to an ingest or a check.

They lie in a folder that only this user can open, and only as long as they are needed: the corpus
keeps the text itself, and `remove --purge` could not reach a copy here.
"""

import re
import shutil
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import Literal

from compdb.database.postgres import Address
from compdb.database.postgres.home import default_home
from compdb.errors import CompdbError, NotFoundError, UsageError
from compdb.text.reading.limits import MAX_FILE_BYTES, MAX_PARTS, MAX_UNPACKED_BYTES, MEGABYTE

Side = Literal["source", "translation"]

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200
_DEEPEST = 20
_FORGOTTEN_AFTER_SECONDS = 24 * 3600


def safe_name(name: str) -> str:
    """One part of a path, as any system can store it. A long one keeps its end."""
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name)).strip().rstrip(". ")
    name = name.encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


class Uploads:
    def __init__(self, address: Address) -> None:
        self._home, self._slug = address.home or default_home(), address.slug
        self._drops: dict[str, dict[Path, int]] = {}  # the sizes of each one's files

    @property
    def jobs_folder(self) -> Path:
        return (self._home.path / "uploads" / self._slug).resolve()

    def begin(self, sizes: list[int]) -> str:
        """The name of a new drop. The page states the sizes, so that it hears of a limit now."""
        _check_limits(sizes)
        with _explaining():
            root = self._home.private_folder("incoming")
            for old in root.iterdir():  # of a server that was killed
                with suppress(OSError):
                    if time.time() - old.stat().st_mtime > _FORGOTTEN_AFTER_SECONDS:
                        shutil.rmtree(old)
            drop = Path(mkdtemp(dir=root)).name
        self._drops[drop] = {}
        return drop

    def folder(self, drop: str, side: Side) -> Path:
        if drop not in self._drops:
            raise NotFoundError("The files are no longer here. Drop them again.")
        return (self._home.path / "incoming" / drop).resolve() / side

    def append(self, drop: str, side: Side, name: str, offset: int, piece: bytes) -> None:
        parts = PurePosixPath(name.lstrip("/")).parts
        if not 0 < len(parts) <= _DEEPEST:
            raise UsageError(f"A file needs a name, and may lie at most {_DEEPEST} folders deep.")
        path = self.folder(drop, side).joinpath(*map(safe_name, parts))
        sizes = self._drops[drop]
        if not offset and path.exists():
            raise UsageError(f"Two files are called {name}. Rename one, or drop their folders.")
        if offset != sizes.get(path, 0):
            raise UsageError(f"A piece of {name} was lost. Drop the files again.")
        _check_limits(list((sizes | {path: offset + len(piece)}).values()))
        with _explaining():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(piece)
        sizes[path] = offset + len(piece)

    @contextmanager
    def as_job(self, drop: str, job: str) -> Iterator[Path]:
        """The sources, under a folder named after the job. A document is known by its path, so a
        file of the same name in the same job is its next version. Hold the writer's lock."""
        folder = self.jobs_folder / safe_name(job.lstrip(". "))
        with _explaining():
            self._home.private_folder("uploads")
            shutil.rmtree(folder.parent, ignore_errors=True)  # of a server that was killed
            folder.parent.mkdir()
            self.folder(drop, "source").rename(folder)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def discard(self, drop: str) -> None:
        if self._drops.pop(drop, None) is not None:
            shutil.rmtree(self._home.path / "incoming" / drop, ignore_errors=True)

    def close(self) -> None:
        for drop in list(self._drops):
            self.discard(drop)


def one_or_all(folder: Path) -> Path:
    """A lone file or folder is paired with its translation whatever their names."""
    inside = list(folder.iterdir())
    return inside[0] if len(inside) == 1 else folder


def _check_limits(sizes: list[int]) -> None:
    if max(sizes, default=0) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // MEGABYTE:,} MB"
        raise UsageError(f"A file is over the limit of {limit}. Split it into smaller files.")
    if sum(sizes) > MAX_UNPACKED_BYTES or len(sizes) > MAX_PARTS:
        limit = f"{MAX_UNPACKED_BYTES // MEGABYTE:,} MB in {MAX_PARTS:,} files"
        raise UsageError(f"The page takes {limit} at a time. Drop fewer at once.")


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompdbError(
            f"Cannot store the files: {error.strerror}. Check their names, and that the folder "
            "COMPDB_HOME has room."
        ) from error
