import csv
from pathlib import Path

import pytest
from lxml import etree

EXAMPLES = Path(__file__).parents[3] / "examples"
EDITED = EXAMPLES / "post-edited.de.xlf"
UNITS = [
    [unit.findtext(f"{{*}}{name}") for name in ("source", "target", "alt-trans/{*}target")]
    for unit in etree.parse(EDITED).iter("{*}trans-unit")
]
EXPECTED = {
    "flow temperature": ["Vorlauftemperatur", "Durchflusstemperatur", 4, 4],
    "buffer tank": ["Pufferspeicher", "Puffertank", 3, 3],
    "cylinder": ["Speicher", "Zylinder", 2, 2],
    "circuit breaker": ["Schutzschalter", "Leistungsschalter", 2, 2],
}


def by_term(rows):
    return {r["term"]: [r["translation"], r["machine"], r["segments"], r["uses"]] for r in rows}


@pytest.fixture
def lines(write):
    names = "source.en", "final.de", "draft.de"
    sides = zip(*UNITS, strict=True)
    return [write(name, "\n".join(texts)) for name, texts in zip(names, sides, strict=True)]


def test_drafts_come_from_the_file_or_from_machine(corpus, run, lines, memory):
    source, final, draft = lines
    remembered = memory("a.tmx", [unit[:2] for unit in UNITS], "de-DE")
    for given in (
        [EDITED],
        [source, "--translation", f"de={final}", "--machine", f"de={draft}"],
        [remembered, "--machine", f"de={draft}"],
    ):
        assert by_term(run("corrections", *given, "--json").json) == EXPECTED


def test_it_needs_no_corpus_and_makes_none(corpus, run):
    result = run("--corpus", "never made", "corrections", EDITED, "-n", "1")
    assert "[Vorlauftemperatur]" in result.out and "Pufferspeicher" not in result.out
    assert "All 4 entries would have prevented 79%" in result.out
    assert run("--corpus", "never made", "status").status != 0


def test_an_engine_whose_output_is_final_gets_no_rows(corpus, run, lines):
    source, final, _ = lines
    given = "--translation", f"de={final}", "--machine", f"de={final}"
    result = run("corrections", source, *given, "--json")
    assert (result.status, result.json) == (0, [])


def test_mistakes_name_their_cure(corpus, run, lines):
    source, final, draft = lines
    for given, cure in (
        ([EXAMPLES / "safety.de.xlf"], "holds no draft of an MT engine. Give the engine's output"),
        ([source, "--translation", f"de={final}"], "--machine LANGUAGE=PATH"),
        ([source, "--machine", f"de={draft}"], "--translation LANGUAGE=PATH"),
        ([EDITED, "--machine", "de=nowhere"], "--machine de=nowhere: no such file"),
        (
            [source, "--translation", f"de={final}", "--machine", f"fr={draft}"],
            "one with --machine",
        ),
        ([EDITED, "-o", "rows.tbx"], ".xlsx, .csv or .tsv"),
        ([EDITED, "--to", "fr"], "--to"),
    ):
        result = run("corrections", *given)
        assert result.status != 0 and cure in result.err, given
    mixed = run("corrections", EDITED, EXAMPLES / "safety.de.xlf", "--json")
    assert (mixed.status, by_term(mixed.json)) == (1, EXPECTED)


def test_rows_say_how_the_dictionary_stands(corpus):
    corpus.ingest(EXAMPLES / "memory.tmx")
    corpus.set_translation("buffer tanks", "de-DE", "Pufferspeicher")
    corpus.set_translation("cylinder", "de", "Zylinder")
    corpus.accept("circuit breaker")
    assert {
        row.term: (row.dictionary, row.expected) for row in corpus.corrections(EDITED).rows
    } == {
        "flow temperature": ("missing", None),
        "buffer tank": ("ignored", "Pufferspeicher"),
        "cylinder": ("disagrees", "Zylinder"),
        "circuit breaker": ("missing", None),
    }


def test_a_sheet_decides_only_what_its_reviewer_marks(corpus, run, tmp_path):
    sheet, stored = tmp_path / "rows.csv", "SELECT term, translation, usage FROM translations"
    run("corrections", EDITED, "-o", sheet)
    run("dictionary", "import", sheet)
    assert (
        corpus.sql(stored) == corpus.sql("SELECT FROM dictionary WHERE status = 'accepted'") == []
    )
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0] |= {"status": "accepted", "take_de": "x"}
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    assert run("dictionary", "import", sheet).status == 0
    assert [tuple(row.values()) for row in corpus.sql(stored)] == [
        ("flow temperature", "Vorlauftemperatur", "preferred")
    ]
    assert corpus.sql("SELECT term FROM dictionary") == [{"term": "flow temperature"}]
