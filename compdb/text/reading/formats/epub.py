"""EPUB 2 and 3: the chapters in reading order, without the table of contents."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats.html import blocks_of_page
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.package import Package, open_package
from compdb.text.reading.unread import report_unread

_ENCRYPTION = "META-INF/encryption.xml"


def read(path: Path, language: str) -> Iterator[Block]:
    with open_package(path) as package:
        chapters = _chapters(package)
        if not _encrypted(package).isdisjoint(chapters):
            raise ReadError("it is locked by DRM. Get a copy without it")
        for chapter in chapters:
            if chapter in package:
                yield from blocks_of_page(package.data(chapter))
            else:
                report_unread(f"the chapter {chapter}, which is missing")


def _chapters(package: Package) -> list[str]:
    root = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root is None:
        raise damaged("it names no contents")
    contents = package.xml(name := root.get("full-path", ""))

    def part(address: str) -> str:
        relative = unquote(address.partition("#")[0])
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    pages = {
        item.get("id"): part(item.get("href", ""))
        for item in contents.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "")
    }
    # A table of contents that is only a place in a page shares that page with prose.
    lists = {
        part(reference.get("href", ""))
        for reference in contents.iterfind("{*}guide/{*}reference[@type='toc']")
        if "#" not in reference.get("href", "")
    }
    spine = (pages.get(each.get("idref")) for each in contents.iterfind("{*}spine/{*}itemref"))
    return [page for page in dict.fromkeys(spine) if page and page not in lists]


def _encrypted(package: Package) -> set[str]:
    """Books without DRM list their fonts here."""
    if _ENCRYPTION not in package:
        return set()
    references = package.xml(_ENCRYPTION).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
