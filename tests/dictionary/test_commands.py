"""A command and a noun of one spelling are reviewed, translated and checked apart."""

import csv
import math
import pickle

import pytest

from compdb import Corpus
from compdb.text.matching.capitals import Context
from compdb.text.matching.commands import is_certain, is_command, shows_command, shows_noun

COMMAND, NOUN = "Duplicate Transaction", "duplicate transaction"
AS_COMMAND, AS_NOUN = "Buchung duplizieren", "doppelte Buchung"
GUIDE = """<article xmlns="http://docbook.org/ns/docbook">
<para>Choose <guimenuitem>Duplicate Transaction</guimenuitem> to copy a payment.</para>
<para>The <guibutton>Duplicate Transaction</guibutton> button asks for a date.</para>
<para>An import may leave a duplicate transaction in the ledger.</para>
<para>You should delete the duplicate transaction.</para>
<para>The matcher warns of each duplicate transaction that it finds.</para>
<para>Click <guibutton>Split</guibutton> to see the parts. A split has an amount.</para>
<para>Enter a memo for the split.</para>
<para>Fill in <guilabel>Exchange Rate</guilabel>. The exchange rate is stored.</para>
<para>Choose <guilabel>Sort Order</guilabel>. The sort order is stored.</para>
</article>"""
PAIRS = {
    COMMAND: AS_COMMAND,
    "Delete the duplicate transaction.": "Löschen Sie die doppelte Buchung.",
    "This is a duplicate transaction.": "Dies ist eine doppelte Buchung.",
    "A duplicate transaction was found.": "Eine doppelte Buchung wurde gefunden.",
    "Open Account": "Konto öffnen",
    "Print Job": "Auftrag drucken",
    "Sort Order": "Sortierung",
    "Delete the account.": "Löschen Sie das Konto.",
    "This is a report.": "Dies ist ein Bericht.",
    "A file was found.": "Eine Datei wurde gefunden.",
}
# The command, a text with the words in brackets, and whether they are the command and certainly so.
READINGS = [
    (COMMAND, "Choose [Duplicate Transaction].", True, True),
    (COMMAND, "Use [Duplicate Transaction] to copy it.", True, True),
    (COMMAND, "[Duplicate Transaction] opens a dialog.", True, True),
    (COMMAND, "[Duplicate Transaction]...", True, True),
    (COMMAND, "The [Duplicate Transaction] Dialog", True, True),
    (COMMAND, "[Duplicate Transaction]", True, False),
    (COMMAND, "Working with [Duplicate Transaction]", False, False),
    (COMMAND, "[DUPLICATE TRANSACTION]", False, False),
    (COMMAND, "Deleting a [Duplicate Transaction]", False, True),
    (COMMAND, "Finding [Duplicate Transactions]", False, True),
    (COMMAND, "Select the [duplicate transaction].", False, True),
    (COMMAND, "[Duplicate transaction] with a new date", False, False),
    (COMMAND, "[Duplicate transactions] into another book.", False, False),
    (COMMAND, "[Duplicate transactions] are marked.", False, True),
    ("Duplicate transaction", "Then use [Duplicate transaction] again.", True, True),
    ("Duplicate transaction", "Edit > [Duplicate transaction]", True, True),
    ("Duplicate transaction", "“[Duplicate transaction]” copies it.", True, True),
    ("Duplicate transaction", "[Duplicate transaction] detection is slow.", False, False),
    ("Split", "Click [Split].", True, True),
    ("Split", "Then Click [Split].", True, True),
    ("Split", "Press the [Split] button.", True, True),
    ("Split", "Save it. [Split] shows the parts.", False, False),
    ("Split", "[Split] the payment.", False, True),
    ("Split", "[Splits] have amounts.", False, True),
    ("Split", "Open the Stock [Split] dialog.", False, True),
    ("Split", "Click [Split] Transaction.", False, False),
    ("Split", "Enable [Split] to see them.", False, False),
    ("Split", "Understanding [Split]", False, False),
    ("Split", "Delete [Split]", False, True),
    ("Split", "Use [Split] to see them.", True, True),
    ("Split", "[Split]...", True, True),
    ("Split", "Stock [Split]...", False, True),
    ("Export", "Choose a file for [Export]...", True, False),
    ("Export", "File → [Export]...", True, True),
    ("Transfer", "Move to [Transfer] field", True, False),
    ("Import", "See the rows under [Import] results.", True, False),
    (COMMAND, "[Duplicate Transactions]", False, False),
]


