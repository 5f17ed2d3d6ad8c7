"""Saving, with two reviewers and with imported entries."""

import pytest

FIELDS = ("term", "status", "note", "translations", "by", "source")
GERMAN = [{"language": "de", "text": "Kühlkörper", "usage": "preferred"}]
OTHER_GERMAN = [{"language": "de", "text": "Kühler", "usage": "preferred"}]


@pytest.fixture
def first(reviewer):
    return reviewer("first")


@pytest.fixture
def second(reviewer):
    return reviewer("second")


def look(ask, spelling="heat sink"):
    return ask("spelled", spelling=spelling).json


def save(ask, row, **fields):
    seen = {name: row[name] for name in FIELDS}
    change = {"lemmas": row["lemmas"], "seen": seen, "wanted": seen | fields}
    [answer] = ask("save", batch=[change]).json
    return answer | {"row": row | answer["stored"]}


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ({"status": "rejected"}, {"status": "accepted"}),
        ({"note": "theirs"}, {"note": "mine"}),
        ({"term": "heatsink"}, {"term": "heat-sink"}),
        ({"translations": GERMAN}, {"translations": OTHER_GERMAN}),
    ],
)
def test_second_change_to_the_same_thing_is_a_conflict(first, second, theirs, mine):
    seen = save(first, look(first), status="deferred")["row"]
    stored = save(first, seen, **theirs)["row"]
    answer = save(second, seen, **mine)
    assert answer["conflict"] and "in the meantime" in answer["problem"]
    assert answer["row"] == stored
    assert answer["stored"].items() <= look(second, stored["term"]).items()


def test_changes_to_different_things_are_both_kept(first, second):
    seen = look(first)
    save(first, seen, status="accepted", translations=GERMAN)
    row = save(second, seen, note="see the drawing")["row"]
    assert (row["status"], row["translations"], row["note"]) == (
        "accepted",
        GERMAN,
        "see the drawing",
    )


def test_undo_leaves_the_same_decision_by_someone_else(first, second, decisions):
    seen = look(first)
    save(first, seen, status="accepted")
    assert save(second, seen, status="accepted")["problem"] is None
    assert save(second, seen | {"status": "accepted", "by": "second"}, status="undecided")[
        "conflict"
    ]
    assert decisions() == {"heat sink": "accepted"}


def test_change_sent_twice_is_made_once(first, manual):
    seen = look(first)
    wanted = {"status": "accepted", "term": "HEAT SINK", "note": "n", "translations": GERMAN}
    assert save(first, seen, **wanted) == save(first, seen, **wanted)
    changes = manual.sql("SELECT change FROM history ORDER BY id")
    assert [row["change"] for row in changes] == ["accepted", "edited", "translated"]


def test_undo_gives_the_last_word_back_to_an_import(first, manual, write):
    manual.import_dictionary(write("terms.txt", "heat sink\n"), source="termbase")
    imported = look(first)
    rejected = save(first, imported, status="rejected", source=None)["row"]
    row = save(first, rejected, status="accepted", source="termbase")["row"]
    assert (row["status"], row["source"]) == ("accepted", "termbase")


def test_respelling_keeps_the_entry_and_its_translations(first, manual):
    row = save(first, look(first), status="accepted", translations=GERMAN)["row"]
    respelled = save(first, row, term="heatsink")["row"]
    assert respelled == row | {"term": "heatsink"}
    assert manual.lookup("heat sink")["status"] == "accepted"
    assert "another term" in save(first, respelled, term="cooler")["problem"]


@pytest.mark.parametrize(("one", "other"), [("CAN", "can"), ("Fan", "fan")])
def test_words_that_differ_in_capitals_stay_two_entries(first, decisions, one, other):
    save(first, look(first, one), term=one, status="accepted")
    save(first, look(first, other), term=other, status="rejected")
    assert decisions() == {one: "accepted", other: "rejected"}
    assert [look(first, term)["status"] for term in (one, other)] == ["accepted", "rejected"]


def test_phrase_is_one_entry_in_any_capitals(first, manual):
    manual.accept("heat sink")
    assert look(first, "HEAT SINK") == look(first, "heat sink")


def test_refused_change_leaves_nothing_behind(first, decisions):
    nonsense = [{"language": "no such", "text": "x", "usage": "preferred"}]
    answer = save(first, look(first), status="accepted", translations=nonsense)
    assert "no language code" in answer["problem"] and not answer["conflict"]
    assert decisions() == {}


def test_decision_does_not_wait_for_a_writer(first, manual, decisions):
    with manual.store().writing():
        save(first, look(first), status="accepted")
        assert decisions() == {"heat sink": "accepted"}
