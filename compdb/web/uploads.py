"""Files that were dropped onto the page, on their way to an ingest or a check.

They lie in a folder that only this user can open, and only as long as they are needed: the corpus
keeps the text itself, and `remove --purge` could not reach a copy here. All that is known about
them is on disk, so any process of the server can take the next request.
"""

import re
import shutil
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import Annotated, Literal

from filelock import FileLock
from pydantic import Field

from compdb.database.postgres import Address
from compdb.database.postgres.home import default_home
from compdb.errors import CompdbError, NotFoundError, UsageError
from compdb.text.languages.tags import require_language
from compdb.text.reading.limits import MAX_FILE_BYTES, MAX_PARTS, MAX_UNPACKED_BYTES, MEGABYTE

DropId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Size = Annotated[int, Field(ge=0)]
Side = Literal["source", "translation", "machine"]

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200
_DEEPEST = 20
_MOST_FOLDERS = 20  # of one actor, so that nobody fills the disk
_FORGOTTEN_AFTER_SECONDS = 24 * 3600


def safe_name(name: str) -> str:
    """One part of a path, as any system can store it. A long one keeps its end."""
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name)).strip().rstrip(". ")
    name = name.encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


@dataclass(frozen=True)
class Upload:
    """A file that is about to be sent. Its name includes the dropped folders above it."""

    side: Side
    name: Annotated[str, Field(max_length=1_000)]
    size: Size


class Drop:
    """The files of one ingest or check, with a folder for each side."""

    def __init__(self, folder: Path) -> None:
        self.source, self.translation = folder / "source", folder / "translation"
        self.machine = folder / "machine"  # an MT engine's drafts
        self._folder = folder
        # Mirrors the sides. For each file that is not complete yet, it holds the size.
        self._expected = folder / "expected"

    def expect(self, uploads: Sequence[Upload]) -> None:
        for upload in uploads:
            record = self._expected / _relative(upload.side, upload.name)
            with _explaining():
                if record.exists():
                    raise UsageError(
                        f"Two files are called {upload.name}. Rename one, or drop their folders."
                    )
                record.parent.mkdir(parents=True, exist_ok=True)
                record.write_text(str(upload.size))

    def append(self, side: Side, name: str, offset: int, piece: bytes) -> None:
        path, record = (top / _relative(side, name) for top in (self._folder, self._expected))
        with _explaining():
            missing = int(record.read_text()) - offset - len(piece) if record.is_file() else -1
            if missing < 0 or offset != (path.stat().st_size if path.exists() else 0):
                raise UsageError(f"{name} did not arrive as announced. Drop the files again.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(piece)
            if not missing:
                record.unlink()

    def require_complete(self) -> None:
        if not self.source.exists() or any(path.is_file() for path in self._expected.rglob("*")):
            raise NotFoundError("The files are not here, or not all of them. Drop them again.")

    def translations(self, to: str | None, side: Side = "translation") -> list[str]:
        """The translation, as `Corpus.ingest` and `Corpus.check` take it."""
        if not (self._folder / side).exists():
            return []
        if not to:
            raise UsageError("Name the language of the translation.")
        return [f"{require_language(to)}={one_or_all(self._folder / side)}"]

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


class Workspace:
    """A server's temporary folders for one corpus. Each belongs to one actor."""

    def __init__(self, address: Address, server_id: str) -> None:
        self._home = address.home or default_home()
        self._root = incoming_folder(address)
        self._prefix = f"{server_id}-{_digest(address.corpus)}"
        self.jobs = (self._home.path / "uploads" / address.slug).resolve()

    def folder(self, actor: str, name: str) -> Path:
        return self._root / f"{self._prefix}-{_digest(actor)}-{name}"

    def drop(self, actor: str, id_: str) -> Drop:
        return Drop(self.folder(actor, id_))

    def new_drop(self, actor: str, uploads: Sequence[Upload]) -> str:
        _check_limits([upload.size for upload in uploads])
        with _explaining():
            self._home.private_folder("incoming")
        clear_old_folders(self._root)
        if len(list(self._root.glob(self.folder(actor, "*").name))) >= _MOST_FOLDERS:
            raise UsageError("Too many of your uploads were left unfinished. Try again tomorrow.")
        self.drop(actor, id_ := token_hex(8)).expect(uploads)
        return id_

    def job_folder(self, job: str) -> Path:
        """A document is known by its path, so a job's files always come from the same folder."""
        return self.jobs / safe_name(job.lstrip(". "))

    @contextmanager
    def as_job(self, drop: Drop, job: str) -> Iterator[Path]:
        """Copies the sources into the job's folder. Jobs are read one at a time, those of other
        corpora too, so that a file's references to its neighbours cannot reach another job."""
        with _explaining():
            uploads = self._home.private_folder("uploads")
        with FileLock(uploads / "reading.lock"):
            try:
                with _explaining():
                    for left in filter(Path.is_dir, uploads.iterdir()):  # by a killed process
                        shutil.rmtree(left)
                    shutil.copytree(drop.source, self.job_folder(job))
                yield self.job_folder(job)
            finally:
                shutil.rmtree(self.jobs, ignore_errors=True)

    def close(self) -> None:
        for folder in self._root.glob(f"{self._prefix}-*"):
            shutil.rmtree(folder, ignore_errors=True)


def incoming_folder(address: Address) -> Path:
    return ((address.home or default_home()).path / "incoming").resolve()


def clear_old_folders(incoming: Path) -> None:
    for old in incoming.glob("*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _FORGOTTEN_AFTER_SECONDS:
                shutil.rmtree(old)


def _digest(name: str) -> str:
    return sha256(ascii(name).encode()).hexdigest()[:12]


def _relative(side: Side, name: str) -> Path:
    parts = PurePosixPath(name.lstrip("/")).parts
    if not 0 < len(parts) <= _DEEPEST:
        raise UsageError(f"A file needs a name, and may lie at most {_DEEPEST} folders deep.")
    return Path(side, *map(safe_name, parts))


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
