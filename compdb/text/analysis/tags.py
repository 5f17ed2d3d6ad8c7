"""The Universal POS tags, as the small integers that are stored."""

TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "EDGE",
)  # fmt: skip
TAG = {name: number for number, name in enumerate(TAGS)}
BASE = len(TAGS)


def unpack(code: int, length: int) -> list[int]:
    """The tags of a sequence that is packed as base-18 digits, the first one highest."""
    return [code // BASE**power % BASE for power in reversed(range(length))]


def describe_context(code: int, words: int) -> str:
    """An extended pattern as people read it: `DET (NOUN NOUN) VERB`."""
    left, *pattern, right = (TAGS[tag] for tag in unpack(code, words + 2))
    return f"{left} ({' '.join(pattern)}) {right}"
