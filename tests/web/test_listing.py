"""Search, filters, paging, the overview's figures and exports."""

from base64 import b64decode
from datetime import date, timedelta

import pytest

from compdb.database import selection
from compdb.dictionary.files.readers import read_terms
from compdb.review import overview
from compdb.review.filters import Filters
from tests.web.conftest import MANUAL

LABEL = "<b>job</b>"
JOB = {"label": LABEL}
EVERY_LENGTH = range(1, 6)


@pytest.fixture
def ask(reviewer):
    return reviewer("tester")


@pytest.fixture
def terms(ask):
    def terms(limit=500, **filters):
        page = ask("rows", filters=filters, limit=limit, skip=[]).json
        return [] if page["widened"] else [row["term"] for row in page["rows"]]

    return terms


def test_pages_follow_each_other_whatever_is_decided_between(ask, manual):
    ranked = [row["term"] for row in manual.top(30, words=2)]
    page = ask("rows", filters={"words": 2}, limit=15, skip=[]).json["rows"]
    manual.accept(*ranked[:5])
    skip = [row["key"] for row in page]
    page += ask("rows", filters={"words": 2}, limit=15, skip=skip).json["rows"]
    assert [row["term"] for row in page] == ranked


@pytest.mark.parametrize("best_rows", [0, 5, 2_000])
def test_search_gives_the_best_matches_by_either_route(terms, manual, monkeypatch, best_rows):
    monkeypatch.setattr(selection, "_BEST_ROWS_FOR_A_USE", best_rows)
    matching = [
        row["term"] for row in manual.top(None, words=EVERY_LENGTH) if "val" in row["lemmas"]
    ]
    assert len(matching) > 5
    assert terms(search="VAL")[: len(matching)] == matching
    assert terms(3, search="val") == matching[:3]


def test_search_takes_any_number_order_or_variant(terms):
    assert "heat sink" in terms(search="sinks hea")
    assert "heat sink" in terms(search="heat-sink")
    assert terms(search="heatsink")[0] == "heat sink"
    assert "backup batteries" in terms(search="battery")
    for odd in ["%", "_", "\\", "(", ".*", "'", "[a-z]+$", "—", "é\\d", "-", "/"]:
        assert "heat sink" not in terms(search=odd)


def test_search_finds_words_that_came_after_the_first_search(corpus, write):
    review = corpus.review()

    def found(search):
        return [row["term"] for row in review.page(Filters(search), 1)["rows"]]

    assert found("rotor") == found("-") == []
    corpus.ingest(write("new.txt", "Clean the three-bladed rotor."), jobs=1)
    corpus.rescore()
    assert found("rotor blade") == ["three-bladed rotor"]


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("facade panel", "façade panel"),
        ("HÉAT PUMP", "heat pump"),
        ("changer", "heat exchanger"),
        ("shutoff", "shut-off valve"),
        ("shut off", "shut-off valve"),
        ("gearwheel", "gear wheel grease"),
        ("batterie", "backup batteries"),
        ("nacelle", "nacelle"),
        ("of the", "of the"),
        ("no care", "no care"),
    ],
)
def test_search_forgives_accents_joints_and_halves_of_words(terms, typed, term):
    assert term in terms(search=typed)


def test_search_finds_translations_and_looks_beyond_the_filters(ask, manual):
    manual.set_translation("heat sink", "de", "Großer Kühlkörper")
    manual.set_translation("énergie éolienne", "de", "Windkraft")
    for typed, term in [("kuhlkorper grosser", "heat sink"), ("eolienne", "énergie éolienne")]:
        page = ask("rows", filters={"search": typed}, limit=9, skip=[]).json
        assert page["widened"] and [row["term"] for row in page["rows"]] == [term]
    assert (
        ask("rows", filters={"search": "windkarft"}, limit=9, skip=[]).json["meant"] == "windkraft"
    )


@pytest.mark.parametrize("status", ["undecided", "all"])
def test_whole_term_comes_first_without_its_accents(terms, manual, status):
    manual.accept("façade cleaning", "énergie")
    manual.accept("énergie éolienne")
    assert terms(search="facade", status=status)[0] == "façade"
    assert terms(search="facade panels", status=status)[0] == "façade panel"
    assert terms(search="energie", status=status)[0] == "énergie"


