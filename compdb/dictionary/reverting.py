"""Takes back what an operation did to the dictionary, and leaves what was changed again since.

Each part of an entry is judged by itself: its spelling, decision and note, each field and each
translation. So a note that someone added later does not keep a wrong translation in place.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from compdb.database.connection import Store
from compdb.dictionary.states import (
    OTHER_FIELD,
    EntryState,
    Target,
    lock_states,
    parse_state,
    save_states,
    serialised,
)

_PARTS = {
    "note": ("note", "noted_by", "note_source"),
    "id": ("external_id",),
    "split": ("stands_alone",),
}


def revert_entries(
    store: Store, operation: int, by: str
) -> tuple[list[str], list[tuple[str, str]]]:
    """In the caller's transaction. Gives the terms that changed, and those left, with why."""
    moment = store.value("begin_import")
    changes = [
        (row.entry_id, row.before and parse_state(row.before), row.after and parse_state(row.after))
        for row in store.rows("changes_of_operation", id=operation)
        if row.before or row.after
    ]
    holders = store.value("entries_spelled", terms=[old.term for _, old, _ in changes if old])
    states = lock_states(store, [*holders, *(entry_id for entry_id, _, _ in changes)])
    by_term = {state.term: state for state in states.values()}
    changed, left = [], []
    for entry_id, before, after in changes:
        named = after or before
        blank = EntryState.blank(named.term, named.lemmas, by, moment)
        now = states.get(entry_id) or (None if after else by_term.get(named.term))
        if now is None and after:
            if before or after.term in by_term:
                left.append((named.term, "removed since"))
            continue
        # The lemmatiser may have changed while the entry was gone.
        now = now or replace(blank, id=entry_id, provisional=True, title_cased=before.title_cased)
        by_term.pop(now.term, None)
        unchanged = serialised(now)
        reversal = _Reversal(before or blank, after or blank, now, by, moment)
        reversal.apply(is_taken=by_term.__contains__)
        if not now.is_blank:
            by_term[now.term] = now
        changed += [now] * (serialised(now) != unchanged)
        if reversal.left:
            left.append((now.term, "; ".join(reversal.left)))
    save_states(store, changed, "revert", by, f"reverted operation {operation}")
    return sorted(state.term for state in changed), sorted(left)


