"""PowerPoint: each slide's shapes, tables, diagrams and notes."""

from collections.abc import Iterator
from pathlib import Path

from compdb.reading.limits import damaged
from compdb.reading.parsing.markup import Role, roles
from compdb.reading.parsing.package import open_package, text_runs_only
from compdb.reading.parsing.xml import Element, attribute, local_name
from compdb.reading.parsing.xml_prose import prose

_ROLES = roles(block="p", gap="fld oMath oMathPara", line_break="br", unseen="Fallback")
# Date, footer, header and slide number.
_RUNNING_PLACEHOLDERS = {"dt", "ftr", "hdr", "sldNum"}


def read(path: Path, language: str) -> Iterator[str]:
    with open_package(path) as package:
        main = package.main_part()
        presentation = package.xml(main)
        if local_name(presentation) != "presentation":
            raise damaged("it holds no presentation")
        parts = {each.id: each.part for each in package.relations(main) if each.kind == "slide"}
        for entry in presentation.iterfind("{*}sldIdLst/{*}sldId"):
            # The plain `id` is the slide's own number; the one in a namespace names its part.
            for key, value in entry.items():
                if key.endswith("}id") and (slide := parts.pop(value, None)):
                    yield from drawing_blocks(package.xml(slide))
                    for root in package.related(slide, "diagramData", "notesSlide"):
                        yield from drawing_blocks(root)


def drawing_blocks(root: Element) -> list[str]:
    """The text of DrawingML, split at its tabs."""
    return [cell for block in prose(text_runs_only(root), _role) for cell in block.split("\t")]


def _role(element: Element) -> Role:
    name = local_name(element)
    if name == "sp":
        placeholder = element.find("{*}nvSpPr/{*}nvPr/{*}ph")
        return Role.BREAK if attribute(placeholder, "type") in _RUNNING_PLACEHOLDERS else Role.BLOCK
    return _ROLES.get(name, Role.INLINE)
