"""The command that writes terms to a file."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.history import print_names
from compdb.cli.output import counted, note, print_json, print_skipped, say, warn

app = group("")


@command(app)
def export(
    call: Call,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file to write, or - for standard output.")
    ],
    accepted: options.Accepted = False,
    everything: options.Everything = False,
    n: options.Limit = None,
    by: options.Order = None,
    words: options.Words = None,
    kinds: options.Kinds = None,
    within: options.Within = None,
    not_within: options.NotWithin = None,
    since: options.Since = None,
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE", help="Only these translations, such as de or de,fr."),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="LANGUAGE", help="Write the dictionary from another of its languages."
        ),
    ] = None,
    domain: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of a term's several senses, take that in this domain."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            help="csv, tsv, xlsx, jsonl, tbx, tbx3, or a glossary of accepted entries for deepl, "
            "google, amazon or omegat. Default: by the file's extension."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite FILE if it exists.")] = False,
    skip_empty: Annotated[
        bool, typer.Option("--skip-empty", help="Create no file if it would hold no term.")
    ] = False,
) -> None:
    """Write the proposed candidates, or the dictionary, to a file.

    With --accepted, terms of any length are written unless --words is given, and --since is the
    date of the decision.
    """
    from compdb.dictionary.files import choose_format

    path = None if str(file) == "-" else file
    accepted = choose_format(path, format).glossary or accepted or source is not None
    report = call.corpus.export(
        path or sys.stdout.buffer,
        accepted=accepted,
        n=n,
        by=by or ("frequency" if accepted else "probability"),
        words=options.parse_words(words),
        kinds=kinds or (),
        within=within or (),
        not_within=not_within or (),
        since=options.parse_since(since),
        proposed=not everything,
        to=to or (None if source else call.project.to),
        source=source,
        domain=domain,
        format=format,
        force=force,
        skip_empty=skip_empty,
    )
    for warning in report.warnings:
        warn(warning)
    with redirect_stdout(sys.stdout if path else sys.stderr):
        if call.json:
            print_json(report)
            return
        what = counted(report.written, "accepted term" if accepted else "candidate")
        is_written = not path or path.exists()
        say(f"Wrote {what} to {path or 'standard output'}." if is_written else "No term to write.")
        if report.untranslated:
            print_names("With no translation, or none for some sense", report.untranslated)
        print_skipped(report.skipped)
    if not report.written and not accepted and not everything:
        note("No proposed candidate matches. Add --all for the other candidates.")
