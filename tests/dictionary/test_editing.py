"""Steps of intents, with two reviewers and with imported entries."""

from itertools import count

import pytest
from pydantic import TypeAdapter

from compdb import Corpus, admin
from compdb.dictionary.intents import (
    Clear,
    Correct,
    Decide,
    Edit,
    Name,
    SetField,
    SetNote,
    Step,
    Translate,
)
from compdb.errors import UsageError
from tests.dictionary.states import delete_entries, everything, statuses, translations

ACCEPT, REJECT = Decide("accepted"), Decide("rejected")
GERMAN, OTHER_GERMAN = Translate("de", "Kühlkörper"), Translate("de", "Kühler")
FRENCH = Translate("fr", "dissipateur")
_sessions = count()


class Reviewer:
    def __init__(self, corpus, name):
        self.corpus, self.name, self.session, self.number = corpus, name, str(next(_sessions)), 0

    def look(self, term="heat sink"):
        return self.corpus.review().rows([Name(term)])[0]

    def step(self, *edits, **more):
        self.number += 1
        self.last = Step(list(edits), session=self.session, number=self.number, **more)
        return self.corpus.apply(self.last, by=self.name)

    def save(self, row, *intents):
        """Gives the conflict, if there is one."""
        edit = Edit(Name(row["term"], row["lemmas"], row["entry"]), list(intents), row["parts"])
        return next(iter(self.step(edit).conflicts), None)


@pytest.fixture(scope="module")
def _ingested(clone, tmp_path_factory):
    text = tmp_path_factory.mktemp("editing") / "a.txt"
    text.write_text("Clean the heat sink. The heat sink is hot. The heatsink needs no care.")
    corpus = clone()
    corpus.ingest(text, jobs=1)
    corpus.rescore()
    return corpus


@pytest.fixture
def corpus(_ingested):
    delete_entries(_ingested)
    return _ingested


@pytest.fixture
def a(corpus):
    return Reviewer(corpus, "A")


@pytest.fixture
def b(corpus):
    return Reviewer(corpus, "B")


@pytest.mark.parametrize(
    ("theirs", "mine", "key", "value"),
    [
        (REJECT, ACCEPT, "status", "accepted"),
        (SetNote("theirs"), SetNote("mine"), "note", "mine"),
        (Correct("heatsink"), Correct("heat-sink"), "term", "heat-sink"),
        (GERMAN, OTHER_GERMAN, "translation/1/de/Kühler", "preferred"),
        (
            Translate("de", "Kühler", "forbidden"),
            OTHER_GERMAN,
            "translation/1/de/Kühler",
            "preferred",
        ),
        (SetField(1, "domain", "power"), SetField(1, "domain", "air"), "field/1/domain", "air"),
    ],
)
def test_second_change_to_the_same_thing_is_a_conflict(corpus, a, b, theirs, mine, key, value):
    corpus.decide("heat sink", "deferred")
    seen = a.look()
    a.save(seen, theirs)
    before = everything(corpus)
    conflict = b.save(seen, mine)
    assert "was changed meanwhile" in conflict.problem and conflict.theirs.intents == []
    assert everything(corpus) == before
    assert b.step(conflict.mine).conflicts == []
    [row] = corpus.review().rows([Name("heat sink", entry=seen["entry"])])
    assert (row | row["parts"])[key] == value


def test_changes_to_different_things_are_all_kept(corpus, a, b):
    seen = a.look()
    a.save(seen, ACCEPT, GERMAN)
    assert not b.save(seen, ACCEPT, SetNote("see the drawing"), FRENCH)
    assert (a.look()["deciders"], a.look()["note"]) == (["A", "B"], "see the drawing")
    assert len(translations(corpus)) == 2


def test_keeping_theirs_saves_what_contradicts_nobody(corpus, a, b):
    seen = a.look()
    a.save(seen, ACCEPT, GERMAN)
    b.step(b.save(seen, SetNote("mine"), OTHER_GERMAN, FRENCH).theirs)
    assert a.look()["note"] == "mine"
    assert {text for _, _, text in translations(corpus)} == {"Kühlkörper", "dissipateur"}


