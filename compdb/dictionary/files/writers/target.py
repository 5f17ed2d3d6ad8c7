"""What every writer shares."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from compdb.dictionary.files.records import ExportRow, Skipped

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(slots=True)
class Output:
    """An open file, the languages to write, and the rows that the format could not take.

    `to` has each language asked for, with the stored tags that may stand for it, best first.
    """

    file: BinaryIO
    suffix: str
    language: str
    to: dict[str, list[str]] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)

    def skip(self, row: ExportRow, reason: str) -> None:
        self.skipped.append(Skipped(row.term, reason))

    def xml_safe(self, rows: Sequence[ExportRow]) -> list[ExportRow]:
        """The rows whose terms and translations XML can hold unchanged."""
        kept = []
        for row in rows:
            if any(map(_NOT_XML.search, [row.term, *(t.text for t in row.translations)])):
                self.skip(row, "holds a control character")
            else:
                kept.append(row)
        return kept


Writer = Callable[[Output, Sequence[ExportRow]], None]


def xml_text(text: str) -> str:
    """A note or sentence without the characters that XML forbids."""
    return _NOT_XML.sub(" ", text)
