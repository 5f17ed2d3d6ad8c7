import stat
from dataclasses import replace

import psycopg
import pytest
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from compdb import Corpus, admin
from compdb.database import postgres
from compdb.database.postgres.home import default_home

READING = {
    "lookup": "lookup('Dialog Boxes')",
    "concordance": "concordance('dialog box', 5)",
    "terms_in": "terms_in('printer')",
    "changes_since": "changes_since(0)",
}
DECIDING = {
    "accept": "accept('print queue')",
    "reject": "reject('print job')",
    "undo": "undo('print job', 'someone else')",
    "set_translation": "set_translation('print queue', 'de', 'Warteschlange')",
}
FORBIDDEN = [
    "UPDATE compdb_internal.entries SET status = 'accepted'",
    "DELETE FROM compdb_internal.history",
    "TABLE compdb_internal.kept_lines",
    "DELETE FROM compdb.dictionary",
    "UPDATE compdb.rescore_runs SET seconds = 0",
    "CREATE TABLE compdb.mine ()",
    "CREATE TABLE public.mine ()",
    "CREATE TEMP TABLE mine ()",
    "CREATE SCHEMA mine",
]


def log_in(run, *options):
    result = run("db", "url", *options)
    assert result.status == 0, result.err
    return psycopg.connect(result.out.strip(), autocommit=True)


def call(connection, function):
    return connection.execute(f"SELECT * FROM compdb.{function}").fetchall()


def test_reader_sees_what_the_owner_sees(private, fill, views, run):
    fill(private)
    reader_url = run("db", "url", "--reader", "--json").json["url"]
    assert views(postgres.locate(reader_url)) == views(private.address)
    with log_in(run, "--reader") as reader, log_in(run) as owner:
        for function in READING.values():
            assert call(reader, function) == call(owner, function) != []
        public = "SELECT proname FROM pg_proc WHERE pronamespace = 'compdb'::regnamespace"
        assert {name for (name,) in owner.execute(public)} >= {*READING, *DECIDING}
    assert run("sql", "SELECT documents FROM status", "--db", reader_url, "--json").json == [
        {"documents": 1}
    ]


def test_only_the_editor_decides_and_neither_does_anything_else(private, fill, run):
    fill(private)
    with log_in(run, "--reader") as reader, log_in(run, "--editor") as editor:
        for function in DECIDING.values():
            with pytest.raises(errors.InsufficientPrivilege):
                call(reader, function)
            assert call(editor, function)
        for connection in (reader, editor):
            for statement in FORBIDDEN:
                with pytest.raises(errors.InsufficientPrivilege):
                    connection.execute(statement)
        role = editor.info.user
    history = private.sql("SELECT changed_by FROM history WHERE login = %s ORDER BY id", [role])
    assert [row["changed_by"] for row in history] == [role, role, "someone else", role]


def test_login_opens_no_other_database_and_no_view_of_the_users(private, run):
    private.config("threshold", 1)
    private.sql("CREATE VIEW compdb.prices AS SELECT 1")
    url = admin.login_url(private.address, "editor")
    with Corpus(name=private.address.corpus.lower()) as namesake:
        namesake.config("threshold", 1)
        assert admin.login_url(namesake.address, "editor") != url
    for database in (namesake.address.corpus, "postgres", "template1"):
        with pytest.raises(psycopg.OperationalError, match="permission denied"):
            psycopg.connect(url, dbname=database)
    with psycopg.connect(url) as editor, pytest.raises(errors.InsufficientPrivilege):
        editor.execute("TABLE compdb.prices")


