from concurrent.futures import ThreadPoolExecutor

import pytest

from compdb import Corpus
from compdb.dictionary.merging import Conflict
from compdb.dictionary.spelling import tidy
from compdb.errors import ReadError, UsageError
from tests.dictionary.states import everything, statuses, translations


def test_entries_keep_their_spelling_notes_ids_and_translations(corpus, load):
    report = load("id,term,de,forbidden de,note\n7,CAN,CAN-Bus,,a bus\n8,can,Dose,Kanne,\n")
    assert (report.added, report.changed, report.known) == (["CAN", "can"], [], 0)
    assert corpus.sql("SELECT term, note, source, external_id FROM dictionary ORDER BY 4") == [
        {"term": "CAN", "note": "a bus", "source": "terms.csv", "external_id": "7"},
        {"term": "can", "note": None, "source": "terms.csv", "external_id": "8"},
    ]
    assert translations(corpus) == {
        ("CAN", "de", "CAN-Bus"): "preferred",
        ("can", "de", "Dose"): "preferred",
        ("can", "de", "Kanne"): "forbidden",
    }


@pytest.mark.parametrize("options", [{}, {"overwrite": True}, {"source": "base", "sync": True}])
def test_a_second_import_changes_nothing(corpus, load, options):
    text = (
        "term,status,de,note\nheat sink,yes,Kühlkörper,a\nheat sink,yes,Kühler,b\n"
        "heat-sink,no,,\nhub,,Nabe,c\nblade,,,\n"
    )
    load(text, **options)
    before = everything(corpus)
    report = load(text, **options)
    assert (report.added, report.changed, report.conflicts) == ([], [], [])
    assert (report.known, report.blank) == (3, 1)
    assert everything(corpus) == before
    assert statuses(corpus) == {
        "heat sink": "accepted",
        "heat-sink": "rejected",
        "hub": "undecided",
    }


def test_a_blank_status_leaves_a_decision_alone(corpus, load):
    corpus.reject("next page")
    before = everything(corpus)
    assert load("term,status\nnext page,\nhub,\n", overwrite=True).blank == 2
    assert everything(corpus) == before


def test_a_source_may_change_its_own_word(corpus, load):
    load("term,de,note\nhub,Nabbe,old\nblade,Blatt,\n", source="base")
    report = load("term,de,note\nhub,Nabe,new\nblade,Blatt,\n", source="base")
    assert (report.changed, report.known, report.conflicts) == (["hub"], 1, [])
    assert ("hub", "de", "Nabbe") not in translations(corpus)
    assert translations(corpus)["hub", "de", "Nabe"] == "preferred"
    assert corpus.sql("SELECT note FROM dictionary WHERE term = 'hub'") == [{"note": "new"}]


@pytest.mark.parametrize("spelling", ["heat sink", "Heat Sink", "HEAT SINK"])
def test_only_overwrite_overrules_a_person_whatever_a_heading_did(corpus, load, spelling):
    corpus.reject("heat sink", by="reviewer")
    (conflict,) = load(f"term,de\n{spelling},Kühler\n").conflicts
    assert (conflict.term, conflict.in_file, conflict.held_by) == (spelling, "accepted", "reviewer")
    assert (statuses(corpus), translations(corpus)) == ({"heat sink": "rejected"}, {})
    assert load(f"term\n{spelling}\n", overwrite=True).conflicts == []
    assert statuses(corpus) == {"heat sink": "accepted"}


def test_an_acronym_does_not_conflict_with_a_word(corpus, load):
    corpus.reject("can")
    assert load("term\nCAN\n").added == ["CAN"]
    assert statuses(corpus) == {"can": "rejected", "CAN": "accepted"}


def test_a_reviewed_sheet_counts_as_a_persons_decisions(corpus, load):
    load("term\nhub\n", source="base")
    assert load("term,status,note\nhub,rejected,too general\n", by="first").changed == ["hub"]
    expected = [Conflict("hub", "accepted", "rejected", "first")]
    assert load("term,status\nhub,accepted\n", by="second").conflicts == expected
    assert load("term\nhub\n", source="base").conflicts == expected
    assert load("term,status,note\nhub,rejected,other\n").conflicts[0].stored == "note: too general"
    assert corpus.undo("hub")[0]["status"] == "accepted"


def test_one_source_does_not_overrule_another(corpus, load):
    load("term,status\nhub,rejected\n", source="stop list")
    assert load("term\nhub\n", source="base").conflicts[0].held_by == "stop list"
    assert statuses(corpus) == {"hub": "rejected"}


def test_a_persons_translations_stay_unless_overwritten(corpus, load):
    corpus.set_translation("hub", "de", "Nabe")
    corpus.set_translation("hub", "fr", "hub", "forbidden")
    text = "term,de,fr,nl\nhub,Hub,hub,naaf\n"
    stored = [conflict.stored for conflict in load(text).conflicts]
    assert stored == ["de: Nabe (preferred)", "fr: hub (forbidden)"]
    assert list(translations(corpus).values()).count("preferred") == 2
    assert ("hub", "de", "Hub") not in translations(corpus)
    load(text, overwrite=True)
    assert translations(corpus) == {
        ("hub", "de", "Nabe"): "admitted",
        ("hub", "de", "Hub"): "preferred",
        ("hub", "fr", "hub"): "preferred",
        ("hub", "nl", "naaf"): "preferred",
    }


