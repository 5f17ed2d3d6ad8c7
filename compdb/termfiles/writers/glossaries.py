"""Glossaries for machine translation services and for OmegaT."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from compdb.errors import NotFoundError
from compdb.termfiles.records import ExportRow
from compdb.termfiles.writers.target import Target

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True)
class Service:
    """A service's rules for a one-way glossary: a source term and its one translation a line."""

    term_bytes: int
    file_bytes: int
    header: bool = False
    ignores_case: bool = False
    quotes_tsv: bool = False

    def __call__(self, target: Target, rows: Sequence[ExportRow]) -> None:
        assert target.to
        size = 0
        if self.header:
            size += target.file.write(self._line(target, target.language, target.to))
        written: dict[str, str] = {}
        for row in rows:
            preferred = row.translated(target.to)
            key = row.term.casefold() if self.ignores_case else row.term
            if problem := self._problem(row, target.to):
                target.skip(row, problem)
            elif key in written:
                target.skip(row, f"the service cannot tell it from {written[key]!r}")
            elif size + len(line := self._line(target, row.term, preferred[0])) > self.file_bytes:
                target.skip(row, f"the file has reached the service's {self.file_bytes:,} bytes")
            else:
                size += target.file.write(line)
                written[key] = row.term
        if not written:
            raise NotFoundError(
                f"No entry has a preferred {target.to} translation that the service can take, so "
                "the glossary would be empty. Import translations, or check --to and the filters."
            )

    def _problem(self, row: ExportRow, language: str) -> str | None:
        preferred = row.translated(language)
        if row.status != "accepted":
            return "not accepted"
        if not preferred:
            return f"no preferred {language} translation"
        if len(preferred) > 1:
            return f"{len(preferred)} preferred {language} translations: {', '.join(preferred)}"
        if preferred[0] in row.translated(language, "forbidden"):
            return f"its preferred {language} translation is also forbidden"
        for text in (row.term, preferred[0]):
            if _CONTROL.search(text):
                return "holds a tab, line break or control character"
            if text != text.strip():
                return "begins or ends with white space"
            if len(text.encode()) > self.term_bytes:
                return f"longer than {self.term_bytes} bytes"
        return None

    def _line(self, target: Target, *cells: str) -> bytes:
        delimiter = "," if target.suffix == ".csv" else "\t"
        if delimiter == "\t" and not self.quotes_tsv:
            return ("\t".join(cells) + "\n").encode()
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
        return line.getvalue().encode()


write_deepl = Service(term_bytes=1024, file_bytes=10 * 2**20)
write_google = Service(term_bytes=1023, file_bytes=10 * 2**20)
write_amazon = Service(
    term_bytes=200, file_bytes=10_000_000, header=True, ignores_case=True, quotes_tsv=True
)


def write_omegat(target: Target, rows: Sequence[ExportRow]) -> None:
    """A line for each usable translation; forbidden ones are only named in the comment."""
    assert target.to
    lines = ["# -*- coding: utf-8 -*-"]
    for row in rows:
        preferred = row.translated(target.to)
        admitted = row.translated(target.to, "admitted")
        forbidden = row.translated(target.to, "forbidden")
        if row.term.startswith("#"):
            target.skip(row, "OmegaT reads a line that starts with # as a comment")
            continue
        if any(map(_CONTROL.search, [row.term, *preferred, *admitted])):
            target.skip(row, "holds a tab, line break or control character")
            continue
        remarks = [row.note or "", f"Do not use: {', '.join(forbidden)}" if forbidden else ""]
        comment = _CONTROL.sub(" ", "; ".join(filter(None, remarks)))
        lines += [f"{row.term}\t{text}\t{comment}".rstrip("\t") for text in preferred + admitted]
        if not preferred and not admitted:
            # OmegaT passes over a term that has neither a translation nor a comment.
            lines.append(f"{row.term}\t\t{comment or 'not yet translated'}")
    target.file.write("".join(f"{line}\n" for line in lines).encode())
