"""Lists and settles the conflicts that imports have left open."""

from collections.abc import Sequence

from msgspec.structs import replace

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.deciding import decide, require_entry, set_translation
from compdb.dictionary.operations import dictionary_operation, person
from compdb.dictionary.states import lock_states, save_states
from compdb.errors import NotFoundError


def open_conflicts(store: Store, terms: Sequence[str] = ()) -> list[Record]:
    """Rows of `compdb.conflicts`: those of some terms, or all."""
    ids = [require_entry(store, term)["id"] for term in terms]
    return store.records("open_conflicts", ids=ids or None)


def settle(store: Store, terms: Sequence[str], *, take: bool, by: str | None) -> list[Record]:
    """Keep what is stored or, with `take`, do as the files said. Gives the conflicts settled."""
    by = person(by) or store.connection.info.user
    with dictionary_operation(store, "settle", None, by):
        states = lock_states(store, [row["entry_id"] for row in open_conflicts(store, terms)])
        found = [row for row in open_conflicts(store, terms) if row["entry_id"] in states]
        if terms and not found:
            raise NotFoundError(
                f"'{terms[0]}' has no open conflict. `compdb dictionary conflicts` lists them."
            )
        for state in states.values():
            state.conflicts = [replace(c, settled_by=c.settled_by or by) for c in state.conflicts]
        save_states(store, list(states.values()), "settle", by, None)
        # Where two files disagree with each other too, a ban or a rejection has the last word.
        for row in sorted(found, key=lambda row: row["holds_back"]) if take else ():
            if row["language"]:
                words = row["language"], row["translation"], row["said"]
                set_translation(store, row["term"], *words, by, row["sense"])
            else:
                decide(store, [row["term"]], row["said"], by, None)
    return found
