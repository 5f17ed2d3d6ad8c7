"""`compdb serve` and `compdb user`, as an administrator runs them."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from compdb import Corpus
from compdb.database import postgres
from tests.web.team import PASSWORD, api, client, signed_in

TEXT = b"Oil the zymurgy valve every year. The zymurgy valve turns the nacelle into the wind."


@contextmanager
def command_server(log):
    command = [sys.executable, "-m", "compdb", "serve", "--port", "0"]
    with (
        log.open("a") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            yield SimpleNamespace(url=process.stdout.readline().strip(), process=process)
        finally:
            process.terminate()


@pytest.fixture
def user(run, feed, accounts, corpus):
    def user(*arguments, password=None):
        if password is not None:
            feed(password)
        return run("user", *arguments, *["--password-stdin"] * (password is not None))

    return user


def test_people_and_tokens_are_managed_by_command(user, accounts, corpus):
    assert "8 to" in user("add", "ada", "--role", "reviewer", password="short").err
    assert user("add", "ada", "--role", "admin", "--corpus", "mistyped").status == 1
    assert accounts.people() == []
    assert user("add", "Ada", "--role", "reviewer", password=PASSWORD).status == 0
    assert user("add", "ada", "--role", "approver").status == 0
    (listed,) = user("list", "--json").json
    assert (listed["name"], listed["roles"]) == ("Ada", {corpus.address.corpus: "approver"})
    session = accounts.sign_in("ada", PASSWORD, "")
    first, second = (user("token", "ada", *more).out.strip() for more in ([], ["--quiet"]))
    user("revoke", user("tokens", "--json").json[0]["id"])
    assert [bool(accounts.actor(each, ["token"])) for each in (first, second)] == [False, True]
    user("remove", "ada")
    assert not accounts.actor(second, ["token"]) and not accounts.actor(session, ["session"])
    assert "has no role" in user("token", "ada").err


def test_accounts_come_back_from_their_backup(user, accounts, corpus, tmp_path):
    user("add", "ada", "--role", "reviewer", password=PASSWORD)
    user("administrator", "root")
    token, before, file = user("token", "ada").out.strip(), accounts.people(), tmp_path / "a.json"
    user("backup", file)
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    assert PASSWORD not in file.read_text() and token not in file.read_text()
    assert "exists" in user("backup", file).err
    user("remove", "ada", "--everywhere")
    damaged = tmp_path / "damaged.json"
    damaged.write_text(json.dumps(json.loads(file.read_text()) | {"people": []}))
    assert "no whole backup" in user("restore", damaged, "--yes").err
    assert [each.name for each in accounts.people()] == ["root"]
    assert user("restore", file, "--yes").status == 0
    assert accounts.people() == before
    assert accounts.actor(token, ["token"]) and accounts.sign_in("ada", PASSWORD, "")


def test_a_dropped_corpus_takes_its_roles_along(user, run, accounts):
    name = ["--corpus", f"dropped_{os.getpid()}"]
    with Corpus(name=name[1]) as made:
        made.create("en")
    user("add", "ada", "--role", "admin", *name)
    assert run("db", "drop", "--yes", "--purge", *name).status == 0
    assert accounts.person("ada").roles == {}
    assert accounts.address.corpus not in postgres.list_corpora(made.address)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_an_ingest_is_taken_up_after_everything_was_killed(user, corpus, tmp_path):
    user("add", "ada", "--role", "admin", password=PASSWORD)
    log, place = tmp_path / "log", api(corpus)

    def state(own):
        return own.post(f"{place}/task", json={"kind": "ingest"}).json()

    def wait_for(own, is_reached):
        deadline = time.monotonic() + 180
        while not is_reached(state(own)["phase"]):
            assert time.monotonic() < deadline
            time.sleep(0.1)

    with command_server(log) as server, corpus.store().writing():  # which holds the ingest up
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
        own, file = signed_in(server, "ada"), {"side": "source", "name": "zymurgy.txt"}
        drop = own.post(f"{place}/begin_drop", json={"files": [file | {"size": len(TEXT)}]}).json()
        own.put(f"{place}/upload", params=file | {"drop": drop, "offset": 0}, content=TEXT)
        own.post(f"{place}/ingest", json={"drop": drop, "job": "zymurgy"}).raise_for_status()
        wait_for(own, lambda phase: phase == "Reading the text")
        started = psutil.Process(server.process.pid)
        for process in [*started.children(recursive=True), started]:
            process.send_signal(signal.SIGKILL)

    with command_server(log) as server:
        again = client(server)
        again.cookies = own.cookies
        wait_for(again, lambda phase: phase is None)
        assert "1 added" in state(again)["result"]["summary"]
        assert again.get(f"{place}/contexts?term=zymurgy valve").json()
        assert again.get(f"{place}/contexts?term=no zymurgy").status_code == 404
    assert server.process.returncode == 0
    assert corpus.history()[0]["done_by"] == "ada"
    logged = log.read_text()
    assert '404 contexts ["ada", ' in logged and "Stopped." in logged
    assert not any(each in logged for each in ("zymurgy", PASSWORD, own.cookies["compdb_session"]))
