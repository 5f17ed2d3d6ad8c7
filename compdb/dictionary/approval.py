"""Lists the changes that wait for approval, and approves, returns or withdraws them.

`sql/schema/75_approving.sql` decides what waits, and `43_approved.sql` what is served meanwhile.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from compdb.database.connection import Store
from compdb.dictionary.operations import begin_operation, dictionary_operation
from compdb.dictionary.parts import differences, is_decision, label, parts_of
from compdb.dictionary.spelling import tidy
from compdb.dictionary.states import EntryState, lock_states, parse_state, save_states
from compdb.errors import ConflictError, NotFoundError, UsageError

Verdict = Literal["approve", "return", "resubmit", "withdraw"]


@dataclass(frozen=True)
class Version:
    """An entry as someone saw it waiting. A later change gives it another `operation`."""

    entry_id: int
    operation: int


@dataclass(frozen=True)
class Difference:
    """One part of an entry, as it was approved and as it is now. None stands for no such part."""

    part: str
    approved: str | None
    now: str | None


@dataclass(frozen=True)
class WaitingChange(Version):
    """All that has changed in one entry since it was last approved."""

    term: str
    changed_by: list[str]
    changed_at: datetime
    returned_by: str | None  # None while it waits for an approver
    comment: str | None  # of the last approver who returned it
    differences: list[Difference]


@dataclass(frozen=True)
class WaitingCounts:
    """Whether changes need approval, and how much waits for someone."""

    required: bool
    waiting: int  # for an approver
    returned: int  # to the reviewers
    proposals: int  # of translators


def waiting_counts(store: Store) -> WaitingCounts:
    return WaitingCounts(*store.row("waiting_counts"))


def require_approval(store: Store, is_required: bool, by: str | None) -> None:
    """What is stored when it is turned on counts as approved."""
    with store.transaction():
        if store.run("require_approval" if is_required else "drop_approval"):
            begin_operation(store, "approval", "turned on" if is_required else "turned off", by)
        counts = waiting_counts(store)
        if not is_required and (left := counts.waiting + counts.returned):
            raise UsageError(
                f"Changes to {left:,} of the entries still wait, and would reach the engines "
                "unseen. Approve or withdraw them first; `compdb approval list` lists them."
            )


def waiting_changes(
    store: Store, terms: Iterable[str] | None, returned: bool | None, limit: int | None
) -> list[WaitingChange]:
    named = None if terms is None else list(map(tidy, terms))
    rows = store.rows("waiting_changes", terms=named, ids=None, returned=returned, limit=limit)
    changes, found = [], set()
    for *columns, approved, stored in rows:
        old, new = (parse_state(text) if text else None for text in (approved, stored))
        changes.append(WaitingChange(*columns, differences=_differences(old, new)))  # type: ignore[misc]
        found |= {state.term for state in (old, new) if state}
    if missing := [term for term in named or () if term not in found]:
        raise NotFoundError(
            f"No change to '{missing[0]}' waits. `compdb approval list` lists those that do."
        )
    return changes


def _differences(approved: EntryState | None, stored: EntryState | None) -> list[Difference]:
    old, new = _content(approved), _content(stored)
    if approved and stored:
        old, new = {"spelling": approved.term} | old, {"spelling": stored.term} | new
    return [Difference(label(key), old.get(key), now) for key, now in differences(old, new).items()]


def _content(state: EntryState | None) -> dict[str, str]:
    """The parts that SQL's `approvable` compares, but for the spelling."""
    if state is None:
        return {}
    parts = {"status": state.status}
    parts |= {key: value for key, value in parts_of(state).items() if not is_decision(key)}
    parts["note"] = state.note or ""
    parts["split from its variants"] = "yes" * state.stands_alone
    parts["first capital is ignored"] = "yes" * state.title_cased
    parts["open conflicts"] = "; ".join(
        f"{each.said_by}: {each.translation or state.term} is {each.said}"
        for each in state.conflicts
        if each.said in ("forbidden", "rejected") and not each.settled_by
    )
    return {key: value for key, value in parts.items() if value}


def settle(
    store: Store, versions: Sequence[Version], verdict: Verdict, comment: str | None, by: str
) -> list[Version]:
    """Gives those that were left alone, because they have been changed or settled since."""
    comment = (comment or "").strip() or None
    if verdict == "return" and not comment:
        raise UsageError("Say why the change goes back, so that its author can mend it.")
    if verdict == "withdraw":
        done = _withdraw(store, versions, by)
    else:
        done = store.value(
            "resubmit" if verdict == "resubmit" else "settle_waiting",
            ids=[each.entry_id for each in versions],
            operations=[each.operation for each in versions],
            kind=verdict,
            comment=comment,
            by=by,
        )
    settled = set(done)
    return [each for each in versions if each.entry_id not in settled]


def _withdraw(store: Store, versions: Sequence[Version], by: str) -> list[int]:
    """Put the entries back into their approved states, as an operation that can be reverted."""
    seen = {each.entry_id: each.operation for each in versions}
    with dictionary_operation(store, "withdraw", None, by):
        stored = lock_states(store, seen)
        rows = store.rows("waiting_changes", terms=None, ids=list(seen), returned=None, limit=None)
        rows = [row for row in rows if row.operation_id == seen[row.entry_id]]
        states = []
        for row in rows:
            now = stored.get(row.entry_id)
            old = parse_state(row.approved) if row.approved else None
            if not old and now:  # a blank state deletes the entry
                old = EntryState.blank(now.term, now.lemmas, by, now.decided_at)
            states += [replace(old, id=row.entry_id)] if old else []
        try:
            save_states(store, states, "withdraw", by, "change withdrawn")
        except ConflictError as error:
            raise ConflictError(
                "Another entry now has one of the approved spellings, so nothing was withdrawn. "
                "Withdraw the change to that entry first."
            ) from error
    return [row.entry_id for row in rows]
