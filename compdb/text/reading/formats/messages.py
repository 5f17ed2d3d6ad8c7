"""The prose of a program's string or a segment, which may hold HTML, placeholders and lines."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from compdb.text.reading.blocks import SPACED_GAP, Block, MarkedSpan
from compdb.text.reading.editing import Edit, edited, split, substituted
from compdb.text.reading.formats.html import ROLES as HTML_ROLES
from compdb.text.reading.formats.html import blocks_of_html
from compdb.text.reading.parsing.markup import hand_broken

LINE_BREAK = "\v"
BLOCK_BREAK = "\t"
HTML_BLOCKS = "blockquote|dd|div|dl|dt|h[1-6]|hr|li|ol|p|table|td|th|tr|ul"

PLACEHOLDER = re.compile(
    r"""
    %% | %\#@\w+@ | %(?:\(\w+\)|\d+\$)[-+0\#]*\d*(?:\.\d+)?l{0,2}[a-zA-Z@]   # %(name)s, %1$s
    | (?<!\d)%[-+0\#]*[\d*]*(?:\.[\d*]+)?(?:hh|ll|[hlzj])?[cdefgiopsuxX@]   # %s, %.2f; not "5%of"
    | (?<!\d)%L?(?:\d+|n\b) | %[A-Z_]{2,}%?               # %1, %n, %NAME%
    | \{\{[^{}]*\}\} | \{%[^{}]*%\} | [$%\#]?\{[\w.\[\]]*(?:[:!,][^{}]*)?\}   # {{a}}, ${a}, {0:d}
    | \$t?\([\w.:]+\) | \$[A-Za-z_]\w*\$? | __[A-Za-z]\w*__   # $(name), $name, __name__
    """,
    re.VERBOSE,
)
_ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*|\s*/?)"
_HTML_TAG = re.compile(
    rf"</?(?:{HTML_BLOCKS}|{'|'.join(HTML_ROLES)})\b{_ATTRIBUTES}>", re.IGNORECASE
)
_TAG = re.compile(rf"</?([\w:-]+){_ATTRIBUTES}>")
_END_TAG = re.compile(r"</([\w:-]+)>")
_ENTITY = re.compile(r"&#?\w+;")
_LINE_END = re.compile(r"\r?\n|(?<![\w:\\])\\n|\\n(?![a-z])")
# A long line that stops in mid-sentence was wrapped, even before a capital.
_WRAP = re.compile(rf"{LINE_BREAK}(?<=[^{LINE_BREAK}]{{45}}[\w,]{LINE_BREAK})(?=\w)")
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_CHOICE_PART = re.compile(rf"{_CHOICE.pattern}|[{{}}#]")
_BLOCK_BREAKS = re.compile(BLOCK_BREAK)
_SPECIAL = re.compile(r"[<&%{$\\\n\t\v]|__")
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")


def message_blocks(message: str | Block) -> list[Block]:
    """A block for each paragraph or line, with gaps for placeholders."""
    block = Block(message) if isinstance(message, str) else message
    if not _SPECIAL.search(block.text):
        return [block]
    if _CHOICE.search(block.text):
        block = edited(block, _choice_syntax(block.text))
    if _HTML_TAG.search(block.text):
        markup = _without_other_tags(block, keep=_HTML_TAG).text
        markup = markup.replace(LINE_BREAK, "<br>").replace(BLOCK_BREAK, "<hr>")
        parts = blocks_of_html(re.sub(r"\n\s*\n", "<hr>", markup))
    else:
        block = substituted(_without_other_tags(block), _ENTITY, lambda name: unescape(name[0]))
        block = substituted(substituted(block, _LINE_END, LINE_BREAK), _WRAP, " ")
        parts = [line for part in split(block, _BLOCK_BREAKS) for line in hand_broken(part)]
    return [substituted(part, PLACEHOLDER, SPACED_GAP) for part in parts]


def _choice_syntax(text: str) -> Iterator[Edit]:
    """Gaps for all but the wording of ICU's "{n, plural, one {# file} other {# files}}"."""
    opened: list[str] = []
    syntax_start = 0
    for part in _CHOICE_PART.finditer(text):
        is_in_choice = opened[-1:] == ["choice"]
        if is_in_choice and part[0] in "{}":
            yield syntax_start, part.end(), SPACED_GAP
        if part[0] == "{":
            opened.append("wording" if is_in_choice else "placeholder")
        elif part[0] == "}":
            if opened and opened.pop() == "wording":
                syntax_start = part.start()
        elif part[0] == "#":
            if opened[-1:] == ["wording"]:
                yield part.start(), part.end(), SPACED_GAP
        elif not is_in_choice:
            opened.append("choice")
            syntax_start = part.start()


def _without_other_tags(block: Block, keep: re.Pattern[str] | None = None) -> Block:
    """A tag that is closed marks up its words; one that is not, as in "<name>", is a gap."""
    paired = set(_END_TAG.findall(block.text))

    def replacement(tag: re.Match[str]) -> str:
        if keep and keep.fullmatch(tag[0]):
            return tag[0]
        return "" if tag[1] in paired else SPACED_GAP

    return substituted(block, _TAG, replacement)


def message_block(message: str | Block) -> Block:
    """The whole message as one block, so that it stays the counterpart of its translation."""
    parts = message_blocks(message)
    return parts[0] if len(parts) == 1 else joined(parts)


def joined(parts: Iterable[Block]) -> Block:
    """One block in which no phrase runs from one part into the next."""
    texts: list[str] = []
    spans: list[MarkedSpan] = []
    length, ended = 0, True
    for part in parts:
        if words := part.text.strip():
            joint = " " if ended else SPACED_GAP
            length += len(joint)
            spans += (MarkedSpan(a + length, b + length, how) for a, b, how in part.spans)
            texts += (joint, part.text)
            length += len(part.text)
            ended = words.endswith(_SENTENCE_ENDS)
    return Block("".join(texts), spans=tuple(spans))
