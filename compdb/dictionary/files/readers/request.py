"""What every reader is given."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Request:
    """`column` names the term column of a table; `to`, the language of unlabelled translations."""

    data: bytes
    suffix: str
    language: str
    column: str | None = None
    to: str | None = None
    title: str = ""  # the name of the file, or of the sheet
