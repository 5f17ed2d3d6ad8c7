"""A corpus and a backup that release 0.1.0 made; `release_0_1_0/make.py` says what they hold."""

from dataclasses import replace
from pathlib import Path

import psycopg
import pytest
from psycopg import errors

from compdb import Corpus, admin
from compdb.database import postgres
from compdb.errors import CompdbError
from tests.admin.dumps import load_dump, rows
from tests.admin.release_0_1_0.manuals import STORED

STORE = Path(__file__).with_name("release_0_1_0")
KEPT_WHOLE = (
    "compdb.documents",
    "compdb.translations",
    "compdb.history",
    "compdb_internal.settings",
    "compdb_internal.claims",
)
RECORDED = (*KEPT_WHOLE, "compdb.dictionary", "compdb.rescore_runs", "compdb_internal.ngrams")
COUNTS = "SELECT lemmas, frequency, documents FROM compdb.ngrams ORDER BY lemmas"
DEFINED = """
SELECT oid::regclass::text FROM pg_class
WHERE relnamespace = 'compdb_internal'::regnamespace AND relkind = 'v'
UNION ALL
SELECT oid::regprocedure::text FROM pg_proc WHERE pronamespace = 'compdb_internal'::regnamespace
ORDER BY 1
"""


def recorded(address):
    found = {name: rows(address, f"TABLE {name}") for name in RECORDED}
    return found | {"proposed": rows(address, "SELECT id FROM compdb.candidates WHERE proposed")}


def assert_whole(corpus, before, clone, write):
    after = recorded(corpus.address)

    def same_columns(name, *but):
        columns = [column for column in before[name][0] if column not in but]
        return (
            {repr([row[column] for column in columns]) for row in side[name]}
            for side in (before, after)
        )

    for name in KEPT_WHOLE:
        old, new = same_columns(name)
        assert old == new or (name.endswith("settings") and old < new), name
    old, new = same_columns("compdb.dictionary", "candidate_id")
    assert old == new
    old, new = same_columns("compdb.rescore_runs")
    assert old < new

    dates = {row["id"]: row["first_seen"] for row in before["compdb_internal.ngrams"]}
    kept = [row for row in after["compdb_internal.ngrams"] if row["id"] in dates]
    assert len(kept) > 0.9 * len(dates)
    assert all(row["first_seen"] == dates[row["id"]] for row in kept)

    with clone() as fresh:
        fresh.ingest([write(name, text) for name, text in STORED.items()], jobs=1)
        assert corpus.sql(COUNTS) == fresh.sql(COUNTS)
    assert corpus.verify().ok
    assert not corpus.status()["stale"]
    statuses = {
        "printer API": "accepted",  # 0.1.0 did not know it for the singular of "printer APIs"
        "paper tray": "accepted",
        "red buttons": "rejected",
        "status light": "deferred",
        "free port": "undecided",
    }
    assert {term: corpus.lookup(term)["status"] for term in statuses} == statuses

    # A poller hears of the one decision that awaited a rescore, and of what is really new.
    last_run = max(row["id"] for row in before["compdb.rescore_runs"])
    news = corpus.sql("SELECT * FROM changes_since(%s)", [last_run])
    was, now = ({row["id"] for row in side["proposed"]} for side in (before, after))
    heard = [(row["candidate_id"], row["change"]) for row in news if "proposed" in row["change"]]
    assert sorted(heard) == sorted(
        [(id_, "proposed") for id_ in now - was] + [(id_, "unproposed") for id_ in was - now]
    )
    assert [row["term"] for row in news if "proposed" not in row["change"]] == ["paper trays"]
    assert len(was & now) > len(was) / 2

    highest = max(row["id"] for row in before["compdb.dictionary"])
    assert corpus.accept("access point")[0]["id"] > highest


