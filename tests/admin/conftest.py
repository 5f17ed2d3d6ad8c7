import shutil
from dataclasses import replace
from itertools import count

import pytest
from psycopg import sql

from compdb import Corpus
from compdb.database import definitions, postgres, schema, statements
from compdb.database.postgres.home import Home

MANUAL = """
Open the dialog box. The dialog box shows the print queue. Close the dialog box when you are done.
The print queue holds each print job. A print job waits in the print queue until the toner is warm.
Replace the toner cartridge when the status light blinks. Shake the toner cartridge gently.
The old toner cartridge goes in the café's bin. Cancel a print job with the red button.
"""
NEXT_MIGRATION = """
from alembic import op

from compdb.database.tables import metadata

revision = "9999"
down_revision = "{previous}"


def upgrade():
    for table in metadata.tables:
        op.execute(f"ALTER TABLE {{table}} ADD trial text DEFAULT 'tried', ADD passing integer")
        op.execute(f"ALTER TABLE {{table}} DROP passing")
    op.execute("ALTER TABLE compdb_internal.totals ALTER words TYPE integer")
    op.execute("ALTER TABLE compdb_internal.entries ADD shout text")
    op.execute("UPDATE compdb_internal.entries SET shout = upper(term)")
"""
_numbers = count()


@pytest.fixture
def fill(write):
    """Gives a corpus text, scores, decisions and a translation."""

    def fill(corpus):
        corpus.ingest(write("manual.txt", MANUAL), label="printer", jobs=1)
        corpus.accept("dialog box", "100% \\N 'odd' term", by="lexicographer", note="a\ttab")
        corpus.set_translation("dialog box", "fr", "boîte de dialogue")
        corpus.rescore()
        corpus.reject("red button")
        return corpus

    return fill


@pytest.fixture
def filled(corpus, fill):
    return fill(corpus)


@pytest.fixture
def views():
    """Gives the rows of every public view of a corpus."""

    def views(address):
        with postgres.connect(address) as connection:
            names = connection.execute("SELECT viewname FROM pg_views WHERE schemaname = 'compdb'")
            # Every restore gives the feed a new id.
            query = sql.SQL("SELECT (to_jsonb(whole) - 'feed_id')::text FROM compdb.{} AS whole")
            return {
                name: sorted(connection.execute(query.format(sql.Identifier(name))))
                for (name,) in names.fetchall()
            }

    return views


@pytest.fixture(scope="session")
def team_server(tmp_path_factory):
    """A second server, which stands for a team's own. Gives the superuser's address."""
    address = postgres.Address("administration", Home(tmp_path_factory.mktemp("team")))
    with postgres.connect(address, create=True) as connection:
        connection.execute("GRANT CONNECT ON DATABASE postgres TO PUBLIC")
    yield address
    postgres.stop(address)


@pytest.fixture
def team(team_server):
    """Makes an empty database there, whose owner has no rights but those named. Gives its URL."""

    def team(rights=""):
        name = f"client_{next(_numbers)}"
        with postgres.connect(team_server) as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN {rights} PASSWORD 's3cret'")
            connection.execute(f"CREATE DATABASE {name} OWNER {name}")
        return postgres.connection_url(replace(team_server, corpus=name), (name, "s3cret"))

    return team


@pytest.fixture
def private(tmp_path_factory, template, monkeypatch):
    """A new corpus on the private server, wherever the other tests run."""
    monkeypatch.delenv("COMPDB_URL", raising=False)
    monkeypatch.setenv("COMPDB_CORPUS", f"Private {next(_numbers)}")
    with Corpus() as corpus:
        yield corpus
    if not template.private:
        postgres.stop(corpus.address)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Turns this compdb into a later one that changes every table and has one more view.

    `more` is SQL that runs after the views and functions are made.
    """

    def next_release(more=""):
        root = tmp_path / "release"
        for name in ("migrations", "sql"):
            shutil.copytree(statements.shipped_folder(name), root / name, dirs_exist_ok=True)
        migration = root / "migrations" / "versions" / "9999_shout.py"
        if not migration.exists():
            migration.write_text(NEXT_MIGRATION.format(previous=schema.REVISION))
        view = "CREATE OR REPLACE VIEW compdb.shouts AS SELECT shout FROM compdb_internal.entries;"
        (root / "sql" / "schema" / "99_shouts.sql").write_text(view + more)
        for module in (schema, definitions):
            monkeypatch.setattr(module, "shipped_folder", lambda name: root / name)
        monkeypatch.setattr(schema, "REVISION", "9999")

    return next_release
