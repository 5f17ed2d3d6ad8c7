"""A weekly run: one inbox, and a new label each time."""

import pytest

from compdb.errors import NotFoundError
from tests.ingest.inputs import actions, listed, memory, pairs, prose
from tests.texts import frequency, manual

BALL_JOINT, TIE_ROD = "Grease the ball joint.", "Tighten the tie rod."


def test_only_new_and_changed_files_join_a_job(corpus, write):
    for name in "abc":
        inbox = write(f"inbox/{name}.txt", prose(name)).parent
    corpus.ingest(inbox, label="one")
    write("inbox/b.txt", prose("b") + "Wash up.")
    write("inbox/c.txt", prose("c") + "\n")
    write("inbox/d.txt", prose("d"))
    report = corpus.ingest(inbox, label="two")
    labels = [each for _, _, each in listed(corpus)]
    assert labels == [["one"], ["one"], ["two"], ["one"], ["two"]]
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


def in_job(corpus, label):
    """Which of the two endings a job's text has."""
    terms = {row["term"] for row in corpus.sql("SELECT term FROM terms_in(%s)", [label])}
    return terms & {"ball joint", "tie rod"}


@pytest.mark.parametrize("is_in_both", [False, True])
def test_a_job_keeps_its_text_when_the_file_is_revised_for_another(corpus, write, is_in_both):
    for label in ["one", "two"][: 1 + is_in_both]:
        corpus.ingest(write("a.txt", prose(1) + BALL_JOINT), label=label)
    before = corpus.documents()
    report = corpus.ingest(write("a.txt", prose(1) + TIE_ROD), label="two")
    corpus.rescore()
    assert (in_job(corpus, "one"), in_job(corpus, "two")) == ({"ball joint"}, {"tie rod"})
    assert "keep their own version of 1 file" in report.summary()
    assert report.warnings() == []
    corpus.revert(report.operation)
    assert corpus.documents() == before


@pytest.mark.parametrize("label", [None, "two"])
def test_a_later_correction_leaves_the_kept_version_alone(corpus, write, label):
    corpus.ingest(write("a.txt", prose(1) + BALL_JOINT), label="one")
    corpus.ingest(write("a.txt", prose(1) + TIE_ROD), label="two")
    corrected = write("a.txt", f"{prose(1)}{BALL_JOINT} {TIE_ROD}")
    assert actions(corpus.ingest(corrected, label=label)) == ["replaced"]
    corpus.rescore()
    assert in_job(corpus, "one") == {"ball joint"}
    assert in_job(corpus, "two") == {"ball joint", "tie rod"}


@pytest.mark.parametrize(
    "options", [{}, {"label": "two", "replace": True}, {"label": "two", "prune": True}]
)
def test_a_revision_can_be_meant_for_all_jobs(corpus, write, options):
    corpus.ingest(write("inbox/a.txt", prose(1) + BALL_JOINT), label="one")
    inbox = write("inbox/a.txt", prose(1) + TIE_ROD).parent
    assert actions(corpus.ingest(inbox, **options)) == ["replaced"]
    assert (frequency(corpus, "ball joint"), len(corpus.documents(["one"]))) == (0, 1)


def test_a_memory_keeps_no_translation_that_a_later_job_corrected(corpus, write):
    units = [(f"Open valve {n} of the pump.", f"Ventil {n} der Pumpe öffnen.") for n in range(20)]
    corpus.ingest(write("m.tmx", memory([*units, (BALL_JOINT, "Falsch.")])), label="one")
    later = [*units, (BALL_JOINT, "Das Kugelgelenk fetten."), (TIE_ROD, "Die Spurstange anziehen.")]
    assert actions(corpus.ingest(write("m.tmx", memory(later)), label="two")) == ["replaced"]
    assert "Falsch" not in str(pairs(corpus))