def context_of(text):
    before, spelled, after = text.replace("]", "[").split("[")
    return Context(spelled, before, after)


@pytest.mark.parametrize(("command", "text", "expected", "is_sure"), READINGS)
def test_capitals_and_neighbours_show_which_is_meant(command, text, expected, is_sure):
    context = context_of(text)
    assert (is_command(command, context), is_certain(command, context)) == (expected, is_sure)


@pytest.mark.parametrize(
    ("text", "command", "noun"),
    [
        ("[Export]", True, False),
        ("Click [Export].", True, False),
        ("The [export] failed.", False, True),
        ("Choose a file for [Export]...", False, False),
        ("[Export] the accounts.", False, False),
        ("Choose what to [export].", False, False),
    ],
)
def test_neither_a_verb_nor_a_doubtful_use_is_evidence_for_a_translation(text, command, noun):
    context = context_of(text)
    assert (shows_command("Export", context), shows_noun("Export", context)) == (command, noun)


@pytest.fixture
def guide(corpus, write):
    memory = "".join(f'msgid "{en}"\nmsgstr "{de}"\n\n' for en, de in PAIRS.items())
    header = 'msgid ""\nmsgstr "Language: de\\n"\n\n'
    corpus.ingest(write("guide.xml", GUIDE), label="job")
    corpus.ingest(write("de.po", header + memory))
    corpus.rescore()
    return corpus


def given(corpus, text):
    glossary = pickle.loads(pickle.dumps(corpus.glossary("de")))
    return [(match.form, match.translation) for match in glossary.match(text)]


def found(corpus, source, target):
    return [(each.severity, each.kind) for each in corpus.glossary("de").check(source, target)]


def for_engines(corpus):
    rows = corpus.sql('SELECT term FROM mt_glossary ORDER BY term COLLATE "C"')
    assert len(rows) == len(corpus.sql("SELECT term FROM mt_glossary_for('de')"))
    return [row["term"] for row in rows]


def test_sql_reads_as_python_does(corpus):
    for command, text, expected, _ in READINGS:
        query = "SELECT compdb_internal.reads_as_command(%s, %s, %s, %s) AS is_it"
        assert corpus.sql(query, [command, *context_of(text)]) == [{"is_it": expected}], text


def test_a_reviewer_sees_both_with_their_own_sentences(guide, tmp_path):
    assert guide.sql("SELECT term, noun, frequency FROM commands ORDER BY term") == [
        {"term": COMMAND, "noun": NOUN, "frequency": 3},
        {"term": "Split", "noun": "split", "frequency": 1},
    ]
    rows = [(row["term"], row["kind"], row["frequency_here"]) for row in guide.top(within="job")]
    place = rows.index((NOUN, "term", 5))
    assert rows[place + 1] == (COMMAND, "UI label", 2)
    labels = [row["term"] for row in guide.top(kinds="label")]
    assert COMMAND in labels
    assert NOUN not in labels
    for term, other in ((COMMAND, ("noun", NOUN)), (NOUN, ("command", COMMAND))):
        assert {row["match"] for row in guide.contexts(term)} == {term}
        assert {row["match"] for row in guide.contexts(term, to="de")} == {term}
        assert {r["match"] for r in guide.sql("SELECT * FROM concordance(%s)", [term])} == {term}
        sources = guide.sql("SELECT source FROM parallel_concordance(%s, 'de')", [term])
        assert {term in row["source"] for row in sources} == {True}
        explanation = guide.explain(term)
        odds = sum(reason.effect for reason in explanation.reasons)
        assert 1 / (1 + math.exp(-odds)) == pytest.approx(
            explanation.candidate["probability"], 1e-3
        )
        assert not any("as a label" in reason.label for reason in explanation.reasons)
        assert [(row["relation"], row["term"]) for row in explanation.relatives] == [other]
    assert guide.verify().ok


