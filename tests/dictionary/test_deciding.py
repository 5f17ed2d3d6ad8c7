from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from compdb import Corpus, admin
from compdb.dictionary.deciding import fill_translations
from compdb.dictionary.spelling import corrects
from compdb.errors import CompdbError, ConflictError, NotFoundError, UsageError
from tests.dictionary.states import everything, statuses, translations

APART = [
    ("log in", "login"),
    ("re-sign request", "resign request"),
    ("mW laser", "MW laser"),
    ("safety glasses", "safety glass"),
    ("back up", "backup"),
    ("CAN bus", "can bus"),
    ("Windows", "windows"),
    ("vitamin A", "vitamin a"),
]


@pytest.mark.parametrize("pairs", [APART, [pair[::-1] for pair in APART]])
def test_two_spellings_stay_two_entries(corpus, pairs):
    for one, other in pairs:
        corpus.accept(one)
        with pytest.raises(NotFoundError, match="no decision"):
            corpus.undo(other)
        corpus.set_translation(one, "de", "eins")
        corpus.reject(other)
        corpus.set_translation(other, "de", "zwei")
        assert [statuses(corpus)[term] for term in (one, other)] == ["accepted", "rejected"]
        corpus.undo(other)
        assert [statuses(corpus)[term] for term in (one, other)] == ["accepted", "undecided"]
    assert set(translations(corpus).values()) == {"preferred"}


@pytest.mark.parametrize("heading", ["Dialog Box", "Dialog box", "DIALOG BOX"])
def test_the_capitals_of_a_heading_make_no_second_entry(corpus, heading):
    corpus.accept("dialog box")
    corpus.accept(heading)
    corpus.set_translation(heading, "de", "Dialogfeld")
    assert translations(corpus) == {("dialog box", "de", "Dialogfeld"): "preferred"}
    corpus.reject(heading)
    assert statuses(corpus) == {"dialog box": "rejected"}


def test_a_name_and_its_ordinary_words_can_be_decided_apart(corpus):
    corpus.accept("Active Directory")
    corpus.reject("active directory", "white house")
    corpus.accept("White House")
    accepted = {term for term, status in statuses(corpus).items() if status == "accepted"}
    assert (accepted, len(statuses(corpus))) == ({"Active Directory", "White House"}, 4)


def test_the_command_names_a_similar_entry_that_stays(corpus, run):
    corpus.accept("safety glasses")
    assert "'safety glasses' is an entry of its own" in run("reject", "safety glass").err
    assert "'safety glasses'" in run("undo", "safety-glasses").err


def test_undo_brings_back_each_earlier_decision(corpus, load):
    load("term\nhub\n", source="base")
    [first] = corpus.accept("hub", by="first")
    corpus.reject("hub", by="second")
    assert corpus.undo("hub", by="second") == [first]
    load("term,status\nhub,rejected\n", source="stop list", overwrite=True)
    assert corpus.undo("hub") == [first]
    assert [(row["status"], row["source"]) for row in corpus.undo("hub")] == [("accepted", "base")]
    assert corpus.undo("hub")[0]["status"] == "undecided"
    assert statuses(corpus) == {}


def test_a_note_leaves_the_decision_its_makers(corpus):
    [first] = corpus.accept("hub", by="first")
    [noted] = corpus.accept("hub", by="second", note="see the drawing")
    assert noted == first | {"note": "see the drawing", "noted_by": "second"}


def test_a_decision_creates_no_corpus(corpus, run):
    for command in (["accept", "hub"], ["split", "hub"], ["revert", "last"]):
        assert run(*command, "--corpus", "mistyped").status == 1
    assert run("status", "--corpus", "mistyped").status == 1


def test_a_corrected_typo_is_replaced_and_another_word_admitted(corpus):
    for translation in ("Kühlköper", "Kühlkörper", "Kühler"):
        corpus.set_translation("heat sink", "de", translation)
    assert translations(corpus) == {
        ("heat sink", "de", "Kühlkörper"): "admitted",
        ("heat sink", "de", "Kühler"): "preferred",
    }


