"""Finding the documents among the files and folders that a user names."""

import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from compdb.errors import ReadError
from compdb.text.reading import files, formats
from compdb.text.reading.formats import CONVERTIBLE, XLIFF_EXTENSIONS, format_of, why_not_read
from compdb.text.reading.limits import check_size

_LOCK_PREFIXES = ("~$", ".~lock.")
# Folders that archivers and Windows leave behind, hidden in all but name.
_SYSTEM_FOLDERS = {"__MACOSX", "$RECYCLE.BIN", "System Volume Information"}
_XLIFF_HEAD_BYTES = 1 << 16


@dataclass
class Found:
    """The documents to read, the other files by type, and the paths that need attention."""

    files: list[Path] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    problems: list[tuple[Path, str]] = field(default_factory=list)
    # The path as it was walked, of each file that was reached only through a link.
    routes: dict[Path, Path] = field(default_factory=dict)


def find_documents(
    paths: Iterable[str | Path], also: Callable[[Path], bool] = lambda path: False
) -> Found:
    """Walk folders and archives in order of name. Links are resolved; a file is listed once.

    `also` takes further files, whatever their extensions.
    """
    search = _Search(also)
    for path in paths:
        search.add_named(real_path(path))
    return search.found


def is_document(path: Path, root: Path) -> bool:
    """Whether a walk of `root` would take this file or archive, which need not exist yet."""
    parts = _parts_below(path, root)
    if not parts or path.is_dir() or not (files.is_archive(path) or _is_readable(path)):
        return False
    return not any(_reason_to_ignore(root.joinpath(*parts[: n + 1])) for n in range(len(parts)))


def _is_readable(path: Path) -> bool:
    """Whether its extension is known and, where that says too little, its content too."""
    file_format = format_of(path)
    if file_format is None or not file_format.is_ambiguous:
        return file_format is not None
    try:
        check_size(files.size_of(path), file_format.max_bytes)
        with files.unpacked(path, file_format.max_bytes) as on_disk:
            return import_module(file_format.module, formats.__name__).recognises(on_disk)
    except (OSError, ReadError, RecursionError):
        return False


def _needs_converting(path: Path) -> bool:
    readable = CONVERTIBLE.get(path.suffix.lower())
    return readable is not None and not files.exists(path.with_suffix(readable))


def _package_documents(members: list[Path]) -> set[Path]:
    """The XLIFF files of a translation package; the rest are originals, reports and memories.

    Trados also keeps a copy of each, with no target, in a folder for the source language.
    """
    documents = {member for member in members if member.suffix.lower() in XLIFF_EXTENSIONS}
    copies = Counter(document.name for document in documents)
    return {each for each in documents if copies[each.name] == 1 or _names_a_target(each)}


def _names_a_target(xliff: Path) -> bool:
    try:
        with files.open_file(xliff) as file:
            start = file.read(_XLIFF_HEAD_BYTES).replace(b"\0", b"")
    except OSError:
        return True  # reading it will report the fault
    return b"target-language" in start or b"source-language" not in start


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
    def __init__(self, also: Callable[[Path], bool]) -> None:
        self.found = Found()
        self._also = also
        self._seen: set[Path] = set()

    def add_named(self, path: Path) -> None:
        try:
            mode = path.stat().st_mode
        except OSError as error:
            if not files.is_member(path):
                self._problem(path, describe_os_error(error))
                return
            mode = stat.S_IFREG
        if stat.S_ISDIR(mode):
            self._add_folder(path)
        elif not stat.S_ISREG(mode):
            self._problem(path, "it is a pipe or a device. Save its text to a file and name that")
        elif path.name.startswith(_LOCK_PREFIXES):
            # A shell pattern such as *.docx names these too.
            self.found.passed_over["lock file"] += 1
        elif files.is_archive(path) or files.is_folder(path):
            self._add_archive(path, path)
        elif format_of(path) is None and not self._also(path):
            self._problem(path, why_not_read(path))
        else:
            self._add_file(path, path)

    def _add_folder(self, root: Path) -> None:
        pending = [(entry, entry) for entry in self._entries(root)]
        while pending:
            entry, route = pending.pop()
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
                    pending += ((inner, route / inner.name) for inner in self._entries(path))
            elif not stat.S_ISREG(mode):
                self.found.passed_over["special file"] += 1
            elif files.is_archive(path):
                self._add_archive(path, route)
            else:
                self._consider(path, route)

    def _add_archive(self, archive: Path, route: Path) -> None:
        try:
            members = list(files.members(archive))
        except ReadError as error:
            self._problem(archive, str(error))
            return
        packaged = [member for member in members if files.is_packaged(member)]
        unwanted = set(packaged) - _package_documents(packaged)
        for member in members:
            inner = member.relative_to(archive)
            steps = (archive / step for step in (inner, *inner.parents[:-1]))
            if reason := next(filter(None, map(_reason_to_ignore, steps)), None):
                self.found.passed_over[reason] += 1
            elif member in unwanted:
                self.found.passed_over["beside a package's XLIFF"] += 1
            else:
                self._consider(member, route / inner)

    def _consider(self, path: Path, route: Path) -> None:
        if self._also(path) or _is_readable(path):
            self._add_file(path, route)
        elif _needs_converting(path):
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

    def _add_file(self, path: Path, route: Path) -> None:
        try:
            str(path).encode()
        except UnicodeEncodeError:
            self._problem(path, "its name is not valid Unicode, so it cannot be stored. Rename it")
            return
        if path not in self._seen:
            self._seen.add(path)
            self.found.files.append(path)
            self.found.routes[path] = route
        if route == path:
            self.found.routes.pop(path, None)

    def _problem(self, path: Path, message: str) -> None:
        if path not in self._seen:
            self._seen.add(path)
            self.found.problems.append((path, message))
