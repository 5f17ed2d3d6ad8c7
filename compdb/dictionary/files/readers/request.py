"""What every reader is given."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TermFileInput:
    """A file to read. `column` has the terms, and `to` is the language of unlabelled columns."""

    data: bytes
    suffix: str
    language: str
    column: str | None = None
    to: str | None = None
    title: str = ""  # the name of the file, or of the sheet
    as_proposals: bool = False  # a column of suggestions is read as one of translations
