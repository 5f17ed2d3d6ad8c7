"""The ZIP packages of Office Open XML and OpenDocument."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import unquote

from compdb.text.reading.limits import MAX_MARKUP_BYTES, check_size, check_zip, damaged
from compdb.text.reading.parsing.xml import Element, children, local_name, parse_xml
from compdb.text.reading.unread import report_unread

_CONTENT_TYPES = "[Content_Types].xml"


class Relation(NamedTuple):
    """A link from one part of a package to another."""

    id: str
    kind: str  # the last segment of the type, which Strict and Transitional files share
    part: str


class Package:
    """An open office file, whose parts are read by name."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in archive.filelist}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def xml(self, part: str) -> Element:
        return parse_xml(self.data(part))

    def data(self, part: str) -> bytes:
        if part not in self:
            raise damaged(f"{part} is missing")
        entry = self._parts[part.lower()]
        check_size(entry.file_size, MAX_MARKUP_BYTES, "unpacked, its text")
        # Asking for the declared size keeps a part that lies about it from being unpacked whole.
        with self._archive.open(entry) as file:
            return file.read(entry.file_size)

    def content_type(self, part: str) -> str:
        """The media type that the package gives a part, or else the part's extension."""
        extension = posixpath.splitext(part)[1].lower()
        return self._types.get(f"/{part.lower()}") or self._types.get(extension[1:], extension)

    @cached_property
    def _types(self) -> dict[str, str]:
        entries = self.xml(_CONTENT_TYPES).iterchildren("*") if _CONTENT_TYPES in self else ()
        return {
            (each.get("PartName") or each.get("Extension", "")).lower(): each.get("ContentType", "")
            for each in entries
        }

    def relations(self, part: str) -> Iterator[Relation]:
        """The other parts of this package that a part refers to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        for link in children(self.xml(listing), "Relationship") if listing in self else ():
            if link.get("TargetMode") != "External":
                target = posixpath.join("/", folder, unquote(link.get("Target", "")))
                kind = link.get("Type", "").rpartition("/")[2]
                yield Relation(link.get("Id", ""), kind, posixpath.normpath(target).lstrip("/"))

    def related(self, part: str, *kinds: str) -> Iterator[Element]:
        for relation in self.relations(part):
            if relation.kind in kinds and relation.part in self:
                yield self.xml(relation.part)
            elif relation.kind in kinds and relation.kind != "styles":
                report_unread(f"its missing part {relation.part}", "Ask for the file again")

    def main_part(self) -> str:
        for relation in self.relations(""):
            if relation.kind == "officeDocument":
                return relation.part
        raise damaged("it names no main part")


@contextmanager
def open_package(path: Path | IO[bytes]) -> Iterator[Package]:
    check_zip(path)
    with zipfile.ZipFile(path) as archive:
        yield Package(archive)


def text_runs_only(root: Element) -> Element:
    """Office keeps text in `t` alone: the rest is field codes, positions and indentation."""
    for element in root.iter("*"):
        element.tail = None
        if element.text and local_name(element) != "t":
            element.text = None
    return root
