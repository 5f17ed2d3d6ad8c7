"""Writes a file wholly or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from compdb.errors import CompdbError


def check_destination(path: Path, *, force: bool) -> None:
    if not path.parent.is_dir():
        raise CompdbError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():
        raise CompdbError(f"Cannot write {path}: it is a folder or a device. Name a file.")
    if path.exists() and not force:
        raise CompdbError(f"{path} exists. Give --force to overwrite it, or another name.")


@contextmanager
def replacing(path: Path, *, force: bool) -> Iterator[BinaryIO]:
    """A draft, which takes the path's place only if the block ends well."""
    final = path.resolve()
    draft = final.with_name(f".compdb-{secrets.token_hex(6)}.tmp")
    try:
        check_destination(path, force=force)
        file = draft.open("xb")
        try:
            with file:
                if final.exists():
                    shutil.copymode(final, draft)
                yield file
            check_destination(path, force=force)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CompdbError(
            f"Cannot write {path}: {error.strerror}. If another program has it open, close it; "
            "else choose another place."
        ) from error
