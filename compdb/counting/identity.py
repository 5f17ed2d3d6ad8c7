"""The ids of n-grams. `sql/schema/` computes the same ones."""

import re
from hashlib import sha256

MAX_WORDS = 5

# Between digits a space or hyphen means something: "1-2" is not "12".
JOINT_PATTERN = "(?<![0-9])[- ]|[- ](?![0-9])"
_JOINT = re.compile(JOINT_PATTERN)


def ngram_id(lemmas: str) -> int:
    """The first 63 bits of the SHA-256 of the lemmas, joined by spaces."""
    return int.from_bytes(sha256(lemmas.encode()).digest()[:8]) >> 1


def variant_key(lemmas: str) -> int:
    """The same for "heat sink", "heat-sink" and "heatsink"."""
    return ngram_id(_JOINT.sub("", lemmas))
