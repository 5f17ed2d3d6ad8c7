"""OpenDocument text, and the presentations and spreadsheets that share its markup."""

from functools import partial
from pathlib import Path

from compdb.errors import ReadError
from compdb.reading.parsing.markup import Role, roles
from compdb.reading.parsing.package import CODE_STYLE, open_package
from compdb.reading.parsing.xml import Element, attribute, local_name
from compdb.reading.parsing.xml_prose import prose

_MANIFEST = "META-INF/manifest.xml"
_ROLES = roles(
    block="h p",
    note="note text-box custom-shape",
    gap="object object-ole page-count page-number placeholder",
    line_break="line-break",
    space="s",
    unseen="alphabetical-index annotation automatic-styles binary-data desc footer-decl forms "
    "header-decl date-time-decl hidden-text illustration-index image note-citation number "
    "ruby-text script scripts table-index table-of-content tracked-changes",
) | {"tab": Role.BREAK}
_RUNNING_FRAMES = {"date-time", "footer", "header", "page-number"}


def read(path: Path, language: str) -> list[str]:
    with open_package(path) as package:
        if (
            _MANIFEST in package
            and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None
        ):
            raise ReadError("it is locked with a password. Open it and save a copy without one")
        content = package.xml("content.xml")
    parents = {
        attribute(style, "name"): attribute(style, "parent-style-name") or ""
        for style in content.iterfind("{*}automatic-styles/{*}style")
    }
    return prose(content, partial(_role, parents))


def _role(parent_styles: dict[str | None, str], element: Element) -> Role:
    name = local_name(element)
    if name in ("p", "span"):
        style = attribute(element, "style-name") or ""
        if CODE_STYLE.search(parent_styles.get(style, style).replace("_20_", " ")):
            return Role.BREAK if name == "p" else Role.GAP
    elif name == "frame":
        if attribute(element, "class") in _RUNNING_FRAMES:
            return Role.UNSEEN
        in_line = attribute(element, "anchor-type") == "as-char"
        return Role.GAP if in_line and element.find("{*}text-box") is None else Role.NOTE
    elif name == "title" and "svg" in element.tag:  # a picture's name, unlike the title field
        return Role.UNSEEN
    return _ROLES.get(name, Role.INLINE)