def test_search_finds_suggestions_and_counts_its_matches(corpus):
    corpus.ingest(MANUAL.with_name("memory.tmx"))
    corpus.rescore()
    review, filters = corpus.review(), Filters("warmepumpe")
    page = review.page(filters, 60)
    assert "heat pump" in [row["term"] for row in page["rows"]] and not page["widened"]
    assert review.counts(filters)["matches"] == len(page["rows"])
    corpus.accept("heat pump")
    [row] = review.page(Filters("warmepumpe", "accepted"), 60)["rows"]
    assert row["term"] == "heat pump"


def test_long_phrase_in_the_text_has_its_count(ask, terms):
    phrase = "motor turns the nacelle"
    row = ask("spelled", spelling=phrase).json["row"]
    assert (row["frequency"], row["documents"]) == (1, 1)
    assert terms(search=phrase) == [phrase]
    assert ask("spelled", spelling="nacelle turns the motor").json["row"]["frequency"] is None


def test_any_status_has_every_entry_once(ask, terms, manual):
    manual.accept("flux capacitor", "zeppelin", "nacelle", "heat sink")
    manual.edit_entry("warp coil", {"note": "only a note"})
    manual.edit_entry("heat pump", {"note": "only a note"})
    listed = terms(status="all")
    assert {row["term"] for row in manual.sql("SELECT term FROM dictionary")} < set(listed)
    assert len(set(listed)) == len(listed) and "compressor" in listed


def test_filters_by_kind_earlier_job_and_missing_translation(terms, manual):
    assert terms(kind="acronym") == [row["term"] for row in manual.top(None, kinds="acronym")] != []
    fresh = terms(within=JOB, not_within={"document": manual.documents()[0]["id"]})
    others = terms(not_within=JOB)
    assert "heat pump" in others and not {"yaw motor", "heat sink"} & set(others)
    assert "heat sink" not in fresh
    manual.accept("heat pump", "yaw motor", "heat sink", "nacelle")
    manual.set_translation("heat pump", "de", "Wärmepumpe")
    manual.set_translation("heat sink", "de", "Senke", "forbidden")
    manual.set_translation("yaw motor", "fr", "moteur de lacet")
    manual.edit_entry("nacelle", {"senses": [{"do_not_translate": True}]})
    assert set(terms(status="untranslated", to="de")) == {"heat sink", "yaw motor"}
    assert terms(status="untranslated") == ["heat sink"]
    assert terms(status="accepted", not_within=JOB) == ["heat pump"]


def test_glossary_is_the_jobs_and_says_what_it_left_out(ask, manual):
    manual.accept("heat sink")
    manual.set_translation("heat pump", "de-AT", "Wärmepumpe")
    manual.set_translation("yaw motor", "de", "Azimutmotor")
    choices = {"what": "accepted", "format": "deepl", "to": "German"}
    file = ask("export", filters={"within": JOB, "search": "other"}, choices=choices).json
    assert b64decode(file["content"]).decode() == "yaw motor\tAzimutmotor\n"
    assert [each["term"] for each in file["left_out"]] == ["heat sink"]
    file = ask("export", filters={}, choices=choices | {"to": "de-CH"}).json
    assert "Translations into de-AT are not de-CH, and are left out." in file["warnings"]
    gone = ask("export", filters={"within": {"label": "gone"}}, choices=choices)
    assert "has been removed" in gone.json["error"]


def test_a_job_lists_what_top_does(terms, manual):
    listed = terms(within=JOB, words=2)
    assert listed == [row["term"] for row in manual.top(None, within=LABEL, words=2)]
    assert {"yaw motor", "heat sink"} <= set(listed) and "heat pump" not in listed
    assert (
        terms(within={"document": manual.documents([LABEL])[0]["id"]}, search="yaw m")[0]
        == "yaw motor"
    )
    assert terms(within={"label": "gone"}) == []


