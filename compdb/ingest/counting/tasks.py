"""The tasks that tag and count a batch. They need neither files nor database."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.database.binary_rows import Numbers, Strings, binary_rows
from compdb.errors import CompdbError
from compdb.runtime.byte_column import ByteColumn
from compdb.text.analysis.pipelines import analyser_version
from compdb.text.analysis.sentences import Sentence
from compdb.text.counting.delta import tally
from compdb.text.counting.occurrences import find_occurrences
from compdb.text.counting.summing import pack, split
from compdb.text.counting.token_table import Ints

Tagged = tuple[str, str, bytes, bytes]  # a `Sentence`, which takes ten times as long to pickle


def tag(raw: list[str], pipeline: str, analyser: str) -> list[Tagged]:
    from compdb.text.analysis.tagger import tagger

    if analyser_version(pipeline) != analyser:
        raise CompdbError(
            f"A worker has the analyser {analyser_version(pipeline)}, but the corpus has "
            f"{analyser}. Install the same compdb and model on every worker."
        )
    return [sentence[:] for sentence in tagger(pipeline).analyse(raw)]


class LineColumns(NamedTuple):
    """The lines of a batch, as columns."""

    contents: Ints
    positions: Ints
    ids: Ints
    opens_block: NDArray[np.bool_]
    uses: Ints  # of a sentence that is new to the corpus, at its first line; otherwise zero
    marks: list[bytes]
    sentences: list[Tagged]


class RangeDelta(NamedTuple):
    """What a batch changes in one range of ids."""

    ids: Ints
    delta: bytes


class CountedBatch(NamedTuple):
    """A batch's changes to the counts, and its rows for the tables of text."""

    pieces: list[RangeDelta]
    words: Ints  # of each line
    sentences: bytes  # for the statement `copy_sentences`
    links: bytes  # for `copy_links`


def count(lines: LineColumns, language: str, ranges: int) -> CountedBatch:
    sentences = [*map(Sentence._make, lines.sentences)]
    found = find_occurrences(sentences, language, lines.marks)
    delta = tally(found, lines.contents, lines.uses > 0)
    links = [
        Numbers(lines.contents, ">i4"),
        Numbers(lines.positions, ">i4"),
        Numbers(lines.ids, ">i8"),
        Numbers(lines.opens_block, "?"),
    ]
    return CountedBatch(
        [RangeDelta(piece.ids, pack(piece)) for piece in split(delta, ranges)],
        np.bincount(found.sentence[found.words[found.ngram] == 1], minlength=len(sentences)),
        _new_sentences(lines, sentences),
        binary_rows(links, [Strings(ByteColumn.of(lines.marks))]),
    )


def _new_sentences(lines: LineColumns, sentences: list[Sentence]) -> bytes:
    places = np.flatnonzero(lines.uses)
    places = places[np.argsort(lines.ids[places])]
    new = [sentences[place] for place in places.tolist()]
    strings = (
        [sentence.text.encode() for sentence in new],
        [sentence.lemmas.encode() for sentence in new],
        [sentence.tags for sentence in new],
        [sentence.spans for sentence in new],
    )
    return binary_rows(
        [Numbers(lines.ids[places], ">i8"), Numbers(lines.uses[places], ">i4")],
        [Strings(ByteColumn.of(column)) for column in strings],
    )
