"""Saving, with two reviewers and with imported entries."""

from dataclasses import fields

import pytest

from compdb.web.snapshots import Snapshot


def translation(text, language="de", usage="preferred", sense=1):
    return {"sense": sense, "language": language, "text": text, "usage": usage}


def field(name, value, sense=1):
    return {"sense": sense, "name": name, "value": value}


GERMAN, OTHER_GERMAN = [translation("Kühlkörper")], [translation("Kühler")]
FRENCH = [translation("dissipateur", "fr")]


class Person:
    def __init__(self, ask, name):
        self.ask, self.name = ask, name

    def look(self, spelling="heat sink"):
        return self.ask("spelled", spelling=spelling).json["row"]

    def step(self, **step):
        return self.ask("save", step={"by": self.name, **step}).json

    def save(self, row, **news):
        seen = {each.name: row[each.name] for each in fields(Snapshot)}
        answer = self.step(changes=[{"lemmas": row["lemmas"], "seen": seen, "wanted": seen | news}])
        [result] = answer["results"]
        return result | {"row": row | result["stored"], "operation": answer["operation"]}


@pytest.fixture
def first(reviewer):
    return Person(reviewer("first"), "first")


@pytest.fixture
def second(reviewer):
    return Person(reviewer("second"), "second")


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ({"status": "rejected"}, {"status": "accepted"}),
        ({"note": "theirs"}, {"note": "mine"}),
        ({"term": "heatsink"}, {"term": "heat-sink"}),
        ({"translations": GERMAN}, {"translations": OTHER_GERMAN}),
        (
            {"translations": [translation("Kühlkörper", usage="forbidden")]},
            {"translations": GERMAN},
        ),
        ({"fields": [field("domain", "power")]}, {"fields": [field("domain", "optics")]}),
    ],
)
def test_second_change_to_the_same_thing_is_a_conflict(first, second, theirs, mine):
    seen = first.save(first.look(), status="deferred")["row"]
    stored = first.save(seen, **theirs)["row"]
    answer = second.save(seen, **mine)
    assert "was changed meanwhile" in answer["problem"] and answer["theirs"] == []
    assert answer["row"] == stored == second.look(stored["term"])
    [result] = second.step(changes=answer["mine"])["results"]
    assert mine.items() <= result["stored"].items()


def test_changes_to_different_things_are_all_kept(first, second):
    seen = first.look()
    first.save(seen, status="accepted", translations=GERMAN)
    row = second.save(seen, status="accepted", note="see the drawing", translations=FRENCH)["row"]
    assert (row["by"], row["note"]) == ("first", "see the drawing")
    assert row["translations"] == GERMAN + FRENCH


def test_keeping_theirs_saves_what_contradicts_nobody(first, second):
    seen = first.look()
    first.save(seen, status="accepted", translations=GERMAN)
    answer = second.save(seen, note="mine", translations=OTHER_GERMAN + FRENCH)
    second.step(changes=answer["theirs"])
    assert (first.look()["note"], first.look()["translations"]) == ("mine", GERMAN + FRENCH)


def test_senses_that_two_people_add_stay_two(first, second, manual):
    seen = first.save(first.look(), status="accepted", translations=GERMAN)["row"]
    first.save(seen, fields=[field("domain", "geology", 2)])
    second.save(seen, translations=[*GERMAN, translation("Senke", sense=2)])
    senses = manual.entry("heat sink")["senses"]
    assert [(s["domain"], len(s["translations"])) for s in senses] == [
        (None, 1),
        ("geology", 0),
        (None, 1),
    ]


def test_decision_on_a_variant_is_a_conflict(first, manual):
    seen = first.look()
    manual.accept("heatsinks", by="other")
    assert "accepted by other" in first.save(seen, status="rejected")["problem"]


def test_reversal_leaves_the_same_decision_by_someone_else(first, second, decisions):
    seen = first.look()
    first.save(seen, status="accepted")
    assert second.save(seen, status="accepted")["operation"] is None
    assert second.save(seen | {"status": "accepted", "by": "second"}, status="undecided")["mine"]
    assert decisions() == {"heat sink": "accepted"}


