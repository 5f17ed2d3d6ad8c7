from itertools import permutations, product

import pytest

from compdb.dictionary.states import (
    Claim,
    Decision,
    EntryState,
    parse_state,
    save_states,
    serialised,
)
from compdb.errors import ConflictError
from tests.dictionary.states import statuses

THEN = "2020-01-01T00:00:00+00:00"
DECISIONS = [
    Decision("rejected", "ann", THEN),
    Decision("deferred", "importer", THEN, "list"),
    Decision("accepted", "importer", THEN, "withdrawn list"),
]
CLAIMS = [Claim("list", "rejected", THEN), Claim("termbase", "accepted", THEN)]


def some_of(items):
    return [list(chosen) for size in range(len(items) + 1) for chosen in permutations(items, size)]


def outcome(state):
    return state.status, state.source, state.decided_by, state.earlier_decisions


def test_python_withdraws_a_persons_decision_as_undo_does(corpus):
    connection = corpus.store(create=True).connection
    for earlier, claims in product(some_of(DECISIONS), some_of(CLAIMS)):
        state = EntryState.blank("hub", "hub", "bob", THEN)
        state.status, state.earlier_decisions, state.claims = "accepted", list(earlier), claims
        query = "SELECT jsonb_strip_nulls(compdb_internal.undone(%s::jsonb, 'cy'))::text"
        (undone,) = connection.execute(query, [serialised(state).decode()]).fetchone()
        state.fall_back("cy", THEN, [])
        assert outcome(state) == outcome(parse_state(undone))


def test_a_deleted_entry_leaves_no_claim_sense_or_translation(corpus, write):
    report = corpus.import_dictionary(write("a.csv", "en,de,domain\nhub,Nabe,wind\n"))
    corpus.revert(report.operation)
    for table in ("entries", "claims", "senses", "translations"):
        assert corpus.sql(f"TABLE compdb_internal.{table}") == []


def test_verify_finds_rows_that_have_lost_their_entry(corpus, load):
    load("en,de,domain\nhub,Nabe; Radnabe,wind\nfan,Lüfter,wind\n")
    assert corpus.verify().ok
    corpus.store().connection.execute("DELETE FROM compdb_internal.entries WHERE term = 'hub'")
    found = [line.partition(" rows")[0] for line in corpus.verify().differences]
    assert found == ["claims: 1", "senses: 1", "translations: 2"]


@pytest.mark.parametrize("taken", [0, 700, 1999])
def test_a_failure_in_any_batch_is_told_and_stores_nothing(corpus, taken):
    corpus.accept(f"hub {taken}")
    states = [EntryState.blank(f"hub {n}", "hub", "bob", THEN) for n in range(2000)]
    for state in states:
        state.status = "rejected"
    store = corpus.store()
    with pytest.raises(ConflictError, match="Someone added"), store.transaction():
        save_states(store, states, "import", "bob", None)
    assert statuses(corpus) == {f"hub {taken}": "accepted"}