def test_sql_and_python_agree_on_what_a_typo_is(corpus):
    typos = [("Nabe", "Nabbe"), ("Ventil", "Vetnil"), ("Nabe", "nabe"), ("Pumpe", "Pumpa")]
    others = [("Rad", "Rat"), ("Stufe 1", "Stufe 2"), ("Taste", "Tastatur"), ("Kühler", "Lüfter")]
    for pair in typos + others:
        [row] = corpus.sql("SELECT compdb_internal.corrects(%s, %s)", pair)
        assert row["corrects"] == corrects(*pair) == (pair in typos)


def test_filling_passes_over_what_a_person_said_meanwhile(corpus):
    ids = [row["id"] for row in corpus.accept("hub", "blade", "rotor")]
    corpus.set_translation("hub", "de", "Nabe")
    corpus.set_translation("blade", "de", "Wort", "forbidden")
    offered = [(entry_id, "de", "Wort") for entry_id in ids]
    assert fill_translations(corpus.store(), offered, None) == offered[2:]
    assert translations(corpus)["rotor", "de", "Wort"] == "preferred"


def test_a_split_spelling_is_decided_by_itself(corpus, write):
    corpus.ingest(write("a.txt", "Send the re-sign request. Send the resign request today."))
    corpus.rescore()
    corpus.accept("re-sign request")
    assert corpus.lookup("resign request")["status"] == "accepted"
    corpus.split("resign request")
    corpus.rescore()
    found = corpus.lookup("resign request")
    assert (found["status"], found["joint_frequency"]) == ("undecided", 1)
    corpus.revert("last")
    corpus.rescore()
    assert corpus.lookup("resign request")["joint_frequency"] == 2


def test_two_first_decisions_on_one_term_make_one_entry(corpus):
    def reject():
        with Corpus() as other:
            other.reject("hub", by="second")

    waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor() as pool, Corpus() as watcher:
        with corpus.store().transaction():
            corpus.accept("hub", by="first")
            second = pool.submit(reject)
            while not (second.done() or watcher.sql(waiting)):
                pass
        second.result()
    assert statuses(corpus) == {"hub": "rejected"}
    assert corpus.undo("hub")[0]["decided_by"] == "first"


KEY = {
    "status": "accepted",
    "senses": [
        {"domain": "locks", "translations": [{"language": "de", "translation": "Schlüssel"}]},
        {
            "domain": "keyboards",
            "fields": {"client": "Acme"},
            "translations": [
                {"language": "de", "translation": "Taste"},
                {"language": "de", "translation": "Schlüssel", "usage": "forbidden"},
            ],
        },
    ],
}


def test_an_entry_is_edited_whole_in_one_operation(corpus):
    entry = corpus.edit_entry("key", KEY, seen={})
    assert [(s["sense"], s["domain"], s["fields"]) for s in entry["senses"]] == [
        (1, "locks", {}),
        (2, "keyboards", {"client": "Acme"}),
    ]
    assert [t["usage"] for t in entry["senses"][1]["translations"]] == ["preferred", "forbidden"]
    before = everything(corpus)
    assert corpus.edit_entry("key", entry, seen=entry) == entry == corpus.entry("key")
    assert everything(corpus) == before and len(corpus.history()) == 1

    edited = corpus.edit_entry("key", {"term": "Key", "senses": [{"sense": 2, "fields": {}}]})
    assert edited == entry | {"term": "Key", "senses": [entry["senses"][1] | {"fields": {}}]}


def test_a_new_translation_goes_to_the_first_sense_and_a_ban_to_all(corpus):
    corpus.edit_entry("key", KEY)
    corpus.set_translation("key", "fr", "clé")
    rows = corpus.set_translation("key", "fr", "key", "forbidden")
    found = sorted((row["sense"], row["translation"]) for row in rows)
    assert found == [(1, "clé"), (1, "key"), (2, "key")]


