"""The different ways in which some segments translate one term."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from compdb.check.searching import Search, Use, results_of
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.phrases import find_inflected, find_respelled, find_reworded
from compdb.dictionary.glossary.sentence import Places, Sentence
from compdb.suggest.model.translator import Alignment, Translator
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.tokens import Span
from compdb.text.languages.wording import is_unspaced, wording

MOST_USES = 2_000  # of one term, that are worth comparing
USES_AT_ONCE = 300  # of several terms, that are aligned together
_BATCH_SIZES = (4, 8, 16, 32)  # the rest of a frequent term's odd segments go unread
_LEAST_CONFIDENCE = 0.5
_SLACK = 0.2  # of the term's length
_CHARACTER_LETTERS = 2  # about what a Chinese character stands for
_SURE = 0.95  # one such segment shows a wording; otherwise it takes two


class Wording(NamedTuple):
    """One translation of a term, and where the segments have it."""

    text: str
    spans: dict[int, Span]  # by the number of the use


def use_of(finding: Finding) -> Use:
    return Pair(finding.language, finding.source, finding.target), *(finding.source_span or (0, 0))


def may_vary(uses: Sequence[Use], source_language: str) -> bool:
    """A quick test, which spares most terms the slow alignment.

    If the targets have about as many letters in common as the sources, they agree on the term.
    """
    if len({pair.target for pair, _, _ in uses}) < 2:
        return False
    (pair, start, end), *_ = uses
    ours = _shared_letters([use[0].source for use in uses], source_language)
    theirs = _shared_letters([use[0].target for use in uses], pair.language)
    return theirs < ours - _SLACK * (end - start)


def _shared_letters(texts: list[str], language: str) -> int:
    words, shared = wording(language).words, None
    for text in texts:
        stems = {word.stem for word in words(text) if not word.is_stop}
        if not (shared := stems if shared is None else shared & stems):
            break
    return sum(
        _CHARACTER_LETTERS if is_unspaced(stem) and len(stem) == 1 else len(stem)
        for stem in shared or ()
    )


def wordings_of(
    translator: Translator, terms: Sequence[tuple[str, Sequence[Use]]]
) -> list[list[Wording]]:
    """For each term, the commonest first. A translation's forms and rewordings are one wording."""
    return results_of([(term, _wordings(uses)) for term, uses in terms], translator)


def _wordings(uses: Sequence[Use]) -> Search[list[Wording]]:
    """Aligning is slow, so only segments that lack the known wordings are aligned."""
    language = uses[0][0].language
    unexplained = {number: Sentence(use[0].target, language) for number, use in enumerate(uses)}
    located: dict[int, Alignment] = {}
    wordings: list[Wording] = []
    for size in _BATCH_SIZES:
        if not (batch := [number for number in unexplained if number not in located][:size]):
            break
        aligned = yield [uses[number] for number in batch]
        located |= zip(batch, aligned, strict=True)
        while text := _best(located.values()):
            spans = {n: each.target_span for n, each in located.items() if each.text == text}
            spans |= {n: _span_of(text, each) or spans.get(n) for n, each in unexplained.items()}
            found = Wording(text, {number: span for number, span in spans.items() if span})
            for number in found.spans:
                del unexplained[number]
                located.pop(number, None)
            wordings.append(found)
    # Part of another wording is most often a span that was cut short.
    whole = [
        one for one in wordings if not any(_is_part(one, other, language) for other in wordings)
    ]
    return sorted(whole, key=lambda each: -len(each.spans))


def _is_part(one: Wording, other: Wording, language: str) -> bool:
    ours, theirs = Sentence(one.text, language), Sentence(other.text, language)
    stems = [word.stem for word in ours.words if not word.is_stop]
    return len(ours.letters) < len(theirs.letters) and all(stem in theirs.letters for stem in stems)


def _best(located: Iterable[Alignment]) -> str | None:
    kinds: dict[str, list[Alignment]] = defaultdict(list)
    for alignment in located:
        # One word that is kept as it stands is a program's name for something: "chartname".
        is_code = (
            alignment.text.isalnum()
            and alignment.text == alignment.source[slice(*alignment.source_span)]
        )
        if alignment.confidence >= _LEAST_CONFIDENCE and not (is_code and alignment.text.islower()):
            kinds[alignment.key].append(alignment)
    shown = [same for same in kinds.values() if len(same) > 1 or same[0].confidence >= _SURE]
    best = max(shown, key=lambda same: sum(each.confidence for each in same), default=None)
    return commonest_spelling([each.text for each in best]) if best else None


def commonest_spelling(texts: Sequence[str]) -> str:
    """Of equally common ones the shortest, which is the likeliest to be the singular."""
    counts = Counter(texts)
    return min(counts, key=lambda text: (-counts[text], len(text), text))


def _span_of(text: str, sentence: Sentence) -> Span | None:
    places = find_inflected(sentence, text) or find_respelled(sentence, text)
    place = places[0] if places else find_reworded(sentence, text, Places())
    return sentence.span(place) if place else None
