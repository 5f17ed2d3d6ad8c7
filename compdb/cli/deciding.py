"""The commands that record decisions and settings."""

from typing import Annotated, Any

import typer

from compdb.cli.framework import Call, command, group
from compdb.cli.output import note, print_fields, print_json, show, warn
from compdb.errors import UsageError
from compdb.notices import quoted

app = group("")

Terms = Annotated[list[str], typer.Argument(metavar="TERM", help='Each in quotes: "dialog box".')]
Name = Annotated[
    str | None, typer.Option("--by", metavar="NAME", help="Who decides. Default: your user name.")
]
Note = Annotated[str | None, typer.Option("--note", help="A remark to keep with the entry.")]


def _unambiguous(call: Call, terms: list[str]) -> list[str]:
    """Refuses a phrase without its quotes, which would overwrite the entries of its words."""
    phrase = " ".join(terms)
    if len(terms) > 1 and phrase.split() == terms and call.corpus.lookup(phrase):
        raise UsageError(
            f"'{phrase}' could be one term or {len(terms)}, so nothing was changed. For one, put "
            f"it in quotes: {quoted(phrase)}. For {len(terms)}, give each a command of its own."
        )
    return terms


def _show(call: Call, entries: list[dict[str, Any]]) -> None:
    show(call, entries, ["term", "status", "source", "note"])
    store, terms = call.corpus.store(), [entry["term"] for entry in entries]
    in_text = {
        row.term: row.in_text for row in store.rows("entries_lacking_their_capital", terms=terms)
    }
    for entry in entries:
        term = entry["term"]
        if entry["candidate_id"] is not None or entry["status"] == "undecided":
            continue
        if (found := call.corpus.lookup(term)) and found["frequency"]:
            continue
        if term in in_text:
            warn(
                f"The documents have only '{in_text[term]}', which this does not decide: a "
                "single word's capital counts. If you meant that word, run `compdb dictionary "
                f"edit {quoted(term)} --spelling {quoted(in_text[term])}`."
            )
        else:
            note(f"'{term}' is in no document yet; the decision will apply when it is.")
    for pair in store.rows("disagreeing_spellings", terms=terms):
        warn(f"'{pair.other_term}' is an entry of its own, and stays {pair.other_status}.")


@command(app)
def accept(call: Call, terms: Terms, by: Name = None, remark: Note = None) -> None:
    """Accept terms into the dictionary."""
    _show(call, call.corpus.accept(*_unambiguous(call, terms), by=by, note=remark))


@command(app)
def reject(call: Call, terms: Terms, by: Name = None, remark: Note = None) -> None:
    """Mark candidates as no terms."""
    _show(call, call.corpus.reject(*_unambiguous(call, terms), by=by, note=remark))


@command(app)
def undo(call: Call, terms: Terms, by: Name = None) -> None:
    """Take the last decision on each term back; the one before it returns."""
    entries = call.corpus.undo(*_unambiguous(call, terms), by=by)
    _show(call, entries)
    for entry in entries:
        if entry["status"] != "undecided":
            who = entry["source"] or entry["decided_by"]
            note(f"'{entry['term']}' is {entry['status']} again, as {who} had it.")


@command(app)
def split(call: Call, terms: Terms, by: Name = None) -> None:
    """Take a spelling out of its group of variants.

    "login" is then counted, proposed and decided apart from "log in".
    """
    show(
        call,
        call.corpus.split(*_unambiguous(call, terms), by=by),
        ["term", "status", "stands_alone"],
    )
    note("Run `compdb rescore` to count and rank it by itself.")


# A negative threshold is a value, not an option.
@command(app, context_settings={"ignore_unknown_options": True})
def config(
    call: Call,
    key: Annotated[
        str | None,
        typer.Argument(metavar="KEY", help="threshold, min_frequency or prior_weight."),
    ] = None,
    value: Annotated[str | None, typer.Argument(metavar="VALUE", help="The new value.")] = None,
) -> None:
    """Show or change the corpus's settings."""
    settings = call.corpus.config(key, value)
    if call.json:
        print_json(settings)
    elif key and value is None:
        print(f"{next(iter(settings.values())):g}")
    else:
        print_fields(settings)
