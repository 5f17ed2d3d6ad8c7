"""Servers as providers run them: with `postgres` and `template1` closed, and behind PgBouncer."""

import os
import shutil
import socket
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from compdb.database.postgres import connect, connection_url

SETTINGS = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = {folder}/users
pool_mode = {mode}
server_login_retry = 600
"""


@pytest.fixture(scope="module")
def managed(running):
    """The URL of the one database that a provider has opened to its customer."""
    with connect(running) as admin:
        admin.execute("CREATE ROLE customer LOGIN CREATEDB CREATEROLE PASSWORD 's3cret'")
        admin.execute("CREATE DATABASE defaultdb OWNER customer")
    return connection_url(replace(running, corpus="defaultdb"), ("customer", "s3cret"))


@pytest.fixture
def pooled(running, managed):
    """Starts PgBouncer before that server, and gives the URL through it."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Install PgBouncer, as `make test` does."
    started = []

    def pooled(mode="session"):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        values = {"mode": mode, "port": port, "folder": folder}
        (folder / "users").write_text('"customer" "s3cret"\n')
        (folder / "ini").write_text(SETTINGS.format(server_port=running.home.port(), **values))
        user = ["--user", "nobody"] * (os.geteuid() == 0)
        process = subprocess.Popen([program, *user, folder / "ini"], stderr=subprocess.PIPE)
        started.append(process)
        assert any(b"process up" in line for line in process.stderr)
        return managed.replace(f":{running.home.port()}/", f":{port}/")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        yield pooled
        for process in started:
            process.kill()
            process.communicate()


def test_corpus_is_created_listed_and_dropped_through_the_urls_database(managed, run, write):
    acme = ("--db", managed, "--corpus", "acme")
    assert run("dictionary", "import", write("terms.csv", "heat pump"), *acme).status == 0
    assert [row["corpus"] for row in run("db", "list", "--json", "--db", managed).json] == ["acme"]
    assert "--corpus acme" in run("status", "--db", managed, "--corpus", "acne").err
    assert run("db", "drop", "--yes", *acme).status == 0
    assert run("db", "list", "--json", "--db", managed).json == []


def test_with_no_open_database_the_cure_is_named(managed, run, write):
    url = managed.replace("defaultdb", "absent")
    result = run("dictionary", "import", write("terms.csv", "heat pump"), "--db", url)
    assert result.status == 1
    assert "Put a database that it can open in the URL" in result.err


def test_first_command_behind_a_pooler_makes_no_failed_login(pooled, run, write):
    new = ("--db", pooled(), "--corpus", "pooled")
    assert "There is no corpus" in run("status", *new).err
    assert run("ingest", write("a.txt", "The heat pump is on."), "--jobs", 1, *new).status == 0
    assert run("status", "--json", *new).json["documents"] == 1


def test_pooler_that_shares_sessions_is_refused_before_anything_is_written(pooled, run, write):
    new = ("--db", pooled("transaction"), "--corpus", "shared_sessions")
    result = run("ingest", write("a.txt", "The heat pump is on."), "--jobs", 1, *new)
    assert result.status == 1
    assert "session mode" in result.err
