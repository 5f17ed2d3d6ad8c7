"""Makes the files that the page offers: the list as it is shown, the dictionary, or a glossary."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import Field

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.constants import CORRECTED
from compdb.database.selection import Selection
from compdb.dictionary.exporting import ExportReport, export, with_entries, with_usage
from compdb.dictionary.files import choose_format, write_file
from compdb.dictionary.files.writers import FORMATS, Format
from compdb.dictionary.files.writers.target import PartlySkipped
from compdb.dictionary.intents import Text
from compdb.errors import NotFoundError
from compdb.notices import log
from compdb.review.filters import Filters, Texts
from compdb.review.listing import Lister
from compdb.text.languages.tags import target_languages


@dataclass(frozen=True)
class Choices:
    """What the export dialog asks for."""

    what: Literal["shown", "accepted"]
    format: Text
    limit: Annotated[int, Field(ge=1, le=20_000)] = 20_000  # of the rows shown
    to: Text | None = None
    domain: Text | None = None


@dataclass(frozen=True)
class Download:
    """An exported file, and what there is to say about it."""

    content: bytes
    suffix: str
    report: ExportReport
    warnings: list[str]
    more: bool  # rows pass the filters than `limit`
    not_in_text: list[str]  # added or corrected terms, which a job's file lacks for that reason


def download(lister: Lister, filters: Filters, choices: Choices) -> Download:
    """Of the filters, only those by job apply to the accepted terms: a glossary must not lose
    terms to a forgotten search."""
    store = lister.store
    suffix = next((each.suffixes[0] for each in FORMATS if each.name == choices.format), "")
    with TemporaryDirectory() as folder, _messages() as warnings, store.transaction(snapshot=True):
        selection = Selection(
            by="frequency",
            within=_documents(store, filters.within),
            not_within=_documents(store, filters.not_within),
        )
        path = Path(folder, f"terms{suffix}")
        format = choose_format(path, choices.format)
        if choices.what == "shown" and not format.glossary:
            records, more = _shown(lister, filters, choices.limit)
            report = _write(store, records, filters, choices, path, format)
        else:
            options = {"to": choices.to, "domain": choices.domain, "format": choices.format}
            report = export(store, path, selection=selection, accepted=True, force=False, **options)
            more = False
        return Download(
            path.read_bytes(), suffix, report, warnings, more, _not_in_text(store, filters)
        )


def _documents(store: Store, texts: Texts | None) -> list[int]:
    ids = texts.documents(store) if texts else []
    if texts and not ids:
        raise NotFoundError("The chosen job or document has been removed. Choose another.")
    return ids


def _not_in_text(store: Store, filters: Filters) -> list[str]:
    if not (contents := filters.contents(store)):
        return []
    found = store.rows("accepted_outside", contents=contents, corrected=f"{CORRECTED}“(.*)”[.]$")
    return [row.term for row in found]


def _shown(lister: Lister, filters: Filters, limit: int) -> tuple[list[Record], bool]:
    """The list's rows in the shape of candidates, and whether there are more."""
    page = lister.page(filters, limit)
    rows = {row["term"]: row for row in page["rows"]}.values()
    ratios = dict(lister.store.rows("review_ratios", ids=[int(row["id"]) for row in rows]))
    records = [
        row
        | {
            "id": row["frequency"] and int(row["id"]),
            "frequency": row["frequency"] or 0,
            "ln_lambda": ratios.get(int(row["id"])),
        }
        for row in rows
    ]
    return records, page["more"]


def _write(
    store: Store,
    records: list[Record],
    filters: Filters,
    choices: Choices,
    path: Path,
    format: Format,
) -> ExportReport:
    language = store.language
    to = target_languages(choices.to, language)
    rows = with_entries(store, records, to)
    rows = with_usage(store, rows, [row["lemmas"] for row in records], filters.contents(store))
    stored = store.value("translation_languages")
    skipped = write_file(path, rows, format=format, language=language, to=to, stored=stored)
    left_out = {item.term for item in skipped if not isinstance(item, PartlySkipped)}
    written = len({row.term for row in rows} - left_out)
    return ExportReport(str(path), format.name, written, skipped, [])


@contextmanager
def _messages() -> Iterator[list[str]]:
    """What this thread tells the terminal meanwhile goes to the list instead."""
    messages: list[str] = []
    thread = threading.get_ident()

    def divert(record: logging.LogRecord) -> bool:
        # The page rescores by itself.
        if record.thread == thread and "compdb rescore" not in record.getMessage():
            messages.append(record.getMessage())
        return record.thread != thread

    log.addFilter(divert)
    try:
        yield messages
    finally:
        log.removeFilter(divert)
