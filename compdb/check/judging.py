"""Judges the segments of files a batch at a time, on all cores once there are many.

Terms are found in this process, so that a worker needs only their rules, and not the glossary.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from compdb.check.cores import Cores, call_all
from compdb.check.segments import Segment
from compdb.dictionary.glossary.glossary import Glossary, Judgement, Judging
from compdb.dictionary.glossary.judging import Verdict
from compdb.runtime.batching import batches_by_size

_BATCH_CHARACTERS = 200_000
_FIRST_BATCHES = 3  # so few would not repay a worker's start


def judged(
    segments: Iterable[Segment], glossary: Callable[[str], Glossary], cores: Cores
) -> Iterator[tuple[Segment, Judgement]]:
    """In their order. A segment with no target is judged as if that were empty."""
    begun: deque[tuple[list[Segment], dict[str, Judging]]] = deque()

    def begin(batch: list[Segment]) -> Callable[[], list[list[list[Verdict]]]]:
        texts = defaultdict(list)
        for segment in batch:
            texts[segment.language].append((segment.source, segment.target or ""))
        judgings = {language: glossary(language).begin(own) for language, own in texts.items()}
        begun.append((batch, judgings))
        return partial(call_all, [judging.task for judging in judgings.values()])

    tasks = map(begin, batches_by_size(segments, _BATCH_CHARACTERS, _size))
    first = cores.run(islice(tasks, _FIRST_BATCHES), is_large=False)
    for results in chain(first, cores.run(tasks, is_large=True)):
        batch, judgings = begun.popleft()
        in_order = {
            language: iter(judging.finish(verdicts))
            for (language, judging), verdicts in zip(judgings.items(), results, strict=True)
        }
        yield from ((segment, next(in_order[segment.language])) for segment in batch)


def _size(segment: Segment) -> int:
    return len(segment.source) + len(segment.target or "")
