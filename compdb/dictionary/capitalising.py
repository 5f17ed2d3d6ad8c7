"""Tells a file that capitalises every term ("Valve", "Pump") from a list of names ("Word")."""

import re

from compdb.dictionary.incoming import GivenTerm
from compdb.text.analysis.tokens import fold

_SHARE_CAPITALISED = 0.9
# How many terms it takes to tell: with translations, with a phrase such as "Drip tray", or without.
_FEWEST_TRANSLATED, _FEWEST_WITH_PHRASE, _FEWEST_BARE = 3, 5, 20
_SMALL_WORD = re.compile(" [a-zß-ÿ]{3}")


def is_title_cased(terms: list[GivenTerm]) -> bool:
    """Whether a file starts nearly every term with a capital, and they are not just names."""
    words = [given for given in terms if given.term[1:2].islower() and not _is_marked_name(given)]
    if sum(given.term[0].isupper() for given in words) < _SHARE_CAPITALISED * len(words):
        return False
    translated = [given for given in words if _preferred(given)]
    if len(translated) >= _FEWEST_TRANSLATED:
        return 2 * sum(given.term in _preferred(given) for given in translated) < len(translated)
    has_phrase = any(_SMALL_WORD.search(given.term) for given in words)
    return len(words) >= (_FEWEST_WITH_PHRASE if has_phrase else _FEWEST_BARE)


def is_name(given: GivenTerm) -> bool:
    """A name keeps its capital in any list. "Filter" may be its own translation, but a plural that
    is, such as "Windows", is no common noun."""
    is_kept_plural = _preferred(given) == {given.term} and given.lemmas != fold(given.term)
    return is_kept_plural or _is_marked_name(given)


def _is_marked_name(given: GivenTerm) -> bool:
    return any(
        sense.values.get("do_not_translate")
        or sense.values.get("part_of_speech", "").lower().startswith("proper")
        for sense in given.senses
    )


def _preferred(given: GivenTerm) -> set[str]:
    return {t.text for sense in given.senses for t in sense.translations if t.usage == "preferred"}
