"""What an import does to spellings, senses and other people's work."""

import pytest

from compdb.dictionary.deciding import fill_translations
from compdb.dictionary.loading import load_entries
from compdb.dictionary.merging import Conflict
from tests.dictionary.states import everything, statuses, translations
from tests.texts import MANUAL

KEYS = "term,domain,de\nkey,locks,Schlüssel\nkey,keyboards,Taste\n"


def senses(corpus):
    return [
        (each.term, each.domain, [t.text for t in each.translations])
        for each in load_entries(corpus.store())
    ]


@pytest.mark.parametrize("spelling", ["heat sinks", "heat-sink", "heatsink"])
def test_a_variant_gets_an_entry_of_its_own(corpus, load, spelling):
    corpus.reject("heat sink")
    assert load(f"term\n{spelling}\n", overwrite=True).added == [spelling]
    assert statuses(corpus) == {"heat sink": "rejected", spelling: "accepted"}


def test_a_sheet_that_rejects_ordinary_words_leaves_the_name(corpus, load):
    load("term\nActive Directory\n", source="base")
    load("term,status\nactive directory,rejected\n")
    assert statuses(corpus) == {"Active Directory": "accepted", "active directory": "rejected"}


def test_a_row_in_conflict_gives_the_stored_translation_no_domain(corpus, load):
    corpus.set_translation("hub", "de", "Nabe")
    assert len(load("term,de,domain\nhub,Verteiler,networks\n").conflicts) == 1
    assert senses(corpus) == [("hub", None, ["Nabe"])]


def test_a_sync_keeps_what_a_reviewed_sheet_agreed_with(corpus, load):
    load("term,de\nhub,Nabe\nblade,Blatt\n", source="base")
    report = load("term,status,de\nhub,accepted,Nabe\n", by="reviewer")
    assert (report.known, report.confirmed, report.changed) == (1, 1, [])
    assert load("term,de\nyaw,Gieren\n", source="base", sync=True).withdrawn == ["blade"]
    assert statuses(corpus) == {"hub": "accepted", "yaw": "accepted"}
    assert translations(corpus)["hub", "de", "Nabe"] == "preferred"


def test_a_sync_corrects_the_capitals_only_of_its_own_entries(corpus, load):
    load("term\nDrip Tray\n", source="base")
    corpus.edit_entry("heat sink", {"note": "mine"})
    options = {"text": "term\ndrip tray\nHeat Sink\n", "source": "base", "sync": True}
    load(**options)
    assert load(**options).operation is None
    assert statuses(corpus) == {"drip tray": "accepted", "heat sink": "accepted"}


def test_files_of_one_name_in_two_folders_are_two_sources(corpus, load):
    assert load("term,de\nhub,Nabe\n", "A/glossary.csv").source == "glossary.csv"
    report = load("term,de\nhub,Verteiler\n", "B/glossary.csv")
    assert report.source == "B/glossary.csv"
    assert report.conflicts[0].held_by == "glossary.csv"
    assert load("term,de\nhub,Radnabe\n", "A/glossary.csv").changed == ["hub"]
    assert translations(corpus) == {("hub", "de", "Radnabe"): "preferred"}


def test_a_sheet_corrects_typos_and_a_conflict_names_the_person(corpus, load):
    load("term,de,admitted_de\nhub,Nabbe,Radnaabe\n", source="base")
    load("term,status,de,admitted_de\nhub,accepted,Nabe,Radnabe\n", by="first")
    assert {key[2] for key in translations(corpus)} == {"Nabe", "Radnabe"}
    assert load("term,de\nhub,Verteiler\n", source="base").conflicts == [
        Conflict("hub", "de: Verteiler (preferred)", "de: Nabe (preferred)", "first")
    ]


def test_a_reworded_row_settles_its_candidate(corpus, load):
    corpus.ingest(MANUAL)
    corpus.rescore()
    ids = [corpus.lookup(term)["id"] for term in ("fault code", "heat pump")]
    text = "term,status,candidate_id\nerror code,accepted,{}\nheat-pump,accepted,{}\n".format(*ids)
    assert load(text).reworded == ["fault code"]
    assert statuses(corpus) == {
        "error code": "accepted",
        "fault code": "rejected",
        "heat-pump": "accepted",
    }
    assert load(text).operation is None


def test_senses_stay_apart_in_any_order_and_are_withdrawn_one_by_one(corpus, load):
    load(KEYS, source="base")
    before = everything(corpus)
    load("term,domain,de\nkey,keyboards,Taste\nkey,locks,Schlüssel\n", source="base", sync=True)
    load("term\nkey\n", source="base", sync=True)
    assert everything(corpus) == before
    load("term,domain,fr\nkey,keyboards,touche\nkey,music,tonalité\n", source="other")
    assert senses(corpus) == [
        ("key", "locks", ["Schlüssel"]),
        ("key", "keyboards", ["Taste", "touche"]),
        ("key", "music", ["tonalité"]),
    ]
    load("term,domain,de\nkey,keyboards,Taste\n", source="base", sync=True)
    assert [domain for _, domain, _ in senses(corpus)] == ["keyboards", "music"]


