"""Makes the files that the page offers: the list as it is shown, the dictionary, or a glossary."""

import logging
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import Field

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.selection import Selection
from compdb.dictionary import exporting
from compdb.dictionary.exporting import ExportReport, with_entries, with_usage
from compdb.dictionary.files import choose_format, write_file
from compdb.dictionary.files.writers import FORMATS, Format
from compdb.dictionary.files.writers.target import PartlySkipped
from compdb.dictionary.intents import Text
from compdb.errors import NotFoundError
from compdb.notices import log
from compdb.review.filters import Filters
from compdb.review.listing import Lister
from compdb.text.languages.tags import target_languages
from compdb.web.routing import Call, Routes
from compdb.web.terms import review_of

routes = Routes()


@dataclass(frozen=True)
class Wish:
    what: Literal["shown", "accepted"]
    format: Text
    limit: Annotated[int, Field(ge=1, le=20_000)] = 20_000  # of the rows shown
    to: Text | None = None
    domain: Text | None = None


@routes.post
def export(call: Call, filters: Filters, wish: Wish) -> Record:
    """The file's `content` and `suffix`, with all that `compdb export` would say about it."""
    store, lister = call.corpus.store(), review_of(call)
    suffix = next((each.suffixes[0] for each in FORMATS if each.name == wish.format), "")
    with TemporaryDirectory() as folder, _messages() as warnings:
        path = Path(folder, f"terms{suffix}")
        format = choose_format(path, wish.format)
        if wish.what == "shown" and not format.glossary:
            report, has_more = _shown(store, lister, filters, wish, path, format)
        else:
            report, has_more = _accepted(store, filters, wish, path), False
        return {
            "content": encoded(path),
            "suffix": suffix,
            "written": report.written,
            "more": has_more,
            "left_out": report.skipped,
            "untranslated": report.untranslated,
            "warnings": warnings,
        }


def encoded(path: Path) -> str:
    return b64encode(path.read_bytes()).decode()


def _accepted(store: Store, filters: Filters, wish: Wish, path: Path) -> ExportReport:
    """Only the filters by job apply: a glossary must not lose terms to a forgotten search."""
    within = filters.within.documents(store) if filters.within else []
    if filters.within and not within:
        raise NotFoundError("The chosen job or document has been removed. Choose another.")
    selection = Selection(by="frequency", within=within, not_within=filters.excluded(store))
    return exporting.export(
        store,
        path,
        selection=selection,
        accepted=True,
        to=wish.to,
        domain=wish.domain,
        format=wish.format,
    )


def _shown(
    store: Store, lister: Lister, filters: Filters, wish: Wish, path: Path, format: Format
) -> tuple[ExportReport, bool]:
    language = store.language
    to = target_languages(wish.to, language)
    with store.transaction(snapshot=True):
        page = lister.page(filters, wish.limit)
        ratios = dict(store.rows("review_ratios", ids=[int(row["id"]) for row in page["rows"]]))
        listed = [
            row
            | {
                "id": row["frequency"] and int(row["id"]),
                "frequency": row["frequency"] or 0,
                "ln_lambda": ratios.get(int(row["id"])),
            }
            for row in {row["term"]: row for row in page["rows"]}.values()
        ]
        rows = with_entries(store, listed, to)
        rows = with_usage(store, rows, [row["lemmas"] for row in listed], filters.contents(store))
        stored = store.value("translation_languages")
    skipped = write_file(path, rows, format=format, language=language, to=to, stored=stored)
    left_out = {item.term for item in skipped if not isinstance(item, PartlySkipped)}
    written = len({row.term for row in rows} - left_out)
    return ExportReport(str(path), format.name, written, skipped, []), page["more"]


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
