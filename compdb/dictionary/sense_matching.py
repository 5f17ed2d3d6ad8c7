"""Which stored sense each of a file's senses of a term is."""

from itertools import count

from compdb.dictionary.incoming import GivenSense
from compdb.dictionary.states import EntryState

_ALIKE = ("external_id", "concept", "definition", "domain", "part_of_speech")
_APART = ("domain", "part_of_speech")


def match_senses(state: EntryState, given: list[GivenSense]) -> list[int]:
    """A number for each of `given`: that of the stored sense most like it, or a new one.

    A differing translation alone makes no new sense: that would take the term out of MT
    glossaries unasked, where a conflict is reported and leaves the stored one in force.
    """
    stored = state.sense_numbers()
    pairs = [
        (-likeness, place, number)
        for place, sense in enumerate(given)
        for number in stored
        if (likeness := _likeness(state, number, sense)) >= 0
    ]
    matched: dict[int, int] = {}
    for _, place, number in sorted(pairs):
        if place not in matched and number not in matched.values():
            matched[place] = number
    unused = count(max(stored, default=0) + 1)
    return [matched.get(place) or next(unused) for place in range(len(given))]


def _likeness(state: EntryState, number: int, given: GivenSense) -> int:
    """Negative if they cannot be one sense."""
    values = next((sense.values() for sense in state.senses if sense.sense == number), {})
    if number == 1:
        values.setdefault("external_id", state.external_id)
    stored = {
        (target.language, target.translation): target.usage
        for target in state.translations
        if target.sense == number
    }
    # What one sense forbids is often just what the other prefers.
    shared = sum(
        2 if stored.get((t.language, t.text)) == t.usage else 1
        for t in given.translations
        if (t.language, t.text) in stored
        and (stored[t.language, t.text] == "forbidden") == (t.usage == "forbidden")
    )
    same = {
        name: values[name].casefold() == given.values[name].casefold()
        for name in _ALIKE
        if values.get(name) and name in given.values
    }
    differences = sum(not same.get(name, True) for name in _APART)
    # Two termbases may both have an entry 7, so an id alone does not tie different things.
    is_tied = shared or same.get("definition") or same.get("concept")
    if (
        differences
        and not is_tied
        and (stored or given.translations or not same.get("external_id"))
    ):
        return -1
    return max(0, 2 * shared + 3 * sum(same.values()) - differences)