def test_new_since(terms, manual):
    manual.sql(
        "UPDATE compdb_internal.counts SET first_seen = first_seen - interval '9 days' "
        "WHERE lemmas = 'backup heater'"
    )
    recent = str(date.today() - timedelta(days=2))
    assert "backup heater" in terms(search="backup")
    assert "backup heater" not in terms(search="backup", since=recent)
    assert "yaw motor" in terms(since=recent, within=JOB)
    assert terms(since=str(date.today() + timedelta(days=2))) == []


def test_decided_lists_hold_entries_that_are_no_candidates(terms, manual):
    for term in ("yaw motor", "heat pump", "flux capacitor unit"):
        manual.accept(term)
    manual.reject("heat sink")
    assert terms(status="accepted") == ["flux capacitor unit", "heat pump", "yaw motor"]
    assert terms(status="accepted", within=JOB) == ["yaw motor"]
    assert terms(status="accepted", words=3) == terms(status="accepted", search="flu")
    assert terms(status="rejected", within=JOB) == ["heat sink"]
    assert "heat sink" in terms(status="all", search="sink")
    assert "heat sink" not in terms(search="sink")
    assert terms(search="heat sinks")[0] == "heat sink"


def test_rejection_by_word_takes_whole_words_under_the_filters(ask):
    def preview(word, **filters):
        return [row["term"] for row in ask("with_word", word=word, filters=filters).json["rows"]]

    assert "heat pump" in preview("heat") and "backup heater" not in preview("heat")
    assert preview("heat", within=JOB) == ["heat sink"]
    assert ask("with_word", word="heat pump", filters={}).json["error"] == "Type one word."


def test_progress_counts_single_decisions_by_people(ask, manual, write):
    manual.import_dictionary(write("terms.txt", "heat sink\n"))
    manual.accept("heat pump")
    manual.reject("yaw motor")
    manual.reject("cold weather", note=ask("with_word", word="cold", filters={}).json["reason"])
    summary = ask("summary", filters={"words": 2}).json
    assert (summary["progress"]["decisions"], summary["progress"]["recent_accepts"]) == (2, 1)
    proposed = "SELECT FROM candidates WHERE proposed AND status = 'undecided' AND words = 2"
    left = manual.sql(f"SELECT count(*) FROM ({proposed} AND variant_of IS NULL) AS found")
    counts = {"accepted": 2, "rejected": 2, "deferred": 0, "left": left[0]["count"]}
    assert counts.items() <= summary["counts"].items()
    job = ask("summary", filters={"within": JOB}).json
    assert (job["counts"]["accepted"], job["progress"]["decisions"]) == (1, 1)
    assert job["text"] == {"documents": 1, "words": manual.documents([LABEL])[0]["words"]}


def test_share_is_of_the_last_fifty():
    curve = dict(overview.progress([True] * 40 + [False] * 45)["curve"])
    assert (min(curve), curve[40], curve[50], curve[85]) == (10, 1, 0.8, 0.1)


@pytest.mark.parametrize("format", ["xlsx", "csv", "tsv", "tbx", "jsonl"])
def test_export_reads_back(ask, manual, tmp_path, format):
    manual.accept("heat pump")
    manual.set_translation("flux capacitor", "de", "Fluxkompensator")
    choices = {"what": "shown", "format": format, "limit": 10, "to": "de"}
    file = ask("export", filters={"status": "accepted"}, choices=choices).json
    (path := tmp_path / f"terms.{format}").write_bytes(b64decode(file["content"]))
    assert sorted(read_terms(path, "en")) == ["flux capacitor", "heat pump"]
    assert file["written"] == 2


@pytest.mark.parametrize(
    ("endpoint", "fields", "cause"),
    [
        ("rows", {"filters": {"status": "maybe"}, "limit": 5, "skip": []}, "status"),
        ("rows", {"filters": {}, "limit": 10**6, "skip": []}, "limit"),
        ("rows", {"filters": {"search": "a\0"}, "limit": 5, "skip": []}, "NUL"),
        ("spelled", {"spelling": "?!"}, "no word"),
        ("save", {}, "step"),
    ],
)
def test_bad_request_names_its_cause(ask, endpoint, fields, cause):
    response = ask(endpoint, **fields)
    assert response.status_code == 400 and cause in response.json["error"]
