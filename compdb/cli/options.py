"""Options that several commands have."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated, Literal

import typer

from compdb.errors import UsageError

Term = Annotated[
    list[str], typer.Argument(metavar="TERM", help="In any spelling; it needs no quotes.")
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE",
        help="For a new corpus: en (the default), fr, nl, de, ja, zh or a spaCy pipeline's name.",
    ),
]
Label = Annotated[str | None, typer.Option(metavar="JOB", help="Name these documents as a job.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Worker processes. Default: one for each core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the workers on this Dask cluster.")
]
Count = Annotated[int, typer.Option("-n", metavar="N", min=1, max=10**9, help="How many to list.")]
By = Annotated[
    Literal["probability", "ln-lambda", "frequency"], typer.Option(help="The score to order by.")
]
Accepted = Annotated[
    bool, typer.Option("--accepted", help="Take the dictionary, not the candidates.")
]
Everything = Annotated[
    bool, typer.Option("--all", help="Also the candidates that are not proposed.")
]
Limit = Annotated[
    int | None,
    typer.Option("-n", metavar="N", min=1, max=10**9, help="How many terms. Default: all."),
]
Order = Annotated[
    Literal["probability", "ln-lambda", "frequency"] | None,
    typer.Option(help="The order. Default: probability, or for the dictionary frequency."),
]
Words = Annotated[
    str | None,
    typer.Option(
        metavar="LENGTHS",
        help="Such as 2, 2-3 or 1,4; 5 includes longer labels. "
        "Default: 2-5, or 1-5 in Dutch and German.",
    ),
]
Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind", metavar="KIND", help="Only a term, name, acronym, label or verb; of any length."
    ),
]
Within = Annotated[
    list[str] | None,
    typer.Option("--in", metavar="DOC", help="Only from this path, folder, label or id."),
]
NotWithin = Annotated[
    list[str] | None,
    typer.Option(
        "--not-in", metavar="DOC", help="Only terms that this path, folder, label or id lacks."
    ),
]
Since = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Only those first seen since 2026-03-01, or 7d ago."),
]


def parse_words(typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    lengths: set[int] = set()
    for part in typed.replace(" ", "").split(","):
        span = re.fullmatch(r"([1-5])(?:-([1-5]))?", part)
        if not span or (span[2] or span[1]) < span[1]:
            raise UsageError(
                f"--words takes lengths from 1 to 5, such as 2, 2-3 or 1,4; not '{typed}'."
            )
        lengths.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(lengths)


def parse_since(typed: str | None) -> date | None:
    if typed is None:
        return None
    if days := re.fullmatch(r"(\d{1,4})d", typed):
        return datetime.now() - timedelta(days=int(days[1]))
    try:
        return datetime.fromisoformat(typed).astimezone()
    except (ValueError, OverflowError):
        raise UsageError(
            f"--since takes a date such as 2026-03-01, or days such as 7d; not '{typed}'."
        ) from None
