"""Compares paths, which may have been stored on another machine."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from compdb.text.reading import files

_PART = re.compile(r"[^/\\]+")
_NUMBER = re.compile(r"[\d._ -]*\d[\d._ -]*")


class Shift(NamedTuple):
    """What lay in the folder `old` lies in `new`, under the same relative names."""

    old: str
    new: str

    def source_of(self, path: str) -> str:
        """Where something in `new` was."""
        separator = "\\" if "\\" in self.old else "/"
        below = parts_of(path)[len(parts_of(self.new)) :]
        return separator.join([self.old.rstrip(separator), *below]) if below else self.old

    def narrowed_to(self, root: Path) -> "Shift":
        """The same for `root` alone, if that is a part of `new`."""
        if root.is_relative_to(self.new):
            return Shift(self.source_of(str(root)), str(root))
        return self

    @property
    def is_between_versions(self) -> bool:
        """Whether the folders' names differ in their numbers alone, as v1 and v2 do."""
        return _NUMBER.sub("", self.old) == _NUMBER.sub("", self.new)

    @property
    def goes_back(self) -> bool:
        """Whether `new` is numbered as the earlier version."""
        old, new = ([*map(int, re.findall("[0-9]+", folder))] for folder in self)
        return self.is_between_versions and new < old


def parts_of(path: str) -> tuple[str, ...]:
    return tuple(_PART.findall(path))


def tail_of(path: str, names: int) -> tuple[str, ...]:
    return parts_of(path)[-names:] if names else ()


def lies_in(path: str, folders: Iterable[str]) -> bool:
    parts = parts_of(path)
    return any(parts[: len(head)] == head for head in map(parts_of, folders))


def shared_tail(one: str, other: str) -> int:
    """How many names two paths end with alike."""
    pairs = list(zip(reversed(parts_of(one)), reversed(parts_of(other)), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))


def shift_between(old: str, new: str) -> Shift:
    """The folders in which two files' paths begin to be alike; for a renamed one, its own."""
    names = max(shared_tail(old, new), 1)
    return Shift(_without_last(old, names), _without_last(new, names))


def are_versions(old: str, new: str) -> bool:
    """Whether two files, or the folders that they lie in, are numbered as versions."""
    folders = shift_between(old, new)
    return (Shift(old, new) if folders.old == folders.new else folders).is_between_versions


def _without_last(path: str, names: int) -> str:
    kept = list(_PART.finditer(path))[:-names]
    return path[: kept[-1].end()] if kept else os.sep


def is_gone(path: str) -> bool:
    try:
        files.size_of(Path(path))
    except OSError as error:
        # A folder that cannot be read just now is no proof.
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_same_file(one: str, other: str) -> bool:
    """As under two mount points. A hard link is a copy: an editor that saves one parts them."""
    try:
        first, second = Path(one).stat(), Path(other).stat()
    except OSError:
        return False
    return os.path.samestat(first, second) and first.st_ino != 0 and first.st_nlink == 1


def common_place(paths: list[str]) -> str:
    """The one path, or the folder that holds them all; empty if there is none."""
    try:
        return os.path.commonpath(paths)
    except ValueError:
        return ""
