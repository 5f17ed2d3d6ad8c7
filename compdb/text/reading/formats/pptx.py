"""PowerPoint: each slide's shapes, tables, diagrams, charts and notes."""

from collections.abc import Iterator
from pathlib import Path

from compdb.text.reading.blocks import Block
from compdb.text.reading.formats.drawings import drawing_blocks, figure_blocks
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.package import Package, open_package
from compdb.text.reading.parsing.xml import local_name


def read(path: Path, language: str) -> Iterator[Block]:
    with open_package(path) as package:
        main = package.main_part()
        presentation = package.xml(main)
        if local_name(presentation) != "presentation":
            raise damaged("it holds no presentation")
        parts = {each.id: each.part for each in package.relations(main) if each.kind == "slide"}
        for entry in presentation.iterfind("{*}sldIdLst/{*}sldId"):
            # The plain `id` is the slide's own number; the one in a namespace names its part.
            for key, value in entry.items():
                if key.endswith("}id") and (slide := parts.pop(value, None)):
                    yield from _slide_blocks(package, slide, entry.get("id"))


def _slide_blocks(package: Package, slide: str, slide_id: str | None) -> Iterator[Block]:
    for block in drawing_blocks(package.xml(slide)):
        # A shape's id is unique only on its slide.
        yield block._replace(id=block.id and f"{slide_id}/{block.id}")
    yield from (block._replace(id=None) for block in figure_blocks(package, slide))
    for notes in package.related(slide, "notesSlide"):
        yield from (block._replace(id=None) for block in drawing_blocks(notes))
