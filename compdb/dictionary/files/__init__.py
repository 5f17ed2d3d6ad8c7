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
from compdb.dictionary.files.writers import choose_format, render

__all__ = [
    "Entry",
    "ExportRow",
    "Skipped",
    "Suggestion",
    "TermFile",
    "Translation",
    "choose_format",
    "read_file",
    "read_terms",
    "render",
]
