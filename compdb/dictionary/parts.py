"""Cuts an entry into the parts that people change independently, to tell where edits conflict.

The keys are "status", "note", "by/PERSON", "source/SOURCE", "field/SENSE/NAME" and
"translation/SENSE/LANGUAGE/TEXT". A part that the entry lacks has no key.
"""

import re
from collections.abc import Iterable

from compdb.dictionary.intents import Parts
from compdb.dictionary.states import OTHER_FIELD, EntryState

Differences = dict[str, str | None]  # the new value of each part that differs


def parts_of(state: EntryState | None) -> Parts:
    if state is None:
        return {}
    parts = {"note": state.note_and_reason[0]}
    if state.status != "undecided":
        parts["status"] = state.status
        makers = [f"source/{state.source}"] if state.source else [f"by/{n}" for n in state.deciders]
        parts |= dict.fromkeys(makers, state.status)
    for sense in state.senses:
        parts |= {f"field/{sense.sense}/{name}": str(v) for name, v in sense.values().items()}
    for each in state.translations:
        parts[f"translation/{each.sense}/{each.language}/{each.translation}"] = each.usage
    return {key: value for key, value in parts.items() if value}


def differences(old: Parts, new: Parts) -> Differences:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def is_decision(key: str) -> bool:
    return key.startswith(("status", "by/", "source/"))


def senses_in(parts: Parts) -> set[int]:
    return {int(m[1]) for key in parts if (m := re.match(r"(?:field|translation)/(\d{1,9})/", key))}


def describe(keys: Iterable[str], state: EntryState) -> str:
    """What these parts of an entry are now, in words."""
    return "; ".join(dict.fromkeys(_describe(key, state) for key in keys))


def _describe(key: str, state: EntryState) -> str:
    value = parts_of(state).get(key)
    match key.split("/", 3):
        case ["term"]:
            return f"it is now spelled “{state.term}”"
        case _ if is_decision(key) and state.status == "undecided":
            return "it has no decision now"
        case _ if is_decision(key):
            who = f"in {state.source}" if state.source else f"by {' and '.join(state.deciders)}"
            reason = state.note_and_reason[1]
            return f"it was {state.status} {who}" + f" ({reason.rstrip('.')})" * bool(reason)
        case ["translation", _, language, text]:
            return f"the {language} translation “{text}” is {value or 'deleted'}"
    return f"its {label(key)} is “{value}”" if value else f"its {label(key)} was deleted"


def label(key: str) -> str:
    """A part's name, for people."""
    match key.split("/", 2):
        case ["translation", sense, words]:
            name = words.replace("/", ": ", 1)
        case ["field", sense, name]:
            name = name.removeprefix(OTHER_FIELD).replace("_", " ")
        case _:
            return key
    return name if sense == "1" else f"{name} (sense {sense})"
