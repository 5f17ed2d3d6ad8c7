"""Kinds of candidate, and what the author's markup and wording add to the ranking."""

import csv
import math

import pytest

from compdb.errors import UsageError
from compdb.text.analysis.lemmas import lemmatiser

LONG_LABEL = "Do not show this message again on startup"
GUIDE = f"""<?xml version="1.0"?>
<article xmlns="http://docbook.org/ns/docbook">
<section><title>Foreign keys</title>
<para>A <firstterm>foreign key</firstterm> ties one table to another. Each foreign key needs a
tablespace. The tablespace grows slowly, and a full tablespace stops the server.</para>
<para>Click <guibutton>Save As</guibutton> to keep a copy. Clear <guilabel>{LONG_LABEL}</guilabel>
if you like warnings. In the end, click "Try it again" and wait.</para></section>
<section><title>Dropping a foreign key</title>
<para>You can roll back a transaction. If it fails, roll back and log in again. Users log in to the
console. Rows are stored in files, and we store in tables what we can.</para>
<para>The write-ahead log (WAL) protects the data. Copy the WAL every night, and keep the WAL safe.
The tool was written by Acme Widgets under the Debian Free Software Guidelines.</para>
<para>Grease the brake caliper. The pressure relief valve opens.
Test the pressure relief valve.</para>
</section></article>"""


@pytest.fixture
def guide(corpus, write):
    corpus.ingest(write("guide.xml", GUIDE))
    corpus.rescore()
    return corpus


def test_each_candidate_has_its_kind(guide):
    kinds = {
        "foreign key": "term",
        "tablespace": "term",
        "brake caliper": "term",
        "WAL": "acronym",
        "Acme Widgets": "name",
        "Debian Free Software Guidelines": "name",
        "Save As": "UI label",
        "Try it again": "UI label",
        LONG_LABEL: "UI label",
        "roll back": "verb",
        "log in": "verb",
    }
    found = {term: guide.lookup(term) for term in kinds}
    assert {term: row["kind"] for term, row in found.items()} == kinds
    assert {row["kind"] for row in found.values() if not row["proposed"]} <= {"name", "verb"}
    assert not guide.lookup("store in")["probability"]
    listed = guide.sql("SELECT term, kind FROM terms_in(1) WHERE words > 5")
    assert listed == [{"term": LONG_LABEL, "kind": "UI label"}]


def test_lists_are_filtered_by_kind_at_any_length(guide, run, tmp_path):
    def listed(*arguments):
        return {row["term"] for row in run("top", "--json", *arguments).json}

    assert listed("--kind", "acronyms") == {"WAL"}
    assert listed("--kind", "label", "--in", "1") == {"Save As", "Try it again", LONG_LABEL}
    assert listed("--kind", "UI label,verb", "--words", "2") == {"Save As", "roll back", "log in"}
    assert LONG_LABEL in listed()
    with pytest.raises(UsageError, match="Choose from: term, name"):
        guide.top(kinds="noun")
    guide.accept("WAL", "foreign key")
    assert guide.export(tmp_path / "a.csv", accepted=True, kinds="acronym").written == 1


def test_top_counts_the_single_words_that_a_sheet_includes(guide, run, tmp_path):
    strong = [row["term"] for row in guide.top(words=1, kinds="term") if row["proposed"]]
    assert "tablespace" in strong
    assert guide.top().left_out().items() >= {"term": len(strong), "acronym": 1}.items()
    assert "1 acronym (--kind acronym lists it)" in run("top").err
    assert "Left out" not in run("top", "--words", "2").err
    guide.export(tmp_path / "sheet.csv")
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig") as sheet:
        rows = {row["term"]: row for row in csv.DictReader(sheet)}
    assert rows.keys() >= set(strong)
    assert (rows["WAL"]["kind"], rows["WAL"]["long_form"]) == ("acronym", "write-ahead log")


def test_reasons_are_findings_that_add_up(guide):
    for term, findings in {
        "foreign key": ["in 2 headings", "marked as a defined term once", "occurs 4 times"],
        "relief valve": ["always inside 'pressure relief valve'"],
        "write-ahead log": ["gives it an acronym"],
        LONG_LABEL: ["marked as a label once"],
    }.items():
        explained = guide.explain(term)
        said = " | ".join(reason.label for reason in explained.reasons)
        assert [finding for finding in findings if finding not in said] == []
        odds = sum(reason.effect for reason in explained.reasons)
        assert 1 / (1 + math.exp(-odds)) == pytest.approx(explained.candidate["probability"])


