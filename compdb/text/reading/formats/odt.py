"""OpenDocument text, and the presentations and spreadsheets that share its markup."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.formats.drawings import report_embedded
from compdb.text.reading.parsing.markup import Meaning, Role, font_role, named, roles
from compdb.text.reading.parsing.package import Package, open_package
from compdb.text.reading.parsing.styles import is_code_style, lineage, style_kind, style_marking
from compdb.text.reading.parsing.xml import Element, attribute, local_name
from compdb.text.reading.parsing.xml_prose import xml_blocks

_MANIFEST = "META-INF/manifest.xml"
_ROLES = roles(
    note="note text-box custom-shape",
    gap="object object-ole page-count page-number placeholder",
    line_break="line-break",
    space="s",
    unseen="alphabetical-index annotation automatic-styles binary-data desc footer-decl forms "
    "header-decl date-time-decl hidden-text illustration-index image note-citation number "
    "ruby-text script scripts table-index table-of-content tracked-changes",
) | {"tab": Role.BREAK}
_KINDS: dict[str, Kind] = named(
    ("item", "list-item"), ("cell", "table"), ("table head", "table-header-rows")
)
_RUNNING_FRAMES = {"date-time", "footer", "header", "page-number"}
_STRESSED = {"bold", "italic"}
_FAMILIES = {"h": "paragraph", "p": "paragraph", "span": "text", "table": "table"}


def read(path: Path, language: str) -> Iterator[Block]:
    with open_package(path) as package:
        if (
            _MANIFEST in package
            and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None
        ):
            raise ReadError("it is locked with a password. Open it and save a copy without one")
        content = package.xml("content.xml")
        yield from _blocks(package, "", content)
        # Charts and sheets within the document. A formula's root is "math".
        links = (attribute(each, "href") or "" for each in content.iter("{*}object"))
        for folder in dict.fromkeys(map(posixpath.normpath, links)):
            part = f"{folder}/content.xml"
            if part in package and local_name(inner := package.xml(part)) != "math":
                yield from _blocks(package, f"{folder}/", inner)


def _blocks(package: Package, folder: str, content: Element) -> list[Block]:
    styles = list(content.iterfind("{*}automatic-styles/{*}style"))
    if (part := f"{folder}styles.xml") in package:
        styles += package.xml(part).iterfind("{*}styles/{*}style")
    return xml_blocks(content, _Reader(styles).meaning)


class _Reader:
    def __init__(self, styles: list[Element]) -> None:
        self._parents: defaultdict[str, dict[str, str | None]] = defaultdict(dict)
        self._properties: dict[tuple[str, str], dict[str, str]] = {}
        self._meanings: dict[tuple[str, str], Meaning] = {}
        for style in styles:
            family, name = attribute(style, "family") or "", attribute(style, "name") or ""
            self._parents[family][name] = attribute(style, "parent-style-name")
            self._properties[family, name] = {
                key.rpartition("}")[2]: value
                for holder in style.iterchildren("{*}text-properties", "{*}table-properties")
                for key, value in holder.items()
            }

    def meaning(self, element: Element) -> Role | Meaning:
        name = local_name(element)
        if name in _FAMILIES:
            key = _FAMILIES[name], attribute(element, "style-name") or ""
            if key not in self._meanings:
                self._meanings[key] = self._styled(*key)
            role, kind, marking, _ = self._meanings[key]
            if name != "span" and _is_hidden_by_field(element):
                return Role.BREAK
            kind = "heading" if name == "h" else _KINDS.get(name, kind)
            return Meaning(role, kind, marking, attribute(element, "id"))
        if name in ("bookmark", "bookmark-start"):
            return Meaning(Role.INLINE, id=attribute(element, "name"))
        if name == "section" and attribute(element, "display") == "none":
            return Role.BREAK
        if name == "frame":
            return _frame(element)
        if name == "title" and "svg" in element.tag:  # a picture's name, unlike the title field
            return Role.UNSEEN
        if name == "text-box":
            is_title = attribute(element.getparent(), "class") in ("subtitle", "title")
            return Meaning(Role.NOTE, "heading" if is_title else None)
        return Meaning(_ROLES.get(name, Role.INLINE), _KINDS.get(name))

    def _styled(self, family: str, style: str) -> Meaning:
        keys = lineage(style, self._parents[family])
        properties: dict[str, str] = {}
        for key in reversed(keys):
            properties |= self._properties[family, key]
        # The last may name a style that is built in. A name such as "P12" is an automatic style's.
        names = [*keys, self._parents[family][keys[-1]] or ""] if keys else [style]
        names = [n.replace("_20_", " ") for n in names if not (n[1:].isdigit() and n[0] in "PT")]
        font = properties.get("font-family") or properties.get("font-name", "").rstrip("123456789")
        is_hidden = properties.get("display") in ("none", "false")
        if family != "text":
            if is_hidden or (family == "paragraph" and is_code_style(names, font)):
                return Meaning(Role.BREAK)
            return Meaning(Role.BLOCK, next(filter(None, map(style_kind, names)), None))
        if is_hidden or is_code_style(names, font):
            return Meaning(Role.UNSEEN if is_hidden else Role.CODE)
        if not properties.get("text-position", "0").startswith(("0", "-", "sub")):
            return Meaning(Role.SUPERSCRIPT)
        is_stressed = {properties.get("font-weight"), properties.get("font-style")} & _STRESSED
        marking = next(filter(None, map(style_marking, names)), None)
        return Meaning(font_role(font), marking=marking or ("emphasis" if is_stressed else None))


def _is_hidden_by_field(paragraph: Element) -> bool:
    return attribute(paragraph.find("{*}hidden-paragraph"), "is-hidden") == "true"


def _frame(frame: Element) -> Role:
    if attribute(frame, "class") in _RUNNING_FRAMES:
        return Role.UNSEEN
    if frame.find("{*}object-ole") is not None:
        report_embedded(None)
    in_line = attribute(frame, "anchor-type") == "as-char"
    return Role.GAP if in_line and frame.find("{*}text-box") is None else Role.NOTE
