"""When capitals mean something: IT is not "it", nor Windows "window", nor mW "MW".

The patterns are in the syntax that Python and SQL share.
"""

import re
from typing import NamedTuple

from compdb.text.analysis.tokens import CAPITAL, CONSONANT, SMALL, fold
from compdb.text.languages import profile

_ALPHANUMERIC = f"(?:{CAPITAL}|{SMALL}|[0-9])"
_NO_WORD = f"(?!{CONSONANT}{{2,}}$)"  # "dns" can only be DNS
PATTERNS = {
    "capital": CAPITAL,
    "small": SMALL,
    "part": f"{_ALPHANUMERIC}+",
    "not_part": f"(?:(?!{_ALPHANUMERIC}).)+",
    "all_capitals": f"^{_NO_WORD}{CAPITAL}+$",
    "capitalised": f"^{_NO_WORD}{CAPITAL}{SMALL}*$",
    # A unit or short acronym, in which the case of each letter counts: mW, MW, Mb, MB.
    "symbol": f"^(?=.*{CAPITAL})(?:{CONSONANT}{{2,3}}|(?=.+{CAPITAL}).{{2,3}})$",
    "sigil": f"^[.#$@](?={_ALPHANUMERIC})",  # .NET, #include
    "sentence_start": f"(?:^|[.!?:])(?:(?!{_ALPHANUMERIC}).)*$",
    "running_text": f"(?:^| ){SMALL}{{4}}|[.!?]$",  # which a heading in title case is not
    "initial": f"(?<!{_ALPHANUMERIC}){CAPITAL}(?={SMALL})",
}
_RE = {name: re.compile(pattern) for name, pattern in PATTERNS.items()}
# In a termbase that is all in capitals, only a word this short is taken for an acronym.
LONGEST_ACRONYM = 4
_CONTEXT = 300  # characters on either side, so that a long text costs no more for each word


class Context(NamedTuple):
    """Some words as a text spells them, and the rest of their sentence."""

    spelled: str
    before: str
    after: str

    @property
    def is_all_capitals(self) -> bool:
        sentence = self.before + self.spelled + self.after
        return not _RE["small"].search(sentence) and len(_RE["part"].findall(sentence)) > 1


def in_context(text: str, start: int, end: int) -> Context:
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    return Context(text[start:end], before, after)


def fixed_words(term: str, title_cased: bool, language: str) -> list[str]:
    """The words of an entry that would be other words without their capitals.

    In a phrase the neighbours settle it ("usb port"), except for a function word ("OR gate").
    """
    words = _RE["part"].findall(term)
    if len(words) == 1:
        if _RE["all_capitals"].match(words[0]):
            return [] if title_cased and len(words[0]) > LONGEST_ACRONYM else words
        return words if _RE["capitalised"].match(words[0]) and not title_cased else []
    if not _RE["small"].search(term):
        return []
    function_words = profile(language).function_words
    return [
        word
        for word in words
        if len(word) > 1 and not _RE["small"].search(word) and fold(word) in function_words
    ]


def fits(term: str, title_cased: bool, context: Context, language: str) -> bool:
    """Whether words with an entry's lemmas also have the capitals that the entry needs."""
    sigil = _RE["sigil"].match(term)
    if sigil and not context.before.endswith(sigil[0]):
        return False
    if not _RE["capital"].search(term):
        return True
    words, written = _RE["part"].findall(term), _RE["part"].findall(context.spelled)
    fixed = fixed_words(term, title_cased, language)
    if len(words) > 1:
        if not set(fixed) <= set(written):
            return False
    elif fixed:
        word, text = fixed[0], context.spelled
        if _RE["all_capitals"].match(word):
            is_function_word = fold(word) in profile(language).function_words
            if not text.startswith(word) or (is_function_word and context.is_all_capitals):
                return False
        elif len(text) < len(word) or not _RE["capital"].match(text):  # "Window" is not Windows
            return False
    return context.is_all_capitals or not any(
        ours != theirs and fold(ours) == fold(theirs) and ours not in written
        for ours in filter(_RE["symbol"].match, words)
        for theirs in filter(_RE["symbol"].match, written)
    )


def case_distance(term: str, context: Context) -> int:
    """The difference in the number of capitals, without those of headings and sentence starts."""
    if context.is_all_capitals:
        meant = ""
    elif not _RE["running_text"].search(context.before + context.spelled + context.after):
        meant = _RE["initial"].sub("", context.spelled)
    elif _RE["sentence_start"].search(context.before) and _RE["initial"].match(context.spelled):
        meant = context.spelled[1:]
    else:
        meant = context.spelled
    return abs(len(_RE["capital"].findall(meant)) - len(_RE["capital"].findall(term)))
