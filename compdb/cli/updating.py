"""The commands that change and list the stored text."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from compdb.cli import options
from compdb.cli.framework import Call, Yes, command, confirm, group
from compdb.cli.output import counted, note, print_json, print_table, progress_bar, show
from compdb.cli.scoring import describe_rescore, print_candidates
from compdb.errors import NotFoundError

if TYPE_CHECKING:
    from compdb.ingest.reports import IngestReport, Outcome

app = group("")

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files and folders.")]
_MOST_NAMED = 20


def _note_problems(report: "IngestReport") -> None:
    for outcome in report.outcomes:
        for remark in outcome.notes:
            note(f"{'Error: ' * (outcome.action == 'failed')}{outcome.path}: {remark}")
    if report.passed_over:
        kinds = ", ".join(f"{number} {kind}" for kind, number in report.passed_over.most_common())
        note(f"Passed over: {kinds}.")


def _summary(report: "IngestReport") -> str:
    if not report.outcomes:
        return "No documents found."
    actions = Counter(outcome.action for outcome in report.outcomes)
    summary = ", ".join(f"{number:,} {action}" for action, number in actions.most_common())
    if report.dry_run:
        return f"Dry run, nothing changed. Documents: {summary}."
    words = sum(outcome.words for outcome in report.outcomes)
    return f"Documents: {summary}. Counted {counted(words, 'word')} in {report.seconds:.1f} s."


def _ingest(call: Call, paths: list[str], **settings: Any) -> "IngestReport":
    with progress_bar("Ingesting") as progress:
        report = call.corpus.ingest(paths, progress=progress, **settings)
    _note_problems(report)
    return report


@command(app)
def ingest(
    call: Call,
    paths: Paths,
    language: options.Language = None,
    label: options.Label = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what has the same path, however different.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove the documents that have left these folders.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would happen.")] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    yes: Yes = False,
) -> None:
    """Add files and folders to the corpus."""
    report = _ingest(
        call,
        paths,
        language=language,
        label=label,
        replace=replace,
        dry_run=dry_run,
        jobs=jobs,
        scheduler=scheduler,
    )
    if leaving := call.corpus.prunable(paths, report) if prune else []:
        if not dry_run:
            _confirm_pruning(report, leaving, yes)
        call.corpus.prune(report, leaving)
    if call.json:
        print_json(report)
    else:
        if dry_run:
            changing = [vars(item) for item in report.outcomes if item.action != "unchanged"]
            print_table(changing, ["action", "path"])
        print(_summary(report))
    raise typer.Exit(1 if report.failed else 0)


def _confirm_pruning(report: "IngestReport", leaving: "list[Outcome]", yes: bool) -> None:
    if report.outcomes and not yes:
        note(_summary(report))
    for outcome in leaving[:_MOST_NAMED]:
        note(f"To be removed: {outcome.path}")
    if len(leaving) > _MOST_NAMED:
        note(f"... and {len(leaving) - _MOST_NAMED:,} more; --dry-run lists them all.")
    confirm(f"Remove {counted(len(leaving), 'document')} from the corpus?", yes)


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
    report = _ingest(call, paths, language=language, label=label, jobs=jobs)
    stored = [outcome.document for outcome in report.outcomes if outcome.document]
    if not stored:
        raise NotFoundError(
            "There is no document to extract from. Name a file or a folder of them."
        )
    note(_summary(report))
    note(describe_rescore(call.corpus.rescore()))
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
        folder, language=language, label=label, jobs=jobs, rescan_seconds=rescan
    )
    try:
        for ingested, rescored in updates:
            _note_problems(ingested)
            if call.json:
                print_json({"ingest": ingested, "rescore": rescored})
            else:
                print(_summary(ingested), describe_rescore(rescored), flush=True)
    except KeyboardInterrupt:
        note("Stopped watching.")


@command(app)
def remove(
    call: Call,
    docs: Annotated[
        list[str], typer.Argument(metavar="DOC...", help="Paths, folders, labels or ids.")
    ],
) -> None:
    """Take documents out of the corpus. Decisions stay."""
    removed = call.corpus.remove(docs)
    if call.json:
        print_json(removed)
    else:
        print_table(removed, ["id", "words", "path"])
        print(f"Removed {counted(len(removed), 'document')}.")


@command(app)
def rebuild(call: Call, jobs: options.Jobs = None, scheduler: options.Scheduler = None) -> None:
    """Analyse the stored text again with the installed tagger, and rescore."""
    with progress_bar("Rebuilding") as progress:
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
        typer.Argument(metavar="[DOC]...", help="Only these paths, folders, labels or ids."),
    ] = None,
) -> None:
    """List the stored documents."""
    rows = call.corpus.documents(docs or ())
    show(call, rows, ["id", "words", "ingested_at", "labels", "copy_of", "path"])
    if not rows:
        note("The corpus is empty. Add documents with `compdb ingest PATH`.")
