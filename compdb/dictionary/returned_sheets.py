"""Reduces a returned sheet to what its reviewer changed."""

from collections.abc import Set

from compdb.dictionary.files import Translation
from compdb.dictionary.files.fingerprints import Fingerprint
from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.loading import shown_note
from compdb.dictionary.states import Decision, Deletion, EntryState, Sense, Target


def keep_changes_only(
    state: EntryState, given: GivenTerm, numbers: list[int], columns: Set[str], by: str, now: str
) -> None:
    """Change both in place, for an ordinary merge to follow.

    `given` loses what is as it was exported, and `state` what the reviewer saw and replaced or
    cleared. So only what someone else has changed meanwhile is left to conflict.
    """
    exported = [sense.exported for sense in given.senses if sense.exported]
    if not exported:
        return
    if exported[0].had("status", given.status):
        given.status = None
    elif given.status and exported[0].had("status", state.status):
        state.decide(Decision(given.status, by, now))
    stored, translations = state.senses_by_number(numbers), state.translations_by_sense()
    is_alone = len(stored.keys() | translations.keys()) == 1
    for number, sense in zip(numbers, given.senses, strict=True):
        if seen := sense.exported:
            _fields(state, stored[number], sense, seen, columns, is_alone)
            translations[number] = _translations(
                state, translations[number], sense, seen, columns, by
            )
    state.translations = [target for own in translations.values() for target in own]
    state.drop_empty_senses()


def _fields(
    state: EntryState,
    stored: Sense,
    given: GivenSense,
    seen: Fingerprint,
    columns: Set[str],
    is_alone: bool,
) -> None:
    given.values.pop("concept", None)  # an export makes these keys up
    shown = stored.values() | {"note": shown_note(state.note, stored.note)}
    for name, value in shown.items():
        is_changed = name in columns and not seen.had(name, given.values.get(name))
        if is_changed and seen.had(name, value):
            stored.set(name, None)
            if name == "note" and is_alone:
                state.note = state.noted_by = state.note_source = None
    given.values = {
        name: value for name, value in given.values.items() if not seen.had(name, value)
    }


def _translations(
    state: EntryState,
    stored: list[Target],
    given: GivenSense,
    seen: Fingerprint,
    columns: Set[str],
    by: str,
) -> list[Target]:
    """Gives those that stay stored."""
    row = {(each.language, each.text, each.usage) for each in given.translations}
    changed: list[Translation] = [
        each for each in given.translations if not seen.had(each.language, each.text, each.usage)
    ]
    kept = []
    for old in stored:
        fact = old.language, old.translation, old.usage
        if fact in row or not seen.had(*fact) or f"{old.language} {old.usage}" not in columns:
            kept.append(old)
        elif old.usage != "forbidden" and all(each.language != old.language for each in changed):
            state.deletions.append(Deletion(old.language, old.translation, by))
    given.translations = changed
    return kept
