"""Saves what a reviewer did, unless someone else changed the same thing first.

A change holds the term as the reviewer saw it and as they want it, and only the difference is
applied. So one that arrives twice, because its answer was lost, does nothing the second time.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.operations import current_operation, dictionary_operation
from compdb.dictionary.states import EntryState, lock_states, save_states
from compdb.errors import ConflictError, UsageError
from compdb.text.counting.identity import variant_key
from compdb.web.editing import checked, rewrite
from compdb.web.rows import Name, checked_term, entry_ids, lemmas_of
from compdb.web.snapshots import CORRECTED, Merge, Snapshot, Text

_KINDS = {"accepted": "accept", "rejected": "reject", "deferred": "defer", "undecided": "undo"}


@dataclass(frozen=True)
class Change:
    seen: Snapshot
    wanted: Snapshot
    lemmas: Text | None = None  # as in `Name`

    @property
    def name(self) -> Name:
        return Name(self.seen.term, self.lemmas, self.seen.entry)


class _Edit(NamedTuple):
    state: EntryState
    now: Snapshot
    merge: Merge


def save(store: Store, changes: list[Change], by: str, summary: str | None) -> Record:
    """Make the changes as one `operation`. Each of the `results` has the term as it is `stored`
    now. If it was not changed, it has a `problem`, and for a conflict the ways out of it."""
    with suppress(ConflictError):  # a command added one of the terms at the same moment
        return _save(store, changes, by, summary)
    return _save(store, changes, by, summary)


def _save(store: Store, changes: list[Change], by: str, summary: str | None) -> Record:
    kinds = {_KINDS[c.wanted.status] if c.wanted.status != c.seen.status else "" for c in changes}
    kind = (kinds.pop() if len(kinds) == 1 else "") or "edit"
    with dictionary_operation(store, kind, summary, by):
        step = _Step(store, by)
        states = step.open([change.name for change in changes])
        outcomes = [step.make(*each) for each in zip(changes, states, strict=True)]
        save_states(store, list(step.changed.values()), kind, by, cause=None)
        ids = dict(store.rows("review_entries_spelled", terms=[s.term for s, _ in outcomes]))
        results = [
            {"stored": vars(Snapshot.of(state)) | {"entry": ids.get(state.term)}, **trouble}
            for state, trouble in outcomes
        ]
        return {"results": results, "operation": current_operation(store)}


class _Step:
    def __init__(self, store: Store, by: str) -> None:
        self._store, self._by = store, by
        self._moment = store.value("review_wait_for_others")
        self._opened: dict[str, EntryState] = {}
        self.changed: dict[int, EntryState] = {}

    def open(self, names: list[Name]) -> list[EntryState]:
        """Locked entries, or blank ones. Two names of one entry get the same object."""
        ids = entry_ids(self._store, names, lemmas_of(self._store, names))
        locked = lock_states(self._store, filter(None, ids))
        lemmas = entry_lemmas(self._store, [name.term for name in names])
        states = [
            locked.get(id_ or 0) or EntryState.blank(name.term, own, self._by, self._moment)
            for name, id_, own in zip(names, ids, lemmas, strict=True)
        ]
        return [self._opened.setdefault(state.term, state) for state in states]

    def make(self, change: Change, state: EntryState) -> tuple[EntryState, Record]:
        """Gives the entry that the reviewer's row now stands for, and what went wrong."""
        try:
            seen, wanted = change.seen, checked(self._store, change.seen, change.wanted)
            if wanted.term != seen.term or not (state.id or change.lemmas):
                wanted = replace(wanted, term=checked_term(self._store, wanted.term))
            edits = self._edits(state, seen, wanted)
        except UsageError as error:
            return state, {"problem": str(error)}
        if any(edit.merge.clashes for edit in edits):
            return state, _conflict(edits, state)
        for edit in edits:
            if (merged := edit.merge.mine()) != edit.now:
                rewrite(self._store, edit.state, merged, self._by, self._moment)
                self.changed[id(edit.state)] = edit.state
        return edits[0].state, {}

    def _edit(self, state: EntryState, seen: Snapshot, wanted: Snapshot) -> _Edit:
        now = Snapshot.of(state)
        return _Edit(state, now, Merge(seen, wanted, now, self._by))

    def _edits(self, state: EntryState, seen: Snapshot, wanted: Snapshot) -> list[_Edit]:
        """A correction may concern two entries. The one that the term ends up in comes first."""
        if wanted.term in (seen.term, state.term):
            return [self._edit(state, seen, wanted)]
        [other] = self.open([Name(wanted.term)])
        is_variant = variant_key(other.lemmas) == variant_key(state.lemmas)
        stays = not is_variant and self._store.value("review_is_in_text", lemmas=state.lemmas)
        if other is state or (other.is_blank and not stays):
            return [self._edit(state, seen, wanted)]
        status = "accepted" if stays else wanted.status
        moved = replace(wanted, term=other.term, status=status)
        if stays:
            left = replace(seen, status="rejected", reason=f"{CORRECTED}“{other.term}”.")
        else:
            left = Snapshot(seen.term)
        # The reviewer has not seen the other entry, so nothing in it may be replaced unasked.
        return [self._edit(other, Snapshot(other.term), moved), self._edit(state, seen, left)]


def _conflict(edits: list[_Edit], own: EntryState) -> Record:
    """`mine` and `theirs` are the changes that settle it either way."""
    first = next(edit for edit in edits if edit.merge.clashes)
    opening = "was changed meanwhile" if first.state is own else "has an entry already"
    facts = "; ".join(dict.fromkeys(clash.theirs for clash in first.merge.clashes))
    is_undecidable = any(clash.part == ("status",) for e in edits for clash in e.merge.clashes)
    kept = [(e.now, e.merge.theirs()) for e in edits if not (is_undecidable and edits[1:])]
    return {
        "problem": f"“{first.now.term}” {opening}: {facts}.",
        "mine": [Change(edit.now, edit.merge.mine()) for edit in edits],
        "theirs": [Change(now, merged) for now, merged in kept if merged != now],
    }
