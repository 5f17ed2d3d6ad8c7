"""Analyses raw sentences with a spaCy pipeline.

No token crosses a space. So what stands between two spaces, a chunk, is cut and lemmatised once,
and a text is put together from its chunks as arrays.
"""

import re
import threading
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from struct import Struct
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from compdb.runtime.batching import batches_by_size
from compdb.runtime.byte_column import places_in
from compdb.runtime.compiled import Parts, compiled
from compdb.text.analysis.embedding import Piece
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.network import ConvolutionalNetwork, Ints, Network, arrays_in
from compdb.text.analysis.pipelines import language_of, pipeline_folder
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tags import TAG, TAGS
from compdb.text.analysis.tokens import MARK, token_spans
from compdb.text.analysis.unspaced import SegmentingTagger
from compdb.text.languages import profile

_Value = TypeVar("_Value")

_HYPHEN = re.compile(r"(?<=[^\W_])([-–])(?=[^\W\d_])")
_MOST_CHUNKS = 100_000  # that are remembered
_CHARACTERS_AT_ONCE = 120_000  # more would share more windows, but leave the processor's cache

# A piece's number, its role, and the start and end of its token.
_RECORD = Struct("=4i")
# One piece gives each token its tag. The roles of such a piece add up.
_IS_HEAD, _IS_MARK, _IS_SURE_NOUN, _ENDS_COMPOUND = 1, 2, 4, 8


def _corrected(role: int, tag: str) -> str:
    if role & _IS_MARK:
        return "PUNCT"
    if role & _IS_SURE_NOUN and tag in ("ADJ", "ADV", "INTJ", "SYM"):
        return "NOUN"  # "brake caliper" is no NOUN ADV
    if role & _ENDS_COMPOUND and tag not in ("NOUN", "PROPN", "NUM"):
        return "ADJ"  # "built-in", "water-cooled"
    return "X" if tag == "PUNCT" else tag


_CORRECTED = np.array(
    [[TAG[_corrected(role, tag)] for tag in TAGS] for role in range(16)], np.uint8
)


class _Memo(dict[str, _Value]):
    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> _Value:
        self[key] = value = self._compute(key)
        return value


