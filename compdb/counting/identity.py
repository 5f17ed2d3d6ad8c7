"""The ids of n-grams. `sql/schema/` computes the same ones."""

import re
from hashlib import sha256

from compdb.languages import all_profiles

EXHAUSTIVE_WORDS = 3  # longer runs count only where they could be a term or a label
MAX_WORDS = 5
MAX_LABEL_WORDS = 12  # a label of a user interface may be longer than any term

_PARTICLES = "|".join(sorted(word for each in all_profiles() for word in each.particles))
# Some spaces and hyphens mean something: "1-2" is not "12", nor is "back up" "backup".
JOINT_PATTERN = f"(?:(?<![0-9])[- ]|[- ](?![0-9]))(?!(?<= )(?:{_PARTICLES})$)"
_JOINT = re.compile(JOINT_PATTERN)


def ngram_id(lemmas: str) -> int:
    """The first 63 bits of the SHA-256 of the lemmas, joined by spaces."""
    return int.from_bytes(sha256(lemmas.encode()).digest()[:8]) >> 1


def variant_key(lemmas: str) -> int:
    """The same for "heat sink", "heat-sink" and "heatsink"."""
    return ngram_id(_JOINT.sub("", lemmas))
