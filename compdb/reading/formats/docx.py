"""Word documents: the body, text boxes, diagrams, footnotes and endnotes."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from compdb.reading.formats.pptx import drawing_blocks
from compdb.reading.limits import damaged
from compdb.reading.parsing.markup import Role, roles
from compdb.reading.parsing.package import CODE_STYLE, open_package, text_runs_only
from compdb.reading.parsing.xml import Element, attribute, children, local_name
from compdb.reading.parsing.xml_prose import prose

_ROLES = roles(
    block="p tc",
    note="txbxContent",
    gap="oMath oMathPara object sym",
    line_break="br cr",
    hyphen="noBreakHyphen",
    # A fallback repeats a drawing's text for old versions of Word.
    unseen="Fallback del moveFrom pPr rPr rt sdtPr sectPr tblPr tcPr trPr",
) | dict.fromkeys(("tab", "ptab"), Role.BREAK)

_CONTENTS_STYLE = re.compile(r"toc \d|index \d|table of figures", re.IGNORECASE)


def read(path: Path, language: str) -> Iterator[str]:
    with open_package(path) as package:
        main = package.main_part()
        document = package.xml(main)
        if local_name(document) != "document":
            raise damaged("it holds no Word document")
        dropped = {
            attribute(style, "styleId")
            for styles in package.related(main, "styles")
            for style in children(styles, "style")
            if CODE_STYLE.search(name := attribute(style.find("{*}name"), "val") or "")
            or _CONTENTS_STYLE.match(name)
        } - {None}
        for root in (document, *package.related(main, "footnotes", "endnotes")):
            yield from prose(text_runs_only(root), partial(_role, dropped))
        for diagram in package.related(main, "diagramData"):
            yield from drawing_blocks(diagram)


def _role(dropped_styles: set[str | None], element: Element) -> Role:
    name = local_name(element)
    if name == "r":
        return _run_role(dropped_styles, element)
    if name == "p":
        if attribute(element.find("{*}pPr/{*}pStyle"), "val") in dropped_styles:
            return Role.BREAK
        if element.find("{*}pPr/{*}rPr/{*}del") is not None:  # a deleted paragraph mark
            return Role.INLINE
    elif name == "tr" and element.find("{*}trPr/{*}del") is not None:
        return Role.BREAK
    elif name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
        return Role.GAP
    elif name in ("inline", "pict") and element.find(".//{*}txbxContent") is None:
        return Role.GAP  # a picture within the line, unlike one that floats beside it
    return _ROLES.get(name, Role.INLINE)


def _run_role(dropped_styles: set[str | None], run: Element) -> Role:
    role = Role.INLINE
    for properties in children(run, "rPr"):
        for each in properties.iterchildren("{*}vanish", "{*}rStyle", "{*}vertAlign"):
            name, value = local_name(each), attribute(each, "val")
            if name == "vanish" and value not in ("0", "false", "off"):
                return Role.UNSEEN
            if name == "rStyle" and value in dropped_styles:
                return Role.GAP
            if value == "superscript":
                role = Role.SUPERSCRIPT
    return role
