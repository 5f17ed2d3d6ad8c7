"""Makes the files that the page offers: the list as it is shown, the dictionary, or a glossary."""

from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Literal

from pydantic import Field

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.constants import CORRECTED
from compdb.database.selection import Selection
from compdb.dictionary.exporting import ExportReport, export
from compdb.dictionary.files import choose_format
from compdb.dictionary.intents import Text
from compdb.errors import NotFoundError
from compdb.review.filters import Filters, Texts
from compdb.review.listing import Lister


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
    more: bool  # rows pass the filters than `limit`
    not_in_text: list[str]  # added or corrected terms, which a job's file lacks for that reason


def download(lister: Lister, filters: Filters, choices: Choices) -> Download:
    """Of the filters, only those by job apply to the accepted terms: a glossary must not lose
    terms to a forgotten search."""
    store, file, format = lister.store, BytesIO(), choose_format(None, choices.format)
    with store.transaction(snapshot=True):
        within, not_within = (_documents(store, t) for t in (filters.within, filters.not_within))
        is_shown = choices.what == "shown" and not format.glossary
        records, more = _shown(lister, filters, choices.limit) if is_shown else (None, False)
        report = export(
            store,
            file,
            selection=Selection(by="frequency", within=within, not_within=not_within),
            accepted=not is_shown,
            to=choices.to,
            domain=choices.domain,
            format=choices.format,
            records=records,
        )
        not_in_text = _not_in_text(store, filters)
    return Download(file.getvalue(), format.suffixes[0], report, more, not_in_text)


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