def test_fields_are_kept_and_a_persons_edit_outlives_the_next_sync(corpus, load):
    text = "term,de,part of speech,definition,Client\nhub,Nabe,noun,{},Acme\n"
    load(text.format("centre"), source="base")
    corpus.edit_entry("hub", {"senses": [{"fields": {"Client": "Other"}}]})
    assert load(text.format("middle"), source="base", sync=True).changed == ["hub"]
    [hub] = load_entries(corpus.store())
    assert (hub.part_of_speech, hub.definition) == ("noun", "middle")
    assert hub.fields == (("Client", "Other"),)


def test_do_not_translate_and_a_translation_do_not_overrule_each_other(corpus, load):
    corpus.set_translation("hub", "de", "Nabe", by="first")
    corpus.edit_entry("Acme", {"status": "accepted", "senses": [{"do_not_translate": True}]})
    report = load("term,de,do not translate\nhub,,yes\nAcme,Gipfel,\n", source="base")
    assert [(c.term, c.stored) for c in report.conflicts] == [
        ("Acme", "do not translate"),
        ("hub", "de: Nabe (preferred)"),
    ]
    assert list(translations(corpus)) == [("hub", "de", "Nabe")]


def test_synonyms_share_a_concept_that_another_files_ids_do_not_disturb(corpus, load):
    termbase = (
        '<martif type="TBX"><text><body><termEntry id="c1"><langSet xml:lang="en">'
        "<tig><term>{}</term></tig><tig><term>{}</term></tig>"
        "</langSet></termEntry></body></text></martif>"
    )
    load(termbase.format("hub", "nave"), "a.tbx")
    load(termbase.format("blade", "vane"), "b.tbx")
    concept = {each.term: each.concept for each in load_entries(corpus.store())}
    assert concept["hub"] == concept["nave"] != concept["blade"] == concept["vane"]


def test_a_list_that_capitalises_every_term_means_nothing_by_it(corpus, load):
    corpus.accept("valve")
    load("term\nValve\nPump\nHeat sink\nDrip tray\nFilter\nIT\n", source="titles")
    load("term\nWindows\nfan\nhose\nnut\nbolt\n", source="plain")
    marked = {each.term for each in load_entries(corpus.store()) if each.title_cased}
    assert marked == {"Pump", "Heat sink", "Drip tray", "Filter", "IT"}
    corpus.reject("pump", "windows")
    found = statuses(corpus)
    assert "Valve" not in found and "pump" not in found
    assert (found["Pump"], found["Windows"]) == ("rejected", "accepted")


@pytest.mark.parametrize(
    ("text", "meaningless"),
    [
        ("term\nWindows\nWord\nExcel\nOutlook\nTeams\nMicrosoft Office\n", set()),
        ("term,de\nWindows,Windows\nWord,Word\nExcel,Excel\nTurkey,Türkei\n", set()),
        (
            "term,de\nValve,Ventil\nPump,Pumpe\nFan,Lüfter\nFilter,Filter\nWindows,Windows\n",
            {"Valve", "Pump", "Fan", "Filter"},
        ),
    ],
)
def test_names_keep_their_capitals_however_many_there_are(corpus, load, text, meaningless):
    load(text)
    assert {each.term for each in load_entries(corpus.store()) if each.title_cased} == meaningless


def test_a_capital_that_no_text_has_is_pointed_out(corpus, run, write):
    corpus.ingest(write("a.txt", "The tablespace and the valve are full."))
    assert "have only 'tablespace'" in run("accept", "Tablespace").err
    assert "'Valve' and 'valve'" in run("dictionary", "import", write("b.txt", "Valve\n")).err


@pytest.mark.parametrize("options", [{"source": "base", "sync": True}, {"by": "second"}])
def test_a_deleted_translation_stays_deleted(corpus, load, options):
    text = "term,status,de\nhub,accepted,Hub\n"
    load(text, source="base")
    corpus.set_translation("hub", "de", "Hub", None, by="first")
    assert load(text, **options).conflicts == [
        Conflict("hub", "de: Hub (preferred)", "deleted", "first")
    ]
    assert fill_translations(corpus.store(), [(corpus.entry("hub")["id"], "de", "Hub")], None) == []
    assert translations(corpus) == {}
    overruled = load(text, **options, overwrite=True).operation
    assert translations(corpus) == {("hub", "de", "Hub"): "preferred"}
    corpus.revert(overruled)
    assert len(load(text, **options).conflicts) == 1


def test_other_capitals_do_not_get_a_forbidden_translation_past_its_ban(corpus, load):
    corpus.set_translation("script", "de", "Javascript", "forbidden")
    assert len(load("term,de\nscript,JavaScript\n").conflicts) == 1
    assert load("term,de,forbidden_de\nscript,JavaScript,Javascript\n").conflicts == []
    assert translations(corpus)["script", "de", "JavaScript"] == "preferred"
