"""TMX translation memories: the segments in the corpus's language."""

from collections.abc import Iterator
from pathlib import Path

from compdb.reading.formats.messages import primary_language, segment_blocks, wrong_language
from compdb.reading.parsing.xml import attribute, children, stream_elements


def read(path: Path, language: str) -> Iterator[str]:
    present: set[str] = set()
    for unit in stream_elements(path, "tu"):
        for variant in children(unit, "tuv"):
            code = primary_language(attribute(variant, "lang"))
            present.add(code)
            if code == language:
                for segment in children(variant, "seg"):
                    yield from segment_blocks(segment)
                break  # en-US and en-GB in one unit are the same sentence
    if any(present) and language not in present:
        raise wrong_language(language, present)
