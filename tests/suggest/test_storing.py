import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.suggest import storing
from compdb.text.aligning.pairs import Pair

PAIRS = [
    Pair("de", "Clean the heat sink.", "Reinigen Sie den Kühlkörper."),
    Pair("de", "Clean the heat sink.", "Kühlkörper reinigen."),
    Pair("de", "The heat-sinks are hot.", "Die Kühlkörper sind heiß."),
    Pair("fr", "Clean the heat sink.", "Nettoyez le dissipateur."),
    Pair("zh-CN", "Clean the heat sink.", "清洁散热器。"),
    Pair("de", "word " * 1000, "Wort " * 1000),
    Pair("de", "…", "?"),
]


@pytest.fixture
def documents(corpus, write):
    corpus.ingest([write("a.txt", "Clean it."), write("b.txt", "Dry it.")])
    return [row["id"] for row in corpus.documents()]


def test_a_pair_that_recurs_counts_once(corpus, documents):
    store = corpus.store()
    assert storing.set_pairs(store, documents[0], PAIRS[:4] * 2) == ({"de": 3, "fr": 1}, 4, 0)
    storing.set_pairs(store, documents[1], PAIRS[:1])
    counted = (
        "SELECT pairs FROM compdb_internal.pair_lemmas WHERE (language, lemma) = ('de', 'sink')"
    )
    assert corpus.sql(counted) == [{"pairs": 3}]
    storing.drop_pairs(store, documents[:1])
    assert corpus.sql(counted) == [{"pairs": 1}]
    assert storing.pair_counts(store, documents) == {documents[1]: {"de": 1}}


def test_counts_equal_a_recount_after_any_changes(corpus, documents):
    store = corpus.store()

    @settings(max_examples=30)
    @given(st.sampled_from(documents), st.lists(st.sampled_from(PAIRS)))
    def change(document, pairs):
        storing.set_pairs(store, document, pairs)
        assert sorted(storing.pairs_of(store, document)) == sorted(set(pairs))
        assert storing.pair_faults(store) == []

    change()


def test_a_rebuild_mends_what_verify_finds(corpus, documents):
    store = corpus.store()
    storing.set_pairs(store, documents[0], PAIRS)
    corpus.sql("UPDATE compdb_internal.pairs SET uses = 2, lemmas = 'wrong', stems = ''")
    tables = [fault.partition(":")[0] for fault in storing.pair_faults(store)]
    assert tables == ["pair_lemmas", "pair_stems", "pairs"]
    storing.rebuild_pairs(store)
    assert storing.pair_faults(store) == []
    assert sorted(storing.pairs_of(store, documents[0])) == sorted(PAIRS)