class Tagger(threading.local):
    """Tokenises, lemmatises and tags sentences. Each thread has its own cache of chunks."""

    def __init__(self, pipeline: str) -> None:
        self._language = language_of(pipeline)
        parts = _compiled(pipeline)
        self.network = _network(pipeline, parts)
        self._threads = ThreadpoolController()
        with self._threads.limit(limits=1):
            _touch_blas_buffers()
        rules = profile(self._language)
        self._nouns = frozenset(parts["nouns"].decode().split())
        self._clitics = re.compile(rules.clitics) if rules.clitics else None
        self._lemma = lemmatiser(self._language).lemma
        self._clear_cache()

    def _clear_cache(self) -> None:
        self._chunks = _Memo(self._add_chunk)
        # All chunks' lemmas and records, end to end. Separate objects would be slower to gather.
        self._lemmas, self._records = bytearray(), bytearray()
        self._ends = array("q", [0, 0])  # where each chunk's lemmas and records end
        self._tokens = _Memo(self._describe_token)
        self._numbers: dict[Piece, int] = {}
        self.network.forget()

    def analyse(self, texts: Sequence[str]) -> list[Sentence]:
        # One thread: the workers already fill the cores.
        with self._threads.limit(limits=1):
            groups = batches_by_size(texts, _CHARACTERS_AT_ONCE, lambda text: len(text) + 1)
            return [sentence for group in groups for sentence in self._analyse(group)]

    def _analyse(self, texts: list[str]) -> list[Sentence]:
        if len(self._chunks) > _MOST_CHUNKS:
            self._clear_cache()
        # The line feed tells a sentence's last chunk from one that a space follows.
        chunks = ("\n ".join(texts) + "\n").split(" ")
        known = np.fromiter(map(self._chunks.__getitem__, chunks), np.int64, len(chunks))
        ends = np.array(self._ends).reshape(-1, 2)
        first_bytes, first_records = ends[known].T
        sizes, counts = (ends[known + 1] - ends[known]).T
        lemmas = np.frombuffer(self._lemmas, np.uint8)[places_in(first_bytes, sizes)].tobytes()
        table = np.frombuffer(self._records, np.int32).reshape(-1, 4)[
            places_in(first_records, counts)
        ]
        numbers, roles = table[:, 0].astype(np.int64), table[:, 1]
        is_head = roles > 0

        # Where each sentence begins, counted in chunks, in pieces and in tokens.
        chunk_starts = _starts(np.array([text.count(" ") + 1 for text in texts]))
        piece_starts = _starts(counts)[chunk_starts]
        token_starts = _starts(is_head)[piece_starts]
        lemma_starts = _starts(sizes)[chunk_starts]
        offsets = _starts(np.fromiter(map(len, chunks), np.int64, len(chunks)) + 1)[:-1]
        offsets -= np.repeat(offsets[chunk_starts[:-1]], np.diff(chunk_starts))
        spans = (
            (table[:, 2:] + np.repeat(offsets, counts)[:, None])[is_head].astype("<u2").tobytes()
        )

        wanted, guessed = is_head & (roles & _IS_MARK == 0), np.zeros(len(roles), np.int64)
        guessed[wanted] = self.network.tag(
            list(self._numbers), numbers, np.diff(piece_starts), wanted
        )
        tags = _CORRECTED[roles, guessed][is_head].tobytes()
        return [
            Sentence(text, lemmas[a:b][:-1].decode(), tags[start:end], spans[4 * start : 4 * end])
            for text, (a, b), (start, end) in zip(
                texts, pairwise(lemma_starts.tolist()), pairwise(token_starts.tolist()), strict=True
            )
        ]

    def _add_chunk(self, chunk: str) -> int:
        """Keeps its lemmas, each with a space after it, and a record for each of its pieces."""
        lemmas, records, numbers = [], [], self._numbers
        for start, end in token_spans(chunk, self._language):
            lemma, parts = self._tokens[chunk[start:end]]
            lemmas.append(lemma)
            for text, role, is_last in parts:
                number = numbers.setdefault((text, is_last and end == len(chunk)), len(numbers))
                records.append(_RECORD.pack(number, role, start, end))
        self._lemmas += "".join(lemmas).encode()
        self._records += b"".join(records)
        self._ends.extend((len(self._lemmas), len(self._records) // _RECORD.size))
        return len(self._ends) // 2 - 2

    def _describe_token(self, token: str) -> tuple[str, tuple[tuple[str, int, bool], ...]]:
        """Its lemma and a space; and each piece's text, role, and whether it is the last."""
        lemma = self._lemma(token)
        role = _IS_HEAD | _IS_MARK * (lemma == MARK) | _IS_SURE_NOUN * (lemma in self._nouns)
        if not self._clitics or lemma == MARK:
            return f"{lemma} ", ((token[:100], role, True),)
        clitic = self._clitics.fullmatch(token)
        stem, *rest = filter(None, clitic.groups()) if clitic else [token]
        *modifiers, head = _HYPHEN.split(stem)
        parts = [(text, 0, False) for text in modifiers]
        parts.append((head, role | _ENDS_COMPOUND * bool(modifiers), not rest))
        parts += [(text, 0, place == len(rest)) for place, text in enumerate(rest, 1)]
        return f"{lemma} ", tuple(parts)


def _touch_blas_buffers() -> None:
    """Small products run at a third of their speed on some processors until a large one has run.

    OpenBLAS prefetches past the part of its buffers in use, where no page has been mapped yet.
    """
    np.matmul(*np.ones((2, 512, 512), np.float32))


def _starts(sizes: np.ndarray) -> Ints:
    """Where each item begins, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes)])


def _network(pipeline: str, parts: Parts) -> Network:
    if arrays := arrays_in(parts):
        return ConvolutionalNetwork(arrays)
    from compdb.text.analysis.whole_pipeline import WholePipeline, load

    return WholePipeline(load(pipeline_folder(pipeline)))


def _compiled(pipeline: str) -> Parts:
    folder = pipeline_folder(pipeline)

    def compile_() -> Parts:
        from compdb.text.analysis.compiling import compile_pipeline

        return compile_pipeline(folder, with_nouns)

    with_nouns = profile(language_of(pipeline)).pipeline_lists_nouns
    files = {str(path.relative_to(folder)): path.stat() for path in sorted(folder.rglob("*"))}
    stamps = [(name, status.st_size, status.st_mtime_ns) for name, status in files.items()]
    return compiled(pipeline, (stamps, version("spacy"), version("thinc"), with_nouns), compile_)


@cache
def tagger(pipeline: str) -> Tagger | SegmentingTagger:
    language = language_of(pipeline)
    return SegmentingTagger(language) if profile(language).segmentation else Tagger(pipeline)