def assert_users_own_work(corpus, logins, empty):
    assert rows(corpus.address, DEFINED) == rows(empty.address, DEFINED)
    assert {"term": "dialog box"} in corpus.sql("TABLE compdb.agreed")
    assert {"term": "dialog box"} in corpus.sql("TABLE public.frozen")
    assert {"term": "DNS", "change": "accepted"} in corpus.sql("TABLE public.news")
    assert corpus.sql("SELECT public.approve('power button')") == [{"approve": "accepted"}]
    assert corpus.sql("SELECT term FROM public.put_off()") == [{"term": "status light"}]
    with psycopg.connect(logins["colleague"], autocommit=True) as colleague:
        assert ("print queue",) in colleague.execute("SELECT term FROM public.mine").fetchall()
        assert colleague.execute("SELECT term FROM public.found").fetchall() == [("dialog box",)]
        assert colleague.execute("SELECT documents FROM compdb.status").fetchall() == [(3,)]
        assert ("DNS",) in colleague.execute("SELECT term FROM compdb.dictionary").fetchall()
        colleague.execute("SELECT compdb.reject('network guide')")
        for refused in ("SELECT compdb.accept('print job')", "SELECT note FROM compdb.dictionary"):
            with pytest.raises(errors.InsufficientPrivilege):
                colleague.execute(refused)
    with Corpus(logins["reader"]) as reader:
        assert reader.top() == corpus.top() != []
        with pytest.raises(CompdbError, match="permission denied"):
            reader.sql("TABLE compdb.agreed")
    with Corpus(logins["editor"]) as editor:
        editor.sql("SELECT accept('print job')")


@pytest.fixture
def old(private):
    """The corpus on the private server, as 0.1.0 left it. Gives its logins."""
    return load_dump(STORE, private.address, private.address)


@pytest.mark.parametrize("release", ["this", "next"])
def test_any_command_upgrades_a_private_corpus(
    corpus, private, old, clone, write, run, next_release, release
):
    before = recorded(private.address)
    if release == "next":
        next_release()
    result = run("status")
    assert result.status == 0, result.err
    assert "Analysed 100% of the text" in result.err
    assert run("status").err == ""
    assert_whole(private, before, clone, write)
    assert_users_own_work(private, old, corpus)


def test_a_users_view_on_a_table_that_goes_is_named_and_kept(private, old, run):
    with postgres.connect(private.address) as connection:
        connection.execute("CREATE VIEW public.peek AS SELECT lemmas FROM compdb_internal.ngrams")
        refusal = run("status")
        assert refusal.status == 1
        assert "view public.peek" in refusal.err
        assert "Base it on schema compdb" in refusal.err
        assert run("db", "url").status == 0  # the way in, to drop it
        assert connection.execute("TABLE public.peek").fetchall()


def test_plain_owner_upgrades_a_teams_corpus(corpus, team, team_server, clone, write, run):
    url = team()
    name = url.rpartition("/")[2]
    with Corpus(url, name) as shared:
        logins = load_dump(STORE, shared.address, replace(team_server, corpus=name))
        before = recorded(shared.address)
        assert "compdb db upgrade" in run("status", "--db", url, "--corpus", name).err
        for login in ("reader", "editor"):
            refusal = run("top", "--db", logins[login], "--corpus", name).err
            assert "has schema 0001" in refusal
            assert "Ask its owner" in refusal
        assert run("db", "upgrade", "--db", url, "--corpus", name).status == 0
        assert_whole(shared, before, clone, write)
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("COMPDB_CORPUS")
            assert_users_own_work(shared, logins, corpus)


@pytest.mark.parametrize("release", ["this", "next"])
def test_backup_is_restored_whole(private, old, team, clone, write, next_release, release):
    before, url = recorded(private.address), team()
    if release == "next":
        next_release()
    with Corpus(url, url.rpartition("/")[2]) as restored:
        admin.restore(restored.address, STORE / "backup.zip")
        assert_whole(restored, before, clone, write)


@pytest.mark.parametrize(
    "step", ["compdb.ingest.documents.rebuilding.count_texts", "compdb.score.job.rescore"]
)
def test_ingest_takes_up_an_interrupted_upgrade(private, old, clone, write, run, step):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    before = recorded(private.address)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(step, interrupt)
        assert run("db", "upgrade").status == 1
    assert run("top", "--db", old["reader"]).status == 0
    assert run("ingest", write("new.txt", "The fuser unit is hot."), "--jobs", 1).status == 0
    assert private.lookup("printer API")["status"] == "accepted"
    assert len(private.documents()) == len(before["compdb.documents"]) + 1
    assert private.verify().ok
    assert not admin.upgrade(private.address)


def test_dictionary_can_be_exported_while_the_text_cannot_be_analysed(
    old, run, write, tmp_path, monkeypatch
):
    def offline(pipeline):
        raise CompdbError("Could not fetch the model.")

    monkeypatch.setattr("compdb.text.analysis.pipelines.pipeline_folder", offline)
    result = run("export", tmp_path / "out.csv", "--accepted")
    assert result.status == 0
    assert "upgrade is unfinished" in result.err
    assert "dialog box" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert "Could not fetch" in run("ingest", write("new.txt", "The fuser unit is hot.")).err