def test_url_stays_the_same_until_the_password_is_replaced(private, run):
    private.config("threshold", 1)
    first = run("db", "url", "--reader").out
    assert run("db", "url", "--reader").out == first
    log_in(run, "--reader", "--new-password").close()
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(first.strip())

    folder = default_home().path / "logins"
    for path in (folder, *folder.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    next(folder.glob(private.address.role("reader") + "*")).unlink()
    log_in(run, "--reader").close()


def test_login_of_a_dropped_corpus_does_not_open_its_successor(private):
    private.config("threshold", 1)
    old = admin.login_url(private.address, "reader")
    private.close()
    admin.drop(private.address)
    private.config("threshold", 1)
    psycopg.connect(admin.login_url(private.address, "reader")).close()
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(old)


def test_plain_owner_gets_statements_for_an_administrator(team, team_server, fill, run):
    url = team()
    with Corpus(url) as corpus:
        fill(corpus)
    asked = run("db", "url", "--reader", "--db", url)
    assert asked.status == 1
    assert "administrator" in asked.err
    with postgres.connect(replace(team_server, corpus=corpus.address.corpus)) as administrator:
        administrator.execute(asked.out)
    with log_in(run, "--reader", "--db", url) as reader:
        assert call(reader, READING["lookup"])
        assert reader.info.password not in asked.out + asked.err


def test_colleague_never_resets_a_password_unasked(team, run, tmp_path, monkeypatch):
    url = team("CREATEROLE")
    run("config", "threshold", "1", "--db", url)
    mine = run("db", "url", "--editor", "--db", url).out.strip()
    monkeypatch.setenv("COMPDB_HOME", str(tmp_path))
    theirs = run("db", "url", "--editor", "--db", url)
    assert "password" not in conninfo_to_dict(theirs.out.strip())
    assert "--new-password" in theirs.err
    psycopg.connect(mine).close()


def test_reader_cannot_administer(private, run, tmp_path):
    private.config("threshold", 1)
    url = admin.login_url(private.address, "reader")
    for arguments in (["url", "--editor"], ["drop", "--yes"], ["backup", tmp_path / "b.zip"]):
        result = run("db", *arguments, "--db", url)
        assert (result.status, result.out) == (1, "")
        assert "corpus's owner" in result.err


@pytest.mark.parametrize("name", ["x" * 63, "é" * 31, 'a"; DROP --%s'])
def test_any_corpus_name_has_logins(private, name):
    with Corpus(name=name) as corpus:
        corpus.config("threshold", 1)
    with psycopg.connect(admin.login_url(corpus.address, "reader")) as reader:
        assert reader.execute("SELECT words FROM compdb.status").fetchall() == [(0,)]
    admin.drop(corpus.address)


def test_each_login_runs_the_commands_that_its_rights_cover(private, fill, run, write, tmp_path):
    fill(private)
    memory = write(
        "memory.po",
        'msgid ""\nmsgstr "Language: fr\\n"\n\n'
        'msgid "Open the dialog box."\nmsgstr "Ouvrez la boîte de dialogue."\n',
    )
    private.ingest(memory, jobs=1)
    private.rescore()
    reader, editor = (admin.login_url(private.address, kind) for kind in ("reader", "editor"))
    reading = [
        ["status"],
        ["documents"],
        ["config"],
        ["top", "--in", "printer"],
        ["contexts", "dialog box"],
        ["contexts", "dialog box", "--to", "fr"],
        ["explain", "print queue"],
        ["export", tmp_path / "new.xlsx", "--force"],
        ["export", tmp_path / "job.tbx", "--accepted", "--in", "printer", "--force"],
        ["evaluate", write("gold.txt", "print queue\n")],
        ["suggest", "--to", "fr"],
        ["suggest", "dialog box", "--to", "fr"],
        ["check", memory],
        ["inconsistencies", "--to", "fr"],
        ["history"],
        ["history", "dialog box"],
    ]
    deciding = [
        ["accept", "print queue"],
        ["reject", "print job"],
        ["undo", "print job"],
        ["suggest", "--to", "fr", "--adopt"],
        ["dictionary", "import", write("terms.csv", "English,German\npaper tray,Papierfach\n")],
        ["revert", "last"],
    ]
    owning = [
        ["ingest", memory],
        ["remove", "printer"],
        ["rescore"],
        ["rebuild"],
        ["verify"],
        ["config", "threshold", "2"],
        ["db", "upgrade"],
    ]
    failures = {}
    for command in reading:
        expected = run(*command, "--json")
        for url in (reader, editor):
            result = run(*command, "--json", "--db", url)
            if (result.status, result.out) != (0, expected.out):
                failures[str(command)] = result.err
    for command in deciding:
        if (result := run(*command, "--db", editor)).status:
            failures[str(command)] = result.err
    for url, commands in ((reader, deciding + owning), (editor, owning)):
        for command in commands:
            if "it may only read" not in (result := run(*command, "--db", url)).err:
                failures[f"refusal of {command}"] = result.err
    assert not failures, "\n".join(f"{command}: {error}" for command, error in failures.items())


def test_no_login_writes_to_a_table_and_the_reader_runs_nothing_that_does(private):
    private.config("threshold", 1)
    for kind in ("reader", "editor"):
        admin.login_url(private.address, kind)
        role = [private.address.role(kind)]
        writable = """
            SELECT relname FROM pg_class WHERE relnamespace::regnamespace::text ~ '^compdb'
                AND relkind IN ('r', 'v')
                AND has_table_privilege(%s, oid, 'INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER')"""
        assert private.sql(writable, role) == []
        writing = """
            SELECT proname FROM pg_proc WHERE pronamespace::regnamespace::text ~ '^compdb'
                AND prosecdef AND provolatile = 'v'
                AND has_function_privilege(%s, oid, 'EXECUTE')"""
        assert bool(private.sql(writing, role)) == (kind == "editor")
    unpinned = """
        SELECT proname FROM pg_proc WHERE pronamespace::regnamespace::text ~ '^compdb'
            AND prosecdef
            AND NOT 'search_path=pg_catalog, pg_temp' = ANY (coalesce(proconfig, '{}'))"""
    assert private.sql(unpinned) == []
