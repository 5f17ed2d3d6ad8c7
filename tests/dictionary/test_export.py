import json
from datetime import date, timedelta
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from compdb.dictionary.loading import load_entries
from compdb.errors import NotFoundError

EXAMPLES = Path(__file__).parents[2] / "examples"
COOLING = """\
The heat sink cools the power supply. Clean the heat sink every week with a dry cloth.
A dirty heat-sink overheats. Replace the heatsink if it is bent. The power supply has a fuse.
Test the power supply before you open the control panel. The control panel shows the fan speed.
"""
ROTOR = """\
The rotor blade is bolted to the hub. Inspect each rotor blade for cracks.
The power supply of the pitch motor sits in the hub, next to the slip ring.
Check the state of the art of the rotor brake. Keep the nuts, bolts and washers dry.
"""


@pytest.fixture
def manuals(corpus, write):
    corpus.ingest(write("cooling.txt", COOLING), jobs=1)
    corpus.ingest(write("rotor.txt", ROTOR), label="job", jobs=1)
    corpus.rescore()
    return corpus


@pytest.fixture
def exported(corpus, tmp_path):
    def exported(**options):
        path = tmp_path / "out.jsonl"
        corpus.export(path, force=True, **options)
        records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        return {record["term"]: record for record in records}

    return exported


def test_candidates_are_those_of_top_with_one_row_for_all_variants(manuals, exported):
    rows, top = exported(proposed=False, words=range(2, 6)), manuals.top(None)
    assert list(rows) == [row["term"] for row in top]
    phrases = [term for term in exported() if " " in term]
    assert phrases == [row["term"] for row in top if row["proposed"]]
    assert list(exported(proposed=False, n=2, words=range(2, 6))) == list(rows)[:2]
    sink = rows["heat sink"]
    assert (sink["frequency"], sorted(sink["variants"])) == (4, ["heat-sink", "heatsink"])
    assert sink["example"] == "Clean the heat sink every week with a dry cloth."
    assert sink["candidate_id"] == str(manuals.lookup("heat sink")["id"])
    assert all(row["example"] and row["status"] is None for row in rows.values())


def test_the_dictionary_is_exported_as_typed(manuals, exported):
    terms = ["Heat Sinks", "hub", "nuts, bolts and washers", "tower door"]
    manuals.accept(*terms)
    manuals.reject("fan speed")
    rows = exported(accepted=True, by="frequency")
    assert [(term, row["frequency"]) for term, row in rows.items()] == list(
        zip(terms, [4, 2, 1, 0], strict=True)
    )
    assert rows[terms[2]]["example"] == "Keep the nuts, bolts and washers dry."
    assert list(exported(accepted=True, words=1)) == ["hub"]
    assert exported(accepted=True, since=date.today() + timedelta(days=1)) == {}


def test_the_job_glossary(manuals, run, write, tmp_path):
    long = "state of the art of the rotor brake"
    dictionary = (
        f"term,de,fr\npower supply,Netzteil,bloc\nheat sink,Kühler,\nhub,,moyeu\n{long},x,\n"
    )
    manuals.import_dictionary(write("terms.csv", dictionary))
    path = tmp_path / "job.xlsx"
    result = run("export", path, "--accepted", "--in", "job", "--to", "de")
    assert result.out.endswith("With no translation, or none for some sense: hub\n")
    header, *cells = openpyxl.load_workbook(path).active.values
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    assert [(row["term"], row["frequency"], row["translation_de"]) for row in rows] == [
        ("hub", 2, None),
        ("power supply", 1, "Netzteil"),
        (long, 1, "x"),
    ]
    assert all(row["example"] in ROTOR for row in rows)
    assert "translation_fr" not in header


