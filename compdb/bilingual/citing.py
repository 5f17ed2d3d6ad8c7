"""Chooses the form in which a dictionary would have a translation."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from compdb.analysis.tokens import fold
from compdb.bilingual.associations import LEMMA_SAMPLE, Associations
from compdb.bilingual.pooling import Use
from compdb.bilingual.segments import Side, source_side
from compdb.languages import profile
from compdb.languages.citation import Attested

# How much a use's form counts, against one in running text whose term has the same number.
_OTHER_NUMBER = 0.03
_AS_A_LABEL = 3
_AFTER_A_CHANGE = 0.4
_FOR_A_CAPITAL = 0.1
_LEAST_SHARE = 0.05  # of the weightiest use


def citation_form(phrase: str, uses: Sequence[Use], associations: Associations) -> str:
    memory = associations.memory
    asked = source_side(phrase, memory.source_language)
    head = _head(asked, 0, len(asked.keys), memory.source_language)
    is_plural = _is_plural(asked, head)

    @cache
    def usage() -> list[str]:
        rows = associations.pairs_with([asked.keys[head]], LEMMA_SAMPLE)
        return [row.target for row in rows] + [use.occurrence.target.text for use in uses]

    weights: dict[Attested, float] = defaultdict(float)
    is_free: dict[str, bool] = defaultdict(bool)
    for use in uses:
        source, target, first, stop = use.occurrence
        was_plural = _is_plural(source, _head(source, first, stop, memory.source_language))
        before, after = (
            "".join(target.text[: use.start].lower().split()[-1:]),
            target.text[use.end :],
        )
        form = Attested(use.text, before, after, source.text, was_plural, is_plural, usage)
        weight = use.probability * (_AS_A_LABEL if use.occurrence.is_label else 1)
        weights[form] += weight * (1 if was_plural == is_plural else _OTHER_NUMBER)
        is_free[use.text] |= not _explains_a_capital(use)

    cite, least = profile(memory.language).cite, _LEAST_SHARE * max(weights.values())
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for form, weight in weights.items():
        if weight >= least:
            text = cite(form) if cite else form.text
            weight *= 1 if text.lower() == form.text.lower() else _AFTER_A_CHANGE
            if not is_free[form.text] and _loses_its_capital(text, phrase, form, memory.language):
                text = text[0].lower() + text[1:]
            votes[text.lower()][text] += weight
    spellings = max(votes.values(), key=lambda each: sum(each.values()))
    # Labels give capitals to words that have none of their own.
    is_plain = phrase[:1].islower() and not profile(memory.language).capitalises_nouns
    discount = _FOR_A_CAPITAL if is_plain else 1
    return max(
        spellings, key=lambda text: spellings[text] * discount ** sum(map(str.isupper, text))
    )


def _head(side: Side, first: int, stop: int, language: str) -> int:
    """The word that shows a phrase's number: "degrees of freedom", "dialog boxes"."""
    if profile(language).head_first:
        return first
    is_stop = side.words["is_stop"][first + 1 : stop - 1]
    return first + int(is_stop.argmax()) if is_stop.any() else stop - 1


def _is_plural(side: Side, place: int) -> bool:
    word = side.text[side.words["start"][place] : side.words["end"][place]]
    return fold(word) != side.keys[place].lower() and "'" not in fold(word)


def _explains_a_capital(use: Use) -> bool:
    """Whether any word would have a capital there."""
    before = use.occurrence.target.text[: use.start].rstrip()
    return not before[-1:].isalpha() or use.occurrence.spelling[:1].isupper()


def _loses_its_capital(text: str, phrase: str, form: Attested, language: str) -> bool:
    first = text.replace("-", " ").split()[0]
    is_name = first in form.source.split()[1:] and first.lower() not in phrase.split()[1:]
    is_plain = first[:1].isupper() and first[1:].islower() and not is_name
    return is_plain and phrase[:1].islower() and not profile(language).capitalises_nouns
