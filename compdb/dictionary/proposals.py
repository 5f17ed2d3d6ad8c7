"""Translators' proposals of a term or a translation, and a reviewer's answer to them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from compdb.database.connection import Store
from compdb.dictionary.editing import apply_edits
from compdb.dictionary.files.records import Usage
from compdb.dictionary.intents import Decide, Edit, Intent, Name, Parts, Step, Translate
from compdb.dictionary.names import checked_term, entry_ids, lemmas_of
from compdb.dictionary.parts import parts_of
from compdb.dictionary.spelling import tidy
from compdb.dictionary.states import lock_states
from compdb.errors import ConflictError, UsageError
from compdb.text.languages.tags import require_language

_LONGEST_REMARK = 2_000


@dataclass(frozen=True)
class Proposal:
    """A row of `compdb.proposals`."""

    id: int
    term: str
    language: str | None
    translation: str | None
    comment: str | None
    proposed_by: str
    proposed_at: datetime
    status: Literal["open", "accepted", "declined"]
    settled_by: str | None
    settled_at: datetime | None
    answer: str | None


def list_proposals(
    store: Store, *, by: str | None = None, settled: bool = False, limit: int | None = None
) -> list[Proposal]:
    rows = store.rows("term_proposals", id=None, by=by, settled=settled, limit=limit)
    return [Proposal(*row) for row in rows]


def propose(
    store: Store,
    term: str,
    language: str | None,
    translation: str | None,
    comment: str | None,
    by: str,
) -> Proposal:
    translation = tidy(translation or "") or None
    if translation and not language:
        raise UsageError("Name the language of the translation.")
    number = store.value(
        "propose",
        term=checked_term(store, term),
        language=translation and require_language(language or ""),
        translation=translation,
        comment=_remark(comment),
        by=by,
    )
    return _proposal(store, number)


def accept(
    store: Store, number: int, usage: Usage, answer: str | None, seen: Parts | None, by: str
) -> Proposal:
    """Accept the term, and add the translation. The change is the reviewer's."""
    with store.transaction():
        store.run("settle_proposal", id=number, status="accepted", answer=_remark(answer), by=by)
        proposal = _proposal(store, number)
        intents: list[Intent] = [Decide("accepted")]
        if proposal.language and proposal.translation:
            intents.append(Translate(proposal.language, proposal.translation, usage))
        summary = f"{proposal.term}, as {proposal.proposed_by} proposed"
        name = Name(proposal.term)
        step = Step(
            [Edit(name, intents, _without_bans(store, name) if seen is None else seen)], summary
        )
        for conflict in apply_edits(store, step, by):
            if seen is not None:
                raise ConflictError(f"{conflict.problem} Look at it again.")
            raise ConflictError(
                f"“{proposal.term}” is rejected, or this translation of it is forbidden. Decline "
                "the proposal, or change the entry first."
            )
        return proposal


def _without_bans(store: Store, name: Name) -> Parts:
    """The entry's parts, but for those that a reviewer must have seen to overrule."""
    ids = entry_ids(store, [name], lemmas_of(store, [name]), ["accepted"])
    parts = parts_of(next(iter(lock_states(store, filter(None, ids)).values()), None))
    return {key: value for key, value in parts.items() if value not in ("rejected", "forbidden")}


def decline(store: Store, number: int, answer: str | None, by: str) -> Proposal:
    store.run("settle_proposal", id=number, status="declined", answer=_remark(answer), by=by)
    return _proposal(store, number)


def _proposal(store: Store, number: int) -> Proposal:
    return Proposal(*store.row("term_proposals", id=number, by=None, settled=True, limit=1))


def _remark(text: str | None) -> str | None:
    if len(text := (text or "").strip()) > _LONGEST_REMARK:
        raise UsageError(f"A comment can have at most {_LONGEST_REMARK:,} characters.")
    return text or None