def test_the_spreadsheet_round_trip(manuals, exported, tmp_path):
    path = tmp_path / "review.xlsx"
    written = manuals.export(path, proposed=False, to="de").written
    assert manuals.import_dictionary(path).blank == written
    book = openpyxl.load_workbook(path)
    filled = {
        "heat sink": ("Accepted", "Kühlkörper"),
        "fan speed": ("rejected", None),
        "rotor blade": (None, "Rotorblatt"),
    }
    for term, status, german, *_ in book.active.iter_rows(min_row=2):
        status.value, german.value = filled.get(term.value, (None, None))
    book.save(path)
    assert manuals.import_dictionary(path).added == sorted(filled)
    assert manuals.lookup("heatsink")["status"] == "accepted"
    rows = exported(proposed=False)
    assert not {"heat sink", "fan speed"} & rows.keys()
    assert rows["rotor blade"]["translations"][0]["translation"] == "Rotorblatt"


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.jsonl", "a.tbx"])
def test_a_dictionary_moves_between_corpora_unchanged(corpus, clone, tmp_path, name):
    for text in ("=SUM(A1)", '3" <pipe>', "'=quoted", "-x flag", "50% duty_cycle\\"):
        corpus.accept(text, note=f"{text}\tand\na second line")
        corpus.set_translation(text, "pt_br", text)
        corpus.set_translation(text, "de", text, "forbidden")
    corpus.export(tmp_path / name, accepted=True)
    assert corpus.import_dictionary(tmp_path / name).known == 5
    query = """SELECT d.term, status, note, language, translation, usage
               FROM dictionary d JOIN translations ON entry_id = id ORDER BY 1, 4"""
    with clone() as other:
        other.import_dictionary(tmp_path / name)
        assert other.sql(query) == corpus.sql(query)


def test_an_mt_glossary_needs_no_scores_and_lists_what_it_leaves_out(corpus, run, tmp_path):
    corpus.set_translation("hub", "de", "Nabe")
    corpus.set_translation("hub", "de", "Hub", "forbidden")
    corpus.set_translation("blade", "de-CH", "Blatt")
    corpus.set_translation("blade", "de-AT", "Flügel")
    corpus.set_translation("next page", "de", "nächste Seite")
    corpus.reject("next page")
    path = tmp_path / "glossary.tsv"
    result = run("export", path, "--format", "deepl", "--to", "DE", "--json")
    assert path.read_text() == "hub\tNabe\n"
    assert result.json["skipped"] == [{"term": "blade", "reason": "no preferred de translation"}]
    assert "de-CH" in result.err
    with pytest.raises(NotFoundError, match=r"would be empty.*compdb suggest --adopt"):
        corpus.export(path, accepted=True, format="deepl", to="fr", force=True)
    assert path.read_text() == "hub\tNabe\n"


TERMBASE = """\
en,en,de-DE,fr,domain,pos,definition,DNT,acronym,Client,status
key,,Schlüssel,clé,locks,noun,Opens a lock.,,,Acme,approved
heat sink,cooler,Kühlkörper,dissipateur,hardware,noun,,,,,approved
key,,Taste,touche,keyboards; software,noun,,,,,approved
Acme Cloud,,,,,,,yes,,,approved
Domain Name System (DNS),,Namensdienst,,,,,,,,approved
fan speed,,Drehzahl,,,,,,,,
"""


def test_an_mt_glossary_from_a_termbase(corpus, run, write, tmp_path):
    corpus.import_dictionary(write("base.csv", TERMBASE))
    path = tmp_path / "glossary.tsv"
    command = ["export", path, "--format", "deepl", "--to", "de", "--json", "--force"]
    report = run(*command).json
    assert sorted(path.read_text(encoding="utf-8").splitlines()) == [
        "Acme Cloud\tAcme Cloud",
        "Domain Name System\tNamensdienst",
        "cooler\tKühlkörper",
        "heat sink\tKühlkörper",
    ]
    assert report["written"] == 4
    assert [(item["term"], item["reason"][:20]) for item in report["skipped"]] == [
        ("key", "its senses differ: S"),
        ("fan speed", "has a translation, b"),
    ]
    assert run(*command, "--domain", "Software").json["written"] == 5
    assert "key\tTaste\n" in path.read_text(encoding="utf-8")
    assert "hardware, keyboards, locks" in run(*command, "--domain", "lock").err
    assert "holds one target language" in run(*command, "--to", "fr").err


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl", "a.tbx"])
def test_a_termbase_moves_between_corpora_whole(corpus, clone, write, tmp_path, name):
    corpus.import_dictionary(write("base.csv", TERMBASE))
    corpus.export(tmp_path / name, accepted=True)
    again = corpus.import_dictionary(tmp_path / name)
    assert (again.added, again.changed, again.conflicts) == ([], [], [])

    def whole(of):
        senses = load_entries(of.store(), status="accepted")
        concepts = [sense.concept for sense in senses]
        # Ids and sources are each corpus's own; which senses share a concept is not.
        return [
            replace(s, entry_id=0, source=None, concept=s.concept and concepts.index(s.concept))
            for s in senses
        ]

    with clone() as other:
        other.import_dictionary(tmp_path / name)
        assert whole(other) == whole(corpus)
    assert [(s.domain, s.fields) for s in whole(corpus) if s.term == "key"] == [
        ("locks", (("Client", "Acme"),)),
        ("keyboards; software", ()),
    ]