def test_own_earlier_steps_are_no_conflict_but_another_tabs_are(corpus, a):
    seen = a.look()
    for intent in (ACCEPT, GERMAN, OTHER_GERMAN, SetNote("one"), SetNote("two"), REJECT):
        assert not a.save(seen, intent)
    assert Reviewer(corpus, "A").save(seen, SetNote("three"))


def test_senses_that_two_people_add_stay_two(corpus, a, b):
    a.save(a.look(), ACCEPT, GERMAN)
    seen = a.look()
    a.save(seen, SetField(2, "domain", "geology"))
    b.save(seen, Translate("de", "Senke", sense=2))
    found = [(s["domain"], len(s["translations"])) for s in corpus.entry("heat sink")["senses"]]
    assert found == [(None, 1), ("geology", 0), (None, 1)]


def test_decision_on_a_variant_is_a_conflict(corpus, a):
    seen = a.look()
    corpus.accept("heatsinks", by="other")
    assert "accepted by other" in a.save(seen, REJECT).problem


@pytest.mark.parametrize("theirs", [[Correct("heatsink"), GERMAN], [GERMAN], [SetNote("ask")]])
def test_correction_moves_nothing_that_its_author_has_not_seen(corpus, a, b, theirs):
    corpus.accept("heat sink")
    seen = a.look()
    a.save(seen, *theirs)
    before = everything(corpus)
    assert "was changed meanwhile" in b.save(seen, Correct("cooling fin")).problem
    assert everything(corpus) == before


@pytest.mark.parametrize("theirs", [REJECT, Clear(), Correct("cooling fin")])
def test_translation_of_a_term_that_is_no_longer_accepted_is_a_conflict(corpus, a, b, theirs):
    corpus.accept("heat sink")
    seen = a.look()
    a.save(seen, theirs)
    conflict = b.save(seen, GERMAN)
    assert translations(corpus) == {}
    b.step(conflict.mine)
    assert (a.look()["status"], a.look()["reason"], len(translations(corpus))) == (
        "accepted",
        "",
        1,
    )


def test_respelling_to_other_words_takes_no_unseen_translation_along(corpus, a, b):
    corpus.accept("flux capacitor")
    seen = a.look("flux capacitor")
    a.save(seen, GERMAN)
    assert "“Kühlkörper” is preferred" in b.save(seen, Correct("warp coil")).problem
    assert not b.save(seen, Correct("flux-capacitor"))


def test_edit_does_not_follow_an_entry_into_other_words(corpus, a, b):
    corpus.accept("flux capacitor")
    seen = a.look("flux capacitor")
    a.save(seen, Correct("warp coil"))
    assert "now spelled “warp coil”" in b.save(seen, GERMAN).problem


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_decision_of_two_people_stands_until_both_take_it_back(corpus, a, b, order):
    seen = a.look()
    a.save(seen, ACCEPT)
    b.save(seen, ACCEPT)
    assert corpus.entry("heat sink")["decided_by"] == "A"
    first, second = ({"A": a, "B": b}[name] for name in order)
    assert "accepted by A and B" in first.save(seen | {"parts": {}}, REJECT).problem
    left = first.step(undoes=1).left
    assert [each.reason for each in left] == ["accepted also by B"] * (first is a)
    assert a.look()["deciders"] == [second.name]
    second.step(undoes=1)
    assert statuses(corpus) == {}

    for name in "AB":
        corpus.accept("heat sink", by=name)
    assert corpus.undo("heat sink", by=first.name)[0]["decided_by"] == second.name


@pytest.mark.parametrize("term", ["heat sink", "HEAT SINK", "heatsink", "cooling fin"])
def test_step_sent_twice_is_made_once(corpus, a, term):
    a.save(a.look(), ACCEPT, SetNote("n"), GERMAN, Correct(term))
    corpus.reject(term, by="other")
    before = everything(corpus)
    assert corpus.apply(a.last, by="A").conflicts == []
    assert everything(corpus) == before


def test_step_is_applied_from_its_json_by_an_editor_under_the_servers_name(corpus):
    adapter = TypeAdapter(Step)
    text = adapter.dump_json(Step([Edit(Name("heat sink"), [ACCEPT, GERMAN], {})]))
    with Corpus(admin.login_url(corpus.address, "editor")) as editor, editor.acting_as("vouched"):
        editor.apply(adapter.validate_json(text), by="claimed")
        editor.reject("fan", by="claimed")
    assert [each["done_by"] for each in corpus.history(limit=2)] == ["vouched"] * 2
    assert corpus.sql("SELECT decided_by FROM translations") == [{"decided_by": "vouched"}]