def test_each_gets_only_its_own_suggestion(guide):
    expected = {(COMMAND, AS_COMMAND), (NOUN, AS_NOUN)}
    for rows in (guide.suggest([COMMAND, NOUN], to="de"), guide.sql("TABLE suggestions")):
        offered = {(row["term"], row["translation"]) for row in rows}
        assert offered >= expected
        assert not offered & {(COMMAND, AS_NOUN), (NOUN, AS_COMMAND)}


@pytest.mark.parametrize(("first", "second"), [(COMMAND, NOUN), (NOUN, COMMAND)])
def test_a_decision_on_one_leaves_the_other(guide, first, second):
    def listed():
        return {row["term"] for row in guide.top(None)} & {COMMAND, NOUN}

    guide.accept(first)
    assert listed() == {second}
    guide.sql("SELECT reject(%s)", [second])
    assert [guide.lookup(term)["status"] for term in (first, second)] == ["accepted", "rejected"]
    assert listed() == set()
    guide.revert("last")
    assert listed() == {second}
    guide.undo(first)
    assert guide.sql("TABLE dictionary") == []


def test_a_label_that_is_only_a_noun_stays_one_entry(guide):
    guide.set_translation("Exchange Rate", "de", "Wechselkurs")
    guide.accept("exchange rate")
    assert for_engines(guide) == ["Exchange Rate"]
    assert (
        given(guide, "Click Exchange Rate to see the exchange rate.")
        == [("plain", "Wechselkurs")] * 2
    )


@pytest.mark.parametrize(
    ("term", "translation", "own", "other"),
    [
        (COMMAND, AS_COMMAND, f"Choose {COMMAND}.", f"Delete the {NOUN}."),
        (NOUN, AS_NOUN, f"Delete the {NOUN}.", f"Choose {COMMAND}."),
        ("Split", "Teilen", "Click Split.", "Delete the split."),
        ("split", "Buchungsteil", "Delete the split.", "Click Split."),
    ],
)
def test_accepting_one_forces_nothing_on_the_other(guide, term, translation, own, other):
    guide.set_translation(term, "de", translation)
    assert (given(guide, own), given(guide, other)) == ([("plain", translation)], [])
    assert found(guide, own, "Tun Sie etwas.") == [("error", "missing")]
    assert found(guide, other, "Tun Sie etwas.") == []
    assert given(guide, term.title()) == [("ambiguous", None)]
    assert found(guide, term.title(), "Etwas") == [("warning", "ambiguous")]
    assert for_engines(guide) == []


def test_a_command_hides_no_shorter_term_in_its_noun(guide):
    guide.set_translation(COMMAND, "de", AS_COMMAND)
    guide.set_translation("transaction", "de", "Buchung")
    assert given(guide, f"Choose {COMMAND} for a {NOUN}.") == [
        ("plain", AS_COMMAND),
        ("plain", "Buchung"),
    ]


