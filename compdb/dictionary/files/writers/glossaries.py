"""Glossaries for machine translation services and for OmegaT."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from compdb.dictionary.files.records import ExportRow
from compdb.dictionary.files.writers.target import Output
from compdb.errors import UsageError
from compdb.text.languages.tags import base_language, script_of

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_HOLDS_CONTROL = "holds a tab, line break or control character"
_AMAZON_REGIONS = ("es-MX", "fa-AF", "fr-CA", "pt-PT")
_AMAZON_NAMES = {"nb": "no", "fil": "tl"}


@dataclass(frozen=True)
class EngineFormat:
    """A service's rules for a one-way glossary: a source term and its one translation a line."""

    term_bytes: int
    file_bytes: int
    header: Callable[[list[str]], list[str]] | None = None
    ignores_case: bool = False
    quotes_tsv: bool = False

    def __call__(self, output: Output, rows: Sequence[ExportRow]) -> None:
        """Each row is one term, with the translation that engines may get into each language."""
        size = 0
        if self.header:
            codes = self.header([output.language, *output.to])
            size += output.file.write(self._line(output, *codes))
        written: dict[str, str] = {}
        for row in rows:
            cells = [row.term, *("".join(row.translated(tag)) for tag in output.to)]
            key = row.term.casefold() if self.ignores_case else row.term
            if any(map(_CONTROL.search, cells)):
                output.skip(row, _HOLDS_CONTROL)
            elif max(len(cell.encode()) for cell in cells) > self.term_bytes:
                output.skip(row, f"longer than {self.term_bytes} bytes")
            elif key in written:
                output.skip(row, f"the service cannot tell it from {written[key]!r}")
            elif size + len(line := self._line(output, *cells)) > self.file_bytes:
                output.skip(row, f"the file has reached the service's {self.file_bytes:,} bytes")
            else:
                size += output.file.write(line)
                written[key] = row.term

    def _line(self, output: Output, *cells: str) -> bytes:
        delimiter = "," if output.suffix == ".csv" else "\t"
        if delimiter == "\t" and not self.quotes_tsv:
            return ("\t".join(cells) + "\n").encode()
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
        return line.getvalue().encode()


def _amazon_codes(tags: list[str]) -> list[str]:
    """Amazon knows five regions; every other tag goes by its language."""
    codes: list[str] = []
    for tag in tags:
        language = base_language(tag)
        code = tag if tag in _AMAZON_REGIONS else _AMAZON_NAMES.get(language, language)
        code = "zh-TW" if (language, script_of(tag)) == ("zh", "Hant") else code
        if code in codes:
            raise UsageError(
                f"Amazon calls both {tags[codes.index(code)]} and {tag} '{code}'. "
                "Export a file for each."
            )
        codes.append(code)
    return codes


write_deepl = EngineFormat(term_bytes=1024, file_bytes=10 * 2**20)
write_google = EngineFormat(term_bytes=1023, file_bytes=10 * 2**20)
write_amazon = EngineFormat(
    term_bytes=200, file_bytes=10_000_000, header=_amazon_codes, ignores_case=True, quotes_tsv=True
)


def write_omegat(output: Output, rows: Sequence[ExportRow]) -> None:
    """A line for each usable translation; forbidden ones are only named in the comment."""
    (language,) = output.to
    lines = ["# -*- coding: utf-8 -*-"]
    for row in rows:
        forbidden = row.translated(language, "forbidden")
        allowed = row.translated(language) + row.translated(language, "admitted")
        usable = list(dict.fromkeys([row.term] * row.do_not_translate + allowed))
        if row.term.startswith("#"):
            output.skip(row, "OmegaT reads a line that starts with # as a comment")
            continue
        if any(map(_CONTROL.search, [row.term, *usable])):
            output.skip(row, _HOLDS_CONTROL)
            continue
        remarks = [row.domain, row.definition, row.note]
        remarks.append(f"Do not use: {', '.join(forbidden)}" if forbidden else None)
        comment = _CONTROL.sub(" ", "; ".join(filter(None, remarks)))
        lines += [f"{row.term}\t{text}\t{comment}".rstrip("\t") for text in usable]
        if not usable:
            # OmegaT passes over a term that has neither a translation nor a comment.
            lines.append(f"{row.term}\t\t{comment or 'not yet translated'}")
    output.file.write("".join(f"{line}\n" for line in lines).encode())
