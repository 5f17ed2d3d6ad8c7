"""Takes tags, placeholders and addresses out of a string, and keeps track of its offsets."""

import re
from bisect import bisect_right
from functools import cache
from html import unescape
from typing import NamedTuple
from unicodedata import normalize

from compdb.text.analysis.tokens import Span

GAP = " … "  # stands for a variable, as in the text of files; a term may go on after it
_BREAK = " ¦ "  # no term crosses this

# The pattern starts with one character class, since `re` scans for that much faster.
_MAY_HAVE_MARKUP = re.compile(
    r"[<&%{$@*_:.\]\\\u200bﬀ-ﬆ]"
    r"(?:(?<=[<&%{$@_\\\u200bﬀ-ﬆ])|(?<=\*\*)|(?<=\])\(|(?<=:)[a-z/]|(?<=www\.)|(?<=\.)[a-z]{2,3}/)"
)
_END_TAG = re.compile(r"</([\w:-]+)>")
_URL_CHARACTER = r"[!#-;=?-~\u00c0-\u052f]"
# A web or mail address, or where a Markdown link leads.
_ADDRESS = rf"""
    (?<![a-zA-Z0-9_.+-])
    (?: [a-zA-Z][a-zA-Z0-9+.-]{{1,20}}:// | www\. | [a-z0-9.-]{{3,100}}\.[a-z]{{2,3}}/
        | [a-zA-Z0-9_.+-]{{1,64}}@(?=[\w-]{{1,63}}\.\w) )
    {_URL_CHARACTER}+ (?<![.,;:!?)])
    | (?<=\])\([^()\s./\#]*[./\#][^()\s]*\)
"""
# What hides a word from the search: _emphasis_, a menu's &access key, a zero-width space.
_SILENT = r"""
    (?<!\w)_(?=[A-Z][a-z] | [^\W_][^_\n]{0,200}_(?!\w)) | (?<=[^\W_])_(?!\w)
    | (?<!\S)&(?=[^\W\d_]) | (?<=[^\W\d_])&(?=[a-z]) | \u200b+
"""
# XLIFF's and TMX's codes that come in pairs, as <b> and </b> do.
_PAIRED_CODES = {"bpt", "ept", "bx", "ex", "sc", "ec", "sm"}
_NO_CODES = ("entity", "silent", "newline")


class Prose(NamedTuple):
    """A string without its markup."""

    text: str
    # Each piece of markup: the start and end of its stand-in in `text`, and its own in the string.
    edits: tuple[tuple[int, int, int, int], ...] = ()

    def original(self, start: int, end: int) -> Span:
        """The offsets in the string of some words of `text`."""
        if not self.edits:
            return start, end
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, at: int) -> Span:
        if not (edit := bisect_right(self.edits, (at + 1,))):
            return at, at + 1
        _, end, given_start, given_end = self.edits[edit - 1]
        shift = given_end - end
        return (given_start, given_end) if at < end else (at + shift, at + shift + 1)


def prose_of(text: str) -> Prose:
    if not _MAY_HAVE_MARKUP.search(text):
        return Prose(text)
    if _may_have_choice(text):
        from compdb.text.reading.formats import icu

        text = icu.blanked(text)
    closed, pieces, edits = set(_END_TAG.findall(text)), list[str](), []
    done = size = 0
    for markup in _patterns()[0].finditer(text):
        stand_in, (start, end) = _stand_in(markup, closed), markup.span()
        pieces += (text[done:start], stand_in)
        size += start - done
        edits.append((size, size + len(stand_in), start, end))
        done, size = end, size + len(stand_in)
    return Prose("".join(pieces) + text[done:], tuple(edits))


def branches(source: str, target: str) -> list[tuple[str, str]]:
    """A segment once for each branch of an ICU plural or select, with the offsets unchanged."""
    if not (_may_have_choice(source) or _may_have_choice(target)):
        return [(source, target)]
    from compdb.text.reading.formats import icu

    return icu.paired(*(icu.variants_in_place(text) or {"": text} for text in (source, target)))


def _may_have_choice(text: str) -> bool:
    return "{" in text and ("plural" in text or "select" in text)


def words_and_codes(text: str) -> tuple[str, str]:
    """A string without its tags and placeholders, and those one after the other."""
    if not _MAY_HAVE_MARKUP.search(text):
        return text, ""
    markup = _patterns()[0]
    words = markup.sub(lambda each: each["entity"] or each["silent"] or each["newline"] or "", text)
    codes = (each[0] for each in markup.finditer(text) if each.lastgroup not in _NO_CODES)
    return " ".join(words.split()), "".join(codes)


def _stand_in(markup: re.Match[str], closed: set[str]) -> str:
    if markup["entity"]:  # or a ligature, as text from a PDF has
        character = unescape(markup[0]) if len(markup[0]) > 1 else normalize("NFKC", markup[0])
        return GAP if character == markup[0] else character
    if markup["address"]:
        return _BREAK
    if name := markup["code"]:
        return "" if name in _PAIRED_CODES else GAP
    if name := markup["tag"]:
        if _patterns()[1].fullmatch(name):
            return _BREAK
        if markup[0].endswith("/>") or name not in closed:
            return "" if name in _PAIRED_CODES else GAP
        # One element straight after another, as links in a menu are, begins another word.
        return " " if markup[0][1] != "/" and markup.string.endswith(">", 0, markup.start()) else ""
    if markup["newline"]:
        return " "
    return "" if markup["bold"] or markup["silent"] else GAP


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For any markup, and for the name of a tag that ends a line or cell."""
    from compdb.text.reading.formats.messages import HTML_BLOCKS, PLACEHOLDER

    markup = rf"""
        <(?P<code>bpt|ept|ph|it|ut)\b[^<>]*(?<!/)>[^<]*</(?P=code)>
        | </?(?P<tag>[\w:-]+)(?:\s+[\w:-]+\s*=[^<>]*|\s*/?)>
        | (?P<entity>&\#?\w+; | [ﬀ-ﬆ])
        | (?P<address>{_ADDRESS})
        | (?P<bold>\*\*)
        | <!--[^<>]*-->
        | {PLACEHOLDER.pattern}
        | (?P<silent>{_SILENT})
        | (?P<newline>\\n(?![a-z]) | (?<=[.,!?])\\n)
    """
    return re.compile(markup, re.VERBOSE), re.compile(f"br|lb|{HTML_BLOCKS}", re.IGNORECASE)
