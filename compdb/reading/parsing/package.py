"""The ZIP packages of Office Open XML and OpenDocument."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from compdb.reading.limits import MAX_MARKUP_BYTES, check_size, check_zip, damaged
from compdb.reading.parsing.xml import Element, children, local_name, parse_xml

# The names that word processors and converters give to styles for code.
CODE_STYLE = re.compile(
    r"(?:^|\b|_)(?:code(?:block|char)?|sourcecode|preformatted|verbatim|listing|teletype|"
    r"source.text|macro)(?:\b|_)",
    re.IGNORECASE,
)


class Relation(NamedTuple):
    id: str
    kind: str  # the last segment of the type, which Strict and Transitional files share
    part: str


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in archive.filelist}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def xml(self, part: str) -> Element:
        if part not in self:
            raise damaged(f"{part} is missing")
        entry = self._parts[part.lower()]
        check_size(entry.file_size, MAX_MARKUP_BYTES, "unpacked, its text")
        # Asking for the declared size keeps a part that lies about it from being unpacked whole.
        with self._archive.open(entry) as file:
            return parse_xml(file.read(entry.file_size))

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

    def main_part(self) -> str:
        for relation in self.relations(""):
            if relation.kind == "officeDocument":
                return relation.part
        raise damaged("it names no main part")


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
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
