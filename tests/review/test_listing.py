"""Search, filters, paging, the overview's figures and exports."""

import json
from datetime import date, timedelta

import pytest

from compdb.review import listing, overview
from compdb.store import selection
from compdb.store.searching import Vocabulary
from compdb.termfiles import read_terms

JOB = "<b>job</b>"


@pytest.fixture
def ask(reviewer):
    return reviewer("tester")


@pytest.fixture
def terms(ask):
    def terms(limit=500, **filters):
        return [row["term"] for row in ask("rows", filters=filters, limit=limit, skip=[]).json]

    return terms


def test_pages_follow_each_other_whatever_is_decided_between(ask, manual):
    ranked = [row["term"] for row in manual.top(30)]
    page = ask("rows", filters={}, limit=15, skip=[]).json
    manual.accept(*ranked[:5])
    page += ask("rows", filters={}, limit=15, skip=[row["id"] for row in page]).json
    assert [row["term"] for row in page] == ranked


@pytest.mark.parametrize("best_rows", [0, 5, 2_000])
def test_search_gives_the_best_matches_by_either_route(terms, manual, monkeypatch, best_rows):
    monkeypatch.setattr(selection, "_BEST_ROWS_FOR_A_USE", best_rows)
    matching = [row["term"] for row in manual.top(None) if " val" in f" {row['lemmas']}"]
    assert len(matching) > 5
    assert terms(search="VAL") == matching
    assert terms(3, search="val") == matching[:3]


def test_search_takes_any_number_order_or_variant(terms):
    assert "heat sink" in terms(search="sinks hea")
    assert "heat sink" in terms(search="heat-sink")
    assert terms(search="heatsink")[0] == "heat sink"
    assert "backup batteries" in terms(search="battery")
    assert terms(search="eat sink") == []
    for odd in ["%", "_", "\\", "(", ".*", "'", "[a-z]+$", "—", "é\\d", "-", "/"]:
        assert "heat sink" not in terms(search=odd)


def test_search_finds_words_that_came_after_the_first_search(corpus, write):
    lister = listing.Lister()

    def found(search):
        return [row["term"] for row in lister.rows(corpus.store(), listing.Filters(search), 1)]

    assert found("rotor") == found("-") == []
    corpus.ingest(write("new.txt", "Clean the three-bladed rotor."), jobs=1)
    corpus.rescore()
    assert found("rotor blade") == ["three-bladed rotor"]


def test_search_looks_inside_closed_compounds(manual):
    inside = selection.Selection(search=Vocabulary(manual.store(), "nl").beginnings("ompress"))
    found = selection.select_candidates(manual.store(), inside)
    assert "scroll compressor" in [row["term"] for row in found]


def test_large_and_small_scopes_list_the_same(terms, manual, monkeypatch):
    listed = terms(label=JOB)
    assert listed == [row["term"] for row in manual.top(None, within=JOB)]
    assert {"yaw motor", "heat sink"} <= set(listed) and "heat pump" not in listed
    monkeypatch.setattr(listing, "LISTED_SCOPE_WORDS", 0)
    assert terms(label=JOB) == listed
    assert terms(document=manual.documents([JOB])[0]["id"], search="yaw m")[0] == "yaw motor"
    assert terms(label="gone") == []


def test_new_since(terms, manual):
    manual.sql(
        "UPDATE compdb_internal.ngrams SET first_seen = first_seen - interval '9 days' "
        "WHERE lemmas = 'backup heater'"
    )
    recent = str(date.today() - timedelta(days=2))
    assert "backup heater" in terms(search="backup")
    assert "backup heater" not in terms(search="backup", since=recent)
    assert "yaw motor" in terms(since=recent, label=JOB)
    assert terms(since=str(date.today() + timedelta(days=2))) == []


def test_decided_lists_hold_entries_that_are_no_candidates(terms, manual):
    for term in ("yaw motor", "heat pump", "flux capacitor unit"):
        manual.accept(term)
    manual.reject("heat sink")
    assert terms(status="accepted") == ["flux capacitor unit", "heat pump", "yaw motor"]
    assert terms(status="accepted", label=JOB) == ["yaw motor"]
    assert terms(status="accepted", words=3) == terms(status="accepted", search="flu")
    assert terms(status="rejected", label=JOB) == ["heat sink"]
    assert "heat sink" in terms(status="all", search="sink")
    assert "heat sink" not in terms(search="sink")


def test_rejection_by_word_takes_whole_words_under_the_filters(ask):
    def preview(word, **filters):
        return [row["term"] for row in ask("with_word", word=word, filters=filters).json["rows"]]

    assert "heat pump" in preview("heat") and "backup heater" not in preview("heat")
    assert preview("heat", label=JOB) == ["heat sink"]
    assert ask("with_word", word="heat pump", filters={}).json == {"error": "Type one word."}


def test_progress_counts_single_decisions_by_people(ask, manual, write):
    manual.import_dictionary(write("terms.txt", "heat sink\n"))
    manual.accept("heat pump")
    manual.reject("yaw motor")
    manual.reject("cold weather", note=ask("with_word", word="cold", filters={}).json["note"])
    summary = ask("summary").json
    assert (summary["progress"]["decisions"], summary["progress"]["recent_accepts"]) == (2, 1)
    proposed = "SELECT FROM candidates WHERE proposed AND status = 'undecided' AND words > 1"
    left = manual.sql(f"SELECT count(*) FROM ({proposed} AND variant_of IS NULL) AS found")
    counts = {"accepted": 2, "rejected": 2, "deferred": 0, "proposed": left[0]["count"]}
    assert summary["counts"] == counts


def test_share_is_of_the_last_fifty():
    curve = dict(overview.progress([True] * 40 + [False] * 45)["curve"])
    assert (min(curve), curve[40], curve[50], curve[85]) == (10, 1, 0.8, 0.1)


@pytest.mark.parametrize("format", ["xlsx", "csv", "tsv", "tbx", "jsonl"])
def test_export_reads_back(ask, manual, tmp_path, format):
    manual.accept("heat pump")
    manual.set_translation("flux capacitor", "de", "Fluxkompensator")
    wish = {"format": format, "limit": 10, "to": "de"}
    response = ask("export", filters={"status": "accepted"}, wish=wish)
    (path := tmp_path / f"terms.{format}").write_bytes(response.data)
    assert sorted(read_terms(path, "en")) == ["flux capacitor", "heat pump"]
    assert json.loads(response.headers["Compdb-Export"])["rows"] == 2


@pytest.mark.parametrize(
    ("endpoint", "fields", "cause"),
    [
        ("rows", {"filters": {"status": "maybe"}, "limit": 5, "skip": []}, "status"),
        ("rows", {"filters": {}, "limit": 10**6, "skip": []}, "limit"),
        ("rows", {"filters": {"search": "a\0"}, "limit": 5, "skip": []}, "NUL"),
        ("spelled", {"spelling": "?!"}, "no word"),
        ("save", {}, "batch"),
    ],
)
def test_bad_request_names_its_cause(ask, endpoint, fields, cause):
    response = ask(endpoint, **fields)
    assert response.status_code == 400 and cause in response.json["error"]
