"""The work that needs neither files nor database, and the executors that do it."""

from typing import NamedTuple

from compdb.analysis.pipelines import analyser_version, language_of
from compdb.analysis.sentences import Sentence
from compdb.counting.occurrences import Occurrences, find_occurrences
from compdb.errors import CompdbError


class Analysed(NamedTuple):
    sentences: list[Sentence]
    occurrences: Occurrences


def analyse(
    sentences: list[str | Sentence], marks: list[bytes], pipeline: str, analyser: str | None
) -> Analysed:
    """Tag the sentences that are still raw text, and list the n-grams of all."""
    raw = list(dict.fromkeys(text for text in sentences if isinstance(text, str)))
    tagged: dict[str, Sentence] = {}
    if raw:
        from compdb.analysis.tagger import tagger

        if analyser_version(pipeline) != analyser:
            raise CompdbError(
                f"A worker has the analyser {analyser_version(pipeline)}, but the corpus has "
                f"{analyser}. Install the same compdb and model on every worker."
            )
        tagged = dict(zip(raw, tagger(pipeline).analyse(raw), strict=True))
    analysed = [tagged[item] if isinstance(item, str) else item for item in sentences]
    return Analysed(analysed, find_occurrences(analysed, language_of(pipeline), marks))
