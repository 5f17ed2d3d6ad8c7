"""Lists, upgrades and drops corpora."""

from dataclasses import dataclass, replace

from psycopg import errors

from compdb import postgres
from compdb.admin.logins import drop_logins
from compdb.admin.session import Confirm, owners_session, session
from compdb.errors import UsageError
from compdb.postgres import Address
from compdb.postgres.connections import Connection
from compdb.store import definitions, schema
from compdb.store.statements import statement


@dataclass(frozen=True)
class Summary:
    """The figures are None where the login may not read them."""

    corpus: str
    language: str | None = None
    documents: int | None = None
    words: int | None = None
    decisions: int | None = None
    bytes: int | None = None


def summarise(address: Address) -> list[Summary]:
    """Every corpus on the address's server that its login can open. None is upgraded."""
    summaries = []
    for name in postgres.list_corpora(address):
        with session(replace(address, corpus=name)) as connection:
            summaries.append(_summary(connection))
    return summaries


def upgrade(address: Address) -> bool:
    """Bring the schema up to this release. False if there was nothing to do."""
    with owners_session(address) as connection:
        if schema.stored_revision(connection) is None:
            raise address.not_found()
        return schema.upgrade(connection, address)


def drop(address: Address, confirm: Confirm | None = None) -> None:
    """Delete the corpus's database and its two roles."""
    with owners_session(address) as connection:
        is_corpus = schema.stored_revision(connection) is not None
        ours = {"public": [each.oid for each in definitions.installed(connection)]}
        own = connection.execute(statement("users_own_relations").encode(), ours).fetchall()
        contents = describe_contents(connection) if is_corpus else "nothing stored"
    tables = [name for name, holds_rows in own if holds_rows]
    if not is_corpus and (own or not address.private):
        raise address.not_found()
    if tables and not address.private:
        raise UsageError(
            f"The database of {address.describe()} also holds tables that are not compdb's, and "
            f"that no compdb backup has: {_some(tables)}. Move or drop those first."
        )
    if own:
        contents += f", and your own {_some([name for name, _ in own])}"
    if confirm:
        confirm(f"Delete {address.describe()} for good, with {contents}?")
    postgres.drop(address)
    drop_logins(address)


def describe_contents(connection: Connection) -> str:
    summary = _summary(connection)
    if summary.documents is None:
        return "all its documents and decisions"
    counts = {"document": summary.documents, "decision": summary.decisions}
    return " and ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())


def _summary(connection: Connection) -> Summary:
    try:
        figures = connection.execute(statement("corpus_summary").encode()).fetchone()
    except (errors.InsufficientPrivilege, errors.UndefinedTable):
        figures = None
    return Summary(connection.info.dbname, *figures or ())


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
