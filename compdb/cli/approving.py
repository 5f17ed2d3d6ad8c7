"""The commands for changes that wait for an approver, and for translators' proposals."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compdb.cli.deciding import Name
from compdb.cli.framework import Call, command, group
from compdb.cli.history import print_names
from compdb.cli.output import note, print_json, print_table, say, show
from compdb.errors import ConflictError, UsageError

if TYPE_CHECKING:
    from compdb.dictionary.approval import Verdict, WaitingChange
    from compdb.dictionary.proposals import Proposal

app = group("")
approval = group("Let changes reach engines only once they are approved.")
proposals = group("Answer the terms and translations that translators propose.")
app.add_typer(approval, name="approval")
app.add_typer(proposals, name="proposals")

Terms = Annotated[list[str] | None, typer.Argument(metavar="TERM", help="Each in quotes.")]
Everything = Annotated[bool, typer.Option("--all", help="Every change that is not returned.")]
UpTo = Annotated[
    int | None,
    typer.Option(metavar="N", help="Leave entries that were changed after this operation."),
]
Comment = Annotated[str | None, typer.Option(metavar="TEXT", help="A remark for the other person.")]
Number = Annotated[
    int, typer.Argument(metavar="N", min=1, max=2**62, help="Its id in `compdb proposals list`.")
]


@command(approval)
def on(call: Call, by: Name = None) -> None:
    """Require approval. The dictionary as it is now counts as approved."""
    call.corpus.require_approval(by=by)
    _print_rule(call, "From now on a change reaches engines only once it is approved.")


@command(approval)
def off(call: Call, by: Name = None) -> None:
    """Stop requiring approval. Nothing may be waiting."""
    call.corpus.require_approval(False, by=by)
    _print_rule(call, "From now on a change reaches engines at once.")


def _print_rule(call: Call, message: str) -> None:
    if call.json:
        print_json(call.corpus.waiting_counts())
    else:
        say(message)


@command(approval, "list")
def list_waiting(call: Call, terms: Terms = None) -> None:
    """List what has changed since it was last approved."""
    changes = call.corpus.waiting(terms or None)
    if call.json:
        print_json(changes)
    elif changes:
        print_table([line for change in changes for line in _lines(change)])
        latest = max(each.operation for each in changes)
        if not terms:
            note(f"To approve just these, run `compdb approval approve --all --up-to {latest}`.")
    elif call.corpus.waiting_counts().required:
        note("Nothing waits for approval.")
    else:
        note("This corpus requires no approval. `compdb approval on` changes that.")


def _lines(change: "WaitingChange") -> list[dict[str, object]]:
    returned = change.returned_by and f"{change.returned_by}: {change.comment}"
    head = {"term": change.term, "changed_by": ", ".join(change.changed_by)}
    return [
        (dict.fromkeys(head, "") if place else head)
        | asdict(each)
        | {"returned": "" if place else returned or ""}
        for place, each in enumerate(change.differences)
    ]


@command(approval)
def approve(
    call: Call, terms: Terms = None, every: Everything = False, up_to: UpTo = None, by: Name = None
) -> None:
    """Let the changes to some terms reach the engines."""
    if bool(terms) == every:
        raise UsageError("Name the terms, or give --all.")
    changes = call.corpus.waiting(terms or None, returned=False if every else None)
    later = [each.term for each in changes if up_to is not None and each.operation > up_to]
    seen = [each for each in changes if up_to is None or each.operation <= up_to]
    _settle(call, seen, "approve", "Approved", None, by)
    if later:
        note(f"Left waiting, since they were changed later: {len(later):,}, such as '{later[0]}'.")


Named = Annotated[list[str], typer.Argument(metavar="TERM", help="Each in quotes.")]


@command(approval, "return")
def return_changes(call: Call, terms: Named, comment: Comment = None, by: Name = None) -> None:
    """Send the changes to some terms back to the reviewers, with a comment."""
    _settle(call, call.corpus.waiting(terms), "return", "Returned", comment, by)


@command(approval)
def resubmit(call: Call, terms: Named, comment: Comment = None, by: Name = None) -> None:
    """Ask again for the approval of returned changes, as they are."""
    changes = [each for each in call.corpus.waiting(terms) if each.returned_by]
    _settle(call, changes, "resubmit", "Submitted again", comment, by)


@command(approval)
def withdraw(call: Call, terms: Named, by: Name = None) -> None:
    """Put some entries back as they were last approved."""
    _settle(call, call.corpus.waiting(terms), "withdraw", "Withdrew", None, by)


def _settle(
    call: Call,
    changes: "list[WaitingChange]",
    verdict: "Verdict",
    label: str,
    comment: str | None,
    by: str | None,
) -> None:
    left = {each.entry_id for each in call.corpus.settle_waiting(changes, verdict, comment, by=by)}
    done = [each for each in changes if each.entry_id not in left]
    if call.json:
        print_json(done)
    elif done:
        print_names(f"{label} {len(done):,}", [each.term for each in done])
    elif not left:
        note("There was nothing to do.")
    if left:
        raise ConflictError(
            f"Someone changed {len(left):,} of the entries meanwhile, so those were left alone. "
            "`compdb approval list` shows them."
        )


@command(proposals)
def add(
    call: Call,
    term: Annotated[str, typer.Argument(metavar="TERM", help="In the corpus's language.")],
    language: Annotated[str | None, typer.Argument(metavar="LANGUAGE", help="Such as de.")] = None,
    translation: Annotated[
        str | None, typer.Argument(metavar="TRANSLATION", help="In quotes.")
    ] = None,
    comment: Comment = None,
    by: Name = None,
) -> None:
    """Propose a term, or a translation of one."""
    if language and not translation:
        raise UsageError("Give a term, or a term, a language and a translation, each in quotes.")
    _show(call, [call.corpus.propose(term, language, translation, comment=comment, by=by)])


@command(proposals, "list")
def list_proposals(
    call: Call, every: Annotated[bool, typer.Option("--all", help="Also the answered.")] = False
) -> None:
    """List the proposals that wait for a reviewer."""
    _show(call, found := call.corpus.proposals(settled=every))
    if not found:
        note("No proposal waits.")


@command(proposals)
def accept(
    call: Call,
    number: Number,
    usage: Annotated[
        Literal["preferred", "admitted"], typer.Option(help="Of its translation.")
    ] = "preferred",
    comment: Comment = None,
    by: Name = None,
) -> None:
    """Accept a proposal's term, and add its translation."""
    _show(call, [call.corpus.accept_proposal(number, usage, answer=comment, by=by)])


@command(proposals)
def decline(call: Call, number: Number, comment: Comment = None, by: Name = None) -> None:
    """Decline a proposal. The dictionary stays as it is."""
    _show(call, [call.corpus.decline_proposal(number, answer=comment, by=by)])


def _show(call: Call, found: "list[Proposal]") -> None:
    columns = ["id", "term", "language", "translation", "proposed_by", "status", "comment"]
    show(call, list(map(asdict, found)), columns)
