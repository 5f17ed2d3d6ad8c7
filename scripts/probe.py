"""Notices when the features are no longer those that the numbers were fitted to.

The features are read on a small made-up text, with a made-up lexicon and votes. The readings are
stored with the numbers under the features' names. Changed code gives other readings, and so
fails a test, where old weights would silently give wrong scores.
"""

from itertools import zip_longest
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Ngrams
from compdb.score.model.ranking.background import Background
from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.corrections import circumstances, progress, tallies
from compdb.score.model.ranking.features import describe
from compdb.score.model.ranking.lexicon import (
    ENTRY,
    KINDS,
    Hashes,
    Lexicon,
    examples_in,
    vector_languages,
)
from compdb.score.model.ranking.votes import VOTES
from compdb.score.model.ranking.word_table import COLUMNS, WordTable, endings, word_keys
from compdb.text.analysis.sentences import Sentence, sentences_of
from compdb.text.counting.delta import tally
from compdb.text.counting.occurrences import find_occurrences
from compdb.text.reading.blocks import Block, Kind, MarkedSpan, Marking, TaggedToken
from compdb.text.reading.marks import pack_marks

_LINES: list[tuple[Kind, Marking, str]] = [
    ("heading", "label", "Relief/NOUN Valves/NOUN"),
    ("item", "term", "Relief/NOUN valve/NOUN ,/PUNCT called/VERB the/DET safety-valve/NOUN"),
    ("cell", "code", "Open/VERB a/DET hot/ADJ pressure/NOUN relief/NOUN valve/NOUN now/ADV"),
    ("paragraph", "emphasis", "Angle/NOUN of/ADP attack/NOUN (/PUNCT AOA/PROPN )/PUNCT is/AUX"),
    (
        "item",
        "code",
        "Is/AUX user/NOUN data/NOUN file/NOUN name/NOUN field/NOUN 5/NUM mode/NOUN is/AUX",
    ),
    ("caption", "term", "Click/VERB Save/VERB All/DET Valves/NOUN and/CCONJ log/VERB out/ADP"),
    (
        "paragraph",
        "label",
        "The/DET USB3/PROPN x_y/X has/VERB wet/ADJ cast/VERB oil/NOUN pump/NOUN",
    ),
]
_MARKED_LETTERS = 15
_LANGUAGE = "en"


class _MadeUpLexicon(Lexicon):
    def __init__(self) -> None:
        likeness = np.sin(np.arange(7 * len(KINDS), dtype=np.float32)).reshape(7, -1)
        super().__init__(np.zeros(2, np.uint64), np.zeros(2, ENTRY), likeness)

    def _find(self, hashes: Hashes) -> NDArray[np.void]:
        entries = np.zeros(len(hashes), ENTRY)
        sizes = {"zipf": 8, "vector": 7, "casing": 3, "example": len(KINDS) + 1, "is_compound": 2}
        for field, size in (sizes | {"heads": 5, "modifies": 11}).items():
            entries[field] = (hashes >> np.uint64(20 + size)) % np.uint64(size)
        return entries


def _rows() -> Candidates:
    sentences, marks = [], []
    for kind, marking, line in _LINES:
        pairs = (token.split("/") for token in line.split())
        tokens = tuple(
            TaggedToken(form, form.rstrip("s"), tag, form not in ("(", "AOA"))
            for form, tag in pairs
        )
        ((sentence, _),) = sentences_of([Block("", tokens=tokens)])
        assert isinstance(sentence, Sentence)
        sentences.append(sentence)
        marks.append(pack_marks(kind, (MarkedSpan(0, _MARKED_LETTERS, marking),)))
    found = find_occurrences(sentences, _LANGUAGE, marks)
    ngrams = Ngrams.counted(tally(found, np.zeros(len(marks), np.int64), np.ones(len(marks), bool)))
    words = [lemmas for lemmas in ngrams.lemmas if " " not in lemmas]
    votes = {word: [(len(word) + slot) % 4 for slot in range(VOTES)] for word in words}
    background = Background(1 << 20, {word: len(word) ** 2 for word in words}, votes, (1, 1, 0))
    ngrams = ngrams.take(np.flatnonzero(ngrams.is_ranked))
    joint_evidence = ngrams.evidence + ngrams.words % 2
    return Candidates(ngrams, joint_evidence, background, _LANGUAGE, _MadeUpLexicon())


def _table_for(words: list[str]) -> WordTable:
    keys = np.unique(word_keys([*words[::2], *endings(words)]))
    return WordTable(keys, (keys % np.arange(11, 11 + len(COLUMNS))[:, None]).astype(np.int8))


def readings() -> dict[str, float]:
    rows = _rows()
    description = describe(rows, _table_for(rows.vocabulary))
    odds = np.linspace(-8, 4, len(rows))
    learning = np.vstack([progress(rows), *tallies(rows), circumstances(rows, description, odds)])
    names = [*description.names, *(f"learning {place}" for place in range(len(learning)))]
    sums = np.vstack([description.inputs, learning]) @ np.linspace(1, 2, len(rows))
    assert len(set(names)) == len(names)
    examples = {
        f"examples in {language}": crc32(repr(examples_in(language)).encode())
        for language in vector_languages()
    }
    return dict(zip(names, sums.tolist(), strict=True)) | examples


def changed_features(fitted: dict[str, float]) -> list[str]:
    """The names of those that are new, gone, in another place, or read otherwise."""
    pairs = zip_longest(readings().items(), fitted.items(), fillvalue=("", 0.0))
    return [
        name or old_name
        for (name, value), (old_name, old_value) in pairs
        if name != old_name or abs(value - old_value) > 1e-3
    ]
