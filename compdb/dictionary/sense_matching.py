"""Which stored sense each of a file's senses of a term is."""

from collections import defaultdict
from itertools import count, islice
from typing import NamedTuple

from compdb.dictionary.incoming import GivenSense
from compdb.dictionary.states import EntryState

_ALIKE = ("external_id", "concept", "definition", "domain", "part_of_speech")
_APART = ("domain", "part_of_speech")
# Of the senses that share a feature, so that a term with thousands takes only linear time.
_SENSES_TRIED = 20


class _Features(NamedTuple):
    """What senses are compared by."""

    values: dict[str, str]
    usages: dict[tuple[str, str], str]  # by language and translation

    def search_keys(self) -> list[object]:
        whole = frozenset(self.values.items()), frozenset(self.usages.items())
        return [whole, *self.values.items(), *self.usages]


def match_senses(state: EntryState, given: list[GivenSense]) -> list[int]:
    """A number for each of `given`: that of the stored sense most like it, or a new one.

    A differing translation alone makes no new sense: that would take the term out of MT
    glossaries unasked, where a conflict is reported and leaves the stored one in force.
    """
    if not (state.senses or state.translations):
        return list(range(1, len(given) + 1))
    free = _stored_features(state)
    unused = count(max(free) + 1)
    matched: dict[int, int] = {}
    for place, sense in enumerate(given):
        if sense.exported and sense.exported.sense in free:
            matched[place] = sense.exported.sense
            del free[matched[place]]
    wanted = {
        place: _features(sense.values, {(t.language, t.text): t.usage for t in sense.translations})
        for place, sense in enumerate(given)
        if place not in matched
    }
    having = defaultdict(list)
    for number, features in free.items():
        for key in features.search_keys():
            having[key].append(number)
    pairs = [
        (-likeness, place, number)
        for place, own in wanted.items()
        for number in {n for key in own.search_keys() for n in having[key][:_SENSES_TRIED]}
        if (likeness := _likeness(free[number], own)) > 0
    ]
    for _, place, number in sorted(pairs):
        if place not in matched and number in free:
            matched[place] = number
            del free[number]
    for place, own in wanted.items():
        possible = (n for n in islice(free, _SENSES_TRIED) if _likeness(free[n], own) >= 0)
        if place not in matched:
            matched[place] = next(possible, None) or next(unused)
            free.pop(matched[place], None)
    return [matched[place] for place in range(len(given))]


def _stored_features(state: EntryState) -> dict[int, _Features]:
    values = {sense.sense: sense.values() for sense in state.senses}
    values.setdefault(1, {}).setdefault("external_id", state.external_id)
    translations = state.translations_by_sense()
    return {
        number: _features(
            values.get(number, {}),
            {(each.language, each.translation): each.usage for each in translations[number]},
        )
        for number in state.sense_numbers()
    }


def _features(values: dict[str, str], usages: dict[tuple[str, str], str]) -> _Features:
    return _Features({name: values[name].casefold() for name in _ALIKE if values.get(name)}, usages)


def _likeness(stored: _Features, given: _Features) -> int:
    """Negative if they cannot be one sense."""
    # What one sense forbids is often just what the other prefers.
    shared = sum(
        2 if stored.usages[key] == usage else 1
        for key, usage in given.usages.items()
        if key in stored.usages and (stored.usages[key] == "forbidden") == (usage == "forbidden")
    )
    same = {
        name: stored.values[name] == value
        for name, value in given.values.items()
        if name in stored.values
    }
    differences = sum(not same.get(name, True) for name in _APART)
    # Two termbases may both have an entry 7, so an id alone does not tie different things.
    is_tied = shared or same.get("definition") or same.get("concept")
    has_only_its_id = same.get("external_id") and not (stored.usages or given.usages)
    if differences and not (is_tied or has_only_its_id):
        return -1
    return max(0, 2 * shared + 3 * sum(same.values()) - differences)
