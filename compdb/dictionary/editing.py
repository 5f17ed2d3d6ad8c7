"""Applies a person's edits, unless they would overwrite what that person has not seen.

SQL works out each entry's next state. An edit conflicts if that changes a part which differs from
what its author saw, or if the entry has since become another term or lost its acceptance.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

from pydantic_core import to_json

from compdb.database.connection import Store
from compdb.database.constants import CORRECTED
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
from compdb.dictionary.parts import describe, differences, is_decision, parts_of, senses_in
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
        edits = self._with_own_changes_seen(edits, states)
        plans = list(map(self._plan, edits, states))
        results = iter(self._edited([change for plan in plans for change in plan]))
        saved: dict[int | str, EntryState] = {}
        conflicts = []
        for place, (edit, plan) in enumerate(zip(edits, plans, strict=True)):
            made = [(change, next(results)) for change in plan]
            if conflict := _conflict(place, edit, made):
                conflicts.append(conflict)
                continue
            for change, new in made:
                if parts_of(saved.setdefault(change.state.id or new.term, new)) != parts_of(new):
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

    def _with_own_changes_seen(self, edits: list[Edit], states: list[EntryState]) -> list[Edit]:
        """A part counts as seen if it is as this session last left it."""
        own: dict[int | str | None, dict[str, str | None]] = defaultdict(dict)
        ids, terms = [each.id for each in states], [each.term for each in states]
        for row in self._store.rows("session_changes", session=self._session, ids=ids, terms=terms):
            before, after = (parts_of(text and parse_state(text)) for text in row[2:])
            own[row.entry_id] |= differences(before, after)
            own[row.term] |= differences(before, after)
        known = []
        for edit, state in zip(edits, states, strict=True):
            now, mine = parts_of(state), own[state.id] | own[state.term]
            seen = now if edit.seen is None else edit.seen
            merged = seen | {key: value for key, value in mine.items() if now.get(key) == value}
            known.append(replace(edit, seen={key: value for key, value in merged.items() if value}))
        return known

    def _plan(self, edit: Edit, state: EntryState) -> list[_Change]:
        seen = edit.seen or {}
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
        text = b",".join(
            b"[%s,%s]" % (state, to_json(intents)) for state, intents in pairs
        ).decode()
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


def _overwritten(change: _Change, new: EntryState) -> list[str]:
    """The unseen parts that a change alters. To agree with a decision overwrites nothing."""
    now, agrees = parts_of(change.state), new.status == change.state.status
    unseen = differences(change.seen, now)
    altered = (key for key in differences(now, parts_of(new)) if key in unseen)
    return [key for key in altered if not (agrees and is_decision(key))]


def _conflict(place: int, edit: Edit, made: list[tuple[_Change, EntryState]]) -> Conflict | None:
    (own, new), *others = made
    state, now, intents = own.state, parts_of(own.state), edit.intents
    keys, unseen = _overwritten(own, new), differences(own.seen, now)
    correction = next((each for each in intents if isinstance(each, Correct)), None)
    is_correction = correction is not None
    if correction:
        is_respelled = state.term not in (edit.name.term, correction.term)
    else:
        is_respelled = state.id == edit.name.entry and not _are_variants(state.term, edit.name.term)
    if state.id and is_respelled:
        keys = ["term", *keys]
    if others or (keys and is_correction):  # moving an entry takes all of it along
        keys += [key for key in unseen if key in now or is_decision(key)]
    # A translation of a term that is no longer accepted would reach no glossary.
    adds = is_correction or any(isinstance(each, SetField | Translate) for each in intents)
    if adds and "status" in unseen and new.status != "accepted" and not others:
        keys.append("status")
        if own.seen.get("status") == "accepted":
            intents = [Decide("accepted"), *intents]
    problem = keys and f"“{edit.name.term}” was changed meanwhile: {describe(keys, state)}."
    for other, merged in others:
        if clashes := not problem and _overwritten(other, merged):
            facts, seen = describe(clashes, other.state), parts_of(other.state)
            problem = f"“{other.state.term}” has an entry already: {facts}."
            intents = [replace(i, seen=seen) if isinstance(i, Correct) else i for i in intents]
    if not problem:
        return None
    name = Name(state.term, edit.name.lemmas, state.id)
    is_unwanted = is_correction or "term" in keys or any(map(is_decision, keys))
    agreeing = [each for each in edit.intents if _agrees(each, keys, is_unwanted)]
    return Conflict(place, problem, Edit(name, intents, now), Edit(name, agreeing, now))


def _are_variants(one: str, other: str) -> bool:
    return variant_key(one.lower()) == variant_key(other.lower())


def _agrees(intent: Intent, conflicting: list[str], is_unwanted: bool) -> bool:
    """Whether an intent still holds if the other person's changes stay. Where those were about the
    term itself, only a note does. Translations into one language stand or fall together."""
    if isinstance(intent, SetNote):
        return "note" not in conflicting
    if is_unwanted:
        return False
    if isinstance(intent, SetField):
        return f"field/{intent.sense}/{intent.name}" not in conflicting
    if isinstance(intent, Translate):
        return all(key.split("/")[:3:2] != ["translation", intent.language] for key in conflicting)
    return isinstance(intent, Decide | Clear)
