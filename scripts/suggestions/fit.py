"""Fits `suggest/model/weights.json`, and writes cross-validated suggestions for each gold term.

    python -m scripts.suggestions.fit OUT FOLDER...

`examples` says what a folder holds. OUT gets a file for each: a term, its suggestions separated by
`|`, and the confidence of the first. Each comes from weights that were fitted without that term.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compdb.suggest.model.choosing import WEIGHTS, Chooser
from compdb.suggest.model.features import Spans
from compdb.suggest.model.pooling import Pool, pool, uses_of, wording_key
from compdb.suggest.model.segments import Occurrence
from compdb.suggest.model.spans import list_spans
from compdb.suggest.model.translator import options_of
from compdb.text.languages import profile
from scripts.suggestions.examples import FOLDS, Example, examples, language_of
from scripts.suggestions.measure import write_suggestions
from scripts.suggestions.training import Group, fit

_PAIRS_FOR_EACH_PHRASE = 5  # or frequent phrases would outweigh the rest


class Listed(NamedTuple):
    example: Example
    found: list[Occurrence]
    spans: Spans


def listed(example: Example) -> Listed | None:
    translator = example.translator
    if not (found := translator.occurrences(example.phrase)):
        return None
    parts = list(
        list_spans([found], translator.partners([example.phrase]), translator.associations)
    )
    occurrence, start, end = np.hstack([part[:3] for part in parts])
    small = np.hstack([np.array(list(part.features.values()), np.float16) for part in parts])
    features = dict(zip(parts[0].features, small, strict=True))
    return Listed(example, found, Spans(occurrence, start, end, features))


def span_groups(example: Example, found: list[Occurrence], spans: Spans) -> Iterator[Group]:
    """The pairs in which the right answer is known."""
    language = example.translator.memory.language
    table = np.array(list(spans.features.values())).T
    for row in range(0, len(found), len(found) // _PAIRS_FOR_EACH_PHRASE + 1):
        places, target = np.flatnonzero(spans.occurrence == row), found[row].target
        uses = uses_of(found, spans, np.zeros(len(table)), places)
        is_right = np.array([wording_key(use.text, language) in example.keys for use in uses])
        is_inside_a_compound = _is_inside_a_compound(example, found[row])
        if uses and (is_right.any() or is_inside_a_compound or target.text in example.spoilt):
            yield Group(table[places], is_right, example.fold)


def _is_inside_a_compound(example: Example, occurrence: Occurrence) -> bool:
    return profile(example.translator.memory.language).closed_compounds and any(
        len(right) > 2 and right in key and len(key) > len(right) + 3
        for key in occurrence.target.keys
        for right in example.keys
    )


def pooled_with(chooser: Chooser, example: Example, found: list[Occurrence], spans: Spans) -> Pool:
    return pool([example.phrase], [found], [spans], chooser, example.translator.memory)


def translation_group(each: Listed, pooled: Pool) -> Group | None:
    """None where the memory may well have a right translation that the labels lack."""
    example, found, _ = each
    is_right = np.array([key in example.keys for key in pooled.keys])
    is_spoilt = all(occurrence.target.text in example.spoilt for occurrence in found)
    # Where it only ever stands within longer terms, the memory has no translation of it.
    is_nested = all(
        any(occurrence.neighbours) and _is_inside_a_compound(example, occurrence)
        for occurrence in found[:3]
    )
    if pooled.keys and (is_right.any() or is_spoilt or is_nested or example.is_gold):
        return Group(np.array(list(pooled.features.values()), np.float32).T, is_right, example.fold)
    return None


def by_fold(
    groups: Sequence[Group], fitting: Callable[[Sequence[Group]], Chooser]
) -> list[Chooser]:
    """One that has not seen each fold, and last one that has seen all."""
    return [fitting([each for each in groups if each.fold != fold]) for fold in range(FOLDS + 1)]


def main(out: Path, folders: list[Path]) -> None:
    labelled = [each for folder in folders for each in map(listed, examples(folder)) if each]
    names = list(labelled[0].spans.features)
    groups = [group for each in labelled for group in span_groups(*each)]
    spans = by_fold(groups, lambda some: fit(names, some, units=32, epochs=5, decay=0.05))

    pools = [pooled_with(spans[each.example.fold], *each) for each in labelled]
    names = list(next(pooled.features for pooled in pools if pooled.keys))
    groups = list(filter(None, map(translation_group, labelled, pools)))
    translations = by_fold(groups, lambda some: fit(names, some, units=12, epochs=12, decay=0.3))
    fitted = {"spans": spans[-1].as_json(), "translations": translations[-1].as_json()}
    WEIGHTS.write_text(json.dumps(fitted).replace("], ", "],\n") + "\n", encoding="utf-8")

    for folder in folders:
        suggested = {}
        for (example, found, _), pooled in zip(labelled, pools, strict=True):
            is_ours = example.translator.memory.language == language_of(folder)
            if example.is_gold and is_ours and pooled.keys:
                [options] = options_of(pooled, translations[example.fold], 1)
                best = example.translator.best_of(example.phrase, options, found)
                suggested[example.phrase] = best
        write_suggestions(out / f"{folder.name}.tsv", suggested)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
