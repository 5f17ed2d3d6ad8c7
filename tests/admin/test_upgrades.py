import logging
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from compdb import Corpus, admin
from compdb.database import postgres, schema
from compdb.database.statements import shipped_folder
from compdb.database.tables import metadata
from compdb.errors import ServerError
from compdb.notices import log

# Alembic's comparison passes over CHECK constraints and collations.
DEFINITIONS = """
SELECT attrelid::regclass::text, concat_ws(' ', attname, format_type(atttypid, atttypmod),
    attnotnull, attidentity, attcollation::regcollation, pg_get_expr(adbin, adrelid))
FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
WHERE relnamespace = 'compdb_internal'::regnamespace AND relkind = 'r' AND attnum > 0
    AND NOT attisdropped
UNION ALL
SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'compdb_internal'::regnamespace
UNION ALL
SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'compdb_internal'
"""


def revision(address):
    with postgres.connect(address) as connection:
        return schema.stored_revision(connection)


def but_for_the_rescore(views):
    """An upgrade ends with one, which also takes in what awaited it."""
    scored = ("candidates", "changes", "rescore_runs", "status", "cluster_stats")
    return {name: rows for name, rows in views.items() if name not in scored}


def backups(corpus):
    return list((corpus.address.home.path / "backups").glob(f"{corpus.address.slug}-*"))


def test_revision_is_the_last_migration_and_file_names_give_the_revisions():
    scripts = ScriptDirectory(str(shipped_folder("migrations")))
    assert scripts.get_heads() == [schema.REVISION]
    assert all(schema.is_known(script.revision) for script in scripts.walk_revisions())


def test_migrations_give_the_declared_schema(corpus, team):
    def engine(address):
        return create_engine(
            "postgresql+psycopg://", creator=lambda: postgres.connect(address), poolclass=NullPool
        )

    def definitions(connection):
        rows = connection.exec_driver_sql(DEFINITIONS)
        return sorted(tuple(row) for row in rows if "alembic_version" not in row[0])

    empty = postgres.locate(url := team(), url.rpartition("/")[2])
    with engine(corpus.address).connect() as migrated, engine(empty).connect() as declared:
        declared.exec_driver_sql("CREATE SCHEMA compdb_internal")
        metadata.create_all(declared)
        assert definitions(migrated) == definitions(declared) != []
        options = {"include_schemas": True, "version_table_schema": metadata.schema}
        assert compare_metadata(MigrationContext.configure(migrated, opts=options), metadata) == []


def test_private_corpus_upgrades_itself_after_a_backup(private, fill, views, next_release, run):
    before = views(fill(private).address)
    reader = admin.login_url(private.address, "reader")
    next_release()
    result = run("status")
    assert result.status == 0
    assert "to 9999" in result.err
    after = views(postgres.locate(reader))
    assert ('{"shout": "DIALOG BOX"}',) in after.pop("shouts")
    assert but_for_the_rescore(after) == but_for_the_rescore(before)

    (backup,) = backups(private)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert stat.S_IMODE(backup.parent.stat().st_mode) == 0o700
    assert str(backup) in result.err


def test_shared_corpus_waits_for_the_command_and_keeps_views_and_grants(
    team, fill, next_release, run, tmp_path
):
    url, colleague = team(), team()
    name = colleague.rpartition("/")[2]
    with Corpus(url) as corpus:
        fill(corpus)
        for statement in (
            "CREATE VIEW public.mine AS SELECT term FROM compdb.candidates",
            "CREATE VIEW public.found AS SELECT term FROM compdb.lookup('dialog boxes')",
            f"GRANT SELECT ON public.mine, public.found, compdb.status TO {name}",
            f"GRANT USAGE ON SCHEMA compdb TO {name}",
            "GRANT EXECUTE ON FUNCTION compdb.lookup TO PUBLIC",
        ):
            corpus.sql(statement)
    next_release()
    refused = run("status", "--db", url)
    assert refused.status == 1
    assert "compdb db upgrade" in refused.err
    assert run("db", "backup", tmp_path / "before.zip", "--db", url).status == 0
    assert revision(corpus.address) != "9999"

    assert run("db", "upgrade", "--db", url, "--json").json == {"schema": "9999", "upgraded": True}
    assert run("db", "upgrade", "--db", url, "--json").json["upgraded"] is False
    with psycopg.connect(colleague, dbname=corpus.address.corpus) as connection:
        assert ("print queue",) in connection.execute("TABLE public.mine").fetchall()
        assert connection.execute("TABLE public.found").fetchall() == [("dialog box",)]
        assert connection.execute("SELECT documents FROM compdb.status").fetchall() == [(1,)]
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            connection.execute("SELECT compdb.accept('print job')")


