"""Works out the suggestions for many terms, a batch for each task.

This process asks the memory what a batch needs, and a worker does the arithmetic.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from compdb.runtime.batching import batches
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.model.excerpts import Excerpt, NotInExcerptError, excerpt_for
from compdb.suggest.model.translator import Translator
from compdb.suggest.terms import Terms

# Fewer take less time than a worker needs to start and to load its word lists.
TERMS_FOR_WORKERS = 500
TERMS_IN_A_TASK = 100
_EXAMPLES = 3


class Example(NamedTuple):
    source: str
    source_span: tuple[int, int]
    target: str
    target_span: tuple[int, int]


class Offer(NamedTuple):
    translation: str
    confidence: float
    segments: int
    examples: list[Example]


class _Task(NamedTuple):
    excerpt: Excerpt
    forbidden: dict[str, list[str]]  # for each of its terms


def offers_for(
    terms: Sequence[str],
    known: Terms,
    translator: Translator,
    language: str,
    workers: Workers = HERE,
) -> Iterator[tuple[str, list[Offer]]]:
    """In the order of the terms, which must be distinct.

    `language` is the one asked for, for which the translator's may only stand in.
    """
    tags = {language, translator.memory.language}

    def forbidden(term: str) -> list[str]:
        return [text for tag in tags for text in known.forbidden(term, tag)]

    tasks = (
        _Task(excerpt_for(translator, batch), {term: forbidden(term) for term in batch})
        for batch in batches(terms, TERMS_IN_A_TASK)
    )
    for answers in (workers if len(terms) >= TERMS_FOR_WORKERS else HERE).map(_do, tasks):
        for term, offers in answers.items():
            yield term, _offers(translator, term, forbidden(term)) if offers is None else offers


def _do(task: _Task) -> dict[str, list[Offer] | None]:
    """None for a term that needs more than the excerpt has."""
    translator = task.excerpt.translator()
    answers: dict[str, list[Offer] | None] = {}
    for term, forbidden in task.forbidden.items():
        try:
            answers[term] = _offers(translator, term, forbidden)
        except NotInExcerptError:
            answers[term] = None
    return answers


def _offers(translator: Translator, term: str, forbidden: list[str]) -> list[Offer]:
    return [
        Offer(
            each.translation,
            each.confidence,
            len(each.uses),
            [
                Example(place.source.text, place.span, place.target.text, (start, end))
                for place, start, end, _ in each.uses[:_EXAMPLES]
            ],
        )
        for each in translator.suggest(term, forbidden)
    ]
