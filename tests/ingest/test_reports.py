"""What an ingest says."""

import shlex

from compdb.ingest.reading import survey
from compdb.text.reading.limits import MAX_MARKUP_BYTES
from tests.ingest.inputs import actions, prose

GERMAN = (
    "Die Pumpe ist mit einem Filter ausgestattet, der sich nicht von selbst reinigt und daher "
    "auch bei jeder Wartung mit dem Schlüssel aus dem Gehäuse zu nehmen ist.\n\n"
)


def said(result):
    return [line for line in result.err.splitlines() if not line.startswith("Writing to")]


def test_copies_add_no_words_and_no_lines(corpus, write, run, tmp_path):
    for number in range(12):
        write(f"{number}.txt", prose(1))
    result = run("ingest", tmp_path)
    assert f"11 copies, 1 added. The corpus grew by {corpus.status()['words']} words" in result.out
    assert said(result) == []


def test_a_folder_in_another_language_is_one_error(corpus, write, run, tmp_path):
    for number in range(12):
        write(f"{number:02}.txt", f"Wartung {number}\n\n" + GERMAN * 3)
    result = run("ingest", tmp_path)
    (line,) = said(result)
    assert "00.txt and 11 other files: it is in German" in line
    assert (result.status, corpus.status()["words"]) == (1, 0)


def test_a_next_version_is_pointed_out_once_with_a_command_that_works(corpus, write, run, tmp_path):
    for number in range(5):
        write(f"client/v 1/{number}.txt", prose(number))
    corpus.ingest(tmp_path / "client")
    for number in range(5):
        write(f"client/v 2/{number}.txt", prose(number) + "Wash up." * (number > 1))
    (line,) = said(run("ingest", tmp_path / "client"))
    assert run(*shlex.split(line.split("`")[1])[1:]).status == 0
    assert [(row["id"], "v 2" in row["path"]) for row in corpus.documents()] == [
        (number, True) for number in range(1, 6)
    ]
    (line,) = said(run("ingest", tmp_path / "client"))
    assert "v 1 looks like an earlier version" in line


def test_a_revision_under_a_new_name_is_pointed_out(corpus, write):
    (old,) = corpus.ingest(write("v1.txt", prose(1))).outcomes
    report = corpus.ingest([write("v2.txt", prose(1) + "A new line."), write("x.txt", prose(2))])
    (note,), others = (outcome.notes for outcome in report.outcomes)
    assert note.startswith(f"resembles {old.path}")
    assert note.endswith(f"--replaces {old.document}`")
    assert others == []


def test_pages_that_share_only_their_navigation_get_no_advice(corpus, write):
    navigation = "".join(f"Chapter {number} of the guide\n\n" for number in range(6))
    navigation += "".join(f"Section {number}\n\n" for number in range(90))
    corpus.ingest(write("site/a.txt", navigation + prose(1, 3)))
    report = corpus.ingest(write("site/b.txt", navigation + prose(2, 3)))
    assert (report.outcomes[0].notes, report.notes) == ([], [])


def test_an_oversized_file_is_refused_unread(corpus, tmp_path, monkeypatch):
    with (tmp_path / "huge.html").open("wb") as file:
        file.truncate(MAX_MARKUP_BYTES + 1)
    monkeypatch.delattr(survey, "digest_of")
    report = corpus.ingest(tmp_path)
    assert actions(report) == ["failed"]
    assert "over the limit" in report.failed[0].notes[0]


def test_a_long_list_gets_a_count_and_a_few_examples(corpus, write, tmp_path):
    for number in range(12):
        write(f"a.type{number}", "x")
    write("a.txt", prose(1))
    report = corpus.ingest(tmp_path)
    (line,) = report.warnings()
    assert (line.count(".type"), line.endswith("and 4 more.")) == (8, True)
    assert report.warnings(verbose=True)[0].count(".type") == 12


def test_quiet_reports_only_passed_over_files_that_may_be_documents(corpus, write, run, tmp_path):
    for name in (".gitkeep", "pump.png"):
        write(name, "x")
    assert run("--quiet", "ingest", tmp_path).err == ""
    write("manual.pages", "x")
    assert run("--quiet", "ingest", tmp_path).err == "Passed over: 1 .pages.\n"


def test_an_included_file_is_asked_for_only_if_it_was_left_out(corpus, write, tmp_path):
    write("part.rst", prose(1))
    book = write("book.rst", f"{prose(2)}\n\n.. include:: part.rst")
    (line,) = corpus.ingest(book, dry_run=True).warnings()
    assert str(tmp_path / "part.rst") in line
    assert corpus.ingest(tmp_path).warnings() == []


def test_a_review_sheet_is_no_document(corpus, write, run, tmp_path):
    corpus.ingest(write("a.txt", prose(1)))
    corpus.rescore()
    run("export", sheet := tmp_path / "review.xlsx", "--to", "de")
    (failed,) = corpus.ingest(sheet).failed
    assert "compdb dictionary import" in failed.notes[0]


def test_the_advised_language_is_that_of_the_first_column(corpus, write):
    (failed,) = corpus.ingest(
        write("a.tsv", "nl\tde\nOpen de klep.\tÖffnen Sie das Ventil.")
    ).failed
    assert failed.notes[0].endswith("--language nl")
