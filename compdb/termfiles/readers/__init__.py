"""Reads term files. A new format is one module and one line in READERS."""

from collections.abc import Callable
from pathlib import Path

from compdb.errors import ReadError, UsageError
from compdb.reading.limits import MAX_MARKUP_BYTES, check_size
from compdb.termfiles.languages import require_language, same_language
from compdb.termfiles.readers import delimited, jsonl, termbase, xlsx
from compdb.termfiles.readers.request import Request
from compdb.termfiles.records import TermFile

READERS: dict[str, Callable[[Request], TermFile]] = {
    **dict.fromkeys(("", ".txt", ".lst", ".csv", ".tsv", ".tab", ".utf8"), delimited.read),
    **dict.fromkeys((".xlsx", ".xlsm"), xlsx.read),
    **dict.fromkeys((".jsonl", ".ndjson"), jsonl.read),
    **dict.fromkeys((".tbx", ".xml"), termbase.read),
}
_CURES = {
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or .csv."),
    ".sdltb": "Export it from MultiTerm as XML.",
}


def read_file(
    path: Path, language: str, *, column: str | None = None, to: str | None = None
) -> TermFile:
    """The file's terms in `language`, with their translations into the other languages."""
    to = require_language(to) if to else None
    if to and same_language(to, language):
        raise UsageError(f"--to names the translations' language, and {to} is the corpus's own.")
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            raise ReadError("it is a folder. Name one file.")
        check_size(path.stat().st_size, MAX_MARKUP_BYTES)
        if suffix not in READERS:
            known = f"Dictionaries are read from {', '.join(filter(None, READERS))}."
            raise ReadError(f"the type {suffix} is not read. {_CURES.get(suffix, known)}")
        return READERS[suffix](Request(path.read_bytes(), suffix, language, column, to))
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ReadError as error:
        raise ReadError(f"Cannot read {path}: {str(error).removesuffix('.')}.") from error


def read_terms(path: Path, language: str) -> list[str]:
    """The distinct terms that a file accepts, in order."""
    entries = read_file(path, language).entries
    return list(dict.fromkeys(entry.term for entry in entries if entry.status == "accepted"))
