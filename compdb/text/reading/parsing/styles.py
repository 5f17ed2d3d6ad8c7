"""What the names of styles and fonts say about the text that is set in them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from compdb.text.reading.blocks import Kind, Marking

_LONGEST_LINEAGE = 32  # also stops at styles that are based on each other
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")

# A name means code if it has one of these words and says nothing else: "Source Code", "CodeBlock",
# but not "Error Code Description".
_CODE = {"code", "codeblock", "codechar", "codeph", "preformatted", "programlisting", "quellcode"}
_CODE |= {"sourcecode", "teletype", "typewriter", "verbatim"}
_CODE_NAMES = ({"source", "text"}, {"program", "listing"}, {"macro", "text"}, {"html", "sample"})
_CODE_HINTS = _CODE | {"command", "console", "listing", "literal", "macro", "screen", "syntax"}
_NEUTRAL = {"block", "car", "char", "character", "example", "first", "html", "in", "indent"}
_NEUTRAL |= {"inline", "last", "line", "listing", "para", "paragraph", "program", "sample"}
_NEUTRAL |= {"small", "snippet", "source", "style", "text", "zchn"}
_TYPEWRITER_FONT = re.compile(
    r"courier|mono(?!type)|nimbusmon|consol|menlo|monaco|typewr|\bcode\b|codepro|cmtt|sftt",
    re.IGNORECASE,
)

# Best first: "Table Caption" is a caption, and "Table Heading" no heading.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("caption", r"caption|(?:figure|fig|table) title"),
    ("table head", r"(?:table|cell) ?head(?:ing|er)?"),
    ("heading", r"(?:sub)?(?:heading|title)"),
    ("item", r"list|bullets?|bulleted|numbered|step"),
)
_MARKINGS: tuple[tuple[Marking, str], ...] = (
    (
        "label",
        r"g?ui|gui(?:button|icon|label|menu|menuitem|submenu)|ui(?:control|element|label|text)"
        r"|wintitle|menu ?(?:item|selection)|keycap|user interface|(?:button|field) name",
    ),
    ("term", r"(?:first|gloss|new|key)?term|dfn|definition$"),
    ("emphasis", r"emphasis|strong|bold|italics?"),
)

# Adobe's Symbol encoding, which puts Greek letters and signs where other fonts have Latin ones.
_SYMBOLS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz¢£¥«¬®²³´·¸¹»ÒÓÔÖâãäå",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ′≤∞↔←→″≥×•÷≠≈®©™√®©™∑",
        strict=True,
    )
)
_SYMBOLS |= {same: same for same in " !#%&()+,-./0123456789:;<=>?[]_{|}°±"}
# Word stores a symbol font's characters in the private use area, from U+F000.
_FROM_INSERTED = {0xF000 + ord(key): sign for key, sign in _SYMBOLS.items()}
_FROM_SYMBOL = str.maketrans(_SYMBOLS) | _FROM_INSERTED
_SYMBOL_FONT = re.compile(
    r"\W*(?:(?:open)?symbol(?: ?mt)?|standard ?sym.*)\W*(?:,|$)", re.IGNORECASE
)
_PICTURE_FONT = re.compile(r"[^,]*(?:wingdings|webdings|dingbats|marlett)", re.IGNORECASE)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _NAME_WORD.findall(name)]


def lineage(style: str | None, parents: Mapping[str, str | None]) -> list[str]:
    """A style and those that it is based on, as far as they are declared."""
    found: list[str] = []
    while style is not None and style in parents and len(found) < _LONGEST_LINEAGE:
        found.append(style)
        style = parents[style]
    return found


def is_code_style(names: Iterable[str], font: str = "") -> bool:
    """`names` are the style's own, and then those of the styles that it is based on."""
    own, *inherited = [set(_words(name)) for name in names] or [set()]
    if own in _CODE_NAMES or (own & _CODE and own <= _CODE | _NEUTRAL):
        return True
    return bool(own.union(*inherited) & _CODE_HINTS and is_typewriter_font(font))


@lru_cache(maxsize=4096)
def style_kind(name: str) -> Kind | None:
    words = " ".join(_words(name))
    return next((kind for kind, says in _KINDS if re.search(rf"\b(?:{says})\b", words)), None)


@lru_cache(maxsize=4096)
def style_marking(name: str) -> Marking | None:
    """For the name of a character style, or the classes of an inline element."""
    words = " ".join(_words(name))
    return next((how for how, says in _MARKINGS if re.search(rf"\b(?:{says})\b", words)), None)


def is_typewriter_font(font: str) -> bool:
    return bool(_TYPEWRITER_FONT.search(font))


def is_symbol_font(font: str) -> bool:
    return bool(_SYMBOL_FONT.match(font))


def is_picture_font(font: str) -> bool:
    return bool(_PICTURE_FONT.match(font))


def from_symbol_font(text: str) -> str:
    """What the Symbol font shows: "λ" for "l"."""
    return text.translate(_FROM_SYMBOL)


def from_inserted_symbols(text: str) -> str:
    """As `from_symbol_font`, where only the characters for private use are in that font."""
    return text.translate(_FROM_INSERTED)
