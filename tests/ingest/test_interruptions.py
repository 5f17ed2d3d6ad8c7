"""However a command dies, the corpus is whole, and running it again finishes the job."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import psycopg
import pytest

from compdb import Corpus, admin
from compdb.database import postgres
from compdb.errors import ServerError
from compdb.ingest.counting import batches
from tests.texts import manual

FILES = 24
# The real command, with small batches so that a little text makes many commits.
COMMAND = """import compdb.cli, compdb.ingest.counting.batches as batches
batches.BATCH_WORDS = 300
compdb.cli.main()"""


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


# Where an ingest is held, once some documents are in.
_SOME_ARE_IN = "(SELECT count(*) FROM compdb_internal.contents WHERE words > 0) >= 5"
MOMENTS = {
    "between lanes": ("INSERT ON compdb_internal.counts", "new.id > 6e18"),
    "before publishing": ("UPDATE ON compdb_internal.waves", "new.published > old.published"),
}


def ingest_held_midway(corpus, inbox, moment="before publishing", workers=("--jobs", "2")):
    """Starts the command, and gives it once it waits, with a part of a wave committed."""
    event, condition = MOMENTS[moment]
    corpus.sql(
        f"CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN IF {_SOME_ARE_IN} THEN"
        " PERFORM pg_advisory_xact_lock_shared(42); END IF; RETURN NULL; END';"
        f"CREATE TRIGGER hold AFTER {event} FOR EACH ROW WHEN ({condition})"
        " EXECUTE FUNCTION hold(); SELECT pg_advisory_lock(42)"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", COMMAND, "ingest", inbox, *workers],
        stderr=subprocess.PIPE,
        text=True,
    )
    is_held = (
        "SELECT 1 FROM pg_locks, compdb_internal.counts, compdb_internal.waves"
        " WHERE NOT granted AND objid = 42 AND wave > published LIMIT 1"
    )
    wait_until(lambda: corpus.sql(is_held) or process.poll() is not None)
    assert process.poll() is None
    return process


def seen_by_readers(corpus):
    ngrams, contexts = (
        sorted(tuple(row.values()) for row in corpus.sql(f"SELECT {columns} FROM {view}"))
        for view, columns in [("ngrams", "id, frequency, documents, rfc"), ("pos_contexts", "*")]
    )
    uses = corpus.sql("SELECT count(*) FROM concordance('pump', 100000)")
    return ngrams, contexts, uses, corpus.status()["words"]


def assert_whole_and_finishable(corpus, inbox):
    seen = seen_by_readers(corpus)
    assert corpus.verify().ok
    assert seen_by_readers(corpus) == seen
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


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("victim", ["command", "worker", "ctrl-c"])
def test_a_killed_ingest(corpus, inbox, victim, moment):
    process = ingest_held_midway(corpus, inbox, moment)
    children = psutil.Process(process.pid).children()
    if victim == "worker":
        next(child for child in children if "workers.process" in " ".join(child.cmdline())).kill()
    else:
        process.send_signal(signal.SIGKILL if victim == "command" else signal.SIGINT)
        process.wait(120)
    corpus.sql("SELECT pg_advisory_unlock(42)")
    said = process.communicate(timeout=120)[1]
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


@pytest.mark.parametrize("moment", MOMENTS)
def test_an_unpublished_wave_is_hidden_and_holds_up_no_decision(
    corpus, clone, inbox, tmp_path, moment
):
    process = ingest_held_midway(corpus, inbox, moment)
    with clone() as fresh:
        fresh.ingest([document["path"] for document in corpus.documents()], jobs=1)
        published = seen_by_readers(fresh)
    assert seen_by_readers(corpus) == published
    corpus.accept("heat pump")
    admin.backup(corpus.address, tmp_path / "midway.zip")
    corpus.sql("SELECT pg_advisory_unlock(42)")
    process.communicate(timeout=120)
    assert (process.returncode, len(corpus.documents())) == (0, FILES)
    assert corpus.sql("SELECT id FROM compdb_internal.former_counts") == []

    admin.restore(corpus.address, tmp_path / "midway.zip", purge=True)
    assert seen_by_readers(corpus) == published
    assert_whole_and_finishable(corpus, inbox)


def test_a_lane_that_outlives_its_ingest_spoils_no_later_one(corpus, inbox):
    process = ingest_held_midway(corpus, inbox, "between lanes")
    corpus.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE granted AND locktype = 'advisory'"
        " AND objid = 1 AND database ="
        " (SELECT oid FROM pg_database WHERE datname = current_database());"
        "SELECT pg_advisory_unlock(42)"
    )
    assert_whole_and_finishable(corpus, inbox)
    assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 1
    assert corpus.verify().ok


def test_ctrl_c_reaches_workers_that_are_starting(corpus, inbox, write, monkeypatch):
    """A terminal sends it to every process. Each worker waits for it before it imports compdb."""
    started = inbox.with_name("started")
    slow_start = f"""
