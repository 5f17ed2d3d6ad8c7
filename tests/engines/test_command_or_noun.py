"""A command and its noun on their way to an engine."""

TERMBASE = """en,de,part of speech
Duplicate Transaction,Buchung duplizieren,command
duplicate transaction,doppelte Buchung,noun
ledger,Hauptbuch,noun
"""


def test_a_repair_mends_the_command_and_leaves_the_noun(corpus, model, write, run, tmp_path):
    corpus.import_dictionary(write("terms.csv", TERMBASE))
    model.answer = lambda item: item["translation"].replace(
        "doppelte Buchung", "Buchung duplizieren"
    )
    source = write(
        "job.en", "Choose Duplicate Transaction now.\nDelete the duplicate transaction.\n"
    )
    draft = write(
        "job.de", "Wählen Sie jetzt doppelte Buchung.\nLöschen Sie die doppelte Buchung.\n"
    )
    out = tmp_path / "mended.de"
    assert (
        run("repair", source, "--translation", f"de={draft}", "-o", out, "--engine", "mt").status
        == 0
    )
    assert out.read_text(encoding="utf-8").splitlines() == [
        "Wählen Sie jetzt Buchung duplizieren.",
        "Löschen Sie die doppelte Buchung.",
    ]


def test_a_push_leaves_both_out(corpus, deepl, write, run):
    corpus.import_dictionary(write("terms.csv", TERMBASE))
    (report,) = run("push", "deepl", "--to", "de", "--json").json
    assert (report["entries"], len(report["skipped"])) == (1, 2)
