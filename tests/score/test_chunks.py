"""What a large corpus meets: many chunks, workers, and indexes that are built at the end."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compdb import Corpus
from compdb.errors import CompdbError
from compdb.score import changes, first_fill, job, likelihoods, loading, planning, ranking
from compdb.score.model.clusters import Gaussian
from compdb.score.model.spellings import ordered_spellings
from tests.texts import MANUAL, manual, scores

INDEXES = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'compdb_internal' ORDER BY 1"
EXACT = "SELECT id, probability, ln_lambda, forms, kind, variant_of FROM candidates ORDER BY id"


@pytest.fixture
def filled(corpus, write):
    variants = write("b.txt", "The heat sink is hot. Clean the heat-sink. Fit a heatsink.")
    corpus.ingest([MANUAL, write("a.txt", manual(0, 900)), variants])
    return corpus


@pytest.fixture
def as_if_large(monkeypatch):
    def scale_down():
        for module in (changes, likelihoods, loading, planning, ranking):
            monkeypatch.setattr(module, "CHUNK_ROWS", 150)
        monkeypatch.setattr(loading, "_CACHED_COUNTS", 50)
        monkeypatch.setattr(likelihoods, "_SPOOLED_BYTES", 1_000)
        monkeypatch.setattr(first_fill, "_LEAST_CANDIDATES", 0)
        monkeypatch.setattr(job, "_ROWS_FOR_ONE_PROCESS", 0)

    return scale_down


def spoil(corpus):
    corpus.sql("UPDATE compdb_internal.scores SET probability = 0.5")
    corpus.sql("UPDATE compdb_internal.likelihoods SET ln_lambda = 0")


def test_scores_depend_on_neither_the_chunks_nor_the_workers(filled, as_if_large):
    from distributed import LocalCluster

    filled.accept("heat-sink", "oil filter")
    whole = filled.rescore(jobs=1)
    expected = scores(filled)
    as_if_large()
    spoil(filled)
    assert filled.rescore(full=True, jobs=1).rescored == whole.rescored == len(expected)
    assert scores(filled) == expected
    alone = filled.sql(EXACT)
    spoil(filled)
    filled.rescore(full=True, jobs=2)
    assert filled.sql(EXACT) == alone
    spoil(filled)
    with LocalCluster(host="127.0.0.1", n_workers=1, dashboard_address=None) as cluster:
        filled.rescore(full=True, scheduler=cluster.scheduler_address)
    assert filled.sql(EXACT) == alone


@pytest.mark.parametrize("full", [False, True])
def test_a_change_in_many_chunks_leaves_no_row_behind(filled, write, as_if_large, full):
    as_if_large()
    extra = write("c.txt", "Prime the bilge pump. The bilge pump hums. Stop that bilge pump.")
    filled.ingest(extra)
    filled.rescore(jobs=1)
    assert filled.lookup("bilge pump")["ln_lambda"]
    filled.remove(extra)
    filled.ingest(write("d.txt", manual(1, 12)))
    report = filled.rescore(full=full, jobs=1)
    assert report.full == full
    assert not filled.sql("SELECT FROM compdb_internal.scores WHERE lemmas LIKE '%bilge%'")
    assert filled.sql("SELECT count(*) FROM compdb_internal.likelihoods") == filled.sql(
        "SELECT count(*) FROM ngrams WHERE words > 1 AND frequency >= 3"
    )
    assert report.candidates == len(scores(filled))
    assert filled.verify().ok


def test_a_first_rescore_builds_the_indexes_while_readers_go_on(filled, as_if_large, monkeypatch):
    as_if_large()
    declared, midway = filled.sql(INDEXES), []

    def complete_and_look(store):
        first_fill.complete_indexes(store)
        with Corpus() as reader:
            reader.sql("SET lock_timeout = '20s'")
            midway.append((len(reader.sql(INDEXES)), reader.sql("TABLE candidates")))

    monkeypatch.setattr(job, "complete_indexes", complete_and_look)
    filled.rescore(jobs=1)
    assert midway == [(len(declared) - 5, [])]
    assert filled.sql(INDEXES) == declared


def test_a_first_rescore_does_not_wait_for_a_reader(filled, as_if_large):
    as_if_large()
    with Corpus() as reader, reader.store().transaction():
        reader.sql("TABLE candidates")
        assert filled.rescore(jobs=1).candidates


def test_a_first_rescore_that_fails_puts_the_indexes_back(filled, as_if_large):
    as_if_large()
    declared = filled.sql(INDEXES)
    filled.config("prior_weight", 0)
    with pytest.raises(CompdbError, match="prior_weight"):
        filled.rescore(jobs=1)
    assert filled.sql(INDEXES) == declared


@pytest.mark.parametrize("cure", ["rescore", "restore"])
def test_the_indexes_return_after_a_first_rescore_was_killed(filled, write, run, tmp_path, cure):
    declared = filled.sql(INDEXES)
    assert run("db", "backup", tmp_path / "backup.zip").status == 0
    filled.store().run("drop_score_indexes")
    filled.ingest(write("more.txt", manual(3)))
    command = (
        ["rescore"] if cure == "rescore" else ["db", "restore", tmp_path / "backup.zip", "--yes"]
    )
    assert run(*command).status == 0
    assert filled.sql(INDEXES) == declared


def test_a_threshold_far_from_zero_renews_every_ln_lambda(filled):
    filled.rescore()
    filled.config("threshold", -30)
    filled.reject("heat pump")
    assert not filled.rescore().full
    assert filled.verify().scores["worst_share_of_tolerance"] < 1e-9


def test_a_gaussian_is_the_same_when_fitted_in_parts():
    points = np.random.default_rng(0).lognormal(size=(2, 500))
    whole = Gaussian.fit(points)
    in_parts = Gaussian.fit_in_parts(lambda: np.split(points, [0, 1, 200], axis=1))
    assert in_parts.weight == whole.weight < 500
    assert in_parts.mean == pytest.approx(whole.mean)
    assert in_parts.covariance == pytest.approx(whole.covariance)


SPELLINGS = [
    "Écran tactile",
    "Écran Tactile",
    "ÉCRAN TACTILE",
    "écrans tactiles",
    "Écrans tactiles",
]


@given(
    st.dictionaries(st.sampled_from(SPELLINGS), st.integers(1, 17), min_size=1), st.integers(0, 5)
)
def test_python_orders_spellings_as_sql_does(corpus, forms, rest):
    evidence = sum(forms.values()) + rest
    (row,) = corpus.sql(
        "SELECT forms, compdb_internal.spellings('écran tactile', forms, %s) AS ordered"
        " FROM (SELECT %s::jsonb) AS given (forms)",
        [evidence, json.dumps(forms)],
    )
    assert ordered_spellings("écran tactile", row["forms"], evidence) == row["ordered"]


def test_tables_that_are_believed_empty_are_not_read_again_for_each_chunk(
    filled, as_if_large, monkeypatch
):
    """So autovacuum leaves them, if it comes by while a first rescore is at work."""
    filled.rescore(jobs=1)
    as_if_large()
    monkeypatch.setattr(first_fill, "_LEAST_CANDIDATES", 10**9)
    for table in ("scores", "likelihoods"):
        filled.sql(f"DELETE FROM compdb_internal.{table}")
        filled.sql(f"ANALYZE compdb_internal.{table}")
    query = (
        "SELECT sum(seq_tup_read + idx_tup_fetch) AS rows FROM pg_stat_xact_user_tables"
        " WHERE relname IN ('scores', 'likelihoods')"
    )
    read = []

    def counting(store, *arguments):
        before = filled.sql(query)[0]["rows"]
        report = rescore_snapshot(store, *arguments)
        read.append(filled.sql(query)[0]["rows"] - before)
        return report

    rescore_snapshot = job.rescore_snapshot
    monkeypatch.setattr(job, "rescore_snapshot", counting)
    assert filled.rescore(full=True, jobs=1).candidates > read[0]
