"""The unit of a translation memory."""

from typing import NamedTuple


class Pair(NamedTuple):
    language: str  # the target's tag, such as de or pt-BR
    source: str
    target: str
