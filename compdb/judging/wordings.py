"""The different ways in which some segments translate one term."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from compdb.aligning.pairs import Pair
from compdb.bilingual.translator import Rendering
from compdb.judging.finding import find_inflected, find_respelled, find_reworded
from compdb.judging.sentence import Sentence

Span = tuple[int, int]
Use = tuple[Pair, int, int]  # with the term's place in the source
Locate = Callable[[Sequence[Use]], list[Rendering]]

MOST_USES = 2_000  # of one term, that are worth comparing
_BATCH = 8
_MOST_BATCHES = 8  # the rest of a frequent term's odd segments go unread
_LEAST_CONFIDENCE = 0.5
_SURE = 0.9  # one such segment shows a wording; otherwise it takes two


class Wording(NamedTuple):
    text: str
    spans: dict[int, Span]  # by the number of the use


def wordings_of(uses: Sequence[Use], locate: Locate) -> list[Wording]:
    """The commonest first. Forms and rewordings of one translation are one wording.

    Ranking a segment's spans is slow, so only segments that lack the known wordings are ranked.
    """
    sentences = {
        number: Sentence(use[0].target, use[0].language) for number, use in enumerate(uses)
    }
    located: dict[int, Rendering] = {}
    wordings: list[Wording] = []
    for _ in range(_MOST_BATCHES):
        batch = [number for number in sentences if number not in located][:_BATCH]
        if not batch:
            break
        located |= zip(batch, locate([uses[number] for number in batch]), strict=True)
        while text := _best({number: located[number] for number in sentences if number in located}):
            spans = {
                number: span
                for number, sentence in sentences.items()
                if (span := _span_of(text, sentence, uses[number][0].language))
                or (
                    number in located
                    and located[number].text == text
                    and (span := located[number].target_span)
                )
            }
            wordings.append(Wording(text, spans))
            for number in spans:
                del sentences[number]
    return sorted(wordings, key=lambda wording: -len(wording.spans))


def _best(located: dict[int, Rendering]) -> str | None:
    kinds: dict[str, list[Rendering]] = defaultdict(list)
    for rendering in located.values():
        if rendering.confidence >= _LEAST_CONFIDENCE:
            kinds[rendering.key].append(rendering)
    shown = [same for same in kinds.values() if len(same) > 1 or same[0].confidence >= _SURE]
    best = max(shown, key=lambda same: sum(each.confidence for each in same), default=None)
    return commonest_spelling([each.text for each in best]) if best else None


def commonest_spelling(texts: Sequence[str]) -> str:
    """Of equally common ones the shortest, which is the likeliest to be the singular."""
    counts = Counter(texts)
    return min(counts, key=lambda text: (-counts[text], len(text), text))


def _span_of(text: str, sentence: Sentence, language: str) -> Span | None:
    places = find_inflected(sentence, text, language) or find_respelled(sentence, text, language)
    place = places[0] if places else find_reworded(sentence, text, language, ())
    return sentence.span(place) if place else None
