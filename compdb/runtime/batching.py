"""Takes a stream a list at a time, as `itertools.batched` does from Python 3.12."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def batches_by_size(
    items: Iterable[_Item], limit: int, size_of: Callable[[_Item], int]
) -> Iterator[list[_Item]]:
    """Only a batch of one item is larger than the limit."""
    batch: list[_Item] = []
    total = 0
    for item in items:
        size = size_of(item)
        if batch and total + size > limit:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch
