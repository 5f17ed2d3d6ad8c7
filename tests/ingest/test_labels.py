"""A weekly run: one inbox, and a new label each time."""

import pytest

from compdb.errors import NotFoundError
from tests.ingest.inputs import listed, prose
from tests.texts import manual


def test_only_new_and_changed_files_join_a_job(corpus, write):
    for name in "abc":
        inbox = write(f"inbox/{name}.txt", prose(name)).parent
    corpus.ingest(inbox, label="one")
    write("inbox/b.txt", prose("b") + "Wash up.")
    write("inbox/c.txt", prose("c") + "\n")
    write("inbox/d.txt", prose("d"))
    report = corpus.ingest(inbox, label="two")
    assert [each for _, _, each in listed(corpus)] == [["one"], ["one", "two"], ["one"], ["two"]]
    assert "not given to 2 old files" in report.summary()
    assert corpus.ingest(inbox / "a.txt", label="two", relabel=False).unlabelled == 1
    assert corpus.ingest(inbox, label="two", relabel=True).unlabelled == 0
    assert len(corpus.documents(["two"])) == 4


@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_week_with_nothing_new_yields_no_terms(corpus, write, run, tmp_path, is_emptied):
    path = write("inbox/a.txt", manual(1))
    corpus.ingest(path.parent, label="week 1")
    corpus.rescore()
    corpus.accept("oil filter")
    if is_emptied:
        path.unlink()
    assert run("ingest", path.parent, "--label", "week 2").status == 0
    assert corpus.top(within=["week 1"], not_within=["week 2"])
    assert corpus.top(within=["week 2"]) == corpus.documents(["week 2"]) == []
    assert corpus.sql("SELECT * FROM terms_in('week 2')") == []
    for options in ([], ["--accepted"]):
        sheet = tmp_path / f"terms{len(options)}.csv"
        assert run("export", sheet, "--in", "week 2", *options).status == 0
        assert len(sheet.read_text(encoding="utf-8").splitlines()) == 1
    assert corpus.remove("week 2") == []
    with pytest.raises(NotFoundError):
        corpus.top(within=["week 2"])
