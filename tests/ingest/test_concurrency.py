"""Two connections, driven through chosen orders."""

import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from compdb import Corpus
from compdb.ingest.counting import writer
from compdb.score import job
from tests.texts import MANUAL, frequency, manual

VIEWS = ("status", "documents", "ngrams", "pos_contexts", "candidates", "cluster_stats")


def another(corpus):
    return Corpus(os.environ.get("COMPDB_TEST_URL"), corpus.address.corpus)


@pytest.fixture
def bystander(corpus):
    """A second connection, on which any wait for a lock is an error."""
    corpus.ingest(MANUAL)
    corpus.rescore()
    with another(corpus) as bystander:
        bystander.sql("SET lock_timeout = '1ms'")
        yield bystander


def seen_by(corpus):
    return {view: corpus.sql(f"SELECT * FROM {view} ORDER BY 1, 2, 3, 4") for view in VIEWS}


def after(monkeypatch, module, name, action):
    original = getattr(module, name)

    def followed(*arguments):
        result = original(*arguments)
        action()
        return result

    monkeypatch.setattr(module, name, followed)


@pytest.mark.parametrize("command", ["ingest", "rescore", "rebuild"])
def test_readers_and_decisions_neither_wait_nor_see_half_an_update(
    corpus, bystander, write, monkeypatch, command
):
    if command == "rescore":
        corpus.ingest(write("a.txt", manual(1)))
    before, midway = seen_by(bystander), []

    def look_and_decide():
        midway.append(seen_by(bystander))
        bystander.accept("heat pump")

    after(
        monkeypatch,
        *((job, "complete_indexes") if command == "rescore" else (writer, "record")),
        look_and_decide,
    )
    getattr(corpus, command)(*([write("a.txt", manual(1))] if command == "ingest" else []))
    assert midway == [before]
    assert corpus.lookup("heat pump")["status"] == "accepted"


def test_a_decision_that_commits_after_a_rescore_still_reaches_a_poller(corpus, bystander):
    with bystander.store().transaction():
        bystander.accept("heat pump")
        polled = corpus.rescore(full=True).run
    query = "SELECT term FROM changes_since(%s) WHERE change = 'accepted'"
    assert corpus.status()["stale"]
    assert corpus.sql(query, [polled]) == [{"term": "heat pump"}]
    later = corpus.rescore().run
    assert corpus.sql(query, [polled]) == [{"term": "heat pump"}]
    assert corpus.sql(query, [later]) == []


def test_a_writer_says_that_it_waits_for_another(corpus, bystander, write):
    waiting = threading.Event()
    handler = logging.Handler()
    handler.emit = lambda record: "Waiting" in record.getMessage() and waiting.set()
    logging.getLogger("compdb").addHandler(handler)
    with ThreadPoolExecutor() as pool:
        with bystander.store().writing():
            ingest = pool.submit(corpus.ingest, write("a.txt", "Grease the tie rod."))
            assert waiting.wait(60)
            assert frequency(bystander, "tie rod") == 0
        ingest.result()
    logging.getLogger("compdb").removeHandler(handler)
    assert frequency(bystander, "tie rod") == 1


def test_two_ingests_beside_a_rescore(corpus, bystander, write):
    files = [write(f"{seed}.txt", manual(seed)) for seed in range(6)]
    with ThreadPoolExecutor() as pool, another(corpus) as one, another(corpus) as two:
        running = [pool.submit(one.ingest, files[:4]), pool.submit(two.ingest, files[2:])]
        corpus.rescore(full=True)
        for future in running:
            future.result()
    corpus.rescore()
    assert len(corpus.documents()) == 7
    assert corpus.verify().ok
