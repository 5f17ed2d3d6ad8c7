import io
from contextlib import closing

import psycopg
import pytest

from compdb import Corpus
from compdb.database import postgres


def names(run, *options):
    return [row["corpus"] for row in run("db", "list", "--json", *options).json]


def test_list_gives_each_corpus_with_its_size(filled, run):
    (row,) = [
        row for row in run("db", "list", "--json").json if row["corpus"] == filled.address.corpus
    ]
    assert (row["language"], row["documents"], row["decisions"]) == ("en", 1, 3)
    assert row["words"] == filled.status()["words"]
    assert filled.address.corpus in run("db", "list").out


def test_commands_on_a_fresh_machine_make_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path / "home"))
    assert names(run) == []
    assert run("db", "stop").out == "The private server is not running.\n"
    for command in (
        ["url"],
        ["url", "--reader"],
        ["upgrade"],
        ["drop"],
        ["backup", tmp_path / "b"],
    ):
        result = run("db", *command)
        assert result.status == 1
        assert "compdb ingest PATH" in result.err
    assert run("db", "restore", tmp_path / "missing.zip").status == 1
    assert list(tmp_path.iterdir()) == []


def test_url_starts_a_stopped_server(run, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path))
    try:
        run("config", "threshold", "1")
        assert run("db", "stop", "--json").json == {"stopped": True}
        psycopg.connect(run("db", "url").out.strip()).close()
    finally:
        run("db", "stop")


@pytest.mark.parametrize("options", [["--reader", "--editor"], ["--new-password"]])
def test_contradictory_options_are_wrong_usage(run, options):
    assert run("db", "url", *options).status == 2


@pytest.mark.parametrize(("answer", "is_kept"), [("", True), ("n\n", True), ("y\n", False)])
def test_drop_asks_and_says_what_would_go(private, run, monkeypatch, answer, is_kept):
    private.config("threshold", 1)
    private.accept("dialog box")
    private.sql("CREATE TABLE public.prices ()")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    result = run("db", "drop")
    assert (
        "0 documents and 1 decision, and your own public.prices, which no backup holds?"
        in result.err
    )
    assert result.status == is_kept
    assert (private.address.corpus in postgres.list_corpora(private.address)) == is_kept


def test_drop_spares_a_teams_other_data(team, run):
    url = team()
    with psycopg.connect(url, autocommit=True) as owner:
        assert "There is no corpus" in run("db", "drop", "--yes", "--db", url).err
        owner.execute("CREATE TABLE payroll ()")
        with Corpus(url) as corpus:
            corpus.config("threshold", 1)
        assert "public.payroll" in run("db", "drop", "--yes", "--db", url).err
        owner.execute("DROP TABLE payroll")
    assert corpus.address.corpus in names(run, "--db", url)
    assert run("db", "drop", "--yes", "--db", url).status == 0
    assert corpus.address.corpus not in names(run, "--db", url)


def test_owner_who_made_the_reader_drops_the_corpus_under_it(team, run):
    url = team("CREATEROLE")
    run("config", "threshold", "1", "--db", url)
    with closing(psycopg.connect(run("db", "url", "--reader", "--db", url).out.strip())):
        assert run("db", "drop", "--yes", "--db", url).status == 0
    assert url.rpartition("/")[2] not in names(run, "--db", url)


def test_drop_names_the_sessions_that_its_login_may_not_end(team, run):
    url, other = team(), team()
    name, colleague = url.rpartition("/")[2], other.rpartition("/")[2]
    run("config", "threshold", "1", "--db", url)
    with psycopg.connect(other, dbname=name):
        refused = run("db", "drop", "--yes", "--db", url)
    assert f"in use by {colleague}," in refused.err
    assert run("db", "drop", "--yes", "--db", url).status == 0


@pytest.mark.parametrize("command", [["accept", "dialog box"], ["undo", "dialog box"], ["top"]])
def test_mistyped_corpus_is_not_created(private, run, command):
    private.config("threshold", 1)
    typo = private.address.corpus.replace("Private", "privte")
    result = run(*command, "--corpus", typo)
    assert result.status == 1
    assert f"Did you mean --corpus '{private.address.corpus}'" in result.err
    assert typo not in names(run)
