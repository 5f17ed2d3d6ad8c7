"""The command that sends the dictionary to an MT service."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.output import print_json, print_skipped, print_table, say

if TYPE_CHECKING:
    from compdb.dictionary.pushing import PushReport

app = group("")


@command(app)
def push(
    call: Call,
    service: Annotated[Literal["deepl"], typer.Argument(metavar="SERVICE", help="Only deepl.")],
    to: Annotated[
        list[str],
        typer.Option(metavar="LANGUAGE", help="Such as de, or pt-BR,pt-PT for a glossary each."),
    ],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="LANGUAGE", help="Translate from this language."),
    ] = None,
    within: options.Within = None,
    domain: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of a term's several senses, take that in this domain."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the difference, and change nothing.")
    ] = False,
    server_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Another server. Default: DEEPL_SERVER_URL."),
    ] = None,
) -> None:
    """Make a glossary at DeepL equal to the export. The key comes from DEEPL_AUTH_KEY.

    The first push creates the glossary, and later ones keep its id.
    """
    reports = call.corpus.push(
        service,
        to=to,
        source=source,
        within=within or (),
        domain=domain,
        dry_run=dry_run,
        server_url=server_url,
    )
    if call.json:
        print_json(reports)
        return
    for report in reports:
        say(_outcome(report, dry_run))
        if dry_run:
            print_table([difference._asdict() for difference in report.differences])
        print_skipped(report.skipped)


def _outcome(report: "PushReport", dry_run: bool) -> str:
    named = f'"{report.name}"' + (f", id {report.glossary_id}" if report.glossary_id else "")
    size = f"{report.entries:,} {'entry' if report.entries == 1 else 'entries'}"
    if report.action == "unchanged":
        return f"DeepL's glossary {named}, is up to date, with {size}."
    if report.action == "created":
        return f"{'Would create' if dry_run else 'Created'} DeepL's glossary {named}, with {size}."
    counts = Counter(
        "added" if each.before is None else "removed" if each.after is None else "changed"
        for each in report.differences
    )
    changes = ", ".join(f"{number:,} {how}" for how, number in sorted(counts.items()))
    verb = "Would update" if dry_run else "Updated"
    return f"{verb} DeepL's glossary {named}, to {size}: {changes}."
