"""Compares paths, which may have been stored on another machine."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_PART = re.compile(r"[^/\\]+")
_NUMBER = re.compile(r"[\d._ -]*\d[\d._ -]*")


class Move(NamedTuple):
    """What lay in the folder `old` lies in `new`, under the same relative names."""

    old: str
    new: str

    def narrowed_to(self, root: Path) -> "Move":
        """The same for `root` alone, if that is a part of `new`."""
        if not root.is_relative_to(self.new) or root == Path(self.new):
            return self
        separator = "\\" if "\\" in self.old else "/"
        below = root.relative_to(self.new).parts
        return Move(separator.join([self.old.rstrip(separator), *below]), str(root))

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


def move_between(old: str, new: str) -> Move:
    """The two paths without the names that they both end in, or at least without the file's."""
    names = max(shared_tail(old, new), 1)
    return Move(_without_last(old, names), _without_last(new, names))


def _without_last(path: str, names: int) -> str:
    kept = list(_PART.finditer(path))[:-names]
    return path[: kept[-1].end()] if kept else os.sep


def common_place(paths: list[str]) -> str:
    """The one path, or the folder that holds them all; empty if there is none."""
    try:
        return os.path.commonpath(paths)
    except ValueError:
        return ""
