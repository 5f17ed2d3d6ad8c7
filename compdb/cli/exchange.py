"""The commands that read dictionaries from files and write terms to them."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_json, print_table, printable

if TYPE_CHECKING:
    from compdb.dictionary.importing import ImportReport
    from compdb.termfiles import Skipped

app = group("")
dictionary = group("Bring your dictionary into the corpus.")
app.add_typer(dictionary, name="dictionary")

File = Annotated[Path, typer.Argument(metavar="FILE")]
_NAMED_TERMS = 20


@command(dictionary, "import")
def import_(
    call: Call,
    file: File,
    language: options.Language = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The termbase that the file comes from, for --sync."),
    ] = None,
    sync: Annotated[
        bool, typer.Option("--sync", help="Withdraw what that source no longer holds.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let the file overrule earlier decisions.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
    column: Annotated[
        str | None,
        typer.Option(help="The terms' column: its heading or, with no header, its number."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="LANGUAGE", help="The language of translations that have no label."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who decided. Default: your user name.")
    ] = None,
) -> None:
    """Read a dictionary or a reviewed export.

    FILE is a term list, CSV, TSV, XLSX, JSON Lines, TBX, MultiTerm XML or an OmegaT glossary.
    """
    report = call.corpus.import_dictionary(
        file,
        language=language,
        source=source,
        sync=sync,
        overwrite=overwrite,
        dry_run=dry_run,
        column=column,
        to=to,
        by=by,
    )
    if call.json:
        print_json(report)
    else:
        _print_import(report)
    if report.conflicts:
        note("Where they conflict, the stored decisions stay. To take the file's, add --overwrite.")
    if dry_run:
        note("This was a dry run: nothing was changed.")


def _print_import(report: "ImportReport") -> None:
    parts = [f"{len(report.added):,} added", f"{len(report.changed):,} changed"]
    parts.append(f"{report.known:,} already known")
    for number, label in ((len(report.withdrawn), "withdrawn"), (report.blank, "left blank")):
        parts += [f"{number:,} {label}"] * bool(number)
    print(f"{', '.join(parts)}.")
    named = {"Changed": report.changed, "Withdrawn": report.withdrawn}
    for label, terms in ({"Added": report.added} | named if report.dry_run else named).items():
        if terms:
            more = f"; and {len(terms) - _NAMED_TERMS:,} more (--json lists all)"
            line = "; ".join(terms[:_NAMED_TERMS]) + more * (len(terms) > _NAMED_TERMS)
            print(f"{label}: {printable(line)}")
    if report.conflicts:
        print(f"\n{counted(len(report.conflicts), 'conflict')}:")
        print_table([asdict(conflict) for conflict in report.conflicts])
    _print_skipped(report.skipped)


@command(app)
def export(
    call: Call,
    file: File,
    accepted: Annotated[
        bool, typer.Option("--accepted", help="Write the dictionary, not the candidates.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also the candidates that are not proposed.")
    ] = False,
    n: Annotated[
        int | None, typer.Option("-n", min=1, max=10**9, help="How many to write. Default: all.")
    ] = None,
    by: Annotated[
        Literal["probability", "ln-lambda", "frequency"] | None,
        typer.Option(help="The order. Default: probability, or for the dictionary frequency."),
    ] = None,
    words: options.Words = None,
    within: options.Within = None,
    since: options.Since = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="LANGUAGE", help="Only translations into this language, such as de."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            help="csv, tsv, xlsx, jsonl, tbx, tbx3, or a glossary of accepted entries for deepl, "
            "google, amazon or omegat. Default: by the file's extension."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite FILE if it exists.")] = False,
) -> None:
    """Write the proposed candidates, or the dictionary, to a file.

    With --accepted, terms of any length are written unless --words is given, and --since is the
    date of the decision.
    """
    from compdb.termfiles import choose_format

    accepted = accepted or choose_format(file, format).glossary
    report = call.corpus.export(
        file,
        accepted=accepted,
        n=n,
        by=by or ("frequency" if accepted else "probability"),
        words=options.parse_words(words),
        within=within or (),
        since=options.parse_since(since),
        proposed=not everything,
        to=to,
        format=format,
        force=force,
    )
    if call.json:
        print_json(report)
        return
    what = counted(report.written, "accepted term" if accepted else "candidate")
    print(f"Wrote {what} to {printable(report.path)}.")
    if report.untranslated:
        print(f"\n{len(report.untranslated):,} with no translation:")
        print("\n".join(map(printable, report.untranslated)))
    _print_skipped(report.skipped)
    if not report.written and not accepted and not everything:
        note("No proposed candidate matches. Add --all for the other candidates.")


def _print_skipped(skipped: Sequence["Skipped"]) -> None:
    if skipped:
        print(f"\n{len(skipped):,} left out:")
        print_table([asdict(item) for item in skipped])
