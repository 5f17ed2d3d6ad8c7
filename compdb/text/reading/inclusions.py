"""The files that a document takes text from. Each is a document of its own, and is not followed."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from urllib.parse import unquote

from compdb.notices import first_and_more
from compdb.text.reading import files
from compdb.text.reading.discovery import real_path
from compdb.text.reading.formats import format_of

_UNNAMED = ""
_names: ContextVar[set[str]] = ContextVar("included files")


def report_inclusion(reference: str | None = None) -> None:
    """`reference` is a relative path or address, if the document that is being read gives one."""
    names = _names.get(set())
    if not reference:
        names.add(_UNNAMED)
    elif name := reference.partition("#")[0].strip():  # else it is a part of the same document
        names.add(unquote(name))


@contextmanager
def noting_inclusions() -> Iterator[set[str]]:
    names: set[str] = set()
    token = _names.set(names)
    try:
        yield names
    finally:
        _names.reset(token)


def included_by(document: Path, names: Iterable[str]) -> set[Path | None]:
    """None stands for what is not a document that can be found, such as the target of a key."""

    def found(name: str) -> Path | None:
        with suppress(OSError, ValueError):  # no file can have that name
            path = real_path(document.parent / name)
            if name != _UNNAMED and format_of(path) and files.exists(path):
                return path
        return None

    return set(map(found, names))


def left_out(included: set[Path | None], read: Container[Path], *, is_alone: bool) -> str | None:
    """A note on what a job does not read of these. `is_alone` if it lacks the document's folder."""
    if missed := sorted(path for path in included if path and path not in read):
        which = first_and_more(missed)
    elif is_alone and None in included:
        which = "other files"
    else:
        return None
    return f"could not read text that it takes from {which}. Name a folder that holds it all"
