"""Applies a person's edits, unless they would overwrite what that person has not seen.

SQL works out each entry's next state, and `edit_conflicts` decides whether it may be saved.
"""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

from compdb.database.connection import Store
from compdb.database.constants import CORRECTED
from compdb.dictionary.edit_conflicts import Outcome, conflict_of
from compdb.dictionary.files.records import Usage
from compdb.dictionary.intents import (
    Clear,
    Conflict,
    Correct,
    Decide,
    DeleteSense,
    Edit,
    Intent,
    Name,
    Parts,
    Respell,
    SetField,
    SetNote,
    Step,
    Translate,
    Verdict,
)
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.names import checked_term, entry_ids, lemmas_of
from compdb.dictionary.operations import dictionary_operation, operation_of_step
from compdb.dictionary.parts import Differences, differences, parts_of, senses_in
from compdb.dictionary.states import (
    EntryState,
    is_field,
    lock_states,
    parse_state,
    parse_states,
    save_states,
    serialised,
)
from compdb.errors import ConflictError, UsageError
from compdb.text.counting.identity import variant_key
from compdb.text.languages.tags import require_language

_KINDS = {"accepted": "accept", "rejected": "reject", "deferred": "defer", "clear": "undo"}


class _Change(NamedTuple):
    """Intents for one locked entry. An edit makes one, or two if it corrects a term to another."""

    state: EntryState
    intents: list[Intent]
    seen: Parts


def apply_edits(store: Store, step: Step, by: str) -> list[Conflict]:
    """Make one operation of the edits that do not conflict, and give the others."""
    with suppress(ConflictError):  # a command added one of the terms at the same moment
        return _apply(store, step, by)
    return _apply(store, step, by)


def _apply(store: Store, step: Step, by: str) -> list[Conflict]:
    named = {getattr(each, "status", each.kind) for edit in step.edits for each in edit.intents}
    kinds = [_KINDS[name] for name in named if name in _KINDS]
    kind = kinds[0] if len(kinds) == 1 else "translate" if named == {"translate"} else "edit"
    with dictionary_operation(store, kind, step.summary, by, step.session, step.number):
        editor = _Editor(store, by, step.session)
        is_repeated = operation_of_step(store, step.session, step.number) is not None
        if is_repeated and len(step.edits) == 1:
            return []
        states, conflicts = editor.work_out(step.edits)
        if not is_repeated:  # a repeated step only has its conflicts told again
            save_states(store, states, kind, by, cause=None)
        return conflicts


