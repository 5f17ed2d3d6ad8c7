"""Hashes the files of an ingest, so that those which are stored need not be read."""

import hashlib
from pathlib import Path

from compdb.ingest.planning.records import File
from compdb.ingest.reports import Outcome, failure
from compdb.ingest.request import Request
from compdb.text import reading
from compdb.text.aligning import Translation
from compdb.text.reading import files
from compdb.text.reading.discovery import describe_os_error


def survey(request: Request) -> tuple[list[File], list[Outcome]]:
    """The files that can be opened, and the failures of the others."""
    found, roots = request.found, {root.parts for root in request.roots}
    opened, failures = [], []
    for path in found.files:
        try:
            if refusal := reading.size_refusal(path):
                failures.append(failure(path, refusal))
                continue
            size, digest, route = files.size_of(path), digest_of(path), found.routes.get(path)
            translations = _translation_digests(digest, found.translations.get(path, []))
        except OSError as error:
            failures.append(failure(error.filename or path, describe_os_error(error)))
            continue
        parts = (route or path).parts
        depth = next((n for n in range(len(parts)) if parts[: len(parts) - n] in roots), 0)
        link = str(route) if route else None
        relabel = depth == 0 if request.relabel is None else request.relabel
        label = request.label
        opened.append(File(str(path), size, digest, label, depth, link, translations, relabel))
    return opened, failures


def _translation_digests(own: bytes, translations: list[Translation]) -> dict[str, str]:
    digests = {language: hashlib.sha256(own) for language, _ in translations}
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