def test_sync_withdraws_only_what_nobody_else_holds(corpus, load):
    rows = ["kept,a", "gone,b", "shared,c", "confirmed,d", "overruled,e", "translated,f"]
    load("term,de\n" + "\n".join(rows), source="base")
    load("term,de\nshared,c\n", source="other")
    corpus.accept("confirmed")
    corpus.reject("overruled")
    corpus.set_translation("translated", "fr", "traduit")
    report = load("term,de\nkept,new\n", source="base", sync=True)
    assert report.withdrawn == ["gone"]
    accepted = dict.fromkeys(["kept", "shared", "confirmed", "translated"], "accepted")
    assert statuses(corpus) == accepted | {"overruled": "rejected"}
    assert {key[2] for key in translations(corpus)} == {"new", "c", "traduit"}
    assert load("term\nunrelated\n", source="other", sync=True).withdrawn == ["shared"]
    assert corpus.undo("overruled")[0]["status"] == "undecided"


def test_sync_leaves_languages_and_rows_that_the_file_is_silent_on(corpus, load):
    load("term,de,fr\nhub,Nabe,moyeu\n", source="base")
    before = everything(corpus)
    load("term,status,de\nhub,,Nabe\n", source="base", sync=True)
    assert everything(corpus) == before


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        ("", {"source": "base", "sync": True}, ReadError, "holds no terms"),
        ("term\n---\n", {"source": "base", "sync": True}, ReadError, "has a word"),
        ("term\nblade\n", {"sync": True}, UsageError, "--source"),
        ("term,status\nblade,yes\nrotor,maybe\n", {}, ReadError, "line 3: unknown status"),
        ("term,status\nblade,yes\nblade,no\n", {}, ReadError, "both accepted and rejected"),
    ],
)
def test_a_faulty_import_changes_nothing(corpus, load, text, options, error, message):
    load("term\nhub\n", source="base")
    with pytest.raises(error, match=message):
        load(text, **options)
    assert statuses(corpus) == {"hub": "accepted"}


def test_what_cannot_be_an_entry_is_listed(corpus, load):
    report = load(f"term\nhub\n****\n{'long ' * 1000}\n")
    assert report.added == ["hub"]
    assert [item.term[:4] for item in report.skipped] == ["long", "****"]


def test_a_dry_run_reports_what_the_real_one_does(corpus, load):
    load("term,de\nhub,Nabe\nblade,Blatt\n", source="base")
    before = everything(corpus)
    options = {"text": "term,de\nhub,Rotornabe\nyaw,\n", "source": "base", "sync": True}
    dry = load(**options, dry_run=True)
    assert everything(corpus) == before
    assert vars(load(**options)) == vars(dry) | {
        "dry_run": False,
        "operation": corpus.history()[0]["id"],
    }
    assert (dry.added, dry.changed, dry.withdrawn) == (["yaw"], ["hub"], ["blade"])


def test_a_dry_run_creates_no_corpus(corpus, run, write):
    path = write("terms.txt", "hub\n")
    result = run("dictionary", "import", path, "--dry-run", "--corpus", "absent", "--json")
    assert result.json["added"] == ["hub"]
    assert run("status", "--corpus", "absent").status == 1


def test_every_change_reaches_changes_since(corpus, load):
    load("term,de\nhub,Nabe\n", source="base", by="importer")
    load("term\nblade\n", source="base", sync=True, by="importer")
    rows = corpus.sql("SELECT * FROM changes_since(0)")
    assert [row["change"] for row in rows if row["term"] == "hub"] == [
        *("accepted", "translated", "translated", "undone")
    ]
    assert {row["changed_by"] for row in rows} == {"importer"}


def test_entries_match_text_that_arrives_later(corpus, load, write):
    load("term\nRotor Blades\n")
    corpus.ingest(write("manual.txt", "Clean the rotor blade every week."), jobs=1)
    assert corpus.lookup("rotor blade")["status"] == "accepted"


def test_an_import_does_not_wait_for_an_ingest(corpus, write):
    path = write("terms.txt", "hub\n")

    def load_elsewhere():
        with Corpus() as other:
            return other.import_dictionary(path).added

    with ThreadPoolExecutor() as pool, corpus.store().writing():
        assert pool.submit(load_elsewhere).result(timeout=60) == ["hub"]


def test_terms_are_tidied_as_sql_tidies_them(corpus):
    typed = " cafe\u0301\t\u00a0 table\u2003top\u202f"
    assert corpus.sql("SELECT compdb_internal.tidy(%s)", [typed]) == [{"tidy": tidy(typed)}]


def test_the_command_lists_conflicts_and_their_cure(corpus, run, write):
    corpus.reject("hub", by="reviewer")
    result = run("dictionary", "import", write("a.tsv", "hub\tNabe\nblade\tBlatt\n"), "--to", "de")
    assert result.status == 0
    assert result.out.startswith("1 added, 0 changed, 0 already known.")
    assert result.out.splitlines()[-1].split() == ["hub", "accepted", "rejected", "reviewer"]
    assert "--overwrite" in result.err
    assert translations(corpus) == {("blade", "de", "Blatt"): "preferred"}
