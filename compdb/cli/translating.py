"""The commands that show terms in their sentences, and suggest their translations."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from compdb.cli import options
from compdb.cli.engines import DryRun, say_what_would_be_sent
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_json, print_table, printable, say
from compdb.cli.progress import showing_progress
from compdb.errors import NotFoundError, UsageError
from compdb.notices import quoted

if TYPE_CHECKING:
    from compdb.suggest.adopting import Adoption

app = group("")

Row = dict[str, Any]

_SENTENCE_REACH = 110  # characters on either side of a match


@command(app)
def contexts(
    call: Call,
    term: options.Term,
    n: options.Count = 20,
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE", help="Beside their translations, such as de or de,fr."),
    ] = None,
) -> None:
    """Show a term's sentences, with their documents."""
    rows = call.corpus.contexts(" ".join(term), n, to=to)
    if call.json:
        print_json(rows)
        return
    if not rows:
        note(_why_none(call, " ".join(term)))
    for path in dict.fromkeys(row["path"] for row in rows):
        print(printable(path))
        for row in (row for row in rows if row["path"] == path):
            print(_both_sides(row, row["language"]) if to else f"  {marked(row)}")


def _why_none(call: Call, term: str) -> str:
    try:
        if call.corpus.contexts(term, 1):
            return "No translated segment holds it. Leave out --to for its other sentences."
    except NotFoundError as error:
        return str(error)
    return "It is in the dictionary, but in no document."


@command(app)
def suggest(
    call: Call,
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERM", help="Any words or phrases, each in its own quotes."),
    ] = None,
    to: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE", help="Such as de or de,fr. Default: all that are stored."),
    ] = None,
    accepted: options.Accepted = False,
    everything: options.Everything = False,
    n: options.Limit = None,
    by: options.Order = None,
    words: options.Words = None,
    kinds: options.Kinds = None,
    within: options.Within = None,
    not_within: options.NotWithin = None,
    since: options.Since = None,
    adopt: Annotated[
        bool,
        typer.Option(
            "--adopt", help="Store the confident ones for accepted terms that lack a translation."
        ),
    ] = False,
    min_confidence: Annotated[
        float | None, typer.Option(help="What --adopt takes as confident. Default: 0.85.")
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Ask it for the terms that the memory leaves open."),
    ] = None,
    dry_run: DryRun = False,
    proposals: Annotated[
        Path | None,
        typer.Option("--import", metavar="FILE", help="Keep its translations as suggestions."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Suggest translations from the stored memories, or from an engine.

    Without a TERM, for the terms that `export` would write with the same filters.
    """
    if min_confidence is not None and not adopt:
        raise UsageError("--min-confidence says what --adopt takes. Add --adopt, or leave it out.")
    if proposals:
        if terms or adopt or engine or dry_run:
            raise UsageError("--import only stores suggestions. Run it by itself.")
        count = call.corpus.import_suggestions(proposals, to=",".join(to or ()) or None)
        if call.json:
            print_json({"suggestions": count})
        else:
            say(f"Kept {counted(count, 'suggestion')} from {proposals.name}, for review.")
        return
    with showing_progress("Suggesting", "terms") as progress:
        chosen: dict[str, Any] = {
            "to": to or call.project.to,
            "n": n,
            "words": options.parse_words(words),
            "kinds": kinds or (),
            "within": within or (),
            "not_within": not_within or (),
            "since": options.parse_since(since),
            "engine": engine,
            "progress": progress,
            "jobs": jobs,
            "scheduler": scheduler,
        }
        if adopt and not dry_run:
            order = by or "frequency"
            result: Any = call.corpus.adopt(
                terms or None, min_confidence=min_confidence, order=order, **chosen
            )
        else:
            result = call.corpus.suggest(
                terms or None,
                accepted=accepted or adopt,
                by=by,
                proposed=not everything,
                dry_run=dry_run,
                **chosen,
            )
    if call.json:
        print_json(result)
    elif dry_run:
        from compdb.engines.asking import EngineReport

        say_what_would_be_sent([EngineReport(**row) for row in result])
    elif adopt:
        _print_adoption(result)
    elif terms:
        _print_with_examples(terms, result)
    else:
        _print_list(result)


def _print_with_examples(terms: list[str], rows: list[Row]) -> None:
    for place, (term, own) in enumerate(groupby(rows, lambda row: row["term"])):
        print("\n" * bool(place) + printable(term))
        for row in own:
            backing = _backing(row) + f", {counted(row['segments'], 'segment')}" * bool(
                row["segments"]
            )
            print(printable(f"  {row['language']}  {row['translation']}  ({backing})"))
            for example in row["examples"][:1]:
                print(_both_sides(example, "", indent=4 + len(row["language"])))
    answered = {row["term"] for row in rows}
    for term in dict.fromkeys(terms):
        if term not in answered:
            note(f"The memory has no translation of '{term}'.")
    if len(terms) > 1 and not any(" " in term for term in terms):
        note(f"Each word was taken as a term. For one phrase, write {quoted(' '.join(terms))}.")


def _backing(row: Row) -> str:
    return f"from {row['origin']}" if row["confidence"] is None else f"{row['confidence']:.2f}"


def _print_list(rows: list[Row]) -> None:
    if not rows:
        note("The memory has no translation of any term that matches. Try --accepted or --all.")
    lines = []
    for _, own in groupby(rows, lambda row: (row["term"], row["language"])):
        first, *others = own
        also = [f"{row['translation']} ({_backing(row)})" for row in others]
        lines.append(first | {"also": also})
    print_table(
        lines, ["term", "language", "translation", "confidence", "segments", "origin", "also"]
    )


def _print_adoption(adoption: "Adoption") -> None:
    print_table(
        adoption.adopted, ["term", "language", "translation", "confidence", "segments", "origin"]
    )
    if adoption.left:
        print(
            "\n" * bool(adoption.adopted) + f"{len(adoption.left):,} still without a translation:"
        )
        print_table(
            adoption.left, ["term", "language", "reason", "translation", "confidence", "origin"]
        )
    gap = "\n" * bool(adoption.adopted or adoption.left)
    if adoption.operation:
        taken = counted(len(adoption.adopted), "translation")
        say(f"{gap}Adopted {taken}. To take that back, run `compdb revert {adoption.operation}`.")
    else:
        why = "" if adoption.left else " No accepted term that matches lacks a translation."
        print(f"{gap}Adopted nothing.{why}")


def _both_sides(row: Row, language: str, indent: int = 2) -> str:
    label = f"{language}: " if language else ""
    return f"{' ' * indent}{marked(row)}\n{' ' * indent}  {label}{marked(row, 'target_')}"


def marked(row: Row, side: str = "") -> str:
    before, match, after = (row[side + part] for part in ("before", "match", "after"))
    if not match:
        return printable(before + after)
    before = before if len(before) <= _SENTENCE_REACH else "…" + before[-_SENTENCE_REACH:]
    after = after if len(after) <= _SENTENCE_REACH else after[:_SENTENCE_REACH] + "…"
    return printable(f"{before}[{match}]{after}")