def test_newer_schema_is_refused_by_name(corpus, run, tmp_path):
    admin.backup(corpus.address, tmp_path / "backup.zip")
    reader = admin.login_url(corpus.address, "reader")
    corpus.sql("UPDATE compdb_internal.alembic_version SET version_num = '4711'")
    assert "Upgrade compdb" in run("status", "--db", reader).err
    for command in (["status"], ["db", "upgrade"], ["db", "restore", tmp_path / "backup.zip"]):
        result = run(*command)
        assert result.status == 1
        assert f"schema 4711, but this compdb knows only up to {schema.REVISION}" in result.err


@pytest.mark.parametrize("end", ["SELECT 1 / 0", "SELECT pg_terminate_backend(pg_backend_pid())"])
def test_interrupted_upgrade_leaves_the_corpus_as_it_was(filled, views, next_release, end):
    before = revision(filled.address), views(filled.address)
    next_release(more=end)
    with pytest.raises(ServerError):
        admin.upgrade(filled.address)
    assert (revision(filled.address), views(filled.address)) == before
    next_release()
    assert admin.upgrade(filled.address)


def test_commands_at_once_upgrade_once_when_an_open_transaction_ends(private, next_release):
    class Watcher(logging.Handler):
        def emit(self, record):
            if "open transactions" in record.getMessage():
                waiting.set()

    private.config("threshold", 1)
    next_release()
    waiting, watcher = threading.Event(), Watcher()
    log.addHandler(watcher)
    with ThreadPoolExecutor(2) as pool, postgres.connect(private.address) as client:
        with client.transaction():
            client.execute("TABLE compdb.candidates")
            upgrades = [pool.submit(admin.upgrade, private.address) for _ in range(2)]
            assert waiting.wait(60)
            assert private.sql("SELECT words FROM status") == [{"words": 0}]
        assert True in [upgrade.result() for upgrade in upgrades]
    log.removeHandler(watcher)
    assert len(backups(private)) == 1


@pytest.mark.parametrize("target", ["new", "outdated", "upgraded"])
def test_backup_of_an_earlier_release_is_migrated(
    filled, views, team, next_release, tmp_path, target
):
    before = views(filled.address)
    admin.backup(filled.address, tmp_path / "old.zip")
    url = team()
    with Corpus(url, url.rpartition("/")[2]) as corpus:
        if target != "new":
            corpus.config("threshold", 1)
            corpus.accept("paper tray")
            corpus.sql("CREATE VIEW public.mine AS SELECT term FROM compdb.dictionary")
        corpus.close()
        next_release()
        if target == "upgraded":
            admin.upgrade(corpus.address)
        admin.restore(corpus.address, tmp_path / "old.zip")
        after = views(corpus.address)
        assert ('{"shout": "DIALOG BOX"}',) in after.pop("shouts")
        if target != "new":
            assert {"term": "dialog box"} in corpus.sql("TABLE public.mine")
            assert set(after.pop("history")) > set(before.pop("history"))
        assert but_for_the_rescore(after) == but_for_the_rescore(before)
        assert corpus.accept("print job")[0]["id"] > len(before["dictionary"])


