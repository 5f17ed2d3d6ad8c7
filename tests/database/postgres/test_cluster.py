import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from dataclasses import replace

import psutil
import psycopg
import pytest

from compdb.database.postgres import connect, connection_url, list_corpora, locate, processes, stop
from compdb.database.postgres.home import Home
from compdb.errors import NotFoundError, ServerError

CREATE = "from compdb.database.postgres import *; print(connect(locate(), create=True).info.port)"


def one(address, query):
    with connect(address) as connection:
        return connection.execute(query).fetchone()[0]


def store_a_row(address):
    with connect(address, create=True) as connection:
        connection.execute("CREATE TABLE public.kept AS SELECT 'dialog box' AS term")


def kill_postmaster(address):
    process = processes.find_postmaster(address.home).process
    process.kill()
    processes.wait_for_exit(process, 30)


def test_reading_makes_no_cluster(fresh):
    with pytest.raises(NotFoundError, match="compdb ingest"):
        connect(fresh)
    assert list_corpora(fresh) == []
    assert stop(fresh) is False
    assert not fresh.home.path.exists()


def test_server_is_durable_and_on_loopback_only(running):
    assert one(running, "SHOW fsync") == "on"
    assert one(running, "SHOW listen_addresses") == "127.0.0.1"
    assert one(running, "SHOW unix_socket_directories") == ""
    rules = "SELECT array_agg(DISTINCT auth_method) FROM pg_hba_file_rules"
    assert one(running, rules) == ["scram-sha-256"]
    assert processes.find_postmaster(running.home).process.uids().effective != 0


@pytest.mark.parametrize("password", [None, "a guess"])
def test_no_login_without_the_password(running, password):
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(connection_url(running, ("compdb", password)))


def test_other_users_cannot_read_the_files(running):
    home = running.home
    for path in (home.folder, home.data, home.folder / "password", home.log_file):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    if os.geteuid() == 0:
        server = processes.find_postmaster(home).process
        for path in (home.data / "PG_VERSION", f"/proc/{server.pid}/cwd/PG_VERSION"):
            nobody = {"user": 65534, "group": 65534, "extra_groups": [], "env": {"LC_ALL": "C"}}
            reading = subprocess.run(["cat", path], capture_output=True, **nobody)
            assert b"Permission denied" in reading.stderr


def test_connecting_to_a_running_server_loads_no_machinery(running):
    script = (
        "import sys; from compdb.database.postgres import *; connect(locate(corpus='manuals'));"
        "slow = {'psutil', 'filelock', 'rattler', 'compdb.database.postgres.cluster'};"
        "print(slow & set(sys.modules))"
    )
    environment = os.environ | {"COMPDB_HOME": str(running.home.path), "COMPDB_URL": ""}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output == "set()\n"


def test_settings_for_other_servers_are_ignored(running, monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "require")
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_read_only=on")
    assert one(running, "SHOW transaction_read_only") == "off"
    assert one(running, "SELECT '→'") == "→"


def test_commands_starting_at_once_share_a_server_that_outlives_them(fresh):
    environment = os.environ | {"LC_ALL": "xx_XX.ISO-8859-1", "PGDATA": "elsewhere"}
    commands = [
        subprocess.Popen(
            [sys.executable, "-c", CREATE],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            umask=0,
        )
        for _ in range(3)
    ]
    # This returns only if the server has let go of the pipes.
    outputs = {command.communicate(timeout=120)[0] for command in commands}
    assert outputs == {f"{fresh.home.port()}\n"}
    server = processes.find_postmaster(fresh.home).process
    assert os.getsid(server.pid) not in {command.pid for command in commands}
    assert one(fresh, "SHOW server_encoding") == "UTF8"
    assert stat.S_IMODE(fresh.home.folder.stat().st_mode) == 0o700


