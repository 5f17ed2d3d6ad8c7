"""The filters that `top`, `export` and `suggest` share, from their arguments."""

from collections.abc import Iterable, Sequence
from datetime import date

from compdb.corpus.connected import PathLike, several
from compdb.database.selection import Order, Selection, kinds_named

Docs = PathLike | Iterable[PathLike | int]


def selection_of(
    n: int | None,
    by: Order,
    words: int | Sequence[int] | None,
    kinds: str | Iterable[str],
    within: Docs,
    not_within: Docs,
    since: date | None,
    proposed: bool,
    *,
    with_strong_words: bool = True,
) -> Selection:
    lengths = [words] if isinstance(words, int) else words
    return Selection(
        n,
        by,
        lengths,
        several(within),
        since,
        proposed=proposed,
        not_within=several(not_within),
        kinds=kinds_named(kinds),
        with_strong_words=with_strong_words and not lengths,
    )
