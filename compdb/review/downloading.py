"""Exports the list as the page's filters have it."""

import json
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from flask import Response
from pydantic import Field

from compdb.dictionary.exporting import with_entries, with_usage
from compdb.errors import UsageError
from compdb.languages.tags import require_language, same_language
from compdb.review.listing import Filters, Lister
from compdb.store.connection import Store
from compdb.termfiles import choose_format, write_file

_NAMED_SKIPS = 10


@dataclass(frozen=True)
class Wish:
    format: Literal["xlsx", "csv", "tsv", "tbx", "jsonl"]
    limit: Annotated[int, Field(ge=1, le=20_000)]
    to: str | None = None


def download(store: Store, lister: Lister, filters: Filters, wish: Wish) -> Response:
    """The file, with a report in the header `Compdb-Export`."""
    language, to = store.language, wish.to and require_language(wish.to)
    if to and same_language(to, language):
        raise UsageError(f"{to} is the corpus's own language. Name that of the translations.")
    with store.transaction(snapshot=True):
        found = lister.rows(store, filters, wish.limit + 1)
        listed = [
            row | {"id": row["frequency"] and int(row["id"]), "frequency": row["frequency"] or 0}
            for row in found[: wish.limit]
        ]
        lemmas = [row["lemmas"] for row in found[: wish.limit]]
        rows = with_entries(store, listed, to)
        rows = with_usage(store, rows, lemmas, filters.contents(store))
    with TemporaryDirectory() as folder:
        path = Path(folder, f"terms.{wish.format}")
        skipped = write_file(path, rows, format=choose_format(path), language=language, to=to)
        report = {
            "rows": len(rows) - len(skipped),
            "more": len(found) > wish.limit,
            "skipped": [f"{term.term} ({term.reason})" for term in skipped[:_NAMED_SKIPS]],
        }
        headers = {"Compdb-Export": json.dumps(report), "Content-Disposition": "attachment"}
        return Response(path.read_bytes(), headers=headers, mimetype="application/octet-stream")
