"""The routes of what waits: changes for an approver, and proposals for a reviewer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from compdb.accounts.access import Right
from compdb.database.browsing import Record
from compdb.dictionary.approval import Version, WaitingChange, WaitingCounts
from compdb.dictionary.intents import Id, Name, Parts
from compdb.dictionary.proposals import Proposal
from compdb.web.routing import Call, Routes

Comment = Annotated[str, Field(max_length=2_000)]
Versions = Annotated[list[Version], Field(max_length=1_000)]

_LISTED = 200

routes = Routes()


@dataclass(frozen=True)
class Waiting:
    """The oldest of each kind. Each proposal comes with its term's row of the review list."""

    counts: WaitingCounts
    changes: list[WaitingChange]
    returned: list[WaitingChange]
    proposals: list[Proposal]
    rows: list[Record]


@routes.post(Right.READ)
def waiting(call: Call) -> Waiting:
    """What waits for an approver or a reviewer."""
    corpus = call.corpus
    proposals = corpus.proposals(limit=_LISTED)
    return Waiting(
        corpus.waiting_counts(),
        corpus.waiting(returned=False, limit=_LISTED),
        corpus.waiting(returned=True, limit=_LISTED),
        proposals,
        corpus.review().rows([Name(each.term) for each in proposals]),
    )


@routes.post(Right.APPROVE)
def approve(call: Call, changes: Versions) -> list[Version]:
    """Let changes reach the engines. Gives those left alone, since they were changed again."""
    return call.corpus.settle_waiting(changes, "approve")


@routes.post(Right.APPROVE)
def send_back(call: Call, changes: Versions, comment: Comment) -> list[Version]:
    """Return changes to the reviewers. Answers as `approve` does."""
    return call.corpus.settle_waiting(changes, "return", comment)


@routes.post(Right.DECIDE)
def resubmit(call: Call, changes: Versions, comment: Comment | None = None) -> list[Version]:
    """Ask again for the approval of returned changes. Answers as `approve` does."""
    return call.corpus.settle_waiting(changes, "resubmit", comment)


@routes.post(Right.DECIDE)
def withdraw(call: Call, changes: Versions) -> list[Version]:
    """Put entries back as they were last approved. Answers as `approve` does."""
    left = call.corpus.settle_waiting(changes, "withdraw")
    call.served.rescorer.request()
    return left


@routes.post(Right.MANAGE)
def require_approval(call: Call, required: bool) -> None:
    """Turn approval on or off."""
    call.corpus.require_approval(required)


@routes.post(Right.DECIDE)
def accept_proposal(
    call: Call,
    id: Id,
    usage: Literal["preferred", "admitted"] = "preferred",
    comment: Comment | None = None,
    seen: Parts | None = None,
) -> Proposal:
    """Accept a proposal's term, and add its translation."""
    proposal = call.corpus.accept_proposal(id, usage, answer=comment, seen=seen)
    call.served.rescorer.request()
    return proposal


@routes.post(Right.DECIDE)
def decline_proposal(call: Call, id: Id, comment: Comment | None = None) -> Proposal:
    """Decline a proposal."""
    return call.corpus.decline_proposal(id, answer=comment)