def test_an_edit_fails_if_the_entry_is_not_as_seen(corpus):
    seen = corpus.edit_entry("key", KEY)
    corpus.set_translation("key", "fr", "touche", sense=2)
    for stale in (seen, {}):
        with pytest.raises(ConflictError, match="changed 'key' meanwhile"):
            corpus.edit_entry("key", seen | {"note": "mine"}, seen=stale)
    assert corpus.edit_entry("key", {"note": "mine"}, seen={"note": None})["note"] == "mine"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"domian": "x"}, "no 'domian' in an entry"),
        ({"status": "maybe"}, "Unknown status"),
        ({"term": "hub"}, "entry of its own"),
        ({"term": "--"}, "no word"),
        ({"senses": [{"domain": 7}]}, "JSON string"),
        ({"senses": ["locks"]}, "JSON object"),
        ({"senses": [{"sense": 2}, {}]}, "Two senses"),
        ({"senses": [{"translations": [{"translation": "x"}]}]}, "no language code"),
    ],
)
def test_a_faulty_edit_changes_nothing(corpus, changes, message):
    corpus.accept("hub", "key")
    before = everything(corpus)
    with pytest.raises(UsageError, match=message):
        corpus.edit_entry("key", {"note": "mine"} | changes)
    assert everything(corpus) == before


def test_the_commands_edit_and_show_senses(corpus, run):
    run("dictionary", "translate", "key", "de", "Schlüssel")
    run("dictionary", "edit", "key", "--sense", 2, "--domain", "keyboards", "--field", "by=Acme")
    assert "--sense" in run("dictionary", "translate", "key", "de", "Taste").err
    run("dictionary", "translate", "key", "de", "Taste", "--sense", 2)
    shown = " ".join(run("dictionary", "show", "key").out.split())
    assert shown.endswith("Schlüssel sense 2 domain keyboards by: Acme de preferred Taste")
    run("dictionary", "edit", "key", "--sense", 1, "--delete-sense")
    assert translations(corpus) == {("key", "de", "Taste"): "preferred"}


def test_an_editor_changes_and_reverts_and_a_reader_only_reads(corpus, write):
    with Corpus(admin.login_url(corpus.address, "editor")) as editor:
        editor.import_dictionary(write("terms.csv", "term,de\nhub,Nabe\n"))
        editor.sql("""SELECT decide('{blade, key}', 'deferred'), split('login'), undo('key')""")
        editor.sql("""SELECT edit_entry('hub', '{"senses": [{"domain": "wind"}]}')""")
        assert editor.revert(2).reverted == ["blade", "login"]
        with pytest.raises(CompdbError, match="no entry of operation 1"):
            editor.sql("SELECT split('yaw'), compdb_internal.finish_operation('', 1)")
    with psycopg.connect(admin.login_url(corpus.address, "reader"), autocommit=True) as reader:
        assert reader.execute("SELECT term, domain FROM compdb.senses").fetchall() == [
            ("hub", "wind")
        ]
        assert reader.execute("SELECT compdb.entry('hub') ->> 'status'").fetchone() == ("accepted",)
        kinds = reader.execute("SELECT kind, reverted_by FROM compdb.operations ORDER BY id")
        assert kinds.fetchall() == [("import", None), ("edit", 4), ("edit", None), ("revert", None)]
        for call in ("compdb.split('hub')", "compdb_internal.save_entries('[]', '', '', '')"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(f"SELECT {call}")


def test_a_list_of_terms_is_not_one_term(corpus):
    assert [row["term"] for row in corpus.accept(["hub", "yaw"], "fan")] == ["hub", "yaw", "fan"]
    corpus.undo(["hub", "yaw"])
    assert corpus.sql("SELECT term FROM dictionary") == [{"term": "fan"}]


def test_a_list_stands_for_its_terms_and_nothing_else_for_a_term(corpus, load):
    assert [row["term"] for row in corpus.accept(["hub", "fan"], "pump")] == ["hub", "fan", "pump"]
    for wrong in ([{"term": "nut"}], None, b"nut", [["nut", float("nan")]]):
        with pytest.raises(UsageError, match="is no string"):
            corpus.accept(wrong)
    load("en,status\nhub,rejected\nfan,rejected\n")
    assert corpus.conflicts([]) == corpus.settle([]) == []
    assert len(corpus.conflicts(["hub", "fan"])) == len(corpus.settle(["hub", "fan"])) == 2
    assert corpus.dismiss([]) == 0
    assert len(corpus.sql("SELECT FROM dictionary")) == 3