SHAPES = {
    "rows": ("SETOF compdb.shouts", "SELECT * FROM compdb.shouts"),
    "columns": ("TABLE (shout text)", "SELECT shout FROM compdb.shouts"),
    "value": ("text", "SELECT min(shout) FROM compdb.shouts"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_function_changes_its_signature_under_a_users_view(private, next_release, shape):
    def function(name, parameters, result, body):
        return (
            f"CREATE OR REPLACE FUNCTION compdb.{name}({parameters}) RETURNS {result}"
            f" STABLE SECURITY DEFINER BEGIN ATOMIC {body}; END;"
        )

    def release(parameters, result, body):
        more = "".join(function(name, parameters, result, body) for name in ("used", "unused"))
        next_release(more)
        with postgres.connect(private.address) as connection, connection.transaction():
            schema.install(connection, private.address)

    private.config("threshold", 1)
    private.accept("dialog box")
    result, body = SHAPES[shape]
    release("a text", result, body)
    private.sql("CREATE VIEW public.mine (shout) AS SELECT * FROM compdb.used('a')")
    private.sql("GRANT EXECUTE ON FUNCTION compdb.unused TO PUBLIC")
    if shape == "columns":
        result, body = "TABLE (n integer, shout text)", "SELECT 1, shout FROM compdb.shouts"
    for _ in range(2):
        release("a text, b integer DEFAULT 0", result, body)
        assert private.sql("TABLE public.mine") == [{"shout": "DIALOG BOX"}]
        assert private.sql("SELECT * FROM unused('a')")
    rights = "SELECT proname, has_function_privilege('public', oid, 'EXECUTE') FROM pg_proc"
    assert {
        tuple(row.values()) for row in private.sql(rights + " WHERE proname ~ '^(un)?used$'")
    } == {
        ("used", False),
        ("unused", True),
    }
    retired = "SELECT 1 FROM pg_proc WHERE proname ~ '^retired_'"
    assert len(private.sql(retired)) == 1
    private.sql("DROP VIEW public.mine")
    release("a text, b integer DEFAULT 0", result, body)
    assert private.sql(retired) == []


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ("compdb.shouts AS SELECT 'mine' AS shout", "needs the name of your own compdb.shouts"),
        ("public.peek AS TABLE compdb_internal.installed", "view public.peek cannot be kept"),
    ],
)
def test_upgrade_names_a_users_view_rather_than_lose_it(corpus, next_release, own, message):
    corpus.sql(f"CREATE VIEW {own}")
    before = corpus.sql(f"TABLE {own.split()[0]}")
    next_release()
    with pytest.raises(ServerError, match=message):
        admin.upgrade(corpus.address)
    assert corpus.sql(f"TABLE {own.split()[0]}") == before


def test_what_an_administrators_upgrade_makes_belongs_to_the_owner(team, team_server, next_release):
    url = team()
    with Corpus(url) as corpus:
        corpus.config("threshold", 1)
        corpus.sql("ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC")
        next_release()
        assert admin.upgrade(replace(team_server, corpus=corpus.address.corpus))
        owners = corpus.sql(
            "SELECT relowner::regrole::text AS name FROM pg_class"
            " WHERE relnamespace::regnamespace::text ~ '^compdb' UNION"
            " SELECT proowner::regrole::text FROM pg_proc"
            " WHERE pronamespace::regnamespace::text ~ '^compdb'"
        )
        assert owners == [{"name": corpus.address.corpus}]
        needed = "has_function_privilege('public', 'compdb_internal.fold(text)', 'EXECUTE')"
        assert corpus.sql(f"SELECT {needed} AS may") == [{"may": True}]


def test_failed_upgrade_leaves_no_backup_behind(private, next_release):
    private.config("threshold", 1)
    next_release(more="SELECT 1 / 0")
    with pytest.raises(ServerError):
        admin.upgrade(private.address)
    assert backups(private) == []
