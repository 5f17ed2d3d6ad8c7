"""How sure it is that a target's word is a translation."""

from enum import IntEnum


class Likeness(IntEnum):
    """How well a target's word stands for a translation. The greater is the better."""

    OTHER = 0  # it is another word
    SIMILAR = 1  # it may be another word
    SAME = 2


OTHER, SIMILAR, SAME = Likeness
