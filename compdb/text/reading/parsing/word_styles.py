"""What Word's styles, with those that they are based on, say about their text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from compdb.text.reading.blocks import Kind, Marking
from compdb.text.reading.parsing.styles import is_code_style, lineage, style_kind, style_marking
from compdb.text.reading.parsing.xml import Element, attribute, children, local_name

_CONTENTS = re.compile(r"toc \d|toc heading|index \d|table of figures", re.IGNORECASE)
_OFF = ("0", "false", "off")
_BODY_LEVEL = "9"

# By the name of the element that sets each, such as "vanish" or "outlineLvl".
Properties = dict[str, str]


class Style(NamedTuple):
    """A Word style, with all that it inherits."""

    properties: Properties
    is_code: bool = False
    is_contents: bool = False
    kind: Kind | None = None
    marking: Marking | None = None


def properties_of(holder: Element | None) -> Properties:
    """The settings in an `rPr` or `pPr`."""
    found = {}
    for each in () if holder is None else holder:
        name = local_name(each)
        if name == "rFonts":
            value = attribute(each, "ascii") or attribute(each, "hAnsi")
            value = "theme" if attribute(each, "asciiTheme") else value
        elif name == "framePr":
            value = attribute(each, "dropCap")
        elif name == "numPr":
            value = attribute(each.find("{*}numId"), "val")
        else:
            value = attribute(each, "val") or "on"
        if value:
            found[name] = value
    return found


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "off") not in _OFF


def paragraph_kind(properties: Properties, style: Style) -> Kind | None:
    if properties.get("outlineLvl", _BODY_LEVEL) != _BODY_LEVEL:
        return "heading"
    return style.kind or ("item" if is_on(properties, "numPr") else None)


class Styles:
    """The styles of one document, by id."""

    def __init__(self, roots: Iterable[Element]) -> None:
        self._declared = {
            attribute(style, "styleId") or "": style
            for root in roots
            for style in children(root, "style")
        }
        self._parents = {
            key: attribute(style.find("{*}basedOn"), "val") for key, style in self._declared.items()
        }
        self._resolved: dict[str | None, Style] = {None: Style({})}

    def __getitem__(self, key: str | None) -> Style:
        if key not in self._resolved:
            self._resolved[key] = _resolve([self._declared[k] for k in lineage(key, self._parents)])
        return self._resolved[key]


def _resolve(styles: list[Element]) -> Style:
    names = [attribute(style.find("{*}name"), "val") or "" for style in styles]
    properties: Properties = {}
    for style in reversed(styles):
        properties |= properties_of(style.find("{*}pPr")) | properties_of(style.find("{*}rPr"))
    return Style(
        properties,
        is_code_style(names, properties.get("rFonts", "")),
        any(map(_CONTENTS.fullmatch, names[:1])),
        next(filter(None, map(style_kind, names)), None),
        next(filter(None, map(style_marking, names)), None),
    )
