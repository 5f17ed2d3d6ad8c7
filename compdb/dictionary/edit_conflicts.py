"""Tells whether an edit conflicts with changes that its author has not seen, and how to settle it.

It conflicts if it would alter a part that differs from what they saw, if the entry has since become
another term, or if it adds to a term that is no longer accepted.
"""

from dataclasses import replace
from typing import NamedTuple

from compdb.dictionary.intents import (
    Clear,
    Conflict,
    Correct,
    Decide,
    Edit,
    Intent,
    Name,
    Parts,
    SetField,
    SetNote,
    Translate,
)
from compdb.dictionary.parts import describe, differences, is_decision, parts_of
from compdb.dictionary.states import EntryState
from compdb.text.counting.identity import variant_key


class Outcome(NamedTuple):
    """What an edit would make of one entry, and what its author saw of that."""

    old: EntryState
    new: EntryState
    seen: Parts

    def unseen(self) -> list[str]:
        return list(differences(self.seen, parts_of(self.old)))

    def overwritten(self) -> list[str]:
        """The unseen parts that it alters. To agree with a decision overwrites nothing."""
        if not (unseen := self.unseen()):
            return []
        altered = differences(parts_of(self.old), parts_of(self.new))
        agrees = self.new.status == self.old.status
        return [key for key in unseen if key in altered and not (agrees and is_decision(key))]


def conflict_of(
    place: int, edit: Edit, own: Outcome, target: Outcome | None = None
) -> Conflict | None:
    """`target` is the other entry, where a correction moves the term's content to one."""
    state, intents, keys = own.old, edit.intents, own.overwritten()
    correction = next((each for each in intents if isinstance(each, Correct)), None)
    adds = any(isinstance(each, Correct | SetField | Translate) for each in intents)
    if _is_respelled(state, edit.name, correction):
        keys.insert(0, "term")
    if target or not _are_variants(state.term, own.new.term):  # all of it goes to other words
        keys += [key for key in own.unseen() if key in parts_of(state) or is_decision(key)]
    elif adds and own.new.status != "accepted" and "status" in own.unseen():
        keys.append("status")  # no glossary would get what it adds
        if own.seen.get("status") == "accepted":
            intents = [Decide("accepted"), *intents]
    if keys:
        problem = f"“{edit.name.term}” was changed meanwhile: {describe(keys, state)}."
    elif target and (replaced := target.overwritten()):
        problem = f"“{target.old.term}” has an entry already: {describe(replaced, target.old)}."
        seen = parts_of(target.old)
        intents = [replace(i, seen=seen) if isinstance(i, Correct) else i for i in intents]
    else:
        return None
    is_about_term = correction or "term" in keys or any(map(is_decision, keys))
    rest = [each for each in edit.intents if isinstance(each, SetNote) or not is_about_term]
    rest = [each for each in rest if _is_untouched(each, keys)]
    name, now = Name(state.term, edit.name.lemmas, state.id), parts_of(state)
    return Conflict(place, problem, Edit(name, intents, now), Edit(name, rest, now))


def _is_respelled(state: EntryState, name: Name, correction: Correct | None) -> bool:
    """Another variant of the same words matters only to someone who is correcting them too."""
    if state.id is None or state.term == name.term:
        return False
    if correction:
        return state.term != correction.term
    return state.id == name.entry and not _are_variants(state.term, name.term)


def _are_variants(one: str, other: str) -> bool:
    return one == other or variant_key(one.lower()) == variant_key(other.lower())


def _is_untouched(intent: Intent, conflicting: list[str]) -> bool:
    """Whether an intent can be applied if the other person's changes stay. Translations into one
    language are kept or dropped together."""
    match intent:
        case SetNote():
            return "note" not in conflicting
        case SetField(sense, name):
            return f"field/{sense}/{name}" not in conflicting
        case Translate(language):
            return all(key.split("/")[:3:2] != ["translation", language] for key in conflicting)
    return isinstance(intent, Decide | Clear)
