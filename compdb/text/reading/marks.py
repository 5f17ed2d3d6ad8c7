"""What a file says about a sentence, packed into the few bytes that are stored with it.

A sentence of a plain paragraph takes none. Any other takes one for the kind of its block, and five
for each marked span.
"""

from struct import Struct
from typing import get_args

from compdb.text.reading.blocks import Kind, MarkedSpan, Marking

Marks = tuple[Kind, tuple[MarkedSpan, ...]]  # the spans lie in the sentence's text

# Their places are stored, so a new name goes at the end of its type.
_KINDS: tuple[Kind, ...] = get_args(Kind)
_MARKINGS: tuple[Marking, ...] = get_args(Marking)
_SPAN = Struct("<HHB")
_PLAIN: Marks = ("paragraph", ())


def pack_marks(kind: Kind, spans: tuple[MarkedSpan, ...]) -> bytes:
    if (kind, spans) == _PLAIN:
        return b""
    packed = (_SPAN.pack(start, end, _MARKINGS.index(marking)) for start, end, marking in spans)
    return bytes([_KINDS.index(kind)]) + b"".join(packed)


def unpack_marks(packed: bytes) -> Marks:
    if not packed:
        return _PLAIN
    spans = _SPAN.iter_unpack(packed[1:])
    return _KINDS[packed[0]], tuple(MarkedSpan(a, b, _MARKINGS[code]) for a, b, code in spans)
