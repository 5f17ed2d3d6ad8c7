"""Keeps what is slow to load in a form that is quick to, for all later processes."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

from compdb.runtime.downloads import cache_folder

Parts = dict[str, bytes]

_FORMAT = 1  # raised whenever the same sources would give other parts


def compiled(name: str, sources: object, compile_: Callable[[], Parts]) -> Parts:
    """What `compile_` gives. The `repr` of `sources` names all that this depends on."""
    digest = sha256(ascii((_FORMAT, sources)).encode()).hexdigest()[:16]
    path = cache_folder() / "compiled" / f"{name}-{digest}.zip"
    # A damaged archive fails its checksums, or fails with any exception at all.
    with suppress(Exception), ZipFile(path) as archive:
        return {part: archive.read(part) for part in archive.read("index").decode().split()}
    parts = compile_()
    with suppress(OSError):  # such as a worker's read-only home
        _keep(parts, path)
    return parts


def _keep(parts: Parts, path: Path) -> None:
    """Other processes see the whole file or none, so they need no lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid4().hex}")
    try:
        with ZipFile(draft, "w") as archive:
            # The archive's own list of names has no checksum.
            for part, content in {"index": " ".join(parts).encode(), **parts}.items():
                archive.writestr(part, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
