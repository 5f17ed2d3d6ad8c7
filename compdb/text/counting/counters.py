"""The counters that each n-gram has, declared once.

The table's columns, the merge and the loading all follow from this list, so a new counter needs a
line here and a column in a migration. Each one adds up a weight over the n-gram's occurrences. Most
take each distinct sentence of the corpus once, so that boilerplate and revisions add nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from compdb.text.counting.occurrences import Occurrences


class CounterColumn(NamedTuple):
    """One column of the counts, and what each occurrence adds to it."""

    name: str
    weights: Callable[[Occurrences], Any]  # one for each occurrence, or one for all
    is_sparse: bool = True  # zero in most rows, and then stored as null, which takes no room
    every_line: bool = False  # repeats count too: one sentence may be marked up in several ways


def _cue(name: str, every_line: bool = False) -> CounterColumn:
    """The occurrences for which `compdb.text.counting.cues` finds this."""
    return CounterColumn(name, lambda found: found.cues[name], every_line=every_line)


MARKUP = (
    _cue("heading", every_line=True),  # in a heading, a caption or a table's head
    _cue("title", every_line=True),  # the whole heading, but for a number or an article
    _cue("defined", every_line=True),
    _cue("emphasised", every_line=True),
    _cue("labelled", every_line=True),  # marked as a label of a user interface
    _cue("code", every_line=True),  # one of its words is marked as code
)
WORDING = (
    _cue("capitalised"),  # a whole run of capitalised words in running text
    _cue("introduced"),  # "is called X"
    _cue("abbreviated"),  # either side of "direct memory access (DMA)"
    _cue("clicked"),  # "click Save As", "the Save As button"
    _cue("phrasal"),  # a verb with its particle
)
COUNTERS = (
    CounterColumn("evidence", lambda found: 1, is_sparse=False),
    # Its tags or its wording could make it a term.
    CounterColumn("shaped", lambda found: found.shaped, is_sparse=False),
    # Hashes of the longer runs that hold it. No variance means that it is always in the same one.
    CounterColumn("left_sum", lambda found: found.left_extension),
    CounterColumn("left_squares", lambda found: found.left_extension.astype(int) ** 2),
    CounterColumn("right_sum", lambda found: found.right_extension),
    CounterColumn("right_squares", lambda found: found.right_extension.astype(int) ** 2),
    *MARKUP,
    *WORDING,
)
