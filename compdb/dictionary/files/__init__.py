"""Dictionaries and glossaries as files: plain records in, plain records out.

`readers` is imported by those who read, since an export starts sooner without it.
"""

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
    "render",
]
