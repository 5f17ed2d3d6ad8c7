"""Turns a reviewer's version of a term into the entry's next state."""

from collections import Counter
from dataclasses import replace

from compdb.database.connection import Store
from compdb.database.constants import MAX_TERM_LENGTH
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.spelling import tidy
from compdb.dictionary.states import FIELDS, OTHER_FIELD, Decision, Deletion, EntryState, Target
from compdb.errors import UsageError
from compdb.text.languages.tags import require_language, same_language
from compdb.web.snapshots import Rendering, Snapshot


def checked(store: Store, seen: Snapshot, wanted: Snapshot) -> Snapshot:
    """With what is new in it as the dictionary keeps it."""
    for each in set(wanted.fields) - set(seen.fields):
        is_known = each.name in FIELDS or each.name.startswith(OTHER_FIELD)
        if not is_known or (each.value is True) != (each.name == "do_not_translate"):
            raise UsageError(f"A sense has no such field as “{each.name}”.")
    renderings = [t if t in seen.translations else _checked(store, t) for t in wanted.translations]
    preferred = {t for t in renderings if t.usage == "preferred"}
    new = {(t.sense, t.language) for t in preferred.difference(seen.translations)}
    for (sense, language), count in Counter((t.sense, t.language) for t in preferred).items():
        if count > 1 and (sense, language) in new:
            raise UsageError(f"A sense has one preferred translation into {language}, not {count}.")
    return replace(wanted, translations=tuple(renderings))


def _checked(store: Store, rendering: Rendering) -> Rendering:
    language, text = require_language(rendering.language), tidy(rendering.text)
    if same_language(language, store.language):
        raise UsageError(f"{language} is the corpus's own language. Name that of the translation.")
    if not 0 < len(text) <= MAX_TERM_LENGTH:
        raise UsageError(f"A translation has 1 to {MAX_TERM_LENGTH} characters.")
    return replace(rendering, language=language, text=text)


def rewrite(store: Store, state: EntryState, new: Snapshot, by: str, moment: str) -> None:
    """Change `state` in place. What stays the same keeps its source and its author."""
    old = Snapshot.of(state)
    if new.term != old.term:
        _respell(store, state, new.term, by, moment)
    if new.status == "undecided" != old.status:
        # Without a person's decision, a termbase has the last word again.
        state.earlier_decisions, state.claims = [], [] if state.source else state.claims
        state.fall_back(by, moment, [])
    elif new.status != old.status:
        state.decide(Decision(new.status, by, moment))
    state.note = "\n".join(filter(None, [new.note, new.reason])) or None
    if new.note != old.note or not (state.note and state.noted_by):
        state.noted_by, state.note_source = state.note and by, None

    for each in set(old.fields) - set(new.fields):
        state.sense(each.sense).set(each.name, None)
    for each in set(new.fields) - set(old.fields):
        state.sense(each.sense).set(each.name, each.value)
        state.sense(each.sense).edited_by = by
    state.drop_empty_senses()
    _translate(state, new, by)


def _translate(state: EntryState, new: Snapshot, by: str) -> None:
    held = {(*target.key, target.usage): target for target in state.translations}
    keys = ((t.sense, t.language, t.text, t.usage) for t in new.translations)
    # A deletion is remembered, so that no import brings it back. Lifting a ban is none.
    deletions = state.deletions + [
        Deletion(t.language, t.translation, by) for t in held.values() if t.usage != "forbidden"
    ]
    present = {(t.language, t.text) for t in new.translations}
    latest = {(each.language, each.translation): each for each in deletions}
    state.deletions = [each for key, each in latest.items() if key not in present]
    state.translations = [held.get(key) or Target(*key, decided_by=by) for key in keys]


def _respell(store: Store, state: EntryState, term: str, by: str, moment: str) -> None:
    """No source holds the new spelling, so the entry becomes the person's, lest a sync drop it."""
    state.term, [state.lemmas] = term, entry_lemmas(store, [term])
    state.provisional = state.title_cased = False
    if state.source and state.status != "undecided":
        state.decide(Decision(state.status, by, moment))
    state.source, state.note_source, state.claims = None, None, []
    for sense in state.senses:
        sense.field_sources = {}
    state.translations = [replace(t, source=None, other_sources=()) for t in state.translations]
