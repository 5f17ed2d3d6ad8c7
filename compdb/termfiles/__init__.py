"""Dictionaries and glossaries as files: plain records in, plain records out."""

from compdb.termfiles.readers import read_file, read_terms
from compdb.termfiles.records import Entry, ExportRow, Skipped, Suggestion, TermFile, Translation
from compdb.termfiles.writers import choose_format, write_file
from compdb.termfiles.writers.destination import check_destination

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
