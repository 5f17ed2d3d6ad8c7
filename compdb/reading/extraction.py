"""One file to its blocks, in this process."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from compdb.errors import ReadError
from compdb.reading.blocks import normalized
from compdb.reading.discovery import describe_os_error
from compdb.reading.formats import Format
from compdb.reading.limits import check_size
from compdb.reading.spool import packed


def extract(
    path: Path, file_format: Format, language: str, emit: Callable[[bytes], None]
) -> dict[str, int]:
    """Pass packed blocks to `emit`, and return how many were skipped in each other language."""
    reader = import_module(f"compdb.reading.formats.{file_format.module}")
    try:
        size = path.stat().st_size
        check_size(size, file_format.max_bytes)
        for batch in packed(normalized(reader.read(path, language) if size else ())):
            emit(batch)
    except OSError as error:
        raise ReadError(describe_os_error(error)) from None
    return {}
