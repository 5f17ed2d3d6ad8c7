"""What the bilingual formats share: inline codes, placeholders and the choice of a language."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from compdb.errors import ReadError
from compdb.reading.blocks import SPACED_GAP
from compdb.reading.formats.html import ROLES as HTML_ROLES
from compdb.reading.formats.html import html_blocks
from compdb.reading.parsing.markup import Role, broken_lines, roles
from compdb.reading.parsing.xml import Element, attribute, local_name
from compdb.reading.parsing.xml_prose import prose

_ROLES = roles(inline="g hi mrk pc", unseen="bx ec em ex sc sm")
_PAIRED_CODES = ("bpt", "ept", "it")
_HTML_BLOCKS = "blockquote|br|dd|div|dl|dt|h[1-6]|hr|li|ol|p|table|td|th|tr|ul"
_BLOCK_TAG = re.compile(rf"</?(?:{_HTML_BLOCKS})\b", re.IGNORECASE)
_HTML_TAG = re.compile(
    rf"</?(?:{_HTML_BLOCKS}|{'|'.join(HTML_ROLES)})(?:\s+[\w:-]+=[^<>]*|\s*/?)>", re.IGNORECASE
)
_PLACEHOLDER = re.compile(
    r"""
    %% | %(?:\(\w+\)|\d+\$)[-+0\#]*\d*(?:\.\d+)?l{0,2}[a-zA-Z@]   # %(name)s, %1$s
    | (?<!\d)%[-+0\#]*[\d*]*(?:\.[\d*]+)?(?:hh|ll|[hlzj])?[cdefgiopsuxX@]   # %s, %.2f; not "5%of"
    | (?<!\d)%L?\d+ | %[A-Z_]{2,}%?                       # %1, %NAME%
    | \{\{[^{}]*\}\} | \{%[^{}]*%\} | [$%\#]?\{[\w.\[\]]*(?:[:!,][^{}]*)?\}   # {{a}}, ${a}, {0:d}
    | \$\(\w+\) | \$[A-Za-z_]\w*\$?                       # $(name), $name
    | </?[\w:-]+(?:\s+[\w:-]+=[^<>]*|\s*/?)>              # a tag that is not HTML
    """,
    re.VERBOSE,
)
# The mark of a menu's access key: "&Open", "E&xit", "Save _As"; not "R&D" or "max_size".
_ACCESS_KEY = re.compile(r"(?<![^\s(])[&_](?=[^\W\d_]+\b)|(?<=\w)&(?=[a-z])|\([&_]\w\)")
_ENTITY = re.compile(r"&#?\w+;")
_LINE_ENDS = re.compile(r"\r?\n|(?<![\w:\\])\\n|\\n(?![a-z])")


def primary_language(code: str | None) -> str:
    """The language of a code such as "en-US", "EN_gb" or "sr@latin"."""
    return re.split(r"[-_@.]", (code or "").strip().lower())[0]


def wrong_language(language: str, present: Iterable[str]) -> ReadError:
    codes = sorted(set(present) - {""})
    return ReadError(
        f"it has no text in the corpus's language ({language}), only in {', '.join(codes)}. "
        f"Give it a corpus of its own, with --corpus NAME --language {codes[0]}"
    )


def segment_blocks(segment: Element) -> Iterator[str]:
    """The prose of a TMX or XLIFF segment."""
    for block in prose(segment, _role):
        yield from message_blocks(block)


def _role(element: Element) -> Role:
    name = local_name(element)
    if name in _PAIRED_CODES:
        return Role.BREAK if _BLOCK_TAG.match(element.text or "") else Role.UNSEEN
    if name == "mrk":
        kind = element.get("mtype")
        if kind == "x-sdl-deleted" or attribute(element, "tctype") == "del":
            return Role.UNSEEN
        if kind == "seg":
            return Role.BLOCK
        if kind == "protected" or element.get("translate") == "no":
            return Role.GAP
    return _ROLES.get(name, Role.GAP)


def message_blocks(message: str) -> Iterator[str]:
    """The prose of a string that may hold HTML, placeholders and lines."""
    if _HTML_TAG.search(message):
        parts = html_blocks(message)
    else:
        parts = broken_lines(_LINE_ENDS.split(_ENTITY.sub(lambda m: unescape(m[0]), message)))
    for part in parts:
        yield from _ACCESS_KEY.sub("", _PLACEHOLDER.sub(SPACED_GAP, part)).split("\t")
