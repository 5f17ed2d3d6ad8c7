"""Tests run on a real PostgreSQL: a private cluster of their own, or COMPDB_TEST_URL's server."""

import json
import os
import signal
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from psycopg import sql

from compdb import Corpus
from compdb.cli import main
from compdb.database import postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_numbers = count()


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _never_the_developers_corpus(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COMPDB_URL", raising=False)
        patch.delenv("COMPDB_CORPUS", raising=False)
        patch.setenv("COMPDB_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def template(_never_the_developers_corpus):
    """The address of an empty corpus that others are cloned from."""
    with Corpus(os.environ.get("COMPDB_TEST_URL"), f"template_{os.getpid()}") as corpus:
        corpus.store(create=True)
        if corpus.address.private:
            # Hundreds of databases come and go, and none needs to survive a power cut.
            corpus.sql("ALTER SYSTEM SET fsync = off")
            corpus.sql("SELECT pg_reload_conf()")
    yield corpus.address
    postgres.drop(corpus.address)
    if corpus.address.private:
        postgres.stop(corpus.address)


@pytest.fixture(scope="session")
def clone(template):
    """Makes an empty corpus, which is dropped when the session ends."""
    url = os.environ.get("COMPDB_TEST_URL")
    made = []
    anchor = postgres.locate(url, f"anchor_{os.getpid()}")
    with postgres.connect(anchor, create=True) as connection:

        def make():
            corpus = Corpus(url, f"test_{os.getpid()}_{next(_numbers)}")
            names = map(sql.Identifier, (corpus.address.corpus, template.corpus))
            connection.execute(sql.SQL("CREATE DATABASE {} TEMPLATE {}").format(*names))
            made.append(corpus)
            return corpus

        yield make
    for corpus in made:
        corpus.close()
        postgres.drop(corpus.address)
    postgres.drop(anchor)


@pytest.fixture
def corpus(clone, monkeypatch):
    """An empty corpus, which is also the one that commands use."""
    with clone() as corpus:
        monkeypatch.setenv("COMPDB_CORPUS", corpus.address.corpus)
        if not corpus.address.private:
            monkeypatch.setenv("COMPDB_URL", os.environ["COMPDB_TEST_URL"])
        yield corpus


@pytest.fixture
def write(tmp_path):
    """Writes a text file under the test's folder, and gives its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as leaving:
            main([str(argument) for argument in arguments])
        return Result(leaving.value.code or 0, *capsys.readouterr())

    return run
