"""What an ingest is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from compdb.database.selection import Doc
from compdb.text.aligning import FoundParallel, find_parallel, parse_translations
from compdb.text.reading.discovery import real_path


@dataclass(frozen=True)
class Request:
    """The arguments of `Corpus.ingest`, with the files that its paths lead to."""

    roots: list[Path]  # the files and folders that were named
    found: FoundParallel
    language: str
    label: str | None
    relabel: bool | None
    replace: bool
    replaces: Sequence[Doc]
    prune: bool
    jobs: int | None
    scheduler: str | None

    @classmethod
    def of(cls, paths: list[str], translations: list[str], language: str, **options: Any) -> Self:
        found = find_parallel(paths, parse_translations(translations, language), language)
        return cls(list(map(real_path, paths)), found, language, **options)
