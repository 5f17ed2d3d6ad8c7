"""Names the words that stand in a target where a term's translation is missing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from compdb.check.report_builder import Draft
from compdb.check.searching import Search, results_of
from compdb.check.wordings import use_of
from compdb.suggest.model.indexing import stem_id
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Alignment, Translator
from compdb.text.analysis.tokens import Span
from compdb.text.languages.wording import wording

_LEAST_CONFIDENCE = 0.4  # below it, a third of the words named in small files were wrong
_LEAST_FOR_NEW_WORDS = 0.01
_SURE = 0.8  # such words are taken in the term's other segments too
_BATCH_SIZES = (6, 12, 24, 48, 96)
_LARGEST_BATCH = 500
_MOST_KNOWN = 50


class Naming(NamedTuple):
    """Some segments in which a term's translation is missing."""

    term: str
    drafts: list[Draft]
    majority: int  # so many with the same words would make those the usual translation
    suggested: Sequence[str] = ()  # the term's translations in citation form, if there may be one


def named(translator: Translator, namings: list[Naming]) -> list[Naming]:
    """With `found` filled in where that is fairly sure."""
    searches = [(naming.term, _with_found(naming, translator)) for naming in namings]
    namings = results_of(searches, translator)
    usual = [each.term for each in namings if _has_usual(each, translator.memory.language)]
    suggested = dict(zip(usual, translator.suggest_all(usual), strict=True))
    return [
        naming._replace(suggested=[each.translation for each in suggested.get(naming.term, ())])
        for naming in namings
    ]


def _has_usual(naming: Naming, language: str) -> bool:
    found = filter(None, (draft.finding.found for draft in naming.drafts))
    counts = Counter(translation_key(text, language) for text in found)
    return max(counts.values(), default=0) >= naming.majority


def _with_found(naming: Naming, translator: Translator) -> Search[Naming]:
    """Aligning is slow, so it is spared a segment with words that were sure in an earlier one."""
    remaining, known, done = iter(naming.drafts), dict[str, re.Pattern[str]](), list[Draft]()
    sizes = chain(_BATCH_SIZES, repeat(_LARGEST_BATCH))
    while batch := list(islice(remaining, next(sizes))):
        spans = [_known_words(draft, known) for draft in batch]
        unknown = [number for number, span in enumerate(spans) if not span]
        aligned = yield [use_of(batch[number].finding) for number in unknown]
        for number, words in zip(unknown, aligned, strict=True):
            if _is_credible(words, translator, batch[number].taken):
                spans[number] = words.target_span
                if words.confidence >= _SURE and len(known) < _MOST_KNOWN:
                    known[words.text] = re.compile(rf"(?<![\w-]){re.escape(words.text)}(?![\w-])")
        for draft, span in zip(batch, spans, strict=True):
            done.append(draft._replace(finding=draft.finding.at(span)))
    return naming._replace(drafts=done)


def _known_words(draft: Draft, known: dict[str, re.Pattern[str]]) -> Span | None:
    target = draft.finding.target
    present = sorted((text for text in known if text in target), key=len, reverse=True)
    spans = (found.span() for text in present for found in known[text].finditer(target))
    return next((span for span in spans if not _is_taken(span, draft.taken)), None)


def _is_taken(span: Span, taken: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in taken)


def _is_credible(words: Alignment, translator: Translator, taken: Sequence[Span]) -> bool:
    span = words.target_span
    if not span or words.confidence < _LEAST_FOR_NEW_WORDS or _is_taken(span, taken):
        return False
    if words.confidence >= _LEAST_CONFIDENCE:
        return True
    # A word that the memory has never seen gets little confidence, so it must be the only one.
    every = wording(translator.memory.language).words(words.target)
    stems = np.array([stem_id(word.stem) for word in every], np.int64)
    counts = translator.associations.stem_counts(stems)
    new = [word for word, seen in zip(every, counts, strict=True) if not seen and not word.is_stop]
    return bool(new) and all(span[0] <= word.start < span[1] for word in new)