@dataclass
class _Reversal:
    """Takes back the change from `before` to `after`, by changing `now` in place."""

    before: EntryState
    after: EntryState
    now: EntryState
    by: str
    moment: str
    left: list[str] = field(default_factory=list)

    def apply(self, is_taken: Callable[[str], bool]) -> None:
        before, now = self.before, self.now
        if self._may_restore(lambda state: state.term, f"spelled '{now.term}' since"):
            if is_taken(before.term):
                self.left.append(f"'{before.term}' has an entry of its own by now")
            else:
                now.term, now.lemmas, now.provisional = before.term, before.lemmas, True
                now.title_cased = before.title_cased
        for label, names in _PARTS.items():

            def part(state: EntryState, names: tuple[str, ...] = names) -> list[Any]:
                return [getattr(state, name) for name in names]

            if self._may_restore(part, f"{label} changed since"):
                for name, value in zip(names, part(before), strict=True):
                    setattr(now, name, value)
        self._claims()
        self._fields()
        self._translations()
        self._items("deletions")
        self._items("conflicts")
        self._decision()

    def _may_restore(self, part: Callable[[EntryState], Any], otherwise: str) -> bool:
        old, new, current = part(self.before), part(self.after), part(self.now)
        if old not in (new, current) and current != new:
            self.left.append(otherwise)
        return old != new == current

    def _claims(self) -> None:
        before, after, now = (
            {claim.source: claim for claim in state.claims}
            for state in (self.before, self.after, self.now)
        )
        claims = [
            (before if now.get(source) == after.get(source) else now).get(source)
            for source in sorted(before.keys() | now.keys())
        ]
        self.now.claims = sorted(filter(None, claims), key=lambda c: c.claimed_at, reverse=True)

    def _fields(self) -> None:
        for number in sorted({s.sense for s in (*self.before.senses, *self.after.senses)}):
            old, new, current = (s.sense(number) for s in (self.before, self.after, self.now))
            if current == new:
                current.edited_by = old.edited_by
            for name in sorted(old.values().keys() | new.values().keys()):

                def part(state: EntryState, name: str = name, number: int = number) -> Any:
                    sense = state.sense(number)
                    return sense.values().get(name), sense.field_sources.get(name)

                if self._may_restore(part, f"{name.removeprefix(OTHER_FIELD)} changed since"):
                    current.set(name, *part(self.before))
        for state in (self.before, self.after, self.now):
            state.drop_empty_senses()

    def _translations(self) -> None:
        before, after, now = (
            {target.key: target for target in state.translations}
            for state in (self.before, self.after, self.now)
        )
        keys = [key for key in sorted(before | after) if before.get(key) != after.get(key)]
        claimants = {claim.source for claim in self.now.claims}
        withdrawn = {claim.source for claim in self.before.claims} - claimants
        # Restore preferred translations last, when the ones that replaced them are gone.
        for key in sorted(keys, key=lambda key: key in before and before[key].usage == "preferred"):
            old, new, current = before.get(key), after.get(key), now.get(key)
            rival = next(
                (t for t in now.values() if t.usage == "preferred" and _are_rivals(t.key, key)),
                None,
            )
            has_rival = rival and old and old.usage == "preferred"
            if not old and _was_demoted(new, current, rival):
                del now[key]
            elif _usage_and_source(current) == _usage_and_source(new) and not has_rival:
                if old and old.source in withdrawn:
                    self.left.append(f"{old} was withdrawn since by {old.source}")
                    old = None
                now.pop(key, None)
                if restored := _restored(old, new, current):
                    now[key] = restored
            elif _usage_and_source(current) != _usage_and_source(old):
                self.left.append(f"{current or f'{key[1]}: {key[2]}'} changed since")
        if now != {target.key: target for target in self.now.translations}:
            self.now.translations = list(now.values())

    def _items(self, name: str) -> None:
        """A list of the state in which each item stands for itself."""
        before, after, now = (getattr(s, name) for s in (self.before, self.after, self.now))
        kept = [each for each in now if each in before or each not in after]
        kept += [each for each in before if each not in (*after, *now)]
        setattr(self.now, name, before if now == after else kept)

    def _decision(self) -> None:
        before, after, now = self.before, self.after, self.now

        def part(state: EntryState) -> Any:
            return state.decision if state.status != "undecided" else None

        if before.decision == after.decision:
            return self._seconded()
        if not (part(before) or part(after)) and now.decision == after.decision:
            now.decision = before.decision
        who = now.source or now.decided_by
        since = "undone since" if now.status == "undecided" else f"{now.status} since by {who}"
        if not self._may_restore(part, since):
            return
        if seconders := [each.decided_by for each in now.seconded if each not in after.seconded]:
            if after.decision not in before.earlier_decisions:
                now.fall_back(self.by, self.moment, [])
            self.left.append(f"{now.status} also by {' and '.join(seconders)}")
            return
        claimants = [c for c in now.claims if c not in (*before.claims, *after.claims)]
        translators = [
            target.decided_by
            for target in now.translations
            if target.source is None and target not in (*before.translations, *after.translations)
        ]
        if before.status != "undecided" or after.status != "accepted":
            translators = []
        if before.status == "undecided" and (claimants or translators):
            if claimants or now.source:
                now.fall_back(self.by, self.moment, translators)
            reason = f"imported since from {now.source}" if claimants else "translated since"
            self.left.append(f"{now.status}, as it was {reason}")
        else:
            now.decision, now.earlier_decisions = before.decision, before.earlier_decisions

    def _seconded(self) -> None:
        """The operation left the decision alone, but someone may have seconded it."""
        before, after, now = self.before, self.after, self.now
        if (now.decision, now.earlier_decisions) == (after.decision, after.earlier_decisions):
            now.earlier_decisions = before.earlier_decisions
            return
        for added in (each for each in after.seconded if each not in before.seconded):
            if added in now.earlier_decisions:
                now.earlier_decisions.remove(added)
            elif added == now.decision:
                now.fall_back(self.by, self.moment, [])


def _are_rivals(one: tuple[int, str, str], other: tuple[int, str, str]) -> bool:
    """Whether they are two translations of one sense into one language."""
    return one[:2] == other[:2] and one != other


def _was_demoted(added: Target | None, current: Target | None, rival: Target | None) -> bool:
    """Whether a translation is admitted only because a person has since preferred another."""
    if not (added and current and rival) or added.usage != "preferred":
        return False
    is_theirs = rival.source is None and rival.decided_by == current.decided_by
    return is_theirs and _usage_and_source(current) == ("admitted", None)


def _usage_and_source(target: Target | None) -> tuple[str, str | None] | None:
    """What to compare of a translation; `other_sources` is ignored."""
    return (target.usage, target.source) if target else None


def _restored(old: Target | None, new: Target | None, current: Target | None) -> Target | None:
    """`old`, with any sources that have imported the same translation since."""
    joined = (
        [s for s in current.other_sources if s not in new.other_sources] if current and new else []
    )
    if old and old.source and current and old.usage == current.usage:
        others = [s for s in (*old.other_sources, *joined) if s != old.source]
        return replace(old, other_sources=tuple(dict.fromkeys(others)))
    if not old and current and joined:
        return replace(current, source=joined[0], other_sources=tuple(joined[1:]))
    return old
