"""The list's rows: a term with its counts, and the entry that a decision on it goes to."""

from collections.abc import Sequence

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.intents import Name
from compdb.dictionary.names import entry_ids, lemmas_of
from compdb.dictionary.parts import parts_of
from compdb.dictionary.states import EntryState, parse_state


def rows_for(store: Store, names: Sequence[Name], verdict: str | None = None) -> list[Record]:
    with store.transaction(snapshot=True):
        lemmas = lemmas_of(store, names)
        ids = entry_ids(store, names, lemmas, [verdict] * len(names))
        states = {s.id: s for s in map(parse_state, store.value("review_states", ids=ids))}
        waiting = {row.pop("entry_id"): row for row in store.records("approval_marks", ids=ids)}
        counted = store.records("review_counted", lemmas=lemmas, terms=[n.term for n in names])
    return [
        counts
        | _entry_columns(states.get(id_) or EntryState.blank(name.term, "", "", ""))
        | {"typed": not name.lemmas, "waiting": waiting.get(id_)}
        for name, id_, counts in zip(names, ids, counted, strict=True)
    ]


def candidate_rows(store: Store, candidates: Sequence[Record]) -> list[Record]:
    return rows_for(store, [Name(each["term"], each["lemmas"]) for each in candidates])


def _entry_columns(state: EntryState) -> Record:
    """An edit of the row sends its `parts` back, as what its reviewer saw."""
    note, reason = state.note_and_reason
    return {
        "entry": state.id,
        "term": state.term,
        "status": state.status,
        "deciders": state.deciders,
        "source": state.source,
        "note": note,
        "reason": reason,
        "translations": [
            {"sense": t.sense, "language": t.language, "text": t.translation, "usage": t.usage}
            for t in sorted(state.translations, key=lambda each: each.key)
        ],
        "fields": [
            {"sense": sense.sense, "name": name, "value": value}
            for sense in state.senses
            for name, value in sense.values().items()
        ],
        "parts": parts_of(state),
    }
