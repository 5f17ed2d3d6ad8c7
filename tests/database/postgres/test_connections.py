import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg
import pytest

from compdb.database.postgres import (
    connect,
    connection_url,
    connections,
    drop,
    explain_failure,
    list_corpora,
    locate,
    stop,
)
from compdb.errors import ConflictError, NotFoundError, ServerError, UsageError


@pytest.fixture(scope="module")
def team(running):
    """Gives addresses that treat the running cluster as a server of the user's."""
    with connect(running) as admin:
        admin.execute("CREATE ROLE maker LOGIN CREATEDB PASSWORD 's3cret'")
        admin.execute("CREATE ROLE guest LOGIN PASSWORD 's3cret'")
        admin.execute("GRANT CONNECT ON DATABASE postgres TO maker, guest")

    def address(corpus, user="maker", password="s3cret"):
        return locate(connection_url(running, (user, password)), corpus)

    return address


def test_missing_corpus_names_the_cure(running, team):
    for address in (replace(running, corpus="typo"), team("typo")):
        with pytest.raises(NotFoundError, match=r'no corpus "typo".*compdb ingest'):
            connect(address)
        with pytest.raises(NotFoundError):
            drop(address)


def test_racing_commands_create_one_database_closed_to_the_public(team, caplog):
    caplog.set_level(logging.INFO, "compdb")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: connect(team("raced"), create=True).close(), range(4)))
    assert caplog.messages == [f"Created {team('raced').describe()}."]
    with connect(team("raced")) as owner:
        rights = owner.execute("SELECT has_database_privilege('guest', 'raced', 'CONNECT, TEMP')")
        assert rights.fetchone() == (False,)
    with pytest.raises(ServerError, match="permission denied"):
        connect(team("raced", "guest"), create=True)


@pytest.mark.parametrize("name", ['Müller & "Söhne"; 100%s', "host=elsewhere", "a/b?c", "password"])
def test_any_printable_name_is_a_corpus(running, name):
    address = replace(running, corpus=name)
    connect(address, create=True).close()
    with connect(locate(connection_url(address), name)) as connection:
        assert connection.execute("SELECT current_database()").fetchone() == (name,)
    drop(address)


def test_list_shows_corpora_only_and_drop_ends_sessions(team):
    connect(team("other data"), create=True).close()
    with connect(team("listed"), create=True) as session:
        session.execute("CREATE SCHEMA compdb_internal")
        assert list_corpora(team("absent")) == ["listed"]
        assert list_corpora(team("absent", "guest")) == []
        drop(team("listed"))
        with pytest.raises(psycopg.Error) as caught:
            session.execute("SELECT 1")
    assert "connection to the database server was lost" in str(explain_failure(caught.value))
    assert list_corpora(team("absent")) == []


def test_login_without_createdb_gets_the_statement_for_an_administrator(team):
    with pytest.raises(ServerError, match=r'CREATE DATABASE "wanted" .* OWNER "guest";'):
        connect(team("wanted", "guest"), create=True)


def test_wrong_password_is_named_but_not_shown(team):
    with pytest.raises(ServerError, match="Check the user and the password") as caught:
        connect(team("manuals", password="mistyped"), create=True)
    assert "mistyped" not in str(caught.value)


def test_unreachable_server_is_one_line():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        with pytest.raises(ServerError, match=f"127.0.0.1:{port}: .*Check that it is") as caught:
            connect(locate(f"postgresql://mt:s3cret@127.0.0.1:{port}/acme"), create=True)
    assert "s3cret" not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_database_in_another_encoding_is_refused(running):
    with connect(running) as admin:
        provider = "LOCALE_PROVIDER libc LOCALE 'C'"
        admin.execute(f"CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' {provider}")
    with pytest.raises(ServerError, match="encoded in LATIN1"):
        connect(replace(running, corpus="latin"))


def test_old_server_is_refused_before_anything_is_created(team, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(connections, "_OLDEST_SERVER", 990000)
        with pytest.raises(ServerError, match="needs PostgreSQL 15 or later"):
            connect(team("too early"), create=True)
    with pytest.raises(NotFoundError):
        connect(team("too early"))


def test_users_server_is_never_stopped(team):
    with pytest.raises(UsageError, match="only its private server"):
        stop(team("manuals"))


@pytest.mark.parametrize(
    ("condition", "kind", "cure"),
    [
        ("disk_full", ServerError, "Free some space"),
        ("out_of_memory", ServerError, "Free some memory"),
        ("insufficient_privilege", ServerError, "corpus's owner"),
        ("read_only_sql_transaction", ServerError, "read-only"),
        ("query_canceled", ServerError, "gave up"),
        ("deadlock_detected", ConflictError, "Run the command again"),
        ("data_corrupted", ServerError, "compdb db restore"),
        ("division_by_zero", ServerError, "PostgreSQL reported"),
    ],
)
def test_failure_in_mid_job_names_cause_and_cure(running, condition, kind, cure):
    with connect(running) as connection, pytest.raises(psycopg.Error) as caught:
        connection.execute(f"DO $$ BEGIN RAISE {condition} USING MESSAGE = 'the cause'; END $$")
    failure = explain_failure(caught.value)
    assert type(failure) is kind
    assert "the cause" in str(failure)
    assert cure in str(failure)
