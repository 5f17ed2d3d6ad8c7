"""DrawingML: the text of slides, and of the diagrams and charts in any Office file."""

import re
from collections.abc import Iterator

from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.editing import split
from compdb.text.reading.parsing.markup import Meaning, Role, font_role, roles
from compdb.text.reading.parsing.package import Package, text_runs_only
from compdb.text.reading.parsing.styles import from_inserted_symbols, is_symbol_font
from compdb.text.reading.parsing.xml import Element, attribute, local_name
from compdb.text.reading.parsing.xml_prose import xml_blocks
from compdb.text.reading.unread import report_embedded_object

_ROLES = roles(gap="fld oMath oMathPara", line_break="br", unseen="Fallback")
# Date, footer, header and slide number.
_RUNNING_PLACEHOLDERS = {"dt", "ftr", "hdr", "sldNum"}
_PLACEHOLDER_KINDS: dict[str | None, Kind] = dict.fromkeys(
    ("ctrTitle", "subTitle", "title"), "heading"
)
_ON = ("1", "true")
_TAB = re.compile("\t")
_WITHOUT_PROSE = re.compile("equation|mathtype|paint|pbrush|photo|picture", re.IGNORECASE)


def drawing_blocks(root: Element) -> Iterator[Block]:
    for block in xml_blocks(text_runs_only(root), _meaning):
        yield from split(block, _TAB)


def figure_blocks(package: Package, part: str) -> Iterator[Block]:
    """The diagrams and charts that a part shows."""
    for root in package.related(part, "diagramData", "chart"):
        labels = dict.fromkeys(label.text for label in root.iterfind(".//{*}strCache/{*}pt/{*}v"))
        yield from drawing_blocks(root)
        yield from (Block(label, "cell") for label in labels if label)


def report_embedded(program: str | None) -> None:
    """Report an object that another program put into the document."""
    if not _WITHOUT_PROSE.search(program or ""):
        report_embedded_object()


def _meaning(element: Element) -> Role | Meaning:
    match name := local_name(element):
        case "r":
            return _run(element)
        case "p":
            is_item = any(
                element.find(f"{{*}}pPr/{{*}}bu{x}") is not None for x in ("Char", "AutoNum")
            )
            return Meaning(Role.BLOCK, "item" if is_item else None)
        case "sp" | "grpSp" | "graphicFrame":
            return _shape(element)
        case "tr":
            before = element.getprevious()
            table = element.find("../{*}tblPr") if local_name(before) != "tr" else None
            return Meaning(
                Role.BLOCK, "table head" if attribute(table, "firstRow") in _ON else "cell"
            )
        case "title":
            return Meaning(Role.BLOCK, "caption")
        case "oleObj":
            report_embedded(element.get("progId"))
    return _ROLES.get(name, Role.INLINE)


def _shape(shape: Element) -> Role | Meaning:
    placeholder = attribute(shape.find("{*}nvSpPr/{*}nvPr/{*}ph"), "type")
    properties = shape.find("*/{*}cNvPr")
    if placeholder in _RUNNING_PLACEHOLDERS or attribute(properties, "hidden") in _ON:
        return Role.BREAK
    return Meaning(Role.BLOCK, _PLACEHOLDER_KINDS.get(placeholder), id=attribute(properties, "id"))


def _run(run: Element) -> Role | Meaning:
    properties, text = run.find("{*}rPr"), run.find("{*}t")
    if properties is None or text is None or not text.text:
        return Role.INLINE
    # This second font is for the characters that came from Insert Symbol.
    if is_symbol_font(attribute(properties.find("{*}sym"), "typeface") or ""):
        text.text = from_inserted_symbols(text.text)
    if not properties.get("baseline", "0").startswith(("0", "-")):
        return Role.SUPERSCRIPT
    is_stressed = properties.get("b") in _ON or properties.get("i") in _ON
    role = font_role(attribute(properties.find("{*}latin"), "typeface") or "")
    return Meaning(role, marking="emphasis" if is_stressed else None)
