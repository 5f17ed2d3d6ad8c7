"""Finding the documents among the files and folders that a user names."""

import os
import stat
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from compdb.reading.formats import CONVERTIBLE, format_of, why_not_read

_LOCK_PREFIXES = ("~$", ".~lock.")
# Folders that archivers and Windows leave behind, hidden in all but name.
_SYSTEM_FOLDERS = {"__MACOSX", "$RECYCLE.BIN", "System Volume Information"}


@dataclass
class Found:
    """The documents to read, the other files by type, and the paths that need attention."""

    files: list[Path] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    problems: list[tuple[Path, str]] = field(default_factory=list)


def find_documents(paths: Iterable[str | Path]) -> Found:
    """Walk folders in order of name. Links are resolved, and each file is listed once."""
    search = _Search()
    for path in paths:
        search.add_named(real_path(path))
    return search.found


def is_document(path: Path, root: Path) -> bool:
    """Whether a walk of `root` would take this file, which need not exist yet."""
    parts = _parts_below(path, root)
    if not parts or format_of(path) is None or path.is_dir():
        return False
    return not any(_reason_to_ignore(root.joinpath(*parts[: n + 1])) for n in range(len(parts)))


def _parts_below(path: Path, root: Path) -> tuple[str, ...]:
    for inner, outer in (
        (path.absolute(), root.absolute()),
        (_resolved(path.parent) / path.name, _resolved(root)),
    ):
        if inner.is_relative_to(outer):
            return inner.relative_to(outer).parts
    return ()


def real_path(typed: str | Path) -> Path:
    """The path under which a document is stored, and so also the one to look it up by."""
    return _resolved(os.path.expanduser(typed))  # noqa: PTH111 - never raises


def _resolved(path: str | Path) -> Path:
    # Path.resolve raises on a loop of links before Python 3.13.
    return Path(os.path.realpath(path))


def _reason_to_ignore(path: Path) -> str | None:
    if path.name.startswith(_LOCK_PREFIXES):
        return "lock file"
    if path.name.startswith(".") or path.name in _SYSTEM_FOLDERS or _flagged_hidden(path):
        return "hidden"
    return None


def _flagged_hidden(path: Path) -> bool:
    """Windows and macOS can hide a file of any name."""
    try:
        status = path.lstat()
    except OSError:
        return False
    return bool(
        getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    )


def describe_os_error(error: OSError) -> str:
    """The cause and cure of a failure to open a file or folder."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "no such file or folder. Check the path"
    if isinstance(error, PermissionError):
        return "permission denied. Get the right to read it, or close the program that holds it"
    return f"it cannot be read ({error.strerror or error}). Check the path and its disk"


class _Search:
    def __init__(self) -> None:
        self.found = Found()
        self._seen: set[Path] = set()

    def add_named(self, path: Path) -> None:
        try:
            mode = path.stat().st_mode
        except OSError as error:
            self._problem(path, describe_os_error(error))
            return
        if stat.S_ISDIR(mode):
            self._add_folder(path)
        elif not stat.S_ISREG(mode):
            self._problem(path, "it is a pipe or a device. Save its text to a file and name that")
        elif path.name.startswith(_LOCK_PREFIXES):
            # A shell pattern such as *.docx names these too.
            self.found.passed_over["lock file"] += 1
        elif format_of(path) is None:
            self._problem(path, why_not_read(path))
        else:
            self._add_file(path)

    def _add_folder(self, root: Path) -> None:
        pending = self._entries(root)
        while pending:
            entry = pending.pop()
            if reason := _reason_to_ignore(entry):
                self.found.passed_over[reason] += 1
                continue
            try:
                path = _resolved(entry) if entry.is_symlink() else entry
                mode = path.stat().st_mode
            except OSError as error:
                if isinstance(error, PermissionError) or format_of(entry):
                    self._problem(entry, describe_os_error(error))
                else:
                    self.found.passed_over["broken link"] += 1
                continue
            if stat.S_ISDIR(mode):
                # A link back up the tree would bring in files that nobody named.
                if not root.is_relative_to(path):
                    pending += self._entries(path)
            elif not stat.S_ISREG(mode):
                self.found.passed_over["special file"] += 1
            elif format_of(path):
                self._add_file(path)
            elif path.suffix.lower() in CONVERTIBLE:
                self._problem(path, why_not_read(path))
            else:
                self.found.passed_over[path.suffix.lower() or "no extension"] += 1

    def _entries(self, folder: Path) -> list[Path]:
        """What a folder holds, last name first; nothing for a folder that was walked before."""
        if folder in self._seen:
            return []
        try:
            entries = sorted(folder.iterdir(), key=lambda entry: entry.name, reverse=True)
        except OSError as error:
            self._problem(folder, describe_os_error(error))
            return []
        self._seen.add(folder)
        return entries

    def _add_file(self, path: Path) -> None:
        try:
            str(path).encode()
        except UnicodeEncodeError:
            self._problem(path, "its name is not valid Unicode, so it cannot be stored. Rename it")
            return
        if path not in self._seen:
            self._seen.add(path)
            self.found.files.append(path)

    def _problem(self, path: Path, message: str) -> None:
        if path not in self._seen:
            self._seen.add(path)
            self.found.problems.append((path, message))