def test_undo_gives_an_import_its_status_back(corpus, a, write):
    corpus.import_dictionary(write("terms.txt", "heat sink\n"), source="termbase")
    a.save(a.look(), REJECT)
    a.step(undoes=1)
    assert (a.look()["status"], a.look()["source"]) == ("accepted", "termbase")


def test_respelling_keeps_the_entry_and_its_translations(corpus, a):
    a.save(a.look(), ACCEPT, GERMAN)
    row = a.look()
    a.save(row, Correct("heatsink"))
    assert a.look("heatsink") == row | {"term": "heatsink"}
    assert corpus.lookup("heat sink")["status"] == "accepted"


def test_other_words_take_along_what_the_term_had(corpus, a):
    a.save(a.look(), SetNote("ask"), GERMAN)
    row = a.look()
    a.save(row, Correct("cooling fin"))
    corrected = a.look("cooling fin")
    assert (corrected["note"], corrected["translations"]) == ("ask", row["translations"])
    assert statuses(corpus) == {"heat sink": "rejected", "cooling fin": "accepted"}
    assert corpus.entry("heat sink")["note"] == "ask\nCorrected to “cooling fin”."
    assert corpus.accept("heat sink")[0]["note"] == "ask"


@pytest.mark.parametrize("old", ["heat sink", "in no text"])
def test_correction_into_an_entry_that_agrees_needs_no_question(corpus, a, old):
    corpus.set_translation("cooling fin", "de", "Kühlrippe", by="other")
    corpus.accept(old)
    before = corpus.entry("cooling fin")
    assert not a.save(a.look(old), Correct("cooling fin"))
    assert corpus.entry("cooling fin") == before
    assert statuses(corpus).get(old) == ("rejected" if old == "heat sink" else None)


@pytest.mark.parametrize(("one", "other"), [("CAN", "can"), ("Fan", "fan"), ("fan", "Fan")])
def test_typed_words_that_differ_in_capitals_stay_two_entries(corpus, a, one, other):
    for term, intent in [(one, ACCEPT), (other, REJECT)]:
        a.save(a.look(term) | {"lemmas": None}, intent)
    assert statuses(corpus) == {one: "accepted", other: "rejected"}


def test_name_is_added_beside_its_rejected_words_as_by_the_command(corpus, a):
    corpus.reject("white house")
    a.save(corpus.review().spelled("White House")["row"] | {"lemmas": None}, ACCEPT)
    assert statuses(corpus) == {"white house": "rejected", "White House": "accepted"}


def test_phrase_is_one_entry_in_any_capitals(corpus, a):
    corpus.accept("heat sink")
    assert a.look("HEAT SINK") == a.look("heat sink")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (Translate("no such", "x"), "Unknown language"),
        (Translate("en-GB", "x"), "corpus's own"),
        (Translate("de", " "), "1 to 500"),
        (SetField(1, "sense", "2"), "no field"),
        (Correct("?!"), "no word"),
    ],
)
def test_refused_edit_leaves_nothing_behind(corpus, a, wrong, cause):
    with pytest.raises(UsageError, match=cause):
        a.save(a.look(), ACCEPT, wrong)
    assert statuses(corpus) == {}


def test_decision_does_not_wait_for_a_writer(corpus):
    with corpus.store().writing(), Corpus(admin.login_url(corpus.address, "editor")) as editor:
        Reviewer(editor, "A").step(Edit(Name("heat sink"), [ACCEPT]))
        assert statuses(corpus) == {"heat sink": "accepted"}


def test_deleted_translation_stays_deleted_at_the_next_import(corpus, a, write):
    termbase = write("terms.csv", "en,de\nheat sink,Kühlkörper\n")
    corpus.import_dictionary(termbase, source="termbase")
    a.save(a.look(), Translate("de", "Kühlkörper", None))
    corpus.import_dictionary(termbase, source="termbase")
    assert translations(corpus) == {}
