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
