"""Reading many documents, so that a bad one costs only itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from compdb.errors import ReadError
from compdb.reading.blocks import Block
from compdb.reading.extraction import extract
from compdb.reading.formats import format_of, why_not_read
from compdb.reading.spool import Spool


@dataclass
class Reading:
    """One file, read to its end: its blocks, or the cause and cure of its failure."""

    path: Path
    error: str | None = None
    # How many blocks were skipped, by the name of the language that they are in.
    foreign: dict[str, int] = field(default_factory=dict)
    _blocks: Iterable[Block] = field(default=(), repr=False)

    def blocks(self) -> Iterator[Block]:
        """The blocks from the start, as often as asked; none after an error."""
        return iter(self._blocks)


class DocumentReader:
    def __init__(self, language: str, jobs: int = 1) -> None:
        self._language = language

    def read(self, paths: Iterable[Path]) -> Iterator[Reading]:
        for path in paths:
            spool = Spool()
            try:
                if (file_format := format_of(path)) is None:
                    raise ReadError(why_not_read(path))
                yield Reading(
                    path, None, extract(path, file_format, self._language, spool.append), spool
                )
            except ReadError as error:
                yield Reading(path, str(error))

    def close(self) -> None:
        """Release what the reader holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
