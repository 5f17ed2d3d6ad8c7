"""Whatever is done in whatever order, the corpus equals a fresh one of what it then holds."""

import shutil
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.errors import NotFoundError
from compdb.score import job
from tests.texts import counts, manual, scores, sentences

NAMES = st.sampled_from(["a.txt", "b.txt", "c.txt"])
TERMS = st.sampled_from(
    ["oil filter", "oil-filter", "fuel valves", "Oil Pump", "the oil", "filter"]
)
RANKING = """SELECT id, term, forms, pattern, probability, proposed, variant_of, joint_frequency
    FROM candidates ORDER BY id"""
SEEDS = st.integers(0, 5)
STEPS = st.one_of(
    st.tuples(st.sampled_from(["add", "edit"]), NAMES, SEEDS),
    st.tuples(st.sampled_from(["copy", "rename"]), NAMES, NAMES),
    st.tuples(st.just("remove"), NAMES, st.none()),
    st.tuples(st.sampled_from(["accept", "reject", "undo"]), TERMS, st.none()),
)


def apply(corpus, folder, action, name, other):
    path = folder / name
    if action in ("accept", "reject", "undo"):
        with suppress(NotFoundError):
            getattr(corpus, action)(name)
    elif action == "add":
        path.write_text(manual(other, 25))
    elif not path.exists() or name == other:
        return
    elif action == "edit":
        kept = path.read_text().split("\n\n")[other:]
        path.write_text("\n\n".join(kept + sentences(other + 10, 4) + kept[:2]))
    elif action == "copy":
        shutil.copy(path, folder / other)
    elif action == "rename":
        path.replace(folder / other)
    else:
        corpus.remove(path)
        path.unlink()
    corpus.ingest(folder, replace=True, prune=True)


@settings(max_examples=12)
@given(st.lists(st.tuples(STEPS, st.booleans()), min_size=6, max_size=12))
def test_any_history_equals_a_fresh_corpus(clone, tmp_path_factory, monkeypatch, history):
    monkeypatch.setattr(job, "_SMALL_CORPUS_WORDS", 0)
    monkeypatch.setattr("compdb.ingest.counting.merging._SHARE_WORTH_LISTING", 1e9)
    folder = tmp_path_factory.mktemp("inbox")
    (folder / "a.txt").write_text(manual(9, 40))
    with clone() as corpus, clone() as fresh:
        corpus.ingest(folder)
        for step, then_rescore in history:
            apply(corpus, folder, *step)
            if then_rescore:
                corpus.rescore()
        corpus.rescore()
        assert corpus.verify().differences == []

        fresh.ingest(folder)
        assert counts(corpus) == counts(fresh)
        for entry in corpus.sql("SELECT term, status FROM dictionary ORDER BY id"):
            fresh.decide(entry["term"], entry["status"])
        fresh.rescore(full=True)
        assert corpus.sql(RANKING) == fresh.sql(RANKING)
        corpus.rescore(full=True)  # ln λ alone may drift until then
        assert scores(corpus) == scores(fresh)

        corpus.remove([row["id"] for row in corpus.documents()])
        corpus.rescore()
        assert not any(counts(corpus).values())
        assert corpus.sql("TABLE candidates") == corpus.sql("TABLE cluster_stats") == []