def test_markup_lifts_a_term_and_leaves_with_its_document(corpus, write):
    text = "A {} ties two tables. Then add the foreign key.\n\nClear {} now.\n"
    plain = write("plain.html", f"<p>{text.format('foreign key', LONG_LABEL)}</p>")
    label = f"<span class='guilabel'>{LONG_LABEL}</span>"
    marked = write(
        "marked.html", f"<p>{text.format('<dfn>foreign key</dfn>', label)}</p><p>End</p>"
    )
    corpus.ingest(plain)
    corpus.rescore()
    before = corpus.lookup("foreign key")["probability"]
    corpus.ingest(marked)
    corpus.rescore()
    assert corpus.lookup("foreign key")["probability"] > before
    assert corpus.lookup(LONG_LABEL)["frequency"] == 1
    assert corpus.verify().ok
    corpus.remove(marked)
    corpus.rescore()
    assert corpus.lookup("foreign key")["probability"] == before
    assert corpus.lookup(LONG_LABEL) is None
    assert corpus.verify().ok


def test_only_the_head_of_a_term_is_put_in_the_singular(corpus, write):
    text = """The sales tax is due. We add the sales taxes. Pay the sales tax. A sale tax applies.
        Both angles of attack are safe. Try two angles of attack. The angle of attack is small."""
    corpus.ingest(write("en.txt", " ".join(text.split())))
    corpus.rescore()
    assert {row["term"] for row in corpus.top(None)} >= {"sales tax", "angle of attack"}


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("verzeichnis", "Verzeichnisse Verzeichnissen Verzeichnisses"),
        ("bremsbelag", "Bremsbeläge Bremsbelägen"),
        ("installationsmedium", "Installationsmedien"),
        ("spalte", "Spalte Spalten"),
        ("bremse", "Bremse Bremsen"),
        ("platte", "Platte Platten"),
        ("prozess", "Prozesse Prozesses"),
        ("hypervisor", "Hypervisors"),
        ("installiert", "installierte installierten installiertes installiertem"),
        ("letzt", "letzte letztem letzter letztes"),
        ("budgetiert", "budgetierte budgetierten budgetierter"),
        ("virtuell", "virtuelle virtuellem virtueller"),
        ("installieren", "installieren"),
        ("modem", "Modem"),
        ("metadaten", "Metadaten"),
    ],
)
def test_german_lemmas_fold_case_number_and_agreement(lemma, forms):
    assert set(lemmatiser("de").lemmas(forms).split()) == {lemma}


def test_german_forms_are_joined_under_a_grammatical_headword(corpus, write):
    text = """Das Quellpaket liegt im Archiv. Wir bauen die Quellpakete neu.
        In den Quellpaketen fehlt nichts. Das virtuelle Paket hat keinen Inhalt.
        Mit den virtuellen Paketen geht es leichter. Prüfen Sie die hydraulischen Pumpen.
        Er zeigt den öffentlichen Schlüssel. Mit den Gerätetreibern läuft es.
        Der neue Kunde zahlt. Der neue Lieferant liefert."""
    corpus.ingest(write("de.txt", " ".join(text.split())), language="de")
    corpus.rescore()
    rows = {row["term"]: row for row in corpus.top(None)}
    assert (rows["Quellpaket"]["frequency"], rows["Quellpaket"]["kind"]) == (3, "term")
    assert rows["virtuelles Paket"]["frequency"] == 2
    assert rows.keys() >= {"hydraulische Pumpe", "öffentlicher Schlüssel", "Gerätetreiber"}
    assert rows.keys() >= {"neuer Kunde", "neuer Lieferant"}
    for term in ("virtuelles Paket", "Gerätetreiber", "öffentlicher Schlüssel"):
        assert corpus.lookup(term)["id"] == rows[term]["id"]
        corpus.accept(term)
    corpus.rescore()
    assert corpus.lookup("virtuellen Paketen")["status"] == "accepted"
    assert corpus.verify().ok
