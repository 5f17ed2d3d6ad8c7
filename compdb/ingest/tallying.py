"""The one place where sentences, with their marks, are added to the counts or taken from them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.sentences import Sentence
from compdb.counting.delta import SeenNgrams, tally
from compdb.counting.occurrences import Ints, Occurrences
from compdb.ingest.merging import merge
from compdb.store.connection import Store


class Listing(NamedTuple):
    """Lines of some texts. A sentence is listed as often as it occurs."""

    ids: list[int]
    sentences: list[Sentence]
    marks: list[bytes]  # see `compdb.store.marks`
    contents: Ints  # the text that each belongs to; negative for a line that does not count
    unique: NDArray[np.bool_]  # it enters the corpus for the first time, or leaves it for good
    occurrences: Occurrences


def count_listing(store: Store, listing: Listing, sign: int, seen: SeenNgrams | None) -> None:
    """Add the lines, or with `sign` -1 subtract them. `seen` serves a text that takes several."""
    merge(store, tally(listing.occurrences, listing.contents, listing.unique, sign, seen))
