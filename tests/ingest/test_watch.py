import os
import shutil
import threading

import pytest

from compdb import Corpus
from compdb.ingest import watching
from tests.texts import frequency


@pytest.fixture
def updates(corpus, write, tmp_path):
    write("inbox/early.txt", "Tighten the drive belt.")
    stop = threading.Event()
    timer = threading.Timer(60, stop.set)  # so that a fault fails the test, and does not hang it
    timer.start()
    with Corpus(os.environ.get("COMPDB_TEST_URL"), corpus.address.corpus) as watched:
        updates = watched.watch(tmp_path / "inbox", stop=stop, rescan_seconds=0.2)
        yield ([outcome.action for outcome in ingested.outcomes] for ingested, _ in updates)
        updates.close()
    timer.cancel()


def test_watch_takes_what_is_there_and_what_arrives_and_removes_nothing(
    corpus, updates, write, tmp_path
):
    assert next(updates) == ["added"]
    (tmp_path / "inbox/early.txt").unlink()
    (tmp_path / "inbox/broken.docx").write_bytes(b"no zip")
    assert next(updates) == ["failed"]
    write("inbox/new/late.txt", "Grease the tie rod.")
    assert next(updates) == ["added"]
    write("inbox/new/late.txt", "Grease the tie rod end.")
    assert next(updates) == ["replaced"]
    assert corpus.lookup("drive belt")["probability"] > 0
    assert not corpus.status()["stale"]


def test_watch_waits_until_a_file_is_completely_written(corpus, updates, tmp_path):
    next(updates)
    slow = (tmp_path / "inbox/slow.txt").open("w")
    print("Grease the tie", end="", file=slow, flush=True)
    threading.Timer(0.5, lambda: (slow.write(" rod."), slow.close())).start()
    assert next(updates) == ["added"]
    assert frequency(corpus, "tie rod") == 1


def test_watch_outlives_a_lost_connection(corpus, updates, write, monkeypatch):
    monkeypatch.setattr("compdb.corpus.documents._RETRY_SECONDS", 0)
    next(updates)
    corpus.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = session_user"
        " AND datname = current_database() AND pid <> pg_backend_pid()"
    )
    write("inbox/late.txt", "Grease the tie rod.")
    assert next(updates) == ["added"]


def test_watch_follows_a_folder_that_is_made_again(write, tmp_path):
    stop = threading.Event()
    timer = threading.Timer(30, stop.set)
    timer.start()
    write("inbox/early.txt", "Tighten the drive belt.")
    arrivals = watching.Watcher(tmp_path / "inbox", stop, rescan_seconds=1e6).arrivals()
    next(arrivals)
    shutil.rmtree(tmp_path / "inbox")
    (tmp_path / "inbox").mkdir()
    threading.Timer(0.3, write, ["inbox/late.txt", "Grease the tie rod."]).start()
    assert next(arrivals) == [tmp_path / "inbox/late.txt"]
    timer.cancel()


def test_watch_finds_files_that_send_no_event(updates, write, monkeypatch):
    with_events = watching.watch
    monkeypatch.setattr(
        watching, "watch", lambda *paths, **options: (set() for _ in with_events(*paths, **options))
    )
    next(updates)
    write("inbox/late.txt", "Grease the tie rod.")
    assert next(updates) == ["added"]
