"""Creates a corpus's schema, and checks that it is the one that this release knows."""

import json
import re
from dataclasses import asdict
from typing import Any

import psycopg
from psycopg import sql

from compdb.errors import NotFoundError, ServerError
from compdb.server import Address
from compdb.store.settings import Settings
from compdb.store.statements import shipped_folder, statement

# Checked on every connection without importing Alembic. A change to sql/schema/ needs one too.
REVISION = "0001"
MAX_TERM_LENGTH = 500


def prepare_schema(connection: psycopg.Connection[Any], address: Address, *, create: bool) -> None:
    revision = stored_revision(connection)
    if revision is None and not create:
        raise NotFoundError(f"There is no {address.describe()} yet. Run `compdb ingest PATH`.")
    if revision is None:
        with connection.transaction():
            connection.execute(statement("lock_schema").encode())
            if stored_revision(connection) is None:
                install(connection)
    elif revision != REVISION:
        raise ServerError(f"The corpus has schema {revision}; this compdb knows {REVISION}.")


def stored_revision(connection: psycopg.Connection[Any]) -> str | None:
    if not connection.execute(statement("has_schema").encode()).fetchall()[0][0]:
        return None
    return connection.execute(statement("schema_revision").encode()).fetchall()[0][0]


def install(connection: psycopg.Connection[Any]) -> None:
    """Migrate the tables and replace the views and functions, in the caller's transaction."""
    connection.execute(statement("create_schemas").encode())
    _migrate(connection)
    constants = _constants()
    for path in sorted((shipped_folder("sql") / "schema").glob("*.sql")):
        script = re.sub(
            r"\{\{(\w+)\}\}",
            lambda name: sql.Literal(constants[name[1]]).as_string(connection),
            path.read_text(encoding="utf-8"),
        )
        connection.execute(script.encode())
    connection.execute(statement("add_defaults").encode(), [json.dumps(asdict(Settings()))])


def _migrate(connection: psycopg.Connection[Any]) -> None:
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine

    class Borrowed:
        """The caller's connection, whose transaction SQLAlchemy must leave open."""

        def __getattr__(self, name: str) -> Any:
            if name in ("commit", "rollback", "close"):
                return lambda: None
            return getattr(connection, name)

    engine = create_engine(
        "postgresql+psycopg://", creator=Borrowed, poolclass=StaticPool, use_native_hstore=False
    )
    with engine.connect() as borrowed:
        config = Config(attributes={"connection": borrowed})
        folder = str(shipped_folder("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(config, "head")


def _constants() -> dict[str, Any]:
    from compdb.analysis import lemmas, tags, tokens
    from compdb.counting.identity import JOINT_PATTERN

    return {
        "joint": JOINT_PATTERN,
        "unfolded": "".join(map(chr, tokens.folding())),
        "folded": "".join(tokens.folding().values()),
        "tags": list(tags.TAGS),
        "word": tokens.WORD_PATTERN,
        "letter": tokens.LETTER_PATTERN,
        "elision": tokens.ELISION_PATTERN,
        "eliding": list(tokens.ELIDING_LANGUAGES),
        "longest_word": tokens.MAX_WORD_LENGTH,
        "longest_term": MAX_TERM_LENGTH,
        "plurals": json.dumps(lemmas.PLURAL_ENDINGS),
    }
