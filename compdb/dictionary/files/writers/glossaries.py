"""Glossaries for machine translation services and for OmegaT."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from compdb.dictionary.files.records import ExportRow, Skipped, Usage
from compdb.dictionary.files.writers.choosing import NoChoice, choose, senses_by_term
from compdb.dictionary.files.writers.target import PartlySkipped, Target
from compdb.errors import NotFoundError, UsageError
from compdb.text.languages.tags import base_language, script_of

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_AMAZON_REGIONS = ("es-MX", "fa-AF", "fr-CA", "pt-PT")
_AMAZON_NAMES = {"nb": "no", "fil": "tl"}


@dataclass(frozen=True)
class Service:
    """A service's rules for a one-way glossary: a source term and its one translation a line."""

    term_bytes: int
    file_bytes: int
    header: Callable[[list[str]], list[str]] | None = None
    ignores_case: bool = False
    quotes_tsv: bool = False

    def __call__(self, target: Target, rows: Sequence[ExportRow]) -> None:
        size = 0
        if self.header:
            codes = self.header([target.language, *target.to])
            size += target.file.write(self._line(target, *codes))
        written: dict[str, str] = {}
        for term, senses in senses_by_term(rows).items():
            texts, problems = self._translations(target, term, senses)
            key = term.casefold() if self.ignores_case else term
            if not any(texts):
                target.skip(senses[0], "; ".join(problems))
            elif key in written:
                target.skip(senses[0], f"the service cannot tell it from {written[key]!r}")
            elif size + len(line := self._line(target, term, *texts)) > self.file_bytes:
                reason = f"the file has reached the service's {self.file_bytes:,} bytes"
                target.skip(senses[0], reason)
            else:
                size += target.file.write(line)
                written[key] = term
                target.skipped += [PartlySkipped(term, problem) for problem in problems]
        if not written:
            raise NotFoundError(_why_empty(list(target.to), target.skipped))

    def _translations(
        self, target: Target, term: str, senses: list[ExportRow]
    ) -> tuple[list[str], list[str]]:
        """A text for each language, and why some are empty."""
        texts, problems = [], []
        for language, tags in target.to.items():
            try:
                text = choose(senses, language, tags)
                self._check(term)
                self._check(text)
            except NoChoice as reason:
                text = ""
                problems.append(str(reason))
            texts.append(text)
        return texts, list(dict.fromkeys(problems))

    def _check(self, text: str) -> None:
        if _CONTROL.search(text):
            raise NoChoice("holds a tab, line break or control character")
        if len(text.encode()) > self.term_bytes:
            raise NoChoice(f"longer than {self.term_bytes} bytes")

    def _line(self, target: Target, *cells: str) -> bytes:
        delimiter = "," if target.suffix == ".csv" else "\t"
        if delimiter == "\t" and not self.quotes_tsv:
            return ("\t".join(cells) + "\n").encode()
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
        return line.getvalue().encode()


def _why_empty(languages: list[str], skipped: list[Skipped]) -> str:
    reasons = "".join(f"\n  {item.term}: {item.reason}" for item in skipped[:5])
    return (
        f"No entry has a preferred {' or '.join(languages)} translation that the service can take, "
        "so the glossary would be empty. Check --to and the filters, or add translations with "
        "`compdb review`, `compdb suggest --adopt` or `compdb dictionary import FILE`." + reasons
    )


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


write_deepl = Service(term_bytes=1024, file_bytes=10 * 2**20)
write_google = Service(term_bytes=1023, file_bytes=10 * 2**20)
write_amazon = Service(
    term_bytes=200, file_bytes=10_000_000, header=_amazon_codes, ignores_case=True, quotes_tsv=True
)


def write_omegat(target: Target, rows: Sequence[ExportRow]) -> None:
    """A line for each usable translation; forbidden ones are only named in the comment."""
    (tags,) = target.to.values()
    lines = ["# -*- coding: utf-8 -*-"]
    for row in rows:
        forbidden = _translated(row, tags, "forbidden")
        usable = [row.term] * row.do_not_translate + _translated(row, tags, "preferred", "admitted")
        usable = [text for text in dict.fromkeys(usable) if text not in forbidden]
        if row.term.startswith("#"):
            target.skip(row, "OmegaT reads a line that starts with # as a comment")
            continue
        if any(map(_CONTROL.search, [row.term, *usable])):
            target.skip(row, "holds a tab, line break or control character")
            continue
        remarks = [row.domain, row.definition, row.note]
        remarks.append(f"Do not use: {', '.join(forbidden)}" if forbidden else None)
        comment = _CONTROL.sub(" ", "; ".join(filter(None, remarks)))
        lines += [f"{row.term}\t{text}\t{comment}".rstrip("\t") for text in usable]
        if not usable:
            # OmegaT passes over a term that has neither a translation nor a comment.
            lines.append(f"{row.term}\t\t{comment or 'not yet translated'}")
    target.file.write("".join(f"{line}\n" for line in lines).encode())


def _translated(row: ExportRow, tags: list[str], *usages: Usage) -> list[str]:
    return [text for usage in usages for tag in tags for text in row.translated(tag, usage)]
