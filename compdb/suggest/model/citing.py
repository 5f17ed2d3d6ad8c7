"""Chooses the form in which a dictionary would have a translation."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from compdb.suggest.model.associations import Associations
from compdb.suggest.model.segments import Side, source_side
from compdb.suggest.model.uses import Use
from compdb.text.analysis.tokens import fold
from compdb.text.languages import Profile, profile
from compdb.text.languages.citation import Attested, german, lexicon
from compdb.text.languages.citation.any_language import cite_by_lexicon
from compdb.text.languages.wording import wording

# How much a use's form counts, against one in running text whose term has the same number.
_OTHER_NUMBER = 0.03
_AS_A_LABEL = 3
_AFTER_A_CHANGE = 0.4
_FOR_A_CAPITAL = 0.1
_LEAST_SHARE = 0.05  # of the weightiest form
_WORD = re.compile(r"[^\W\d_]+")
_TURKISH = str.maketrans("Iİ", "ıi")


def citation_form(phrase: str, uses: Sequence[Use], associations: Associations) -> str:
    """Each form in use is cited by its language's rules, and votes for the result. If a segment is
    the phrase alone, its target is the form already."""
    language = profile(associations.memory.language)
    cite = language.cite or partial(cite_by_lexicon, language=language.code)
    exact = [use for use in uses if use.occurrence.is_only(phrase)]
    forms = _weighed_forms(phrase, exact or uses, associations)
    is_ordinary = not any(word.istitle() for word in phrase.split()) and not phrase.isupper()
    own_capitals = {word for use in uses for word in _words_with_own_capitals(use)}
    least = _LEAST_SHARE * max(weight for _, weight in forms)
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for form, weight in forms:
        if weight >= least:
            if not exact:
                text = cite(form)
            elif is_ordinary and not form.is_plural:
                text = _singular_if_in_use(form, cite(form), language.code)
            else:
                text = form.text
            weight *= 1 if text.lower() == form.text.lower() else _AFTER_A_CHANGE
            if is_ordinary:
                text = _in_running_text(text, phrase, form, own_capitals, language)
            elif exact and phrase not in form.source:
                weight *= _FOR_A_CAPITAL
            votes[text.lower()][text] += weight
    spellings = max(votes.values(), key=lambda each: sum(each.values()))
    # Labels give capitals to words that have none of their own.
    discount = _FOR_A_CAPITAL if is_ordinary and not language.capitalises_nouns else 1
    return max(
        spellings, key=lambda text: spellings[text] * discount ** sum(map(str.isupper, text))
    )


def _singular_if_in_use(form: Attested, cited: str, language: str) -> str:
    """A label may have a plural for a singular term, as in "Footer:" and "Fußzeilen:"."""
    if cited == form.text or not form.text.startswith(cited):
        return form.text
    if lexicon(language).get(form.text.lower()) == form.text.lower():  # "Drucken" is a verb
        return form.text
    alone = re.compile(rf"\b{re.escape(cited)}\b(?!-)")
    return cited if any(map(alone.search, form.usage())) else form.text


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
        if (kind := (use.text, was_plural)) not in forms:
            before = "".join(target.text[: use.start].lower().split()[-1:])
            context = before, target.text[use.end :], source.text
            forms[kind] = Attested(use.text, *context, was_plural, is_plural, usage)
        weight = use.probability * (_AS_A_LABEL if use.occurrence.is_label else 1)
        weights[kind] += weight * (1 if was_plural == is_plural else _OTHER_NUMBER)
    return [(form, weights[kind]) for kind, form in forms.items()]


def _head(side: Side, first: int, stop: int, language: str) -> int:
    """The word that shows a phrase's number: "degrees of freedom", "dialog boxes"."""
    if profile(language).head_first:
        return first
    stop_word = side.is_stop.find(True, first + 1, stop - 1)
    return stop_word - 1 if stop_word > 0 else stop - 1


def _is_plural(side: Side, place: int) -> bool:
    word = fold(side.text[side.starts[place] : side.ends[place]])
    return word != side.keys[place].lower() and "'" not in word


def _words_with_own_capitals(use: Use) -> list[str]:
    """Those whose capital is owed neither to the start of a sentence nor to a heading."""
    if use.occurrence.spelling[:1].isupper():
        return []
    is_first = not use.occurrence.target.text[: use.start].rstrip()[-1:].isalpha()
    return [word for word in _WORD.findall(use.text)[is_first:] if not word.islower()]


def _in_running_text(
    text: str, phrase: str, form: Attested, own_capitals: set[str], language: Profile
) -> str:
    """Without a heading's capitals, which are on the first word, every word or every letter."""
    is_stop_word, words = wording(language.code).is_stop_word, _WORD.findall(text)
    is_shouted = text.isupper() and form.source.isupper()
    is_title = all(word[0].isupper() or is_stop_word(word) for word in words)
    # A word that the source has with its capital, beyond the phrase, is a name such as Java.
    names = {word for word in form.source.split()[1:] if word.lower() not in phrase.split()}
    kept = own_capitals | names | set(_WORD.findall(phrase))

    def plain(found: re.Match[str]) -> str:
        word, is_first = found[0], found.start() == 0
        if word in kept or not (is_shouted or (word.istitle() and (is_first or is_title))):
            return word
        if language.capitalises_nouns and german.keeps_its_capital(
            word.capitalize(), found.start(), text, form
        ):
            return word.capitalize()
        if len(word) == 1 and not (text[found.end() :].startswith(("'", "’", " ")) and is_first):
            return word  # "E-Mail", "axe X"
        return word.lower() if language.code != "tr" else word.translate(_TURKISH).lower()

    return _WORD.sub(plain, text)
