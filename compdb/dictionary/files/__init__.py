"""Dictionaries and glossaries as files: plain records in, plain records out."""

from compdb.dictionary.files.readers import read_file, read_terms
from compdb.dictionary.files.records import (
    Entry,
    ExportRow,
    Skipped,
    Suggestion,
    TermFile,
    Translation,
)
from compdb.dictionary.files.writers import choose_format, write_file
from compdb.dictionary.files.writers.destination import check_destination

__all__ = [
    "Entry",
    "ExportRow",
    "Skipped",
    "Suggestion",
    "TermFile",
    "Translation",
    "check_destination",
    "choose_format",
    "read_file",
    "read_terms",
    "write_file",
]
