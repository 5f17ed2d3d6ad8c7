"""Every way of filtering by document, against a count of the stored sentences."""

from collections import Counter, defaultdict

import pytest

from compdb.database import scopes, selection
from tests.texts import manual

PASS = {"_WORD_COST": 10**9, "_PHRASE_COST": 10**9, "_COUNT_COST": 0, "_SMALL": 0}
WAYS = {
    "index": {"_WORD_COST": 0, "_PHRASE_COST": 0, "_SENTENCE_COST": 0, "_SMALL": 0},
    "pass over lines": PASS,
    "pass over texts": PASS | {"_KEPT_LINES": 0},
    "listing": {"_SMALL": 10**9},
    "walk, then listing": {"_ROWS_FOR_A_WORD": 0, "_SMALL": 0},
}
# The long run is shaped like a term only once, so the corpus's count of it is too low.
EXTRA = """Clean the heat-sink. The heatsink is hot. Fit a heat sink. Bang bang bang goes the pump.

Check the main power supply test. {}"""
AS_VERB = "Let the main power supply test it. "


@pytest.fixture(params=WAYS)
def way(request, monkeypatch):
    monkeypatch.setattr(selection, "_LARGEST_PAGE", 40)
    for name, value in WAYS[request.param].items():
        monkeypatch.setattr(scopes if hasattr(scopes, name) else selection, name, value)


def recount(corpus, labels):
    """The occurrences of each candidate's variants, in the distinct texts with these labels."""
    lines = corpus.sql(
        "SELECT lemmas FROM compdb_internal.content_sentences"
        " JOIN compdb_internal.sentences ON id = sentence_id WHERE content_id IN"
        " (SELECT content_id FROM compdb_internal.documents WHERE labels && %s::text[])",
        [labels],
    )
    runs = Counter(
        " ".join(words[start:end])
        for words in (line["lemmas"].split(" ") for line in lines)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
    )
    totals = defaultdict(int)
    for row in corpus.sql("SELECT coalesce(variant_of, id) AS id, lemmas FROM candidates"):
        totals[row["id"]] += runs[row["lemmas"]]
    return totals


def assert_exact(corpus):
    for within, excluded in [
        (["job"], []),
        (["old"], []),
        (["job", "old"], []),
        ([], ["job"]),
        ([], ["old"]),
        (["job"], ["old"]),
    ]:
        here, there = recount(corpus, within), recount(corpus, excluded)

        def passing(rows, within=within, here=here, there=there):
            return [
                row | {"frequency_here": here[row["id"]] if within else None}
                for row in rows
                if (here[row["id"]] or not within) and not there[row["id"]]
            ]

        place = {"within": within, "not_within": excluded}
        for by in ("probability", "frequency"):
            expected = passing(corpus.top(None, by=by))
            if within and by == "frequency":
                expected.sort(key=lambda row: (-row["frequency_here"], row["id"]))
            assert corpus.top(None, by=by, **place) == expected != []
            found = corpus.top(3, by=by, **place)
            assert found == expected[:3]
        strong = [row["kind"] for row in passing(corpus.top(None, words=1)) if row["proposed"]]
        assert found.left_out() == Counter(strong)


def test_filters_stay_exact_as_documents_change(corpus, write, way):
    old = [write("a.txt", manual(0, 30)), write("b.txt", "Open the heat sink. " + manual(1, 30))]
    job = write("c.txt", EXTRA.format(AS_VERB * 12) + manual(2, 10))
    corpus.ingest(old, label="old")
    corpus.ingest([job, write("copy.txt", job.read_text())], label="job")
    corpus.rescore()
    corpus.reject(corpus.top(1, within="job")[0]["term"])
    assert_exact(corpus)
    corpus.ingest(write("c.txt", EXTRA.format("") + manual(0, 5)), label="job")
    corpus.remove(old[1])
    assert_exact(corpus)  # with scores that are older than the counts
    corpus.revert("last")
    corpus.rescore()
    assert_exact(corpus)


def test_a_glossary_has_spellings_that_are_no_candidates(corpus, write):
    corpus.ingest(write("a.txt", "Fit the heat sink."), label="old")
    text = "Fit a heatsink, or two heat-sinks. Do not let the heat sink into the floor."
    corpus.ingest(write("b.txt", text + " Press the big red stop button twice now."), label="job")
    corpus.accept("heat sink", "drip tray", "press the big red stop button twice")
    corpus.reject("floor")
    rows = corpus.sql("SELECT term, frequency_here FROM glossary_of('job') ORDER BY 2")
    assert [tuple(row.values()) for row in rows] == [
        ("press the big red stop button twice", 1),
        ("heat sink", 3),
    ]
