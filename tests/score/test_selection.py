import pytest

from tests.texts import manual


def terms(rows):
    return {row["term"] for row in rows}


@pytest.fixture
def versions(corpus, write):
    old = write("old.txt", "Clean the heat-sink. Open the drain valve.\n\n" + manual(0, 20))
    new = write("new.txt", "Clean the heat sink. Open the drain valve. Fit the drip tray.")
    corpus.ingest([old, new])
    corpus.rescore()
    return old, new


def test_not_in_leaves_what_those_documents_lack_in_every_spelling(corpus, versions, run):
    old, new = versions
    assert terms(corpus.top(None, not_within=old)) == {"drip tray"}
    assert terms(run("top", "--in", new, "--not-in", old, "--json").json) == {"drip tray"}
    dropped = terms(corpus.top(None)) - terms(corpus.top(None, not_within=new))
    assert dropped == {"heat sink", "drain valve", "drip tray"}
    assert corpus.top(not_within=versions) == []
    assert "compdb documents" in run("top", "--not-in", "nowhere").err


def test_spellings_that_are_decided_apart_leave_their_group(corpus, write, monkeypatch):
    monkeypatch.setattr("compdb.score.job._SMALL_CORPUS_WORDS", 0)
    corpus.ingest(write("a.txt", "The heat sink is hot. Clean the heat-sink. Fit a heatsink."))

    def groups():
        corpus.rescore()
        assert corpus.verify().ok
        rows = corpus.sql("SELECT * FROM candidates WHERE lemmas LIKE 'heat%sink'")
        return {row["term"]: row["joint_frequency"] for row in rows}

    together = {"heat sink": 3, "heat-sink": 3, "heatsink": 3}
    assert groups() == together
    corpus.split("heatsink")
    assert groups() == {"heat sink": 2, "heat-sink": 2, "heatsink": 1}
    corpus.accept("heatsink")
    assert "heat sink" in terms(corpus.top())
    corpus.revert("last")
    corpus.revert(corpus.history()[2]["id"])
    assert groups() == together


def test_an_entry_with_capitals_that_matter_hides_no_ordinary_word(corpus, write):
    corpus.ingest(write("a.txt", "Open the window. Clean each window. The window is wide."))
    corpus.accept("Windows")
    corpus.rescore()
    assert "window" in terms(corpus.top(words=1))


def test_pollers_hear_when_a_proposed_term_is_spelled_anew(corpus, write):
    corpus.ingest(write("a.txt", "Clean the drain valves. Then open both drain valves."))
    corpus.rescore()
    corpus.ingest(write("b.txt", "Close the drain valve."))
    run = corpus.rescore().run
    heard = corpus.sql("SELECT term FROM changes WHERE run_id = %s AND change = 'proposed'", [run])
    assert "drain valve" in terms(heard)
