import os

import psycopg
import pytest
from psycopg import pq, sql

from compdb import Corpus
from compdb.database import postgres
from tests.texts import manual

ODD_SETTINGS = {
    "DateStyle": "SQL, DMY",
    "IntervalStyle": "sql_standard",
    "TimeZone": "Pacific/Kiritimati",
    "search_path": "nowhere",
    "extra_float_digits": "-12",
    "client_encoding": "LATIN1",
    "bytea_output": "escape",
    "standard_conforming_strings": "off",
    "array_nulls": "off",
    "transform_null_equals": "on",
    "quote_all_identifiers": "on",
    "gin_fuzzy_search_limit": "1",
    "default_transaction_isolation": "serializable",
    "statement_timeout": "200ms",
    "lock_timeout": "1ms",
    "idle_in_transaction_session_timeout": "1ms",
}
COMMANDS = (
    ["status"],
    ["top"],
    ["documents"],
    ["contexts", "dialog box"],
    ["explain", "dialog box"],
    ["sql", r"SELECT *, '\x'::text AS slash, '1 day'::interval FROM dictionary, pg_sleep(0.3)"],
)


def test_no_setting_of_the_database_changes_a_result(corpus, write, run):
    corpus.ingest(write("manual.txt", manual(1) + " Open the dialog box."), jobs=1)
    corpus.accept("Łódź tram (6.1)")
    corpus.rescore()
    usual = [run(*command, "--json") for command in COMMANDS]
    assert [result.status for result in usual] == [0] * len(COMMANDS)
    for name, value in ODD_SETTINGS.items():
        names = map(sql.Identifier, (corpus.address.corpus, name))
        corpus.sql(sql.SQL("ALTER DATABASE {} SET {} = {}").format(*names, value).as_string())
    assert [run(*command, "--json") for command in COMMANDS] == usual
    for command in (["ingest", write("more.txt", "The fuser unit is hot.")], ["rescore"]):
        assert run(*command).status == 0
    assert run("accept", "fuser unit").status == 0


def test_functions_do_not_depend_on_how_a_client_reads_backslashes(corpus):
    corpus.accept("log-in page (old)")
    query = "SELECT term, lemmas FROM compdb.lookup('Log-in pages (old)')"
    url = postgres.connection_url(corpus.address)
    with psycopg.connect(url, options="-c standard_conforming_strings=off") as client:
        assert client.execute(query).fetchall() == [tuple(corpus.sql(query)[0].values())]


@pytest.mark.parametrize("value", ["system", "direct", "1"])
def test_no_variable_of_the_shell_reaches_the_private_server(template, monkeypatch, value):
    names = [option.envvar.decode() for option in pq.Conninfo.get_defaults() if option.envvar]
    for name in (*names, "PGDATESTYLE", "PGTZ", "PGGEQO", "PGSERVICEFILE", "PGREQUIRESSL"):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PGHOSTADDR", "127.0.0.1")
    monkeypatch.delenv("COMPDB_URL", raising=False)
    with Corpus(name="surrounded") as corpus:
        assert corpus.config("threshold", 1) == {"threshold": 1}
        assert corpus.status()["documents"] == 0
    assert os.environ["PGSERVICE"] == value
    if not template.private:
        postgres.stop(corpus.address)
