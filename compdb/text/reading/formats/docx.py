"""Word documents: the body, text boxes, diagrams, charts, notes and inserted files."""

import email
import io
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.formats.drawings import figure_blocks, report_embedded
from compdb.text.reading.formats.html import blocks_of_page
from compdb.text.reading.formats.text import text_blocks
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.limits import MAX_INSERTED_NESTING, damaged, too_deep
from compdb.text.reading.parsing.decoding import decode
from compdb.text.reading.parsing.markup import Meaning, Role, font_role, roles
from compdb.text.reading.parsing.package import Package, open_package, text_runs_only
from compdb.text.reading.parsing.styles import is_symbol_font
from compdb.text.reading.parsing.word_styles import (
    Style,
    Styles,
    is_on,
    paragraph_kind,
    properties_of,
)
from compdb.text.reading.parsing.xml import Element, attribute, local_name
from compdb.text.reading.parsing.xml_prose import xml_blocks
from compdb.text.reading.unread import report_unread

_ROLES = roles(
    block="tc",
    note="txbxContent",
    gap="oMath oMathPara object",
    line_break="br cr",
    hyphen="noBreakHyphen",
    # A fallback repeats a drawing's text for old versions of Word.
    unseen="Fallback del moveFrom pPr rPr rt sdtPr sectPr tblPr tcPr trPr",
) | dict.fromkeys(("tab", "ptab"), Role.BREAK)
_SAVE_AGAIN = "Open the document in Word and save it again"


def read(path: Path, language: str) -> Iterator[Block]:
    return _document_blocks(path, language, 0)


def _document_blocks(file: Path | IO[bytes], language: str, depth: int) -> Iterator[Block]:
    if depth > MAX_INSERTED_NESTING:
        raise too_deep(MAX_INSERTED_NESTING)
    with open_package(file) as package:
        main = package.main_part()
        document = package.xml(main)
        if local_name(document) != "document":
            raise damaged("it holds no Word document")
        reader = _Reader(package, main, language, depth)
        for root in (document, *package.related(main, "footnotes", "endnotes")):
            yield from xml_blocks(text_runs_only(root), reader.meaning)
        yield from figure_blocks(package, main)


class _Reader:
    def __init__(self, package: Package, main: str, language: str, depth: int) -> None:
        self._package, self._language, self._depth = package, language, depth
        self._styles = Styles(package.related(main, "styles"))
        self._parts = {relation.id: relation.part for relation in package.relations(main)}
        self._paragraph_styles: dict[Element | None, Style] = {None: self._styles[None]}

    def meaning(self, element: Element) -> Role | Meaning | list[Block]:
        match name := local_name(element):
            case "r":
                return self._run(element)
            case "p":
                return self._paragraph(element)
            case "tr":
                row = properties_of(element.find("{*}trPr"))
                kind: Kind = "table head" if is_on(row, "tblHeader") else "cell"
                return Role.BREAK if "del" in row else Meaning(Role.BLOCK, kind)
            case "sym":
                element.text = chr(int(attribute(element, "char") or "FFFC", 16))
                return font_role(attribute(element, "font") or "")
            case "sdt" if element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                return Role.GAP
            case "inline" | "pict" if element.find(".//{*}txbxContent") is None:
                return Role.GAP  # a picture within the line, unlike one that floats beside it
            case "altChunk":
                return self._inserted(self._parts.pop(attribute(element, "id") or "", ""))
            case "object":
                report_embedded(attribute(element.find("{*}OLEObject"), "ProgID"))
            case "subDoc":
                report_inclusion()
        return _ROLES.get(name, Role.INLINE)

    def _paragraph(self, paragraph: Element) -> Role | Meaning:
        own = properties_of(paragraph.find("{*}pPr"))
        style = self._paragraph_styles[paragraph] = self._styles[own.get("pStyle")]
        if style.is_code or style.is_contents:
            return Role.BREAK
        properties = style.properties | own
        is_drop_cap = properties.get("framePr") in ("drop", "margin")
        if is_drop_cap or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:  # or a deleted mark
            return Role.OPENING
        kind = paragraph_kind(properties, style)
        return Meaning(Role.BLOCK, kind, id=attribute(paragraph, "paraId"))

    def _run(self, run: Element) -> Role | Meaning:
        own = properties_of(run.find("{*}rPr"))
        style = self._styles[own.get("rStyle")]
        inherited = self._paragraph_styles[next(run.iterancestors("{*}p"), None)].properties
        # What the paragraph's style hides, the run's style shows again by hiding it too.
        is_hidden = is_on(inherited, "vanish") != is_on(style.properties, "vanish")
        if is_on(own, "vanish") if "vanish" in own else is_hidden:
            return Role.UNSEEN
        if style.is_code:
            return Role.CODE
        properties = style.properties | own
        is_raised = not properties.get("position", "0").startswith(("0", "-"))
        is_raised |= properties.get("vertAlign") == "superscript"
        if is_raised and not is_symbol_font(properties.get("rFonts", "")):
            return Role.SUPERSCRIPT
        is_stressed = is_on(properties, "b") or is_on(properties, "i")
        return Meaning(
            font_role(properties.get("rFonts") or inherited.get("rFonts", "")),
            marking=style.marking or ("emphasis" if is_stressed else None),
        )

    def _inserted(self, part: str) -> list[Block]:
        """A whole file that Word merges into the body when it opens the document."""
        try:
            return list(self._inserted_blocks(part))
        except ReadError:
            name = PurePosixPath(part).name
            report_unread(f"the inserted file {name}" if name else "an inserted file", _SAVE_AGAIN)
            return []

    def _inserted_blocks(self, part: str) -> Iterator[Block]:
        data, kind = self._package.data(part), self._package.content_type(part)
        if "html" in kind or kind.endswith(".htm"):
            yield from blocks_of_page(data)
        elif kind.endswith(("rfc822", ".mht")):
            for page in email.message_from_bytes(data).walk():
                if page.get_content_type() == "text/html":
                    content = page.get_payload(decode=True)
                    yield from blocks_of_page(content if isinstance(content, bytes) else b"")
        elif kind.endswith(("text/plain", ".txt")):
            yield from text_blocks(decode(data, self._language), self._language)
        else:
            yield from _document_blocks(io.BytesIO(data), self._language, self._depth + 1)
