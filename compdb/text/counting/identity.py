"""The ids of n-grams. `sql/schema/` computes the same ones."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING

from compdb.text.languages import all_profiles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EXHAUSTIVE_WORDS = 3  # longer runs count only where they could be a term or a label
MAX_WORDS = 5
MAX_LABEL_WORDS = 12  # a label of a user interface may be longer than any term


@cache  # it loads every language's profile, which commands that only read do without
def joint() -> re.Pattern[str]:
    """The spaces and hyphens that mean nothing. "1-2" is not "12", nor is "back up" "backup"."""
    particles = "|".join(sorted(word for each in all_profiles() for word in each.particles))
    return re.compile(f"(?:(?<![0-9])[- ]|[- ](?![0-9]))(?!(?<= )(?:{particles})$)")


def ngram_id(lemmas: str) -> int:
    """The first 63 bits of the SHA-256 of the lemmas, joined by spaces."""
    return int.from_bytes(sha256(lemmas.encode()).digest()[:8]) >> 1


def ngram_ids(phrases: Iterable[bytes]) -> "NDArray[np.int64]":
    """The same for many, in UTF-8."""
    import numpy as np  # which commands that only read do without

    digests = b"".join([sha256(lemmas).digest() for lemmas in phrases])
    return (np.frombuffer(digests, ">u8")[::4] >> 1).astype(np.int64)


def variant_key(lemmas: str) -> int:
    """The same for "heat sink", "heat-sink" and "heatsink"."""
    return ngram_id(joint().sub("", lemmas))
