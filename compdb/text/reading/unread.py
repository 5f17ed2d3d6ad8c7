"""Telling the user about the parts of a file that its reader met and could not read."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MOST_NOTES = 10
_EMBEDDED = "an embedded object"
_parts: ContextVar[Counter[tuple[str, str]]] = ContextVar("unread parts")


def report_unread(part: str, cure: str = "") -> None:
    """Note a part, such as "an embedded RTF file", of the file that is being read."""
    _parts.get(Counter())[part, cure] += 1


def report_embedded_object() -> None:
    report_unread(_EMBEDDED, "Save it as a file of its own, and name that too")


def is_about_embedded_object(note: str) -> bool:
    """That is a document in its own right, so this one was still read whole."""
    return _EMBEDDED in note


@contextmanager
def noting_unread() -> Iterator[list[str]]:
    """Gives a list that, on leaving, holds a sentence for each kind of part reported."""
    notes: list[str] = []
    parts: Counter[tuple[str, str]] = Counter()
    token = _parts.set(parts)
    try:
        yield notes
    finally:
        _parts.reset(token)
    for (part, cure), count in parts.most_common(_MOST_NOTES):
        times = f" ({count:,} times)" if count > 1 else ""
        notes.append(f"could not read {part}{times}{f'. {cure}' if cure else ''}")
    if len(parts) > _MOST_NOTES:
        notes.append(f"could not read {len(parts) - _MOST_NOTES:,} more of its parts")
