"""Runs many terms' searches in step, since aligning many uses at once is far quicker."""

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar

from compdb.suggest.model.translator import Alignment, Translator
from compdb.text.aligning.pairs import Pair

_Result = TypeVar("_Result")

Use = tuple[Pair, int, int]  # with the term's place in the source
# It yields some uses of its term, is sent their alignments, and decides what to ask next.
Search: TypeAlias = Generator[list[Use], list[Alignment], _Result]


def results_of(
    searches: Sequence[tuple[str, Search[_Result]]], translator: Translator
) -> list[_Result]:
    """Each search comes after its term."""
    results: dict[int, _Result] = {}
    answers: dict[int, list[Alignment] | None] = dict.fromkeys(range(len(searches)))
    while answers:
        asked = {}
        for number, answer in answers.items():
            term, search = searches[number]
            try:
                asked[number] = term, next(search) if answer is None else search.send(answer)
            except StopIteration as end:
                results[number] = end.value
        answers = dict(zip(asked, translator.locate_each(list(asked.values())), strict=True))
    return [results[number] for number in range(len(searches))]
