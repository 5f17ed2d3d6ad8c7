"""The prose of a program's string or a segment, which may hold HTML, placeholders and lines."""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape

from compdb.text.reading.blocks import SPACED_GAP, Block, MarkedSpan
from compdb.text.reading.editing import edited, split, substituted
from compdb.text.reading.formats import icu
from compdb.text.reading.parsing.markup import hand_broken

LINE_BREAK = "\v"
BLOCK_BREAK = "\t"
HTML_BLOCKS = "blockquote|dd|div|dl|dt|h[1-6]|hr|li|ol|p|table|td|th|tr|ul"

# Release 0.2.0 knew only these. The ids of findings depend on them, so add new kinds below.
BASIC_PLACEHOLDER = re.compile(
    r"""
    %% | %\#@\w+@ | %(?:\(\w+\)|\d+\$)[-+0\#]*\d*(?:\.\d+)?l{0,2}[a-zA-Z@]   # %(name)s, %1$s
    | (?<!\d)%[-+0\#]*[\d*]*(?:\.[\d*]+)?(?:hh|ll|[hlzj])?[cdefgiopsuxX@]   # %s, %.2f; not "5%of"
    | (?<!\d)%L?(?:\d+|n\b) | %[A-Z_]{2,}%?               # %1, %n, %NAME%
    | \{\{[^{}]*\}\} | \{%[^{}]*%\} | [$%\#]?\{[\w.\[\]]*(?:[:!,][^{}]*)?\}   # {{a}}, ${a}, {0:d}
    | \$t?\([\w.:]+\) | \$[A-Za-z_]\w*\$? | __[A-Za-z]\w*__   # $(name), $name, __name__
    """,
    re.VERBOSE,
)
_FURTHER_PLACEHOLDER = r"""
    (?<!\d)%(?!(?:hh|ll|[hlzj])[diouxX](?![A-Za-z])|[cds][A-Z_])        # not %llu or "%sDone", but
      [A-Za-z_][A-Za-z\d_]
      (?:[A-Za-z\d_]*(?:[.-][A-Za-z\d_]+)*%(?![sd]\b) | [A-Za-z\d_]+)      # %count% and %arg
    | %\d+\$\#@\w+@ | %<\w+>(?:[-+0\#]*\d*(?:\.\d+)?[dfs]\b)?               # %1$#@n@, %<PRIu64>
    | (?<!\d)%(?:\d+\$[-+0\#']*\d*(?:\.\d+)?|(?:[-+0\#']*[\d*]*(?:\.[\d*]+)?(?=[A-Za-z]{1,3}\b)
      (?<!%\d)))(?:hh|ll|[hljztLq])?[A-Za-z](?![A-Za-z\d])                  # %S, %'d, %1$zu, %Y
    | (?<!\{)[$%\#]?\{[ ]*[$-]?\w[\w.-]*[ ]*\}                              # { count }, {$name}
    | (?<![^\s("'„“«]):[a-z][a-z_]+\b                                      # Laravel's :name
"""
# The first character is tested once, instead of by each alternative.
PLACEHOLDER = re.compile(
    rf"(?=[%{{$\#:_])(?:{_FURTHER_PLACEHOLDER}|{BASIC_PLACEHOLDER.pattern})", re.VERBOSE
)
_ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*|\s*/?)"
_TAG = re.compile(rf"</?([\w:-]+){_ATTRIBUTES}>")
_END_TAG = re.compile(r"</([\w:-]+)>")
_ENTITY = re.compile(r"&#?\w+;")
_LINE_END = re.compile(r"\r?\n|(?<![\w:\\])\\n|\\n(?![a-z])")
# A long line that stops in mid-sentence was wrapped, even before a capital.
_WRAP = re.compile(rf"{LINE_BREAK}(?<=[^{LINE_BREAK}]{{45}}[\w,]{LINE_BREAK})(?=\w)")
_BLOCK_BREAKS = re.compile(BLOCK_BREAK)
# Without one of these, a message is plain. `re` scans quickest for one leading character class.
MARKUP = re.compile(r"[<&%{$\\\n\t\v_:](?:(?<![_:])|(?<=__)|(?<=:)[a-z])")
_MORE_THAN_PLACEHOLDERS = re.compile(r"[<&\\\n\t\v]")
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")


def message_blocks(message: str | Block, placeholder: re.Pattern[str] = PLACEHOLDER) -> list[Block]:
    """A block for each paragraph or line, with gaps for placeholders."""
    block = Block(message) if isinstance(message, str) else message
    if not MARKUP.search(block.text):
        return [block]
    block = icu.without_syntax(block)
    if "%<" in block.text:  # before "%<count>d" is taken for a tag
        found = (each for each in placeholder.finditer(block.text) if each[0].startswith("%<"))
        block = edited(block, ((*each.span(), SPACED_GAP) for each in found))
    if "<" in block.text and _html_tag().search(block.text):
        from compdb.text.reading.formats.html import blocks_of_html

        markup = _without_other_tags(block, keep=_html_tag()).text
        markup = markup.replace(LINE_BREAK, "<br>").replace(BLOCK_BREAK, "<hr>")
        parts = blocks_of_html(re.sub(r"\n\s*\n", "<hr>", markup))
    elif not _MORE_THAN_PLACEHOLDERS.search(block.text):
        parts = [block]
    else:
        block = substituted(_without_other_tags(block), _ENTITY, lambda name: unescape(name[0]))
        block = substituted(substituted(block, _LINE_END, LINE_BREAK), _WRAP, " ")
        parts = [line for part in split(block, _BLOCK_BREAKS) for line in hand_broken(part)]
    return [substituted(part, placeholder, SPACED_GAP) for part in parts]


@cache
def _html_tag() -> re.Pattern[str]:
    """Compiled on first use, since the HTML reader is slow to import."""
    from compdb.text.reading.formats.html import ROLES

    return re.compile(rf"</?(?:{HTML_BLOCKS}|{'|'.join(ROLES)})\b{_ATTRIBUTES}>", re.IGNORECASE)


def _without_other_tags(block: Block, keep: re.Pattern[str] | None = None) -> Block:
    """A tag that is closed marks up its words; one that is not, as in "<name>", is a gap."""
    paired = set(_END_TAG.findall(block.text))

    def replacement(tag: re.Match[str]) -> str:
        if keep and keep.fullmatch(tag[0]):
            return tag[0]
        return "" if tag[1] in paired else SPACED_GAP

    return substituted(block, _TAG, replacement)


def message_block(message: str | Block, placeholder: re.Pattern[str] = PLACEHOLDER) -> Block:
    """The whole message as one block, so that it stays the counterpart of its translation."""
    parts = message_blocks(message, placeholder)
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