def test_each_use_gets_its_own_translation(guide, run, tmp_path):
    guide.set_translation("ledger", "de", "Hauptbuch")
    for term, right, wrong in ((COMMAND, AS_COMMAND, AS_NOUN), (NOUN, AS_NOUN, AS_COMMAND)):
        guide.set_translation(term, "de", right)
        guide.set_translation(term, "de", wrong, usage="forbidden")
    both = f"Choose {COMMAND} to get a {NOUN}."
    assert given(guide, both) == [("plain", AS_COMMAND), ("plain", AS_NOUN)]
    assert found(guide, both, f"Mit {AS_COMMAND} erhalten Sie eine {AS_NOUN}.") == []
    assert found(guide, f"Choose {COMMAND}.", f"Wählen Sie {AS_NOUN}.") == [("error", "forbidden")]
    for target in (AS_COMMAND, AS_NOUN):
        assert found(guide, COMMAND, target) == [("warning", "ambiguous")]
    assert found(guide, COMMAND, "Vorgang kopieren") == [("error", "missing")]
    prompt = run("match", "--to", "de", "--format", "prompt", COMMAND).out
    assert f'(command): "{AS_COMMAND}"' in prompt
    assert f'(noun): "{AS_NOUN}"' in prompt
    counts = guide.sql("SELECT term, frequency_here FROM glossary_of('job')")
    assert {tuple(row.values()) for row in counts} == {(COMMAND, 2), (NOUN, 3), ("ledger", 1)}

    report = guide.export(tmp_path / "g.tsv", format="deepl", to="de")
    assert (tmp_path / "g.tsv").read_text() == "ledger\tHauptbuch\n"
    assert {each.term for each in report.skipped} == {COMMAND, NOUN}
    assert guide.export(tmp_path / "back.tsv", format="deepl", to="en", source="de").written == 3


def test_one_translation_for_both_leaves_no_doubt(guide):
    guide.set_translation("Split", "de", "Aufteilung")
    guide.set_translation("split", "de", "Aufteilung")
    assert for_engines(guide) == ["Split", "split"]
    assert found(guide, "Split", "Aufteilung") == []


def test_another_part_of_speech_says_that_it_is_no_command(guide):
    guide.set_translation("split", "de", "Buchungsteil")
    guide.edit_entry("Split", {"senses": [{"part_of_speech": "label"}]})
    assert for_engines(guide) == ["split"]
    assert given(guide, "Click Split.") == [("plain", "Buchungsteil")]


def test_a_sheet_has_a_row_for_each(guide, tmp_path):
    guide.export(sheet := tmp_path / "review.csv", to="de", within="job")
    with sheet.open(encoding="utf-8-sig") as file:
        rows = {row["term"]: row for row in csv.DictReader(file)}
    assert all(term in rows[term]["example"] for term in (COMMAND, NOUN))
    rows[COMMAND] |= {"status": "accepted", "take_de": "x"}
    rows[NOUN] |= {"status": "rejected"}
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[NOUN])
        writer.writeheader()
        writer.writerows(rows.values())
    guide.import_dictionary(sheet)
    assert given(guide, f"Choose {COMMAND} to get a {NOUN}.") == [("plain", AS_COMMAND)]
    assert guide.lookup(NOUN)["status"] == "rejected"


def test_a_termbase_declares_a_command_without_any_text(corpus, write):
    rows = f"en,de,part of speech\n{COMMAND},{AS_COMMAND},command\n{NOUN},{AS_NOUN},\n"
    corpus.import_dictionary(write("terms.csv", rows + "Save As,Speichern unter,command\n"))
    text = f"Choose {COMMAND} to get a {NOUN}, and save as before."
    assert given(corpus, text) == [("plain", AS_COMMAND), ("plain", AS_NOUN)]
    assert for_engines(corpus) == ["Save As"]


@pytest.mark.parametrize("by_file", [False, True])
def test_a_command_stays_one_in_files_and_without_its_text(guide, clone, write, tmp_path, by_file):
    if by_file:
        guide.import_dictionary(write("terms.csv", f"en,de\n{COMMAND},{AS_COMMAND}\n"))
    else:
        guide.set_translation(COMMAND, "de", AS_COMMAND)
    guide.export(tmp_path / "all.tbx", accepted=True)
    other = clone()
    other.import_dictionary(tmp_path / "all.tbx")
    guide.remove("job")
    guide.rescore()
    assert guide.sql("TABLE commands") == []
    for corpus in (guide, other):
        assert given(corpus, f"Choose {COMMAND} to get a {NOUN}.") == [("plain", AS_COMMAND)]


