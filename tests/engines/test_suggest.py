import csv
from pathlib import Path

import pytest

from compdb import Corpus
from compdb.review.translating import target_tags, translations_for

EXAMPLES = Path(__file__).parents[2] / "examples"
WORDS = {
    "cable gland": ["Kabelverschraubung", "Stopfbuchse"],
    "heat pump": ["Hitzepumpe"],
    "heat sink": "Kühlkörper",
}
VIEW = """SELECT term, rank, translation, origin FROM suggestions
    WHERE confidence IS NULL ORDER BY 1, 2"""


def shown(rows):
    return [(row["term"], row["translation"], row["origin"]) for row in rows]


@pytest.fixture
def manual(corpus, model):
    corpus.ingest(EXAMPLES / "manual.md")
    corpus.rescore()
    model.answer = lambda item: WORDS.get(item["term"], [])
    return corpus


def test_an_engine_needs_no_memory_and_is_asked_once(manual, model, run, tmp_path):
    manual.set_translation("power cable", "de", "Netzkabel")
    asking = "suggest", "cable gland", "power cable", "--to", "de", "--engine", "mt"
    assert "Would send terms with" in run(*asking, "--dry-run").out and not model.requests
    assert "Kabelverschraubung  (from mt)" in run(*asking).out
    (item,) = model.items
    assert item["related"] == {"power cable": "Netzkabel"}
    assert "cable gland" in item["sentences"][0]
    expected = [("cable gland", text, "mt") for text in WORDS["cable gland"]]
    assert shown(run(*asking, "--json").json) == shown(manual.suggest("cable gland")) == expected
    assert len(model.requests) == 1

    with Corpus(run("db", "url", "--reader", "--json").json["url"]) as reader:
        assert shown(reader.sql(VIEW)) == shown(reader.suggest("cable gland")) == expected
    page = translations_for(manual.store(), ["cable gland"], target_tags(manual.store()), 3)
    assert [each["origin"] for each in page["cable gland"]["suggestions"]] == ["mt", "mt"]
    manual.accept("cable gland")
    manual.export(sheet := tmp_path / "a.csv", accepted=True)
    rows = {r["term"]: r for r in csv.DictReader(sheet.read_text("utf-8-sig").splitlines(True))}
    assert [rows["cable gland"][f"{c}_de"] for c in ("suggestion", "suggested_by")] == [
        "Kabelverschraubung",
        "mt",
    ]
    assert run("dictionary", "import", sheet).status == 0
    assert manual.sql("SELECT term FROM mt_glossary") == [{"term": "power cable"}]
    assert manual.sql("SELECT FROM senses WHERE fields <> '{}'") == []


def test_it_is_asked_only_what_the_memory_leaves_open(manual, model):
    manual.ingest(EXAMPLES / "memory.tmx")
    rows = manual.suggest(["heat pump", "cable gland"], to="de", engine="mt")
    assert [item["term"] for item in model.items] == ["cable gland"]
    assert shown(row for row in rows if row["rank"] == 1) == [
        ("heat pump", "Wärmepumpe", "memory"),
        ("cable gland", "Kabelverschraubung", "mt"),
    ]


def test_a_forbidden_answer_is_never_suggested(manual, model):
    manual.suggest("cable gland", to="de", engine="mt")
    manual.set_translation("cable glands", "de", "Kabelverschraubung", "forbidden")
    assert [tuple(row.values()) for row in manual.sql(VIEW)] == [
        ("cable gland", 1, "Stopfbuchse", "mt")
    ]
    model.answer = lambda item: ["Kabel-Verschraubungen", "Kabeldurchführung"]
    rows = manual.suggest("cable gland", to="de", engine="mt")
    assert model.items[-1]["forbidden"] == ["Kabelverschraubung"]
    assert [row["translation"] for row in rows] == ["Kabeldurchführung", "Stopfbuchse"]


@pytest.mark.parametrize(
    "answer",
    [7, {"de": "Tülle"}, "<b>Tülle</b>", "Tülle\nTüte", "see https://a.example", "Nun, " * 9, "12"],
)
def test_an_answer_that_is_no_translation_is_dropped(corpus, model, answer):
    model.answer = lambda item: answer
    assert corpus.suggest("cable gland", to="de", engine="mt") == []


def test_adoption_takes_an_engines_answer_only_when_asked_to(manual, run):
    manual.accept("cable gland", "heat sink")
    manual.suggest(accepted=True, to="de", engine="mt")
    assert {row["reason"] for row in manual.adopt(to="de").left} == {"not from the memory"}
    assert run("suggest", "--adopt", "--to", "de", "--engine", "mt", "--dry-run").status == 0
    assert manual.sql("SELECT FROM translations") == []
    manual.adopt("heat sink", to="de", engine="mt")
    assert manual.sql("SELECT translation, adopted_from FROM translations") == [
        {"translation": "Kühlkörper", "adopted_from": "mt"}
    ]


@pytest.mark.parametrize("header", ["en,de", "term,suggestion_de"])
def test_imported_proposals_are_suggestions_and_no_entries(manual, run, write, header):
    for text in ("Tülle", "Verschraubung"):
        path = write("agency.csv", f"{header}\nCable Glands,{text}\n")
        assert "1 suggestion from agency.csv" in run("suggest", "--import", path).out
    assert shown(manual.sql(VIEW)) == [("cable gland", "Verschraubung", "agency.csv")]
    assert manual.sql("SELECT FROM dictionary") == []
    manual.accept("cable gland")
    assert manual.adopt(to="de").adopted == []
    manual.remove_engine("agency.csv", forget=True)
    assert manual.sql(VIEW) == []


def test_deepl_translates_each_term_in_its_context(corpus, deepl):
    corpus.add_engine("deepl", deepl.url, key_env="DEEPL_AUTH_KEY", api="deepl")
    assert [row["origin"] for row in corpus.suggest("cable gland", to="de", engine="deepl")] == [
        "deepl"
    ]
