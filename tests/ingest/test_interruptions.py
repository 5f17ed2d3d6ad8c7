"""However a command dies, the corpus is whole, and running it again finishes the job."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from compdb import Corpus, postgres
from compdb.errors import ServerError
from compdb.ingest import batches
from tests.texts import manual

FILES = 24
# The real command, with small batches so that a little text makes many commits.
COMMAND = "import compdb.cli, compdb.ingest.batches as b; b.BATCH_WORDS = 300; compdb.cli.main()"


@pytest.fixture
def inbox(write, tmp_path):
    for seed in range(FILES):
        write(f"inbox/{seed:02}.txt", manual(seed, 90 if seed % 3 == 2 else 20))
    return tmp_path / "inbox"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def ingest_held_midway(corpus, inbox):
    """Starts the command, and gives it once it waits in the middle of its sixth document."""
    corpus.sql(
        "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN PERFORM pg_advisory_xact_lock(42); RETURN NULL; END';"
        "CREATE TRIGGER hold AFTER INSERT ON compdb_internal.content_sentences FOR EACH ROW"
        " WHEN (new.content_id = 6 AND new.position = 60) EXECUTE FUNCTION hold();"
        "SELECT pg_advisory_lock(42)"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", COMMAND, "ingest", inbox, "--jobs", "2"],
        stderr=subprocess.PIPE,
        text=True,
    )
    held = "SELECT 1 FROM pg_locks WHERE NOT granted AND objid = 42"
    wait_until(lambda: corpus.sql(held) or process.poll() is not None)
    return process


def assert_whole_and_finishable(corpus, inbox):
    assert corpus.verify().ok
    committed = len(corpus.documents())
    assert 5 <= committed < FILES
    actions = [outcome.action for outcome in corpus.ingest(inbox).outcomes]
    assert actions == ["unchanged"] * committed + ["added"] * (FILES - committed)
    assert corpus.verify().ok


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("victim", ["command", "worker", "ctrl-c"])
def test_a_killed_ingest(corpus, inbox, victim):
    process = ingest_held_midway(corpus, inbox)
    children = psutil.Process(process.pid).children()
    if victim == "worker":
        next(child for child in children if "popen_loky" in " ".join(child.cmdline())).kill()
    else:
        process.send_signal(signal.SIGKILL if victim == "command" else signal.SIGINT)
        process.wait()
    corpus.sql("SELECT pg_advisory_unlock(42)")
    said = process.communicate()[1]
    assert "Traceback" not in said
    wait_until(lambda: not any(map(is_alive, children)))
    if victim == "worker":
        assert (process.returncode, len(corpus.documents())) == (0, FILES)
        assert corpus.verify().ok
        return
    if victim == "ctrl-c":
        assert process.returncode == 1
        assert "run the command again" in said
    assert_whole_and_finishable(corpus, inbox)


def test_a_killed_server(inbox, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path / "home"))
    with Corpus() as corpus:
        corpus.store(create=True)
        try:
            process = ingest_held_midway(corpus, inbox)
            postmaster = psutil.Process(corpus.store().connection.info.backend_pid).parent()
            for victim in [*reversed(postmaster.children()), postmaster]:
                with suppress(psutil.NoSuchProcess):
                    victim.kill()
            said = process.communicate()[1]
            assert process.returncode == 1
            assert "Traceback" not in said
            corpus.close()
            assert_whole_and_finishable(corpus, inbox)
        finally:
            postgres.stop(corpus.address)


def test_a_full_disk(corpus, inbox, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    corpus.sql(
        "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER fill AFTER INSERT ON compdb_internal.content_sentences FOR EACH ROW"
        " WHEN (new.content_id = 6 AND new.position = 60) EXECUTE FUNCTION fill()"
    )
    with pytest.raises(ServerError, match="disk"):
        corpus.ingest(inbox, jobs=1)
    corpus.sql("DROP FUNCTION fill CASCADE")
    assert_whole_and_finishable(corpus, inbox)


def test_a_dask_cluster_outlives_a_killed_worker(corpus, inbox, monkeypatch):
    from distributed import Client, LocalCluster

    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_midway(done, total):
            if victims and done > total / 4:
                psutil.Process(victims.pop()).kill()

        report = corpus.ingest(inbox, scheduler=cluster.scheduler_address, progress=kill_midway)
    assert not victims
    assert [outcome.action for outcome in report.outcomes] == ["added"] * FILES
    assert corpus.verify().ok