@pytest.mark.parametrize("term", ["heat sink", "HEAT SINK", "heatsink", "cooling fin"])
def test_change_sent_twice_is_made_once(first, term):
    seen = first.look()
    wanted = {"status": "accepted", "term": term, "note": "n", "translations": GERMAN}
    once, twice = first.save(seen, **wanted), first.save(seen, **wanted)
    assert once["operation"] and twice == once | {"operation": None}


@pytest.mark.parametrize("clears", [False, True])
def test_undo_gives_the_last_word_back_to_an_import(first, manual, write, clears):
    manual.import_dictionary(write("terms.txt", "heat sink\n"), source="termbase")
    answer = first.save(first.look(), status="rejected")
    if clears:
        first.save(answer["row"], status="undecided")
    else:
        first.step(reverts=answer["operation"])
    assert (first.look()["status"], first.look()["source"]) == ("accepted", "termbase")


def test_respelling_keeps_the_entry_and_its_translations(first, manual):
    row = first.save(first.look(), status="accepted", translations=GERMAN)["row"]
    assert first.save(row, term="heatsink")["row"] == row | {"term": "heatsink"}
    assert manual.lookup("heat sink")["status"] == "accepted"


def test_other_words_take_along_what_the_term_had(first, manual, decisions):
    row = first.save(first.look(), note="ask", translations=GERMAN)["row"]
    corrected = first.save(row, term="cooling fin")["row"]
    assert (corrected["note"], corrected["translations"]) == ("ask", GERMAN)
    assert decisions() == {"heat sink": "rejected", "cooling fin": "accepted"}
    assert manual.entry("heat sink")["note"] == "ask\nCorrected to “cooling fin”."


def test_correction_into_an_entry_that_agrees_needs_no_question(first, manual, decisions):
    manual.set_translation("cooling fin", "de", "Kühlrippe", by="other")
    before = manual.entry("cooling fin")
    assert "problem" not in first.save(first.look(), term="cooling fin", status="accepted")
    assert manual.entry("cooling fin") == before
    assert decisions() == {"heat sink": "rejected", "cooling fin": "accepted"}


@pytest.mark.parametrize(("one", "other"), [("CAN", "can"), ("Fan", "fan"), ("fan", "Fan")])
def test_typed_words_that_differ_in_capitals_stay_two_entries(first, decisions, one, other):
    for term, status in [(one, "accepted"), (other, "rejected")]:
        first.save(first.look(term) | {"lemmas": None}, status=status)
    assert decisions() == {one: "accepted", other: "rejected"}
    assert [first.look(term)["status"] for term in (one, other)] == ["accepted", "rejected"]


def test_phrase_is_one_entry_in_any_capitals(first, manual):
    manual.accept("heat sink")
    assert first.look("HEAT SINK") == first.look("heat sink")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"translations": [translation("x", "no such")]}, "Unknown language"),
        ({"translations": [translation("x", "en-GB")]}, "corpus's own"),
        ({"translations": GERMAN + OTHER_GERMAN}, "one preferred"),
        ({"translations": [translation(" ")]}, "1 to 500"),
        ({"fields": [field("sense", "2")]}, "no such field"),
        ({"term": "?!"}, "no word"),
    ],
)
def test_refused_change_leaves_nothing_behind(first, decisions, wrong, cause):
    answer = first.save(first.look(), status="accepted", **wrong)
    assert cause in answer["problem"] and "mine" not in answer
    assert decisions() == {}


def test_decision_does_not_wait_for_a_writer(first, manual, decisions):
    with manual.store().writing():
        first.save(first.look(), status="accepted")
        assert decisions() == {"heat sink": "accepted"}


def test_deleted_translation_stays_deleted_at_the_next_import(first, manual, write):
    termbase = write("terms.csv", "en,de\nheat sink,Kühlkörper\n")
    manual.import_dictionary(termbase, source="termbase")
    first.save(first.look(), translations=[])
    manual.import_dictionary(termbase, source="termbase")
    assert first.look()["translations"] == []
