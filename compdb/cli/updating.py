"""The commands that change and list the stored text."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from compdb.cli import options
from compdb.cli.framework import Call, Yes, command, confirm, group
from compdb.cli.output import counted, note, print_json, print_table, say, show, warn
from compdb.cli.progress import showing_progress
from compdb.cli.scoring import describe_rescore, print_candidates
from compdb.errors import NotFoundError, UsageError

if TYPE_CHECKING:
    from compdb.ingest.reports import IngestReport, Outcome

app = group("")

Paths = Annotated[list[str], typer.Argument(metavar="PATH", help="Files and folders.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", "-v", help="Say what happened to each file, and why.")
]
_MOST_NAMED = 20


def _ingest(call: Call, paths: list[str], verbose: bool, **settings: Any) -> "IngestReport":
    with showing_progress("Ingesting", "words") as progress:
        report = call.corpus.ingest(paths, progress=progress, **settings)
    for warning in report.warnings(verbose=verbose, quiet=call.quiet):
        warn(warning)
    return report


@command(app)
def ingest(
    call: Call,
    paths: Paths,
    language: options.Language = None,
    label: options.Label = None,
    relabel: Annotated[
        bool | None,
        typer.Option(help="Label unchanged files too. Default: only those named one by one."),
    ] = None,
    translation: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LANGUAGE=PATH",
            help="Their translation: a file, or a folder that mirrors theirs. May be repeated.",
        ),
    ] = None,
    replaces: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DOC", help="They are the next version of this file, folder or label."
        ),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what has the same path, however different.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove the documents that have left these folders.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would happen.")] = False,
    verbose: Verbose = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    yes: Yes = False,
) -> None:
    """Add files and folders to the corpus, with the pairs of those that are translated."""
    report = _ingest(
        call,
        paths,
        verbose,
        language=language or call.project.language,
        label=label,
        relabel=relabel,
        translations=translation or (),
        replaces=replaces or (),
        replace=replace,
        prune=prune,
        dry_run=dry_run,
        jobs=jobs,
        scheduler=scheduler,
        confirm=None if yes else _confirm_leaving,
    )
    if call.json:
        print_json(report)
    else:
        if dry_run or verbose:
            changing = [vars(item) for item in report.outcomes if item.action != "unchanged"]
            print_table(changing, ["action", "path", "previous_path", "same_as"])
        say(report.summary())
    raise typer.Exit(1 if report.failed else 0)


def _confirm_leaving(leaving: "list[Outcome]") -> None:
    for outcome in leaving[:_MOST_NAMED]:
        warn(f"To be removed: {outcome.path}")
    if len(leaving) > _MOST_NAMED:
        warn(f"... and {len(leaving) - _MOST_NAMED:,} more; --dry-run lists them all.")
    confirm(f"Go ahead, and remove {counted(len(leaving), 'document')} from the corpus?", yes=False)


@command(app)
def extract(
    call: Call,
    paths: Paths,
    n: options.Count = 50,
    by: options.By = "probability",
    words: options.Words = None,
    language: options.Language = None,
    label: options.Label = None,
    jobs: options.Jobs = None,
) -> None:
    """Ingest, rescore, and list the best compounds of these files."""
    lengths = options.parse_words(words)
    report = _ingest(
        call, paths, False, language=language or call.project.language, label=label, jobs=jobs
    )
    stored = [outcome.document for outcome in report.outcomes if outcome.document]
    if not stored:
        raise NotFoundError(
            "There is no document to extract from. Name a file or a folder of them."
        )
    note(report.summary())
    note(describe_rescore(call.corpus.rescore(jobs=jobs)))
    print_candidates(call, call.corpus.top(n, by=by, words=lengths, within=stored))
    raise typer.Exit(1 if report.failed else 0)


@command(app)
def watch(
    call: Call,
    folder: Annotated[str, typer.Argument(metavar="DIR", help="The folder to watch.")],
    language: options.Language = None,
    label: options.Label = None,
    jobs: options.Jobs = None,
    rescan: Annotated[
        float, typer.Option(min=0.1, metavar="SECONDS", help="How often to look without an event.")
    ] = 60,
) -> None:
    """Ingest and rescore whenever files arrive or change. Nothing is removed."""
    updates = call.corpus.watch(
        folder,
        language=language or call.project.language,
        label=label,
        jobs=jobs,
        rescan_seconds=rescan,
    )
    try:
        for ingested, rescored in updates:
            for warning in ingested.warnings(quiet=call.quiet):
                warn(warning)
            if call.json:
                print_json({"ingest": ingested, "rescore": rescored})
            else:
                say(f"{ingested.summary()} {describe_rescore(rescored)}")
    except KeyboardInterrupt:
        note("Stopped watching.")


@command(app)
def remove(
    call: Call,
    docs: Annotated[
        list[str] | None, typer.Argument(metavar="DOC", help="Paths, folders, labels or ids.")
    ] = None,
    purge: Annotated[
        bool,
        typer.Option(
            "--purge",
            help="Erase them for good, with their earlier versions. Without DOC: all that "
            "removals and replacements have kept.",
        ),
    ] = False,
    yes: Yes = False,
) -> None:
    """Take documents out of the corpus. Decisions stay, and `revert` brings the text back."""
    if not docs:
        if not purge:
            raise UsageError("Name the documents to remove. `compdb documents` lists them.")
        confirm("Erase all removed and replaced text, so that no revert can bring it back?", yes)
    removed = call.corpus.remove(docs or (), purge=purge)
    if call.json:
        print_json(removed)
        return
    print_table(removed[:_MOST_NAMED], ["id", "words", "path"])
    if len(removed) > _MOST_NAMED:
        print(f"... and {len(removed) - _MOST_NAMED:,} more.")
    if not purge:
        print(f"Removed {counted(len(removed), 'document')}.")
    elif removed:
        print(f"Erased {counted(len(removed), 'document')} for good, with any earlier versions.")
    else:
        print("Erased what was kept.")


@command(app)
def rebuild(call: Call, jobs: options.Jobs = None, scheduler: options.Scheduler = None) -> None:
    """Analyse the stored text again with the installed tagger, and rescore."""
    with showing_progress("Rebuilding", "words") as progress:
        report = call.corpus.rebuild(jobs=jobs, scheduler=scheduler, progress=progress)
    if call.json:
        print_json(report)
    else:
        print("Rebuilt the counts.", describe_rescore(report))


@command(app)
def documents(
    call: Call,
    docs: Annotated[
        list[str] | None,
        typer.Argument(metavar="DOC", help="Only these paths, folders, labels or ids."),
    ] = None,
) -> None:
    """List the stored documents."""
    rows = call.corpus.documents(docs or ())
    show(call, rows, ["id", "words", "ingested_at", "labels", "copy_of", "path"])
    if not rows:
        note("The corpus is empty. Add documents with `compdb ingest PATH`.")
