import pytest

from compdb.suggest.corrections import job
from compdb.suggest.corrections.edits import PostEdit
from compdb.text.analysis.pipelines import pipeline_for

UNCHANGED = [
    ("Open the door.", "Öffnen Sie die Tür."),
    ("Close the window.", "Schließen Sie das Fenster."),
    ("The list is empty.", "Die Liste ist leer."),
    ("Delete the list.", "Löschen Sie die Liste."),
    ("The window is large.", "Das Fenster ist groß."),
]
DOCUMENTS = [
    ("Open the document.", "Öffnen Sie das Dokument.", "Öffnen Sie den Beleg."),
    ("The documents are empty.", "Die Dokumente sind leer.", "Die Belege sind leer."),
    ("Delete the copy of the document.", "Löschen Sie die Kopie des Dokuments.",
     "Löschen Sie die Kopie des Belegs."),
]  # fmt: skip


def report(changed, language="de"):
    same = [(source, target, target) for source, target in UNCHANGED] * (language == "de")
    segments = [PostEdit(language, *texts, "a.xlf", n) for n, texts in enumerate([*changed, *same])]
    return job.report_on(segments, pipeline_for("en"))


def rows(changed, language="de"):
    return [(r.term, r.translation, r.machine, r.segments) for r in report(changed, language).rows]


def test_a_row_has_citation_forms_counts_and_marked_examples():
    right = ("Close the document.", *["Schließen Sie den Beleg."] * 2)
    found = report([*DOCUMENTS, DOCUMENTS[0], right])
    (row,) = found.rows
    assert row[:6] == ("document", "de", "Beleg", "Dokument", 4, 5)
    marked = [row.examples[0][side + "match"] for side in ("", "draft_", "target_")]
    assert marked == ["document", "Dokuments", "Belegs"]
    assert (found.changed, found.corrected_words, found.prevented[10]) == (4, 4, 1)


@pytest.mark.parametrize(
    ("language", "sentences", "drafts", "finals"),
    [
        ("fr", "Ouvrez le {}.|Les {} sont vides.|Supprimez le {}.",
         "document documents document", "justificatif justificatifs justificatif"),
        ("es", "Abra el {}.|Los {} están vacíos.|Elimine el {}.",
         "documento documentos documento", "comprobante comprobantes comprobante"),
        ("ru", "Откройте {}.|{} пусты.|Удалите копию {}.",
         "документ Документы документа", "чек Чеки чека"),
        ("pl", "Otwórz {}.|{} są puste.|Usuń kopię {}.",
         "dokument Dokumenty dokumentu", "paragon Paragony paragonu"),
        ("zh", "打开{}。|{}为空。|删除{}的副本。", "文档 文档 文档", "凭证 凭证 凭证"),
        ("ja", "{}を開きます。|{}は空です。|{}のコピーを削除します。",
         "文書 文書 文書", "伝票 伝票 伝票"),
    ],
)  # fmt: skip
def test_any_language_can_be_the_target(language, sentences, drafts, finals):
    words = zip(DOCUMENTS, sentences.split("|"), drafts.split(), finals.split(), strict=True)
    changed = [(en[0], text.format(a), text.format(b)) for en, text, a, b in words]
    assert rows(changed, language) == [("document", finals.split()[0], drafts.split()[0], 3)]


def test_style_grammar_and_single_changes_are_no_terms():
    changed = [
        ("You want to open the list now.", "Sie wollen nun die Liste öffnen.",
         "Sie möchten jetzt die Liste öffnen."),
        ("You want to use the door now.", "Sie wollen nun die Tür benutzen.",
         "Sie möchten jetzt die Tür verwenden."),
        ("They use a new list.", "Sie benutzen eine frische Liste.",
         "Sie verwenden eine neue Liste."),
        ("They use a new door.", "Sie benutzen eine frische Tür.", "Sie verwenden eine neue Tür."),
        ("Open the tables.", "Öffnen Sie die Tabelle.", "Öffnen Sie die Tabellen."),
        ("Delete the tables.", "Löschen Sie die Tabelle.", "Löschen Sie die Tabellen."),
        DOCUMENTS[0],
    ]  # fmt: skip
    assert rows(changed) == []


def test_the_whole_term_is_preferred_to_its_parts():
    changed = [
        ("Open the cost centre.", "Öffnen Sie das Kostenzentrum.", "Öffnen Sie die Kostenstelle."),
        ("The cost centre is empty.", "Das Kostenzentrum ist leer.", "Die Kostenstelle ist leer."),
    ]
    assert rows(changed) == [("cost centre", "Kostenstelle", "Kostenzentrum", 2)]


def test_a_part_that_explains_the_change_of_a_longer_phrase_stands_for_it():
    changed = [
        (
            f"{en} the large document.",
            f"{de} Sie das große Dokument.",
            f"{de} Sie den großen Beleg.",
        )
        for en, de in (("Open", "Öffnen"), ("Close", "Schließen"))
    ]
    assert rows([*DOCUMENTS, *changed]) == [("document", "Beleg", "Dokument", 5)]


def test_a_term_is_found_within_compounds():
    changed = [
        ("Open the storage list.", "Öffnen Sie die Lagerliste.", "Öffnen Sie die Speicherliste."),
        ("Close the storage window.", "Schließen Sie das Lagerfenster.",
         "Schließen Sie das Speicherfenster."),
        ("The data storage is empty.", "Das Datenlager ist leer.", "Der Datenspeicher ist leer."),
    ]  # fmt: skip
    assert rows(changed) == [("storage", "Speicher", "Lager", 3)]


def test_a_noun_is_kept_apart_from_its_verb():
    changed = [
        ("You can schedule the list.", "Sie können die Liste planen.",
         "Sie können die Liste terminieren."),
        ("The door was scheduled.", "Die Tür wurde geplant.", "Die Tür wurde terminiert."),
        ("Open the schedule.", "Öffnen Sie den Zeitplan.", "Öffnen Sie den Kalender."),
        ("The schedule is empty.", "Der Zeitplan ist leer.", "Der Kalender ist leer."),
    ]  # fmt: skip
    found = {row.part_of_speech: row[2:6] for row in report(changed).rows}
    assert found == {
        "noun": ("Kalender", "Zeitplan", 2, 2),
        "verb": ("terminieren", "planen", 2, 2),
    }


def test_a_term_with_two_senses_has_a_row_for_each():
    changed = [
        (
            f"{en} the item of the {whose}.",
            f"{de} Sie den Artikel {wessen}.",
            f"{de} Sie {right} {wessen}.",
        )
        for en, de in (("Open", "Öffnen"), ("Close", "Schließen"), ("Delete", "Löschen"))
        for whose, wessen, right in (
            ("list", "der Liste", "die Position"),
            ("window", "des Fensters", "das Element"),
        )
    ]
    assert sorted(rows(changed)) == [
        ("item", text, "Artikel", 3) for text in ("Element", "Position")
    ]


def test_a_term_of_one_batch_is_counted_in_all(monkeypatch):
    monkeypatch.setattr(job, "CHARACTERS_AT_ONCE", 400)
    filler = [(f"Open door {n}.", *[f"Öffnen Sie Tür {n}."] * 2) for n in range(30)]
    late = ("Close the document.", "Schließen Sie das Dokument.", "Schließen Sie den Beleg.")
    assert rows([late, *filler, *DOCUMENTS, *filler, late]) == [
        ("document", "Beleg", "Dokument", 5)
    ]