import os, sys, time
if "workers.process" in " ".join(sys.orig_argv):
    open({str(started)!r}, "w").close()
    while os.path.exists({str(started)!r}):
        time.sleep(0.01)
"""
    site = write("site/sitecustomize.py", slow_start).parent
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, "ingest", inbox, "--jobs", "2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(started.exists)
            os.killpg(process.pid, signal.SIGINT)
            said = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert "Traceback" not in said
    assert "run the command again" in said


def test_ctrl_c_at_the_start_of_a_copy_leaves_a_program_no_lock(corpus, inbox, caplog):
    def interrupted(cursor, statement):
        cursor.connection.pgconn.send_query(statement)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(psycopg.Cursor, "copy", interrupted)
        with pytest.raises(KeyboardInterrupt):
            corpus.ingest(inbox, jobs=1)
    assert "rollback" not in caplog.text
    wait_until(lambda: not corpus.store().value("is_writer_at_work"))
    assert len(corpus.ingest(inbox, jobs=1).outcomes) == len(corpus.documents()) == FILES
    assert corpus.verify().ok


def test_an_ingest_and_an_administrators_vacuum_both_end(corpus, inbox):
    process = ingest_held_midway(corpus, inbox, "between lanes")
    with postgres.connect(corpus.address) as administrator, ThreadPoolExecutor() as thread:
        administrator.execute("SET statement_timeout = '120s'")
        vacuum = thread.submit(administrator.execute, "VACUUM FULL compdb_internal.sentences")
        waits = "SELECT pg_blocking_pids(%s) <> '{}' AS waits"
        wait_until(lambda: corpus.sql(waits, [administrator.info.backend_pid])[0]["waits"])
        corpus.sql("SELECT pg_advisory_unlock(42)")
        vacuum.result()
    process.communicate(timeout=120)
    assert (process.returncode, len(corpus.documents())) == (0, FILES)
    assert corpus.verify().ok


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
            said = process.communicate(timeout=120)[1]
            assert process.returncode == 1
            assert "Traceback" not in said
            corpus.close()
            assert_whole_and_finishable(corpus, inbox)
        finally:
            postgres.stop(corpus.address)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_full_disk(corpus, inbox, monkeypatch, jobs):
    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    event, condition = MOMENTS["between lanes"]
    corpus.sql(
        f"CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN IF {_SOME_ARE_IN} THEN"
        " RAISE disk_full; END IF; RETURN NULL; END';"
        f"CREATE TRIGGER fill AFTER {event} FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION fill()"
    )
    with pytest.raises(ServerError, match="disk"):
        corpus.ingest(inbox, jobs=jobs)
    corpus.sql("DROP FUNCTION fill CASCADE")
    assert_whole_and_finishable(corpus, inbox)


@pytest.fixture(scope="module")
def dask():
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


def test_an_ingest_on_dask_is_killed_while_another_waits(corpus, inbox, dask):
    workers = ("--scheduler", dask.scheduler.address)
    first = ingest_held_midway(corpus, inbox, "between lanes", workers)
    second = subprocess.Popen(first.args, stderr=subprocess.PIPE, text=True)
    next(line for line in second.stderr if "Waiting for another" in line)
    first.kill()
    first.communicate(timeout=120)
    corpus.sql("SELECT pg_advisory_unlock(42)")
    second.communicate(timeout=120)
    assert (second.returncode, len(corpus.documents())) == (0, FILES)
    assert corpus.verify().ok


def test_a_dask_cluster_outlives_a_killed_worker(corpus, inbox, monkeypatch, dask):
    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    victims = list(dask.run(os.getpid).values())[:1]

    def kill_midway(done, total):
        if victims and done > total / 4:
            psutil.Process(victims.pop()).kill()

    report = corpus.ingest(inbox, scheduler=dask.scheduler.address, progress=kill_midway)
    assert not victims
    assert [outcome.action for outcome in report.outcomes] == ["added"] * FILES
    assert corpus.verify().ok
