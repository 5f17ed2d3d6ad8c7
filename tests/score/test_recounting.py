"""`verify` must notice any one wrong count."""

import pytest

from compdb.score import recounting
from compdb.text.counting.counters import COUNTERS
from tests.texts import manual

DEFINITION = "The Heat Pumps use direct memory access (DMA) for each heat pump."
PUMP = "WHERE lemmas = 'heat pump'"
FAULTS = [
    *(
        ("n-grams", f"UPDATE counts SET {name} = coalesce({name}, 0) + 1 {PUMP}")
        for name in ("frequency", "documents", "words", *(each.name for each in COUNTERS))
    ),
    ("n-grams", f"UPDATE counts SET lemmas = 'heat pumps' {PUMP}"),
    ("POS contexts", f"UPDATE counts SET contexts = set_byte(contexts, 3, 255) {PUMP}"),
    ("POS contexts", f"UPDATE counts SET contexts = set_byte(contexts, 6, 1) {PUMP}"),
    ("forms", f"UPDATE counts SET forms = forms - 'Heat Pumps' {PUMP}"),
    ("totals", "UPDATE totals SET ngrams = ngrams + 1 WHERE words = 2"),
    ("spellings", "DELETE FROM spellings WHERE spelling = 'pumps'"),
    ("acronyms", "UPDATE acronyms SET evidence = evidence + 1"),
    ("sentences", "UPDATE sentences SET uses = 9 WHERE text LIKE '%DMA%'"),
    ("documents", "UPDATE contents SET words = words + 1"),
    ("n-grams", f"DELETE FROM counts {PUMP}"),
]


def test_each_kind_of_wrong_count_is_named(corpus, write):
    corpus.ingest(write("a.txt", manual(1, 10) + "\n" + DEFINITION))
    connection = corpus.store().connection
    for kind, fault in FAULTS:
        with connection.transaction(force_rollback=True):
            connection.execute(f"SET LOCAL search_path = compdb_internal; {fault}")
            found = [line for line in corpus.verify().differences if line.startswith(kind)]
        assert len(found) == 1, fault
        assert "(heat pump" in found[0] or not (PUMP in fault and "UPDATE" in fault), fault
    assert corpus.verify().ok


@pytest.mark.parametrize("jobs", [1, 2])
def test_documents_that_cross_pages_count_once(corpus, write, tmp_path, monkeypatch, jobs):
    for seed, sentences in enumerate([5, 100, 3, 3, 29, 60]):
        write(f"{seed}.txt", manual(seed, sentences))
    corpus.ingest(tmp_path)
    monkeypatch.setattr(recounting, "_PAGE_LINES", 20)
    monkeypatch.setattr(recounting, "_PAGE_ROWS", 300)
    monkeypatch.setattr(recounting, "_WORDS_WORTH_WORKERS", 0)
    assert corpus.verify(jobs=jobs).differences == []
