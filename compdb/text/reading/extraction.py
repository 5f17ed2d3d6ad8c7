"""One file to its blocks, in this process."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from compdb.errors import ReadError
from compdb.text.reading import formats
from compdb.text.reading.cleaning.foreign import LanguageFilter
from compdb.text.reading.cleaning.normal_form import normalized
from compdb.text.reading.discovery import describe_os_error
from compdb.text.reading.inclusions import noting_inclusions
from compdb.text.reading.limits import check_size, damaged, too_deep
from compdb.text.reading.spool import packed
from compdb.text.reading.unread import noting_unread


class LeftOut(NamedTuple):
    """What the reading of a file skipped or could not read."""

    foreign: dict[str, int]  # how many blocks, by the name of their language
    unread: list[str]
    included: set[str]  # the names of other files


def extract(
    path: Path, file_format: formats.Format, language: str, emit: Callable[[bytes], None]
) -> LeftOut:
    """Pass the file's blocks to `emit`, packed."""
    language_filter = LanguageFilter(language)
    try:
        size = path.stat().st_size
        check_size(size, file_format.max_bytes)
        reader = import_module(file_format.module, formats.__name__)
        with noting_unread() as unread, noting_inclusions() as included:
            blocks = normalized(reader.read(path, language) if size else ())
            if not file_format.keeps_foreign:
                blocks = language_filter.marked(blocks)
            for batch in packed(blocks):
                emit(batch)
    except ReadError:
        raise
    except OSError as error:
        raise ReadError(describe_os_error(error)) from None
    except ImportError as error:
        raise ReadError(f"its reader does not load ({error}). Install compdb again") from None
    except RecursionError:
        raise too_deep() from None
    except MemoryError:
        raise ReadError("memory ran out while reading it. Split it into smaller files") from None
    except Exception as error:  # a library meets a broken file with any exception at all
        raise damaged(" ".join(f"{type(error).__name__}: {error}".split())[:200]) from None
    return LeftOut(language_filter.skipped, unread, included)
