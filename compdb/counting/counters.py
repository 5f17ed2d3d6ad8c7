"""The counters that each n-gram has, declared once.

The table's columns, the merge and the loading all follow from this list, so a new counter needs a
line here and a column in a migration. Each one adds up a weight over the n-gram's occurrences,
taking each distinct sentence of the corpus once: boilerplate and revisions add nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from compdb.counting.occurrences import Occurrences


class Counter(NamedTuple):
    name: str
    weights: Callable[[Occurrences], Any]  # one for each occurrence, or one for all
    is_sparse: bool = True  # zero in most rows, and then stored as null, which takes no room


COUNTERS = (
    Counter("evidence", lambda found: 1, is_sparse=False),
    Counter("shaped", lambda found: found.shaped, is_sparse=False),  # its tags could make a term
    # Hashes of the longer runs that hold it. No variance means that it is always in the same one.
    Counter("left_sum", lambda found: found.left_extension),
    Counter("left_squares", lambda found: found.left_extension.astype(int) ** 2),
    Counter("right_sum", lambda found: found.right_extension),
    Counter("right_squares", lambda found: found.right_extension.astype(int) ** 2),
)