def test_long_odd_path_below_a_closed_folder_keeps_its_permissions(tmp_path):
    closed = tmp_path / "closed"
    folder = closed / ("Mes données $HOME 'a' \"b\" " * 6)
    folder.mkdir(parents=True)
    closed.chmod(0o700)
    folder.chmod(0o750)
    address = replace(locate(corpus="odd"), home=Home(folder))
    try:
        store_a_row(address)
        assert one(address, "TABLE public.kept") == "dialog box"
    finally:
        stop(address)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (closed, folder)] == [0o700, 0o750]
    assert folder.stat().st_uid == os.geteuid()


def test_address_is_kept_across_restarts_unless_the_port_is_taken(fresh, caplog):
    store_a_row(fresh)
    url, port = connection_url(fresh), fresh.home.port()
    assert stop(fresh) is True
    assert stop(fresh) is False
    assert one(fresh, "TABLE public.kept") == "dialog box"
    assert connection_url(fresh) == url

    stop(fresh)
    with socket.create_server(("127.0.0.1", port)):
        assert one(fresh, "TABLE public.kept") == "dialog box"
    assert fresh.home.port() != port
    assert f"taken port {port}" in caplog.text


def test_killed_server_recovers_though_a_backend_lingers(fresh):
    store_a_row(fresh)
    url = connection_url(fresh)
    with connect(fresh) as session:
        backend = psutil.Process(session.info.backend_pid)
        backend.send_signal(signal.SIGSTOP)
        kill_postmaster(fresh)
        assert one(fresh, "TABLE public.kept") == "dialog box"
        processes.wait_for_exit(backend, 30)
    assert connection_url(fresh) == url


def test_killed_backend_is_waited_out(fresh):
    store_a_row(fresh)
    server = processes.find_postmaster(fresh.home).process
    with connect(fresh) as victim, connect(fresh) as witness:
        psutil.Process(victim.info.backend_pid).kill()
        with pytest.raises(psycopg.OperationalError):
            witness.execute("SELECT pg_sleep(60)")
    assert one(fresh, "TABLE public.kept") == "dialog box"
    assert processes.find_postmaster(fresh.home).process == server


@pytest.mark.parametrize("zombie", [True, False])
def test_pid_file_naming_a_zombie_or_a_stranger_is_stale(fresh, zombie):
    store_a_row(fresh)
    kill_postmaster(fresh)
    pid_file = fresh.home.data / "postmaster.pid"
    user = pid_file.stat().st_uid if os.geteuid() == 0 else None
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as other:
        if zombie:
            other.kill()
        pid_file.write_text(f"{other.pid}\n" + pid_file.read_text().partition("\n")[2])
        assert one(fresh, "TABLE public.kept") == "dialog box"
        assert zombie or other.poll() is None


def test_copy_of_a_running_home_is_a_server_of_its_own(fresh, tmp_path):
    store_a_row(fresh)
    copy = replace(fresh, home=Home(shutil.copytree(fresh.home.path, tmp_path / "copy")))
    try:
        with connect(copy) as connection:
            connection.execute("UPDATE public.kept SET term = 'changed'")
    finally:
        stop(copy)
    assert one(fresh, "TABLE public.kept") == "dialog box"


def test_server_that_no_process_list_shows_is_not_started_twice(running, monkeypatch):
    monkeypatch.setattr(processes, "_is_server", lambda process, home: False)
    with pytest.raises(ServerError, match="running in another container"):
        list_corpora(running)
    assert (running.home.data / "postmaster.pid").exists()


def test_failed_start_gives_the_servers_reason(fresh):
    store_a_row(fresh)
    stop(fresh)
    with (fresh.home.data / "postgresql.conf").open("a") as settings:
        settings.write("fsync = perhaps\n")
    with pytest.raises(ServerError, match=r"did not start: .*contains errors.*server\.log"):
        connect(fresh)


def test_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match="Set COMPDB_HOME"):
        connect(replace(locate(), home=Home(tmp_path / "file")), create=True)
