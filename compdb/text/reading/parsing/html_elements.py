"""What each element of HTML means for the prose."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from compdb.text.reading.blocks import Kind, Marking
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.parsing.markup import Meaning, Role, font_role, named, roles
from compdb.text.reading.parsing.styles import style_marking

# Any other element is inline, as in a browser.
BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main "
    "menu ol optgroup option p search section summary table tbody td tfoot th thead tr ul "
    "madcap:dropdownbody madcap:dropdownhead".split()
)
VOID_TAGS = frozenset(
    "area base br col embed hr img input link meta param source track wbr".split()
)
ROLES = roles(
    inline="a abbr acronym b bdi bdo big cite data dfn em font i ins kbd mark nobr o:p q rb ruby "
    "s small span strike strong sub time u wbr",
    apart="button label",
    superscript="sup",
    code="code samp tt var",
    note="madcap:expandingbody madcap:footnote madcap:popupbody",
    gap="audio canvas embed iframe img input math object picture svg textarea video "
    "madcap:equation madcap:snippettext",
    line_break="br",
    unseen="-comment del rp rt script style",
) | dict.fromkeys(("listing", "nav", "noframes", "noscript", "pre", "template", "xmp"), Role.BREAK)

_KINDS: dict[str, Kind] = named(
    ("heading", "h1 h2 h3 h4 h5 h6 legend summary madcap:dropdownhead"),
    ("item", "dd dt li option"),
    ("cell", "td"),
    ("table head", "th"),
    ("caption", "caption figcaption"),
)
_MARKINGS: dict[str, Marking] = named(
    ("term", "dfn dt madcap:glossaryterm"),
    ("emphasis", "b em i mark strong u"),
    ("label", "button kbd label"),
)
# The classes of Sphinx, DocBook, DITA, Flare and common themes.
_CLASS_ROLES = roles(
    gap="katex math MathJax material-icons material-symbols-outlined",
    note="MCExpandingBody MCTextPopupBody",
    unseen="footnote-backref footnote-reference headerlink screen-reader-text sr-only "
    "viewcode-back viewcode-link visually-hidden",
) | dict.fromkeys(("cmdsynopsis", "funcsynopsis", "sig-object"), Role.BREAK)
_CLASS_KINDS: dict[str, Kind] = named(
    ("heading", "admonition-title MCDropDownHead rubric sidebar-title topic-title"),
    ("caption", "caption Caption figcap MsoCaption tablecap"),
)
_NAVIGATION = {
    "banner",
    "contentinfo",
    "doc-index",
    "doc-pagelist",
    "doc-toc",
    "navigation",
    "search",
}
_PRINT_MARK = re.compile("pagebreak|noteref|backlink")
_FONT = re.compile(r"(?<![\w-])font-family\s*:\s*([^;]*)", re.IGNORECASE)
_BOLD_OR_ITALIC = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)|font-style\s*:\s*italic")
_DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)", re.IGNORECASE)
_SET_APART = {"block", "flex", "grid", "list-item", "table", "table-cell", "table-row"}
_WORD_START = re.compile(r"[^\W\d_a-z][a-z]")


def display_in(declarations: str) -> str | None:
    """The value that some CSS gives to `display`."""
    found = _DISPLAY.findall(declarations)
    return found[-1].lower() if found else None


def meaning_of(node: LexborNode, display: str | None) -> Meaning:
    """`display` is what the page's style sheet says of the element."""
    tag, attributes = node.tag or "", node.attributes
    classes, style = attributes.get("class") or "", attributes.get("style") or ""
    role, kind, marking, _ = _by_name(tag, classes)
    if attributes.get("role") in _NAVIGATION:
        role = Role.BREAK
    elif attributes and _is_print_mark(node):
        role = Role.UNSEEN
    elif tag.startswith("madcap:snippet"):
        report_inclusion(attributes.get("src"))
    elif (tag == "madcap:variable" or "mc-variable" in classes) and node.first_child is None:
        role = Role.GAP
    elif role is Role.BLOCK:
        if tag == "p" and classes == "title":
            kind = "caption" if _parent_has_class(node, "figure", "table", "example") else kind
        elif tag == "td" and _is_in_table_head(node):
            kind = "table head"
    elif role in (Role.INLINE, Role.CODE):
        # A hidden block, unlike a hidden phrase, is usually a closed tab that readers do open.
        display = "none" if "hidden" in attributes else display
        if style or display or tag == "font":
            role = _styled_role(node, role, display_in(style) or display, style)
            marking = marking or ("emphasis" if _BOLD_OR_ITALIC.search(style) else None)
    id_ = attributes.get("id") or (attributes.get("name") if tag == "a" else None)
    return Meaning(role, kind, marking, id_)


def _is_print_mark(node: LexborNode) -> bool:
    """Whether it is the number of a page or a note, as EPUB and ARIA mark those."""
    said = node.attrs.get("epub:type") or node.attrs.get("role")
    return bool(said and _PRINT_MARK.search(said)) and len(node.text().split()) <= 2


@lru_cache(maxsize=4096)
def _by_name(tag: str, classes: str) -> Meaning:
    names = classes.split()
    role = next((_CLASS_ROLES[name] for name in names if name in _CLASS_ROLES), ROLES.get(tag))
    role = role or (Role.BLOCK if tag in BLOCK_TAGS else Role.INLINE)
    if tag in ("title", "xml") or (tag == "a" and classes == "footnote"):
        role = Role.UNSEEN
    kind = next((_CLASS_KINDS[name] for name in names if name in _CLASS_KINDS), _KINDS.get(tag))
    marking = style_marking(classes) if role is Role.INLINE else None
    return Meaning(role, kind, marking or _MARKINGS.get(tag))


def _styled_role(node: LexborNode, role: Role, display: str | None, style: str) -> Role:
    if display == "none" and node.css_first("div, li, p, td") is None:
        return Role.UNSEEN
    if "mso-list:Ignore" in style:  # Word's list number
        return Role.UNSEEN
    if role is Role.CODE:
        return role
    if display in _SET_APART and len(node.text(strip=True)) > 1:  # one letter is a drop cap
        return Role.BLOCK
    font = _FONT.search(style)
    return font_role(font[1] if font else node.attributes.get("face") or "")


def _parent_has_class(node: LexborNode, *names: str) -> bool:
    return node.parent is not None and node.parent.attributes.get("class") in names


def _is_in_table_head(cell: LexborNode) -> bool:
    section = cell.parent and cell.parent.parent
    return section is not None and section.tag == "thead"


def stand_apart(left: LexborNode, right: LexborNode, *, spaced: bool, in_sentence: bool) -> bool:
    """Whether two elements side by side are separate things that a style sheet would keep apart.

    `spaced` tells whether white space lies between them, and `in_sentence` whether their parent
    has words of its own.
    """
    tag = left.tag or ""
    if tag != right.tag or tag in BLOCK_TAGS or (tag in ROLES and tag not in ("a", "span")):
        return False
    parent = left.parent
    if spaced and (in_sentence or parent is None or parent.tag == "p" or parent.tag in _KINDS):
        return False
    links = left.attributes.get("href"), right.attributes.get("href")
    if all(links):
        return links[0] != links[1]
    if in_sentence or (spaced and tag == "span"):
        return False
    return left.text()[-1:].islower() and bool(_WORD_START.match(right.text()))
