"""Rules of spelling that imports share with the SQL functions of the same names."""

import re
import unicodedata

from compdb.text.analysis.tokens import fold

_SPACE = re.compile(r"[ \t\n\r\f\v\u00a0\u202f]+")
_SHORTEST_WITH_TYPO = 4


def tidy(term: str) -> str:
    """As typed, but for white space and Unicode composition."""
    term = unicodedata.normalize("NFC", term)
    is_tidy = term.isprintable() and "  " not in term
    return (term if is_tidy else _SPACE.sub(" ", term)).strip(" ")


def corrects(new: str, old: str) -> bool:
    """Whether a text looks like another with its typo put right."""
    new, old = fold(new), fold(old)
    if new == old or min(len(new), len(old)) < _SHORTEST_WITH_TYPO:
        return new == old
    while new[:1] == old[:1]:
        new, old = new[1:], old[1:]
    while new[-1:] == old[-1:]:
        new, old = new[:-1], old[:-1]
    is_slip = max(len(new), len(old)) == 1 or (len(new) == 2 and new == old[::-1])
    return is_slip and not any(map(str.isdigit, new + old))
