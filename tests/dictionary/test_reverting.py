from contextlib import suppress

import psycopg
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from compdb.errors import NotFoundError, UsageError
from tests.dictionary.states import delete_entries, everything, statuses, stored, translations

TERMS = st.sampled_from(["hub", "heat sink", "Heat Sink", "heatsink"])
PEOPLE = st.sampled_from(["first", "second"])
STATUSES = st.sampled_from(["accepted", "rejected", "deferred"])
GERMAN = st.sampled_from(["Nabe", "Nabbe", "Kühler"])
TEXTS = st.sampled_from(["", "one", "two"])
ROWS = st.lists(st.tuples(TERMS, GERMAN, TEXTS, TEXTS), min_size=1, max_size=4)
USAGES = st.sampled_from(["preferred", "admitted", "forbidden", None])
SOURCES = st.sampled_from([None, "base", "other"])
STEPS = st.one_of(
    st.tuples(st.just("decide"), st.lists(TERMS, min_size=1, max_size=3), STATUSES, TEXTS, PEOPLE),
    st.tuples(st.just("undo"), TERMS),
    st.tuples(st.just("split"), TERMS),
    st.tuples(st.just("translate"), TERMS, GERMAN, USAGES, st.sampled_from([None, 2])),
    st.tuples(st.just("respell"), TERMS, TERMS),
    st.tuples(st.just("describe"), TERMS, TEXTS),
    st.tuples(st.just("import"), ROWS, STATUSES, SOURCES, st.booleans(), st.booleans()),
    st.tuples(st.just("import"), ROWS, st.just("accepted"), SOURCES, st.booleans(), st.booleans()),
    st.tuples(st.just("revert"), st.integers(0, 9)),
)


def perform(corpus, load, step):
    match step:
        case "decide", terms, status, note, by:
            corpus.decide(terms, status, note=note or None, by=by)
        case "undo", term:
            corpus.undo(term)
        case "split", term:
            corpus.split(term)
        case "translate", term, text, usage, sense:
            corpus.set_translation(term, "de", text, usage, sense=sense)
        case "respell", term, spelling:
            corpus.edit_entry(term, {"term": spelling})
        case "describe", term, text:
            corpus.edit_entry(term, {"senses": [{"domain": text, "fields": {"client": text}}]})
        case "import", rows, status, source, sync, overwrite:
            text = "term,de,domain,note,status\n" + "".join(
                f"{','.join(r)},{status}\n" for r in rows
            )
            options = {"source": source, "sync": sync and bool(source), "overwrite": overwrite}
            load(text, **options)
            assert load(text, **options).operation is None
        case "revert", place:
            if operations := corpus.history():
                corpus.revert(operations[place % len(operations)]["id"])


@settings(max_examples=25, phases=[Phase.generate])
@given(steps=st.lists(STEPS, min_size=4, max_size=12))
def test_any_history_reverted_in_reverse_gives_back_each_earlier_state(corpus, load, steps):
    rivals = """SELECT 1 AS found FROM translations WHERE usage = 'preferred'
                GROUP BY entry_id, sense, language HAVING count(*) > 1"""
    with corpus.store().transaction():
        delete_entries(corpus)
        for table in ("operations", "entry_changes", "history"):
            corpus.sql(f"DELETE FROM compdb_internal.{table}")
    earlier = {}
    for step in steps:
        before = stored(corpus)
        with suppress(NotFoundError, UsageError):
            perform(corpus, load, step)
        new = [row["id"] for row in corpus.history() if row["id"] not in earlier]
        assert len(new) == (stored(corpus) != before)
        assert corpus.sql(rivals) == []
        earlier |= dict.fromkeys(new, before)
    for operation, before in reversed(earlier.items()):
        assert corpus.revert(operation).left == []
        assert stored(corpus) == before


