"""The text of XML entities, as a file declares them, or a DTD or its book that lies near it."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache
from html import unescape
from html.entities import html5
from pathlib import Path

from compdb.text.reading.blocks import SPACED_GAP
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.limits import MEGABYTE
from compdb.text.reading.parsing.decoding import decode
from compdb.text.reading.parsing.xml import Element
from compdb.text.reading.unread import report_unread

_LONGEST_TEXT = 1000
_DEEPEST_NESTING = 5
_MOST_FILES = 50
_BOOK_SUFFIXES = (".dbk", ".docbook", ".xml")
_BOOK_HEAD_BYTES = 1 << 16  # which hold its declarations
_LARGEST_FILE_BYTES = 2 * MEGABYTE
# Only a relative path, near the document, to a file of declarations. Nothing else is ever opened.
_NEARBY = re.compile(r"(?:\./)?(?:\.\./){0,2}(?:\w[\w .-]*/)*\w[\w .-]*\.(?:dtd|ent|mod)", re.I)
_DECLARATION = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!ENTITY\s+(?P<parameter>%\s+)?(?P<name>[\w.:-]+)\s+
    (?P<external>SYSTEM\s+|PUBLIC\s+(?:"[^"]*"|'[^']*')\s+)?(?P<value>"[^"]*"|'[^']*')""",
    re.DOTALL | re.VERBOSE,
)
_PREDEFINED = ("amp", "apos", "gt", "lt", "quot")
_TAG = re.compile(r"<[^<>]*>")
_REFERENCE = re.compile(r"&([\w.:-]+);")


class Entities:
    """The entities of one document. Without its `path`, no other file is opened."""

    def __init__(self, root: Element, path: Path | None) -> None:
        self._root = root
        self._path = path
        self._texts: dict[str, str] = {}

    def text(self, name: str, depth: int = 0) -> str:
        """A character or a short phrase; else a gap."""
        if name not in self._texts:
            self._texts[name] = self._expanded(name, depth)
        return self._texts[name]

    def _expanded(self, name: str, depth: int) -> str:
        declared = self._own if name in self._own else self._nearby
        if name in _PREDEFINED or (name not in declared and f"{name};" in html5):
            return html5[f"{name};"]
        if name not in declared:
            report_unread(
                "an entity that nothing declares",
                "Put its book, .dtd or .ent file beside the document, outside any archive",
            )
        elif isinstance(value := declared[name], Path):
            report_inclusion(str(value))
        else:
            if depth < _DEEPEST_NESTING:
                pieces = _REFERENCE.split(_TAG.sub("", value)[: 2 * _LONGEST_TEXT])
                pieces[::2] = map(unescape, pieces[::2])
                pieces[1::2] = [self.text(inner, depth + 1) for inner in pieces[1::2]]
                if max(len(value), len(text := "".join(pieces))) <= _LONGEST_TEXT:
                    return text
            report_unread("a long or deeply nested entity", "Expand it, as `xmllint --noent` does")
        return SPACED_GAP

    @cached_property
    def _own(self) -> dict[str, str | Path]:
        """An entity may stand for a whole file."""
        dtd = self._root.getroottree().docinfo.internalDTD
        entities = () if dtd is None else dtd.iterentities()
        return {e.name: Path(e.system_url) if e.system_url else e.content or "" for e in entities}

    @cached_property
    def _nearby(self) -> dict[str, str | Path]:
        """The first declaration of a name holds."""
        if self._path is None:
            return {}
        folder, document = self._path.parent, self._root.getroottree().docinfo
        own = () if document.internalDTD is None else document.internalDTD.iterentities()
        named = [*(each.system_url for each in own), document.system_url]
        files = [folder / name for name in named if _NEARBY.fullmatch(name or "")]
        # A chapter relies on its book to declare entities, or to name the files that do.
        files += filter(None, [_books(folder, folder.stat().st_mtime_ns).get(self._path.name)])
        files += sorted(folder.glob("*.ent"))
        declared: dict[str, str | Path] = {}
        for number, file in enumerate(files):  # the list grows
            if (
                number < _MOST_FILES
                and file.is_file()
                and file.stat().st_size < _LARGEST_FILE_BYTES
            ):
                for found in _DECLARATION.finditer(decode(file.read_bytes())):
                    value = (found["value"] or "")[1:-1]
                    if found["parameter"]:
                        is_nearby = found["external"] and _NEARBY.fullmatch(value)
                        files += [file.parent / value] if is_nearby else []
                    elif found["name"]:
                        meaning = Path(value) if found["external"] else value
                        declared.setdefault(found["name"], meaning)
        return declared


@lru_cache(maxsize=8)
def _books(folder: Path, version: int) -> dict[str, Path]:
    """By a chapter's file name, the document beside it that includes it as an entity.

    `version` ends the caching when the folder changes.
    """
    books: dict[str, Path] = {}
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() in _BOOK_SUFFIXES and path.is_file():
            with suppress(OSError), path.open("rb") as file:
                head = file.read(_BOOK_HEAD_BYTES).decode(errors="ignore")
                for found in _DECLARATION.finditer(head):
                    if found["external"]:
                        books.setdefault(found["value"][1:-1].removeprefix("./"), path)
    return books
