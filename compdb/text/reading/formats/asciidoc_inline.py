"""AsciiDoc's inline markup, as HTML."""

import re
from collections.abc import Mapping
from html import escape

from compdb.text.reading.blocks import SPACED_GAP

_CHARACTERS = {
    **dict.fromkeys(("nbsp", "sp"), " "),
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    **{"plus": "+", "amp": "&", "apos": "'", "quot": '"', "deg": "°", "cpp": "C++", "vbar": "|"},
}
_ATTRIBUTE = re.compile(r"(?<!\\)\{([\w-]+)(?::[^{}]{0,99})?\}")
_MAX_DEPTH = 8
_LONGEST_VALUE = 500
# Marked text has a longest length, so that stray marks cannot make the search quadratic.
_TEXT = r"(?:\\\]|[^\]]){0,2000}+"
_INLINE = re.compile(
    rf"""
    \\(?P<escaped>[*_`+\#{{\[^~<])
    | (?P<quote>["']`(?=\w)|(?<=[\w.,!?])`["'](?!\w)|``(?=\w[^`]{{0,200}}''))
    | (?P<ticks>``?)(?P<code>[^`]{{1,500}})(?P=ticks)
    | (?<![\w+])(?P<plus>\+{{1,3}})(?P<literal>[^\s+][^+]{{0,500}})(?<=\S)(?P=plus)(?![\w+])
    | (?<!\w)(?P<macro>image|icon|kbd|btn|menu|link|xref|mailto|anchor|pass|stem|latexmath
        |asciimath|indexterm2?|link\w+|https?|ftp):(?P<target>[^\s\[]{{0,500}}+)\[(?P<text>{_TEXT})\]
    | (?<!\w)menu:(?P<menu>[\w ]{{1,50}}\[{_TEXT})\]
    | footnote(?:ref)?:[\w-]{{0,99}}\[(?P<note>(?:\[{_TEXT}\]|[^\[\]]){{0,2000}}+)\]
    | (?P<address>\b(?:https?|ftp)://[^\s<>]+) | (?P<placeholder><\w[\w-]{{0,50}}>)
    | <<(?P<reference>[^<>,]{{1,200}})(?:,(?P<label>[^<>]{{0,500}}))?>>
    | (?P<unseen>\(\(\([^()]{{1,200}}\)\)\)|\[\[\[?[^\[\]]{{1,200}}\]\]\]?
        |\[[.\#]?[\w .-]{{1,99}}\](?=[*_\#`]))
    | \(\((?P<indexed>[^()]{{1,200}})\)\)
    | (?P<double>\*\*|__|\#\#)(?P<anywhere>.{{1,1000}}?)(?P=double)
    | (?<![\w;:}}&])(?P<single>[*_\#])(?P<words>\S(?:.{{0,1000}}?\S)??)(?P=single)(?!\w)
    | \^(?P<raised>[^\s^]{{1,50}})\^ | ~(?P<lowered>[^\s~]{{1,50}})~
    | (?P<line_break>[ ]\+$) | (?P<entity>&\#?\w+;) | [<>&]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def with_attributes(text: str, attributes: Mapping[str, str]) -> str:
    """Put in the values of {names}; a gap where the file does not define one."""

    def value(reference: re.Match[str]) -> str:
        name = reference[1].lower()
        # "{url-docs}[the manual]" is a link, wherever its address is defined.
        is_link = reference.string.startswith(("[", "/"), reference.end())
        unknown = "https://" if is_link else SPACED_GAP
        return attributes.get(name, _CHARACTERS.get(name, unknown))[:_LONGEST_VALUE]

    return _ATTRIBUTE.sub(value, text)


def inline_html(text: str, notes: list[str], depth: int = 0) -> str:
    """Footnotes are added to `notes`."""
    if depth > _MAX_DEPTH:
        return escape(text)

    def html(found: re.Match[str]) -> str:
        def inner(group: str) -> str:
            return inline_html(found[group], notes, depth + 1)

        match found.lastgroup:
            case "escaped" | "lowered":
                return escape(found[found.lastgroup])
            case "quote":
                return '"'
            case "code" | "literal":
                return f"<code>{escape(found[found.lastgroup].strip('+'))}</code>"
            case "text":
                return _macro(found["macro"], found["target"], inner("text"))
            case "menu":
                name, _, path = inner("menu").partition("[")
                return _macro("menu", name, path)
            case "note":
                notes.append(inner("note"))
                return ""
            case "label" | "indexed":
                return inner(found.lastgroup)
            case "address" | "placeholder" | "reference":
                return SPACED_GAP
            case "unseen":
                return ""
            case "anywhere" | "words":
                return f"<em>{inner(found.lastgroup)}</em>"
            case "raised":
                return f"<sup>{escape(found['raised'])}</sup>"
            case "line_break":
                return "<br>"
            case "entity":
                return found[0]
        return escape(found[0])

    return _INLINE.sub(html, text)


def _macro(name: str, target: str, html: str) -> str:
    if name in ("anchor", "indexterm"):
        return ""
    if name in ("btn", "kbd"):
        return f"<kbd>{html}</kbd>"
    if name == "menu":
        items = (escape(target), *html.split("&gt;"))
        return SPACED_GAP.join(f"<kbd>{item}</kbd>" for item in items if item)
    if name in ("link", "xref", "mailto", "http", "https", "ftp", "indexterm2"):
        return re.sub(r", ?\w+=.*|\^$", "", html, flags=re.DOTALL).strip('"') or SPACED_GAP
    return SPACED_GAP
