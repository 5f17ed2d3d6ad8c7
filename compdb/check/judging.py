"""Judges the segments of files a batch at a time, on all cores once there are many."""

import pickle
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice

from compdb.check.segments import Segment
from compdb.dictionary.glossary.glossary import Glossary, Judgement
from compdb.runtime.batching import batches_by_size
from compdb.runtime.workers import HERE, Workers

_BATCH_CHARACTERS = 200_000
_FEWEST_BATCHES = 8  # for workers to repay their start

# For each language: its glossary, pickled if it has to travel, and the sources with their targets.
_Task = dict[str, tuple[Glossary | bytes, list[tuple[str, str]]]]


def judged(
    segments: Iterable[Segment], glossary: Callable[[str], Glossary], workers: Workers
) -> Iterator[tuple[Segment, Judgement]]:
    """In their order. A segment with no target is judged as if that were empty."""
    batches = batches_by_size(segments, _BATCH_CHARACTERS, _size)
    first = list(islice(batches, _FEWEST_BATCHES))
    is_large = len(first) == _FEWEST_BATCHES
    packed = cache(lambda language: pickle.dumps(glossary(language))) if is_large else glossary
    sent: deque[list[Segment]] = deque()

    def task(batch: list[Segment]) -> _Task:
        sent.append(batch)
        texts = defaultdict(list)
        for segment in batch:
            texts[segment.language].append((segment.source, segment.target or ""))
        return {language: (packed(language), own) for language, own in texts.items()}

    for results in (workers if is_large else HERE).map(_judge, map(task, chain(first, batches))):
        in_order = {language: iter(own) for language, own in results.items()}
        yield from ((segment, next(in_order[segment.language])) for segment in sent.popleft())


def _size(segment: Segment) -> int:
    return len(segment.source) + len(segment.target or "")


def _judge(task: _Task) -> dict[str, list[Judgement]]:
    return {
        language: (_unpickled(packed) if isinstance(packed, bytes) else packed).judge_all(texts)
        for language, (packed, texts) in task.items()
    }


@lru_cache(maxsize=64)
def _unpickled(packed: bytes) -> Glossary:
    """A worker keeps it, with its indexes, for the next batch."""
    return pickle.loads(packed)
