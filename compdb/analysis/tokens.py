"""Cuts text into tokens and folds their case.

PostgreSQL must cut and fold exactly as Python does, whatever its locale. So the patterns here use
explicit character ranges in the syntax that both share, and are written into the SQL functions.
"""

import re
from functools import cache

from compdb.languages import profile

MAX_WORD_LENGTH = 100
MARK = "|"  # the lemma of every token that is no word

_MARKS = (
    r"\u0001-\u002f\u003a-\u0040\u005b-\u005e\u0060\u007b-\u00a9\u00ab-\u00b1\u00b4\u00b6-\u00b8"
    r"\u00bb\u00bf\u00d7\u00f7\u2000-\u206f\u20a0-\u20cf\u2122\u2190-\u2bff\u2e00-\u2e7f"
    r"\u3000-\u3004\u3008-\u303f\ue000-\uf8ff\ufe00-\ufe6f\ufff0-\uffff\U0001f000-\U0001faff"
)
_LETTERS = f"[^{_MARKS}]+"
WORD_PATTERN = (
    rf"{_LETTERS}(?:(?:[-\u2010\u2011/'\u2019.&@]|://|(?<=[0-9])[,:](?=[0-9])){_LETTERS})*"
    r"(?:\+\+|#)?"
)
LETTER_PATTERN = f"[^_{_MARKS}]"

# A run of one mark, such as a ruled line, is a single token.
_TOKEN = re.compile(rf"{WORD_PATTERN}|(\S)\1*")
_HAS_LETTER = re.compile(LETTER_PATTERN)

Span = tuple[int, int]


@cache
def _eliding_patterns(elision: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A token, which may be an elided word alone; and the elided word that starts a token."""
    token = re.compile(rf"(?i:{elision})(?!{_LETTERS})|{_TOKEN.pattern}")
    return token, re.compile(elision, re.IGNORECASE)


def token_spans(text: str, language: str) -> list[Span]:
    if not (pattern := profile(language).elision):
        return [match.span() for match in _TOKEN.finditer(text)]
    token, elision = _eliding_patterns(pattern)
    split = []
    for start, end in (match.span() for match in token.finditer(text)):
        if (elided := elision.match(text, start, end)) and elided.end() < end:
            split.append((start, elided.end()))
            start = elided.end()
        split.append((start, end))
    return split


def is_word(token: str) -> bool:
    return len(token) <= MAX_WORD_LENGTH and _HAS_LETTER.search(token) is not None


@cache
def folding() -> dict[int, str]:
    """One character for one: capitals to small letters, and typographic joiners to ASCII."""
    cased = map(chr, [*range(0x41, 0x590), *range(0x1E00, 0x2000), *range(0x2100, 0x2190)])
    table = {ord(letter): letter.lower()[0] for letter in cased if letter.lower() != letter}
    return table | {0x2019: "'", 0x2010: "-", 0x2011: "-", ord("ς"): "σ"}


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(folding())