def test_the_wrong_glossary_goes_and_later_work_stays(corpus, load):
    corpus.set_translation("rotor", "de", "Rotor")
    rows = "".join(f"{term},falsch\n" for term in ("hub", "blade", "yaw", "mast", "cable", "rotor"))
    wrong = load("term,de\n" + rows, overwrite=True).operation
    corpus.reject("blade", by="reviewer")
    corpus.set_translation("yaw", "fr", "lacet")
    corpus.edit_entry("mast", {"note": "ask the client"})
    load("term,de\ncable,falsch\n", source="base")
    report = corpus.revert(wrong)
    assert [(each.name, each.reason) for each in report.left] == [
        ("blade", "rejected since by reviewer"),
        ("cable", "accepted, as it was imported since from base"),
        ("yaw", "accepted, as it was translated since"),
    ]
    assert statuses(corpus) == dict.fromkeys(["rotor", "yaw", "cable"], "accepted") | {
        "blade": "rejected",
        "mast": "undecided",
    }
    assert translations(corpus) == {
        ("rotor", "de", "Rotor"): "preferred",
        ("yaw", "fr", "lacet"): "preferred",
        ("cable", "de", "falsch"): "preferred",
    }
    assert corpus.undo("blade")[0]["status"] == "undecided"


def test_a_revert_is_an_operation_that_can_be_reverted(corpus):
    corpus.accept("hub", "blade")
    accepted = stored(corpus)
    assert corpus.revert(1, dry_run=True).reverted == ["blade", "hub"]
    assert stored(corpus) == accepted
    revert = corpus.revert("last").operation
    before = everything(corpus)
    again = corpus.revert(1)
    assert (again.operation, again.target["reverted_by"], everything(corpus)) == (
        None,
        revert,
        before,
    )
    corpus.revert(revert)
    assert stored(corpus) == accepted
    assert [row["reverted_by"] for row in corpus.history()][2] is None


def test_one_transaction_is_one_operation(corpus):
    corpus.sql("SELECT accept(term, 'tool') FROM unnest('{a1, b2, c3, d4, e5}'::text[]) AS term")
    with corpus.store().transaction():
        corpus.reject("undone")
        raise psycopg.Rollback
    [operation] = corpus.sql("SELECT kind, done_by, summary, entries FROM operations")
    assert list(operation.values()) == ["accept", "tool", "a1; b2; c3; and 2 more", 5]
    corpus.revert("last")
    assert statuses(corpus) == {}


def test_a_terms_story_has_replaced_notes_and_follows_a_respelling(corpus, load, run):
    corpus.accept("gear box", note="mine", by="first")
    corpus.accept("unrelated")
    load("term,status,note\ngear box,accepted,theirs\n", overwrite=True, by="second")
    corpus.edit_entry("gear box", {"term": "transmission"}, by="third")
    story = run("history", "Gear Box", "--json").json
    assert [(row["changed_by"], row["change"], row["detail"]) for row in story] == [
        ("first", "accepted", "mine"),
        ("second", "edited", "note: theirs (was: mine)"),
        ("third", "undone", "now spelled transmission"),
        ("third", "accepted", "was spelled gear box"),
    ]
    assert run("history", "transmission", "--json").json == story
    assert run("history", "--operation", story[1]["operation"], "--json").json == story[1:2]


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [("last", 1, "no operation to revert"), ("9" * 30, 1, "no operation 9"), ("hub", 2, "or last")],
)
def test_an_unknown_operation_is_an_error(corpus, run, typed, status, message):
    result = run("revert", typed)
    assert result.status == status and message in result.err


@pytest.mark.parametrize("correction", ["Nabe", "Falsche"], ids=["another word", "a typo"])
def test_a_wrong_glossarys_translation_does_not_outlive_its_revert(corpus, load, correction):
    wrong = load("term,de\nhub,Falsch\n").operation
    corpus.set_translation("hub", "de", correction, by="reviewer")
    corrected = corpus.history()[0]["id"]
    corpus.revert(wrong)
    assert translations(corpus) == {("hub", "de", correction): "preferred"}
    corpus.revert(corrected)
    assert translations(corpus) == {}
