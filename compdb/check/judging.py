"""Judges the segments of files a batch at a time, on all cores once there are many."""

import pickle
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from compdb.check.cores import Cores
from compdb.dictionary.glossary.glossary import Glossary, Judgement
from compdb.runtime.batching import batches_by_size

if TYPE_CHECKING:  # a worker needs no readers
    from compdb.check.segments import Segment

_BATCH_CHARACTERS = 200_000
_FIRST_BATCHES = 5  # so few would not repay a worker's start

_Texts = Mapping[str, list[tuple[str, str]]]  # the sources with their targets, by language


def judged(
    segments: Iterable["Segment"], glossary: Callable[[str], Glossary], cores: Cores
) -> Iterator[tuple["Segment", Judgement]]:
    """In their order. A segment with no target is judged as if that were empty."""
    packed = cache(lambda language: pickle.dumps(glossary(language)))

    def here(texts: _Texts) -> Mapping[str, Glossary | bytes]:
        return {language: glossary(language) for language in texts}

    def there(texts: _Texts) -> Mapping[str, Glossary | bytes]:
        return {language: packed(language) for language in texts}

    def task(batch: list["Segment"]) -> _Texts:
        sent.append(batch)
        texts = defaultdict(list)
        for segment in batch:
            texts[segment.language].append((segment.source, segment.target or ""))
        return texts

    sent: deque[list[Segment]] = deque()
    tasks = map(task, batches_by_size(segments, _BATCH_CHARACTERS, _size))
    first = cores.map(_judge, islice(tasks, _FIRST_BATCHES), here, None)
    for by_language in chain(first, cores.map(_judge, tasks, here, there)):
        in_order = {language: iter(own) for language, own in by_language.items()}
        yield from ((segment, next(in_order[segment.language])) for segment in sent.popleft())


def _size(segment: "Segment") -> int:
    return len(segment.source) + len(segment.target or "")


def _judge(glossaries: Mapping[str, Glossary | bytes], texts: _Texts) -> dict[str, list[Judgement]]:
    return {
        language: (_unpickled(own) if isinstance(own, bytes) else own).judge_all(texts[language])
        for language, own in glossaries.items()
    }


@lru_cache(maxsize=64)
def _unpickled(packed: bytes) -> Glossary:
    """A worker keeps it, with its indexes, for the next batch."""
    return pickle.loads(packed)
