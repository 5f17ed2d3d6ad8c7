"""Chooses the form in which a dictionary would have a translation."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from compdb.suggest.model.associations import Associations
from compdb.suggest.model.pooling import Use
from compdb.suggest.model.segments import Side, source_side
from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.languages.citation import Attested

# How much a use's form counts, against one in running text whose term has the same number.
_OTHER_NUMBER = 0.03
_AS_A_LABEL = 3
_AFTER_A_CHANGE = 0.4
_FOR_A_CAPITAL = 0.1
_LEAST_SHARE = 0.05  # of the weightiest form


def citation_form(phrase: str, uses: Sequence[Use], associations: Associations) -> str:
    """Each form in use is cited by its language's rules, and votes for the result."""
    language = profile(associations.memory.language)
    forms = _weighed_forms(phrase, uses, associations)
    is_plain = phrase[:1].islower() and not language.capitalises_nouns
    has_own_capital = {use.text for use in uses if not _capital_is_positional(use)}
    least = _LEAST_SHARE * max(weight for _, weight in forms)
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for form, weight in forms:
        if weight >= least:
            text = language.cite(form) if language.cite else form.text
            weight *= 1 if text.lower() == form.text.lower() else _AFTER_A_CHANGE
            if (
                is_plain
                and form.text not in has_own_capital
                and _is_ordinary_word(text, phrase, form)
            ):
                text = text[0].lower() + text[1:]
            votes[text.lower()][text] += weight
    spellings = max(votes.values(), key=lambda each: sum(each.values()))
    # Labels give capitals to words that have none of their own.
    discount = _FOR_A_CAPITAL if is_plain else 1
    return max(
        spellings, key=lambda text: spellings[text] * discount ** sum(map(str.isupper, text))
    )


def head_of(phrase: str, language: str) -> str:
    """The lemma whose usage `citation_form` may ask for."""
    side = source_side(phrase, language)
    return side.keys[_head(side, 0, len(side.keys), language)]


def _weighed_forms(
    phrase: str, uses: Sequence[Use], associations: Associations
) -> list[tuple[Attested, float]]:
    """Each spelling once for each number of the phrase, in the context of its clearest use."""
    language = associations.memory.source_language
    asked = source_side(phrase, language)
    head = _head(asked, 0, len(asked.keys), language)
    is_plural = _is_plural(asked, head)

    @cache
    def usage() -> list[str]:
        [targets] = associations.usage([asked.keys[head]])
        return targets + [use.occurrence.target.text for use in uses]

    forms: dict[tuple[str, bool], Attested] = {}
    weights: dict[tuple[str, bool], float] = defaultdict(float)
    for use in sorted(uses, key=lambda use: -use.probability):
        source, target, first, stop = use.occurrence
        was_plural = _is_plural(source, _head(source, first, stop, language))
        before = "".join(target.text[: use.start].lower().split()[-1:])
        context = before, target.text[use.end :], source.text
        kind = use.text, was_plural
        forms.setdefault(kind, Attested(use.text, *context, was_plural, is_plural, usage))
        weight = use.probability * (_AS_A_LABEL if use.occurrence.is_label else 1)
        weights[kind] += weight * (1 if was_plural == is_plural else _OTHER_NUMBER)
    return [(form, weights[kind]) for kind, form in forms.items()]


def _head(side: Side, first: int, stop: int, language: str) -> int:
    """The word that shows a phrase's number: "degrees of freedom", "dialog boxes"."""
    if profile(language).head_first:
        return first
    is_stop = side.words["is_stop"][first + 1 : stop - 1]
    return first + int(is_stop.argmax()) if is_stop.any() else stop - 1


def _is_plural(side: Side, place: int) -> bool:
    word = side.text[side.words["start"][place] : side.words["end"][place]]
    return fold(word) != side.keys[place].lower() and "'" not in fold(word)


def _capital_is_positional(use: Use) -> bool:
    """Whether any word would have a capital there, as at the start of a sentence."""
    before = use.occurrence.target.text[: use.start].rstrip()
    return not before[-1:].isalpha() or use.occurrence.spelling[:1].isupper()


def _is_ordinary_word(text: str, phrase: str, form: Attested) -> bool:
    """A first word that the source has too, with its capital, is a name such as Java."""
    first = text.replace("-", " ").split()[0]
    is_copied = first in form.source.split()[1:] and first.lower() not in phrase.split()[1:]
    return first[:1].isupper() and first[1:].islower() and not is_copied
