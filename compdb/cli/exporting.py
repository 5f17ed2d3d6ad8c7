"""The command that writes terms to a file."""

from pathlib import Path
from typing import Annotated

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_json, print_skipped, printable

app = group("")


@command(app)
def export(
    call: Call,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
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
) -> None:
    """Write the proposed candidates, or the dictionary, to a file.

    With --accepted, terms of any length are written unless --words is given, and --since is the
    date of the decision.
    """
    from compdb.dictionary.files import choose_format

    accepted = accepted or choose_format(file, format).glossary
    report = call.corpus.export(
        file,
        accepted=accepted,
        n=n,
        by=by or ("frequency" if accepted else "probability"),
        words=options.parse_words(words),
        kinds=kinds or (),
        within=within or (),
        not_within=not_within or (),
        since=options.parse_since(since),
        proposed=not everything,
        to=to,
        domain=domain,
        format=format,
        force=force,
    )
    if call.json:
        print_json(report)
        return
    what = counted(report.written, "accepted term" if accepted else "candidate")
    print(f"Wrote {what} to {printable(report.path)}.")
    if report.untranslated:
        print(f"\n{len(report.untranslated):,} with no translation, or none for some sense:")
        print("\n".join(map(printable, report.untranslated)))
    print_skipped(report.skipped)
    if not report.written and not accepted and not everything:
        note("No proposed candidate matches. Add --all for the other candidates.")
