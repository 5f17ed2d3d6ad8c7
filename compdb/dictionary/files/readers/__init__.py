"""Reads term files. A new format is one module and one line in READERS."""

from collections.abc import Callable
from pathlib import Path

from compdb.dictionary.files.readers import delimited, jsonl, termbase, xlsx
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.readers.senses import RawRows, join_senses
from compdb.dictionary.files.records import TermFile
from compdb.errors import ReadError, UsageError
from compdb.notices import quoted
from compdb.text.languages.tags import target_languages
from compdb.text.reading.limits import MAX_MARKUP_BYTES, check_size

READERS: dict[str, Callable[[TermFileInput], RawRows]] = {
    **dict.fromkeys(("", ".txt", ".lst", ".csv", ".tsv", ".tab", ".utf8"), delimited.read),
    **dict.fromkeys((".xlsx", ".xlsm"), xlsx.read),
    **dict.fromkeys((".jsonl", ".ndjson"), jsonl.read),
    **dict.fromkeys((".tbx", ".xml"), termbase.read),
}
_MEMORIES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".mqxlz", ".po", ".pot")
_CURES = {
    ".sdltm": "It is a translation memory: export it as TMX, and give that to `compdb ingest`.",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or .csv."),
    ".sdltb": "Export it from MultiTerm as XML.",
}


def read_file(
    path: Path,
    language: str,
    *,
    column: str | None = None,
    to: str | None = None,
    as_proposals: bool = False,
) -> TermFile:
    """The file's terms in `language`, with their translations into the other languages."""
    named = target_languages(to, language)
    if len(named) > 1:
        raise UsageError("--to names the one language of the translations that have no label.")
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            raise ReadError("it is a folder. Name one file.")
        if suffix in _MEMORIES:
            raise termbase.MemoryFile
        check_size(path.stat().st_size, MAX_MARKUP_BYTES)
        if suffix not in READERS:
            known = f"Dictionaries are read from {', '.join(filter(None, READERS))}."
            raise ReadError(f"the type {suffix} is not read. {_CURES.get(suffix, known)}")
        to = next(iter(named), None)
        request = TermFileInput(
            path.read_bytes(), suffix, language, column, to, path.stem, as_proposals
        )
        return join_senses(READERS[suffix](request), language)
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except termbase.MemoryFile:
        raise ReadError(
            f"{path} is a translation memory, not a dictionary. Run "
            f"`compdb ingest {quoted(str(path))}`, and compdb suggests translations from it."
        ) from None
    except ReadError as error:
        raise ReadError(f"Cannot read {path}: {str(error).removesuffix('.')}.") from error


def read_terms(path: Path, language: str) -> list[str]:
    """The distinct terms that a file accepts, in order."""
    entries = read_file(path, language).entries
    return list(dict.fromkeys(entry.term for entry in entries if entry.status == "accepted"))