def test_a_termbase_may_spell_both_alike(corpus, write):
    corpus.set_translation("split view", "de", "geteilte Ansicht")
    rows = [
        "en,de,part of speech",
        f"{COMMAND},{AS_NOUN},noun",
        f"{COMMAND},{AS_COMMAND},Command",
        "Split View,Ansicht teilen,command",
    ]
    path = write("terms.csv", "\n".join(rows))
    assert corpus.import_dictionary(path).added == [COMMAND, "Split View", NOUN]
    assert corpus.import_dictionary(path).known == 3
    text = f"Choose {COMMAND} or Split View to get a {NOUN} in a split view."
    translations = [translation for _, translation in given(corpus, text)]
    assert translations == [AS_COMMAND, "Ansicht teilen", AS_NOUN, "geteilte Ansicht"]


def test_a_word_of_a_capitalised_list_is_the_noun(guide, write, run):
    path = write("terms.csv", "en,de\nSplit,Buchungsteil\nLedger,Hauptbuch\nAmount,Betrag\n")
    assert "taken for nouns" in run("dictionary", "import", path).err
    assert given(guide, "Click Split to see the split.") == [("plain", "Buchungsteil")]
    assert guide.glossary("de").match("Click Split.") == []
    assert for_engines(guide) == ["Amount", "Ledger"]


def test_a_reader_gets_only_what_is_approved(guide, run):
    guide.set_translation(NOUN, "de", AS_NOUN)
    assert run("approval", "on").status == 0
    guide.set_translation(COMMAND, "de", AS_COMMAND)
    with Corpus(run("db", "url", "--reader").out.strip()) as reader:
        assert given(reader, f"Choose {COMMAND} to get a {NOUN}.") == [("plain", AS_NOUN)]
        assert reader.sql("SELECT * FROM translations_of(%s, 'de')", [COMMAND]) == []
        assert for_engines(reader) == []
        assert len(reader.sql("TABLE commands")) == 2


def test_adopting_leaves_to_a_person_what_may_be_the_other_reading(guide, run):
    guide.accept(COMMAND, NOUN, "open account", "Print Job", "sort order")
    result = run("suggest", "--adopt", "--min-confidence", "0.3", "--to", "de", "--json")
    assert result.status == 0, result.err
    assert result.out.count('"command or noun"') == 3
    adopted = guide.sql("SELECT term, translation FROM translations ORDER BY translation")
    expected = [("Print Job", "Auftrag drucken"), ("sort order", "Sortierung")]
    assert [tuple(row.values()) for row in adopted] == expected


def test_the_nouns_wording_is_no_inconsistency_of_the_command(guide):
    assert guide.inconsistencies([COMMAND], to="de") == []


def test_a_doubtful_use_is_reported_under_the_entry_that_has_the_translation(guide):
    guide.set_translation("Split", "de", "Teilen")
    guide.accept("split")
    (finding,) = guide.glossary("de").check("Understanding Split", "Etwas")
    assert (finding.kind, finding.term, finding.expected) == ("ambiguous", "Split", "Teilen")


def test_declaring_a_command_by_hand_leaves_its_noun_alone(corpus, run):
    corpus.set_translation("merge request", "de", "Merge-Anfrage")
    assert run("dictionary", "edit", "Merge Request", "--part-of-speech", "command").status == 0
    corpus.set_translation("Merge Request", "de", "Anfrage zusammenführen")
    assert given(corpus, "Click Merge Request to close the merge request.") == [
        ("plain", "Anfrage zusammenführen"),
        ("plain", "Merge-Anfrage"),
    ]


def test_a_rescore_says_once_which_entries_new_text_takes_from_engines(corpus, write, run):
    corpus.set_translation(NOUN, "de", AS_NOUN)
    corpus.set_translation("ledger", "de", "Hauptbuch")
    corpus.ingest(write("guide.xml", GUIDE))
    assert f"as a command and as a noun: '{NOUN}'." in run("rescore").err
    assert for_engines(corpus) == ["ledger"]
    assert "as a noun" not in run("rescore", "--full").err
