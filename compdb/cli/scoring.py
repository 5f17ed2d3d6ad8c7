"""The commands that score candidates, and list and explain them."""

from typing import TYPE_CHECKING, Annotated

import typer

from compdb.cli import options
from compdb.cli.engines import DryRun, say_what_would_be_sent
from compdb.cli.framework import Call, command, group
from compdb.cli.output import counted, note, print_fields, print_json, print_table, printable, say
from compdb.cli.progress import showing_progress

if TYPE_CHECKING:
    from compdb.database.selection import Candidates
    from compdb.score.explaining import LikelihoodShares
    from compdb.score.job import RescoreReport

app = group("")


def describe_rescore(report: "RescoreReport") -> str:
    candidates = counted(report.candidates, "candidate")
    share = "a full pass" if report.full else f"{report.rescored / max(report.candidates, 1):.1%}"
    summary = f"Rescored {report.rescored:,} of {candidates} ({share}) in {report.seconds:.1f} s."
    if report.run is None:
        summary = f"Nothing has changed: rescored 0 of {candidates}."
    if report.suggested:
        summary += f" Refreshed the suggestions for {counted(report.suggested, 'term')}."
    return summary


@command(app)
def rescore(
    call: Call,
    full: Annotated[bool, typer.Option("--full", help="Rescore everything.")] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Also get this language model's opinion on the best candidates."
        ),
    ] = None,
    within: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="DOC", help="Ask only about this path, folder, label or id."),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", metavar="N", min=1, help="Ask about the best N. Default: 3,000."),
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Refit the clusters and rescore what has been affected."""
    with showing_progress("Asking", "candidates") as progress:
        report = call.corpus.rescore(
            full=full,
            jobs=jobs,
            scheduler=scheduler,
            engine=engine,
            within=within or (),
            n=n,
            dry_run=dry_run,
            progress=progress,
        )
    if call.json:
        print_json(report)
    else:
        say(describe_rescore(report))
        if report.engine and dry_run:
            say_what_would_be_sent([report.engine])
        elif report.engine:
            new, known = counted(report.engine.answered, "candidate"), report.engine.known
            say(f"Got {engine}'s opinion on {new}. It had judged {known:,} of the best before.")
    if not report.candidates:
        note("The corpus is empty, or has no candidates. Add documents with `compdb ingest PATH`.")


def print_candidates(call: Call, rows: "Candidates") -> None:
    if call.json:
        print_json(rows)
        return
    is_all_here = all(row["frequency_here"] == row["frequency"] for row in rows)
    for row in rows:
        row["also"] = [*row["variants"], *filter(None, [row["long_form"]])]
        row["here"] = None if is_all_here else row["frequency_here"]
        row["kind"] = None if row["kind"] == "term" else row["kind"]
    columns = ["term", "probability", "ln_lambda", "frequency", "here", "documents", "kind", "also"]
    print_table(rows, columns)
    if not rows:
        note("No undecided candidates match. Try other --words, or fewer filters.")
    hidden = rows.left_out()
    acronyms = hidden.pop("acronym", 0)
    parts = [
        f"{counted(number, noun)} ({option} lists {'it' if number == 1 else 'them'})"
        for number, noun, option in (
            (sum(hidden.values()), "proposed single word", "--words 1"),
            (acronyms, "acronym", "--kind acronym"),
        )
        if number
    ]
    if parts:
        note(f"Left out: {' and '.join(parts)}.")


@command(app)
def top(
    call: Call,
    n: options.Count = 50,
    by: options.By = "probability",
    words: options.Words = None,
    kinds: options.Kinds = None,
    within: options.Within = None,
    not_within: options.NotWithin = None,
    since: options.Since = None,
) -> None:
    """List the best undecided compounds."""
    lengths, start = options.parse_words(words), options.parse_since(since)
    rows = call.corpus.top(
        n,
        by=by,
        words=lengths,
        kinds=kinds or (),
        within=within or (),
        not_within=not_within or (),
        since=start,
    )
    print_candidates(call, rows)


@command(app)
def explain(call: Call, term: options.Term) -> None:
    """Show why a term has its scores."""
    explanation = call.corpus.explain(" ".join(term))
    if call.json:
        print_json(explanation)
        return
    row = explanation.candidate
    names = ("term", "kind", "forms", "pattern", "frequency", "documents", "mi", "rfc", "status")
    fields = {name: row[name] for name in names if row[name] not in (None, [])}
    for relative in explanation.relatives:
        fields.setdefault(relative["relation"], []).append(relative["term"])
    print_fields(fields)
    if explanation.reasons:
        verdict = "proposed" if row["proposed"] else "not proposed"
        print(f"\nprobability {row['probability']:.3f}: {verdict}")
        print_table([{"log-odds": r.effect, "reason": r.label} for r in explanation.reasons])
    elif row["probability"] is None:
        print("\nIt has no probability: it is no candidate, or has not been scored yet.")
    else:
        print("\nprobability 0: its tags never make a term.")
    if explanation.likelihood:
        _print_shares(row["ln_lambda"], explanation.likelihood)
    else:
        print("\nIt has no ln λ, which is for bigrams and trigrams that reach min_frequency.")


def _print_shares(ln_lambda: float, shares: "LikelihoodShares") -> None:
    verdict = "passes" if ln_lambda > shares.threshold else "fails"
    print(f"\nln λ {ln_lambda:.3f}: {verdict} the threshold of {shares.threshold:g}")
    parts = [
        (shares.prior, "prior"),
        (shares.gaussian, f"Gaussian at MI {shares.mi:.2f}, RFC {shares.rfc:.2f}"),
        *((context.share, context.context) for context in shares.contexts),
    ]
    print_table([{"share": share, "from": source} for share, source in parts], digits=3)


@command(app)
def evaluate(
    call: Call,
    gold: Annotated[str, typer.Argument(metavar="FILE", help="A list of the true terms.")],
) -> None:
    """Measure recall and precision of both scores against a term list."""
    measures = [vars(measure) for measure in call.corpus.evaluate(gold)]
    if call.json:
        print_json(measures)
        return
    print_table(measures, digits=1)
    note("Recall is of the listed terms that have the score; coverage, of all of that length.")


@command(app)
def verify(call: Call, jobs: options.Jobs = None, scheduler: options.Scheduler = None) -> None:
    """Recount the stored text, and compare counts and scores with what is stored."""
    result = call.corpus.verify(jobs=jobs, scheduler=scheduler)
    if call.json:
        print_json({"ok": result.ok, **vars(result)})
    elif not result.ok:
        print(*map(printable, result.differences), sep="\n")
    elif result.scores is None:
        print("The counts are exact. The scores await a rescore, and were not compared.")
    else:
        print("The counts are exact, and the scores agree with a full rescore.")
    raise typer.Exit(0 if result.ok else 1)