class _Editor:
    def __init__(self, store: Store, by: str, session: str | None) -> None:
        self._store, self._by, self._session = store, by, session
        self._moment = store.value("wait_for_other_steps")

    def work_out(self, edits: list[Edit]) -> tuple[list[EntryState], list[Conflict]]:
        """The states to save, and the edits that conflict."""
        states = self._lock([edit.name for edit in edits], [_verdict(edit) for edit in edits])
        own = self._own_changes(edits, states)
        plans = [
            self._plan(edit, state, _seen(edit, state, own[state.id] | own[state.term]))
            for edit, state in zip(edits, states, strict=True)
        ]
        results = iter(self._edited([change for plan in plans for change in plan]))
        saved: dict[int | str, EntryState] = {}
        conflicts = []
        for place, (edit, plan) in enumerate(zip(edits, plans, strict=True)):
            outcomes = [Outcome(each.state, next(results), each.seen) for each in plan]
            if conflict := conflict_of(place, edit, *outcomes):
                conflicts.append(conflict)
                continue
            for old, new, _ in outcomes:
                earlier = saved.setdefault(old.id or new.term, new)
                if earlier is not new and parts_of(earlier) != parts_of(new):
                    raise UsageError(f"Two edits name “{new.term}”. Give it one, with all intents.")
        return list(saved.values()), conflicts

    def _lock(self, names: list[Name], verdicts: list[str | None]) -> list[EntryState]:
        """A term without an entry gets a blank state."""
        store = self._store
        ids = entry_ids(store, names, lemmas_of(store, names), verdicts)
        locked = lock_states(store, filter(None, ids))
        terms = [name.term if name.lemmas else checked_term(store, name.term) for name in names]
        return [
            locked.get(id_ or 0) or EntryState.blank(term, lemmas, self._by, self._moment)
            for id_, term, lemmas in zip(ids, terms, entry_lemmas(store, terms), strict=True)
        ]

    def _own_changes(
        self, edits: list[Edit], states: list[EntryState]
    ) -> dict[int | str | None, Differences]:
        """What this session last did to each part of the entries, by id and by spelling."""
        own: dict[int | str | None, Differences] = defaultdict(dict)
        stale = [s for edit, s in zip(edits, states, strict=True) if edit.seen != parts_of(s)]
        names = {"ids": [each.id for each in stale], "terms": [each.term for each in stale]}
        for row in (
            self._store.rows("session_changes", session=self._session, **names) if stale else ()
        ):
            changed = differences(*(parts_of(text and parse_state(text)) for text in row[2:]))
            own[row.entry_id] |= changed
            own[row.term] |= changed
        return own

    def _plan(self, edit: Edit, state: EntryState, seen: Parts) -> list[_Change]:
        rest: list[Intent] = [each for each in edit.intents if not isinstance(each, Correct)]
        own = _Change(state, _with_free_senses(rest, seen, parts_of(state)), seen)
        correction = next((each for each in edit.intents if isinstance(each, Correct)), None)
        if correction is None:
            return [own]
        term = checked_term(self._store, correction.term)
        [other] = self._lock([Name(term)], [None])
        is_variant = variant_key(other.lemmas) == variant_key(state.lemmas)
        stays = not is_variant and self._store.value("is_in_text", lemmas=state.lemmas)
        if other.term == state.term or not (other.id or stays):
            return [own._replace(intents=[Respell(term), *own.intents])]
        [wanted] = self._edited([own])
        status = "accepted" if stays else wanted.status
        moved = _content(wanted)
        if status != "undecided":
            moved.append(Decide(cast(Verdict, status)))
        rejection = Decide("rejected", f"{CORRECTED}“{other.term}”.")
        erasure: list[Intent] = [Clear(), SetNote(""), *map(DeleteSense, state.sense_numbers())]
        return [
            own._replace(intents=[rejection] if stays else erasure),
            _Change(other, moved, correction.seen),
        ]

    def _edited(self, changes: list[_Change]) -> list[EntryState]:
        pairs = [(serialised(each.state), [*map(self._for_sql, each.intents)]) for each in changes]
        text = ",".join(f"[{state.decode()},{json.dumps(intents)}]" for state, intents in pairs)
        return parse_states(self._store.value("edited_states", pairs=f"[{text}]", by=self._by))

    def _for_sql(self, intent: Intent) -> dict[str, object]:
        """With what only Python can work out: a spelling's lemmas, and a language's tag."""
        match intent:
            case Respell(term):
                return vars(intent) | {"lemmas": entry_lemmas(self._store, [term])[0]}
            case Translate(language, usage=usage) if usage:
                return vars(intent) | {"language": require_language(language)}
            case SetField(_, name, value) if not is_field(name, value):
                raise UsageError(f"A sense has no field “{name}” that takes {value!r}.")
        return vars(intent)


def _seen(edit: Edit, state: EntryState, own: Differences) -> Parts:
    """A part also counts as seen if it is still as the session itself left it."""
    now = parts_of(state)
    merged = (
        now if edit.seen is None else edit.seen | {k: v for k, v in own.items() if now.get(k) == v}
    )
    return {key: value for key, value in merged.items() if value}


def _verdict(edit: Edit) -> str | None:
    return next((each.status for each in edit.intents if isinstance(each, Decide)), None)


def _with_free_senses(intents: list[Intent], seen: Parts, now: Parts) -> list[Intent]:
    """If two people each add a sense under the same number, the second gets another."""
    numbers = {each.sense or 1 for each in intents if isinstance(each, SetField | Translate)}
    taken = sorted((numbers & senses_in(now)) - senses_in(seen) - {1})
    free = {old: max(numbers | senses_in(now)) + n for n, old in enumerate(taken, start=1)}
    return [
        replace(each, sense=free[each.sense])
        if isinstance(each, SetField | Translate) and each.sense in free
        else each
        for each in intents
    ]


def _content(state: EntryState) -> list[Intent]:
    """The intents that give another entry this one's note, fields and translations."""
    note = state.note_and_reason[0]
    return [
        *[SetNote(note)] * bool(note),
        *(SetField(s.sense, *item) for s in state.senses for item in s.values().items()),
        *(
            Translate(t.language, t.translation, cast(Usage, t.usage), t.sense)
            for t in state.translations
        ),
    ]