def test_a_sheet_holds_every_language_asked_for_and_synonyms_together(corpus, run, write, tmp_path):
    corpus.import_dictionary(write("base.csv", TERMBASE + "fuse,,Sicherung,,,,,,,,yes\n"))
    path = tmp_path / "job.xlsx"
    result = run("export", path, "--accepted", "--to", "de", "--to", "fr,nl")
    header, *cells = openpyxl.load_workbook(path).active.values
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    assert [(r["term"], r["translation_de"], r["translation_fr"]) for r in rows[2:5]] == [
        ("cooler", "Kühlkörper", "dissipateur"),
        ("heat sink", "Kühlkörper", "dissipateur"),
        ("fuse", "Sicherung", None),
    ]
    assert "translation_nl" in header
    assert "de-DE stand in for de" in result.err


def test_a_job_glossary_honours_capitals_and_may_shun_documents(manuals, write, exported):
    manuals.ingest(write("it.txt", "Ask IT to replace the hub if it is bent."), label="it", jobs=1)
    manuals.accept("IT", "hub", "heat sink")
    assert list(exported(accepted=True, within=write("cooling.txt", COOLING))) == ["heat sink"]
    rows = exported(accepted=True, within="it", not_within="job")
    assert [(term, row["frequency"]) for term, row in rows.items()] == [("IT", 1)]
    assert "rotor blade" not in exported(proposed=False, not_within="job")


def test_a_reviewer_takes_a_suggestion_and_no_other_reaches_mt(corpus, run, tmp_path):
    corpus.ingest([EXAMPLES / "manual.md", EXAMPLES / "memory.tmx"], jobs=1)
    corpus.rescore()
    path, glossary = tmp_path / "review.xlsx", tmp_path / "glossary.tsv"
    corpus.export(path, to="de,fr")
    book = openpyxl.load_workbook(path)
    header, *cells = book.active
    rows = [{top.value: cell for top, cell in zip(header, row, strict=True)} for row in cells]
    taken, untouched, *_ = (row for row in rows if row["suggestion_de"].value)
    assert 0 < taken["confidence_fr"].value <= 1
    taken["take_de"].value = "x"
    taken["status"].value = untouched["status"].value = "accepted"
    book.save(path)
    corpus.import_dictionary(path)
    run("export", glossary, "--format", "deepl", "--to", "de")
    pair = f"{taken['term'].value}\t{taken['suggestion_de'].value}\n"
    assert glossary.read_text(encoding="utf-8") == pair
    assert len(corpus.sql("SELECT * FROM translations")) == 1


def test_an_acronym_has_its_long_form(corpus, write, exported):
    corpus.ingest(write("a.txt", "Reset the engine control unit (ECU). The ECU starts."), jobs=1)
    corpus.accept("ECU")
    assert exported(accepted=True)["ECU"]["long_form"] == "engine control unit"


def test_stale_scores_are_mentioned(manuals, run, tmp_path):
    manuals.accept("heat sink")
    assert run("export", tmp_path / "a.csv").err.count("compdb rescore") == 1
    assert run("export", tmp_path / "b.csv", "--accepted").err.count("compdb rescore") == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["kept.csv"], 1, "--force"),
        (["new.csv", "--in", "nothing"], 1, "No document"),
        (["absent/new.csv"], 1, "does not exist"),
        (["new.doc"], 2, "--format"),
        (["kept.csv", "--force", "--format", "tbx"], 1, "nothing to export"),
        (["new.tsv", "--format", "deepl"], 2, "Give --to"),
        (["new.tsv", "--format", "omegat", "--to", "de,fr"], 2, "holds one target language"),
        (["new.tsv", "--from", "de", "--to", "de"], 2, "Both languages are de"),
        (["new.csv", "--to", "not a language"], 2, "Unknown language"),
    ],
)
def test_a_failed_export_writes_nothing(corpus, run, write, tmp_path, arguments, status, message):
    kept = write("kept.csv", "a week's work")
    result = run("export", tmp_path / arguments[0], "--accepted", *arguments[1:])
    assert (result.status, message in result.err) == (status, True)
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "a week's work")


def test_an_export_to_standard_output_reports_on_standard_error(corpus, run):
    corpus.set_translation("hub", "de-DE", "Nabe")
    corpus.accept("blade")
    result = run("export", "-", "--format", "deepl", "--to", "de")
    assert (result.status, result.out) == (0, "hub\tNabe\n")
    assert all(text in result.err for text in ("stand in for de", "Wrote 1", "blade"))
    assert "--format" in run("export", "-", "--accepted").err
