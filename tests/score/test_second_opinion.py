"""`rescore --engine`, against a stand-in for a language model."""

import json
import math
from itertools import cycle

import pytest

from compdb.errors import EngineError, NotFoundError, UsageError
from compdb.score import job
from tests.engines.conftest import model  # noqa: F401

BOILER = """The heat exchanger warms the water. Scale in the heat exchanger wastes fuel.
Close the drain valve before you fill the expansion tank. The gas burner is optional."""
PUMP = "The impeller shaft turns in a ball bearing. Grease the ball bearing near the drain valve."
SCORES = {"heat exchanger": 1, "gas burner": 9}


@pytest.fixture
def engine(model, corpus, write, monkeypatch):  # noqa: F811
    monkeypatch.setattr(job, "_SMALL_CORPUS_WORDS", 0)
    model.answer = lambda term: SCORES.get(term, 5)
    corpus.ingest(write("boiler.txt", BOILER))
    corpus.rescore()
    return model


def probabilities(corpus):
    rows = corpus.sql("SELECT term, probability FROM candidates")
    return {row["term"]: row["probability"] for row in rows}


def test_an_opinion_moves_the_probability_until_it_is_forgotten(corpus, engine):
    before = probabilities(corpus)
    report = corpus.rescore(engine="mt")
    after = probabilities(corpus)
    assert (report.full, report.engine.answered) == (False, len(engine.items))
    assert after["heat exchanger"] < before["heat exchanger"]
    assert after["gas burner"] > before["gas burner"]
    assert all(after[term] == before[term] for term in before.keys() - engine.items)
    assert corpus.status()["accepted"] == 0

    reasons = corpus.explain("gas burner").reasons
    assert "an engine scored it 9 out of 9" in [reason.label for reason in reasons]
    odds = sum(reason.effect for reason in reasons)
    assert 1 / (1 + math.exp(-odds)) == pytest.approx(after["gas burner"])

    corpus.remove_engine("mt")
    corpus.rescore(full=True)
    assert probabilities(corpus) == after
    corpus.remove_engine("mt", forget=True)
    assert corpus.verify().ok and corpus.status()["stale"]
    assert not corpus.rescore().full
    assert not corpus.status()["stale"]
    assert probabilities(corpus) == before


def test_only_the_best_new_undecided_candidates_of_the_job_are_sent(corpus, engine, write):
    engine.answer = lambda term: 0
    best = [row["term"] for row in corpus.top(3, words=[1, 2, 3, 4, 5])]
    for _ in range(2):
        corpus.rescore(engine="mt", n=3)
    assert (sorted(engine.items), len(engine.requests)) == (sorted(best), 1)

    corpus.ingest(pump := write("pump.txt", PUMP))
    corpus.reject("impeller shaft")
    corpus.rescore(engine="mt", within=pump)
    assert "ball bearing" in engine.items
    assert "impeller shaft" not in engine.items
    assert all(term in PUMP for term in engine.items[3:])
    assert len(set(engine.items)) == len(engine.items)
    assert corpus.verify().scores["probability_off"] == 0


def test_an_answer_that_is_no_score_changes_nothing(corpus, engine):
    before = probabilities(corpus)
    nonsense = cycle([10, -1, 4.5, "yes", True, None, [7], ""])
    engine.answer = lambda term: next(nonsense)
    assert corpus.rescore(engine="mt").engine.dropped == len(engine.items) > 8
    assert corpus.rescore().run is None
    assert probabilities(corpus) == before


def test_no_lock_is_held_while_the_engine_thinks(corpus, engine):
    locks = "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND datname = current_database()"  # noqa: E501
    seen = []
    engine.answer = lambda term: seen.append(corpus.sql(locks)[0]["count"]) or 5
    corpus.rescore(engine="mt", n=1)
    assert seen == [0]


def test_a_failing_engine_leaves_the_rescore_done(corpus, engine, write):
    corpus.ingest(write("pump.txt", PUMP))
    engine.faults = [401]
    with pytest.raises(EngineError, match="refused the key"):
        corpus.rescore(engine="mt")
    assert "ball bearing" in probabilities(corpus)


def test_a_dry_run_and_a_mistake_send_nothing(corpus, engine, run):
    assert "Would send candidate terms" in run("rescore", "--engine", "mt", "--dry-run").out
    report = json.loads(run("rescore", "--engine", "mt", "--dry-run", "-n", "2", "--json").out)
    assert report["engine"]["questions"] == 2
    with pytest.raises(UsageError, match="Add --engine"):
        corpus.rescore(dry_run=True)
    with pytest.raises(NotFoundError, match="no-such-job"):
        corpus.rescore(engine="mt", within="no-such-job")
    assert not engine.requests
