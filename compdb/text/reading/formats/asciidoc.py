"""AsciiDoc. Its own Python implementation is under the GPL, and runs the commands in a file."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from compdb.text.reading.blocks import Block, Kind, MarkedSpan
from compdb.text.reading.formats.asciidoc_inline import inline_html, with_attributes
from compdb.text.reading.formats.html import blocks_of_html
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.parsing.decoding import read_text

_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```.*")
_CONTAINER = re.compile(r"={4,}|\*{4,}|_{4,}|--")
_TABLE = re.compile(r"[|,:!]={3,}")
_VERBATIM_STYLE = re.compile(
    r"(?:source|listing|literal|comment|pass|stem|asciimath|latexmath|plantuml|ditaa)(?![\w-])|,"
)
_BLOCK_ATTRIBUTES = re.compile(r"\[(?:\[([^\],]+)[^\]]*\]|([^\[\]]*(?:\[[^\]]*\][^\[\]]*)*))\]")
_ID = re.compile(r"(?:#|\bid=[\"']?)([\w-]+)")
_ATTRIBUTE_ENTRY = re.compile(r":!?(\w[\w-]*)!?:(?: +(.*))?")
_CONDITION = re.compile(r"(?:ifn?def|ifeval|endif)::[^\[]*\[(.*)\]")
_NO_TEXT = re.compile(r"\w+::\S*\[.*\]|\+|'{3,}|<{3,}|---|\*\*\*")
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +(.*?)(?: =+)?")
_UNDERLINE = re.compile(r"([=~^+-])\1+")
_CAPTION = re.compile(r"\.(?=[^\s.])(.*)")
_ITEM = re.compile(
    r"\s*(?:\*{1,5}|[-•]|\.{1,5}|(?:\d+|[a-zA-Z])\.|[ivxIVX]+\)|<(?:\d+|\.)>)\s+(?:\[[ x*]\] )?(.*)"
)
_DEFINITION = re.compile(r"\s*(\S.{0,200}?)(?::{2,4}|;;)(?:\s+(.*))?")
_ADMONITION = re.compile(r"^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |^> ")
_TABLE_OPTION = re.compile(r"\b(format|separator)=[\"']?([^\"',\s]+)")
_SEPARATORS = {"csv": ",", "tsv": "\t", "dsv": ":"}
_CELL_OPTIONS = r"(?:\d*\.?\d+[+*])?[<^>]?(?:\.[<^>])?[adehlmsv]?"


def read(path: Path, language: str) -> Iterator[Block]:
    return _Parser({}).blocks(read_text(path, language))


class _Parser:
    def __init__(self, attributes: dict[str, str], is_in_cell: bool = False) -> None:
        self._attributes = attributes
        self._is_in_cell = is_in_cell
        self._lines: list[str] = []  # those still to read, last first
        self._style = ""  # the [attributes] of the block to come
        self._id: str | None = None

    def blocks(self, text: str) -> Iterator[Block]:
        self._lines = list(_preprocessed(text))[::-1]
        while self._lines:
            line = self._lines.pop()
            if not line or (line.startswith("//") and not _VERBATIM.fullmatch(line)):
                continue
            if entry := _ATTRIBUTE_ENTRY.fullmatch(line):
                self._define(entry[1], entry[2] or "")
            elif found := _BLOCK_ATTRIBUTES.fullmatch(line):
                named = _ID.search(found[2] or "")
                self._id = found[1] or (named[1] if named else self._id)
                self._style = found[2] or self._style
            elif caption := _CAPTION.fullmatch(line):
                yield from self._prose(caption[1], "caption")
            else:
                style, self._style = self._style, ""
                yield from self._block(line, style)

    def _define(self, name: str, value: str) -> None:
        parts = [value]
        while parts[-1].endswith(" \\") and self._lines:
            parts[-1:] = parts[-1][:-1], self._lines.pop()
        self._attributes[name.lower()] = with_attributes("".join(parts), self._attributes)

    def _block(self, line: str, style: str) -> Iterator[Block]:
        is_verbatim = bool(_VERBATIM_STYLE.match(style))
        if _VERBATIM.fullmatch(line) or (is_verbatim and _CONTAINER.fullmatch(line)):
            self._until("```" if line.startswith("```") else line)
        elif _TABLE.fullmatch(line):
            # A table within a cell has another separator, so nesting is bounded.
            yield from self._table(line[0], self._until(line), style)
        elif _CONTAINER.fullmatch(line) or _NO_TEXT.fullmatch(line):
            return
        elif heading := _HEADING.fullmatch(line):
            yield from self._prose(heading[1], "heading")
            if line.startswith("= "):
                yield from self._byline()
        elif self._is_underlined(line):
            self._lines.pop()
            yield from self._prose(line, "heading")
        elif is_verbatim:
            self._paragraph(line)
        elif item := _ITEM.fullmatch(line):
            yield from self._prose(self._paragraph(item[1], in_list=True), "item")
        elif definition := _DEFINITION.fullmatch(line):
            for term in self._prose(definition[1], "item"):
                yield term._replace(spans=(*term.spans, MarkedSpan(0, len(term.text), "term")))
            while not definition[2] and self._lines[-1:] == [""]:
                self._lines.pop()
            yield from self._prose(self._paragraph(definition[2] or "", in_list=True), "item")
        else:
            text = self._paragraph(_ADMONITION.sub("", line))
            if style or self._is_in_cell or not line[0].isspace():  # else it is a listing
                yield from self._prose(text, "paragraph")

    def _byline(self) -> Iterator[Block]:
        """The author's and the revision's line, under the title, do not run on into attributes."""
        header = list(takewhile(bool, self._lines[:-4:-1]))
        count = next((n for n, line in enumerate(header) if _ATTRIBUTE_ENTRY.fullmatch(line)), 0)
        for _ in range(count):
            line = self._lines.pop()
            yield from () if line.startswith("//") else self._prose(line, "paragraph")

    def _is_underlined(self, line: str) -> bool:
        below = self._lines[-1] if self._lines else ""
        is_rule = _UNDERLINE.fullmatch(below) and abs(len(below) - len(line)) < 2
        return bool(is_rule) and line[0].isalnum() and not line.endswith(":")

    def _until(self, delimiter: str) -> list[str]:
        lines = []
        while self._lines and (line := self._lines.pop()) != delimiter:
            lines.append(line)
        return lines

    def _paragraph(self, first: str, *, in_list: bool = False) -> str:
        ends = [_VERBATIM, _CONTAINER, _TABLE, _BLOCK_ATTRIBUTES, _NO_TEXT]
        ends += [_ITEM, _DEFINITION] * in_list + [_HEADING, _CAPTION] * (not first)
        lines = [first]
        while self._lines and self._lines[-1]:
            if any(end.fullmatch(self._lines[-1]) for end in ends):
                break
            if not (line := self._lines.pop()).startswith("//"):
                lines.append(line)
        return "\n".join(lines)

    def _table(self, separator: str, lines: list[str], style: str) -> Iterator[Block]:
        options = dict(_TABLE_OPTION.findall(style))
        table_format = options.get("format") or {",": "csv", ":": "dsv"}.get(separator, "psv")
        separator = options.get("separator") or _SEPARATORS.get(table_format, separator)
        has_head = lines[1:2] == [""] or "header" in style.replace("noheader", "")
        head, body = (lines[:1], lines[1:]) if has_head else ([], lines)
        parts: dict[Kind, list[str]] = {"table head": head, "cell": body}
        for kind, rows in parts.items():
            for cell in _cells(rows, table_format, separator.replace("\\t", "\t")):
                inner = _Parser(self._attributes, is_in_cell=True).blocks(cell.strip())
                yield from (block._replace(kind=kind) for block in inner)

    def _prose(self, text: str, kind: Kind) -> Iterator[Block]:
        notes: list[str] = []
        html = inline_html(with_attributes(text, self._attributes), notes)
        for block in blocks_of_html(html):
            yield block._replace(kind=kind, id=self._id)
            self._id = None
        for note in notes:
            yield from blocks_of_html(note)


def _cells(rows: list[str], table_format: str, separator: str) -> list[str]:
    if table_format in ("csv", "tsv"):
        lines = (f"{row}\n" for row in rows)
        table = csv.reader(lines, delimiter=separator[0], skipinitialspace=True)
        return [cell for row in table for cell in row]
    cut = re.compile(rf"(?:(?<!\S){_CELL_OPTIONS})?(?<!\\){re.escape(separator)}", re.MULTILINE)
    return cut.split(("\n\n" if table_format == "dsv" else "\n").join(rows))


def _preprocessed(text: str) -> Iterator[str]:
    """Conditional text is read, whatever its condition."""
    for line in map(str.rstrip, text.split("\n")):
        if condition := _CONDITION.fullmatch(line):
            if condition[1] and not line.startswith("ifeval"):
                yield condition[1]
        elif line.startswith("include::"):
            report_inclusion(line.removeprefix("include::").partition("[")[0])
        else:
            yield line
