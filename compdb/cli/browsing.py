"""The commands that read the corpus."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from compdb.cli import options
from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_fields, print_json, print_table, printable, show

if TYPE_CHECKING:
    from compdb.rescoring.explaining import LikelihoodShares

app = group("")

Term = Annotated[
    list[str], typer.Argument(metavar="TERM", help="In any spelling; it needs no quotes.")
]
_SENTENCE_REACH = 110  # characters on either side of a match


def print_candidates(call: Call, rows: list[dict[str, Any]]) -> None:
    if call.json:
        print_json(rows)
    elif not rows:
        note("No undecided candidates match. Try other --words, or fewer filters.")
    else:
        for row in rows:
            row["also"] = [*row["variants"], *filter(None, [row["long_form"]])]
            row["here"] = row["frequency_here"]
        if all(row["here"] == row["frequency"] for row in rows):
            rows = [row | {"here": None} for row in rows]
        columns = ["term", "probability", "ln_lambda", "frequency", "here", "documents", "also"]
        print_table(rows, columns)


@command(app)
def top(
    call: Call,
    n: options.Count = 50,
    by: options.By = "probability",
    words: options.Words = None,
    within: options.Within = None,
    since: options.Since = None,
) -> None:
    """List the best undecided compounds."""
    lengths, start = options.parse_words(words), options.parse_since(since)
    rows = call.corpus.top(n, by=by, words=lengths, within=within or (), since=start)
    print_candidates(call, rows)


@command(app)
def explain(call: Call, term: Term) -> None:
    """Show why a term has its scores."""
    explanation = call.corpus.explain(" ".join(term))
    if call.json:
        print_json(explanation)
        return
    row = explanation.candidate
    names = ("term", "forms", "pattern", "frequency", "documents", "mi", "rfc", "status")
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
def contexts(call: Call, term: Term, n: options.Count = 20) -> None:
    """Show a term's sentences, with their documents."""
    rows = call.corpus.contexts(" ".join(term), n)
    if call.json:
        print_json(rows)
        return
    if not rows:
        note("It is in the dictionary, but in no document.")
    for path in dict.fromkeys(row["path"] for row in rows):
        print(printable(path))
        for _, before, match, after in (row.values() for row in rows if row["path"] == path):
            before = before if len(before) <= _SENTENCE_REACH else "…" + before[-_SENTENCE_REACH:]
            after = after if len(after) <= _SENTENCE_REACH else after[:_SENTENCE_REACH] + "…"
            print(printable(f"  {before}[{match}]{after}"))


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


@command(app)
def status(call: Call) -> None:
    """Show what is stored, and what awaits a rescore."""
    fields = call.corpus.status()
    if call.json:
        print_json(fields)
        return
    print_fields({"corpus": call.corpus.address.describe().removeprefix("corpus ")} | fields)
    if fields["stale"]:
        note("A change awaits a rescore. Run `compdb rescore`.")


@command(app)
def evaluate(
    call: Call, gold: Annotated[str, typer.Argument(help="A list of the true terms.")]
) -> None:
    """Measure recall and precision of both scores against a term list."""
    measures = [vars(measure) for measure in call.corpus.evaluate(gold)]
    if call.json:
        print_json(measures)
        return
    print_table(measures, digits=1)
    note("Recall is of the listed terms that have the score; coverage, of all of that length.")


@command(app)
def sql(
    call: Call, query: Annotated[str, typer.Argument(help="The query; - reads standard input.")]
) -> None:
    """Run a SQL query."""
    rows = call.corpus.sql(typer.get_text_stream("stdin").read() if query == "-" else query)
    if call.json:
        print_json(rows)
    elif rows:
        print_table(rows, digits=None)
    else:
        note("No rows.")
