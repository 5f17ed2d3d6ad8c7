"""The files of an ingest, as far as they are known before they are read."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compdb.ingest.reports import Outcome
from compdb.text import reading
from compdb.text.aligning import FoundParallel, Translation
from compdb.text.reading import files
from compdb.text.reading.discovery import describe_os_error


@dataclass
class Source:
    path: str
    size: int
    digest: bytes
    label: str | None = None
    link: str | None = None  # the path by which it was reached, if that is not its own
    # For each language of --translation, a digest of this file and those that translate it.
    translations: dict[str, str] = field(default_factory=dict)

    def is_stored_as(self, stored: Any) -> bool:
        """Whether reading it would give nothing new."""
        return (
            stored.file_digest == self.digest
            and stored.reader >= reading.VERSION
            and self.translations.items() <= stored.translations.items()
        )

    def is_new_job_for(self, stored: Any) -> bool:
        return self.label is not None and self.label not in stored.labels


def survey(found: FoundParallel, label: str | None) -> Iterator[Source | Outcome]:
    """A source for each file, or its failure."""
    for path in found.files:
        try:
            if refusal := reading.size_refusal(path):
                yield failure(path, refusal)
                continue
            source = Source(str(path), files.size_of(path), digest_of(path), label)
            source.link = str(found.routes[path]) if path in found.routes else None
            source.translations = _translation_digests(source, found.translations.get(path, []))
            yield source
        except OSError as error:
            yield failure(error.filename or path, describe_os_error(error))


def _translation_digests(source: Source, translations: list[Translation]) -> dict[str, str]:
    digests = {language: hashlib.sha256(source.digest) for language, _ in translations}
    for language, path in sorted(translations):
        if not reading.size_refusal(path):  # else its reader says so
            digests[language].update(digest_of(path))
    return {language: digest.hexdigest() for language, digest in digests.items()}


def digest_of(path: Path) -> bytes:
    digest = hashlib.sha256()
    with files.open_file(path) as file:
        while chunk := file.read(1 << 18):
            digest.update(chunk)
    return digest.digest()


def failure(path: Path | str, problem: str) -> Outcome:
    return Outcome(str(path).encode(errors="backslashreplace").decode(), "failed", notes=[problem])
