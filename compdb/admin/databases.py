"""Lists, upgrades and drops corpora."""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from psycopg import errors

from compdb.admin.logins import drop_logins, join_logins
from compdb.admin.reanalysing import finish_upgrade
from compdb.admin.session import Confirm, keep_safety_copy, owners_session, session
from compdb.database import copies, definitions, postgres, schema
from compdb.database.connection import Store
from compdb.database.postgres import Address
from compdb.database.postgres.connections import Connection
from compdb.database.statements import statement
from compdb.errors import CompdbError, UsageError


@dataclass(frozen=True)
class Summary:
    """A row of `compdb db list`. The figures are None where the login may not read them."""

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
    """Bring the schema, the stored text and the scores up to this release. False if they were."""
    with owners_session(address) as connection:
        if schema.stored_revision(connection) is None:
            raise address.not_found()
        is_migrated = schema.upgrade(connection, address)
    with closing(Store(address)) as store:
        return finish_upgrade(store) or is_migrated


def drop(address: Address, confirm: Confirm | None = None, *, purge: bool = False) -> Path | None:
    """Delete the corpus's database and its two roles. Gives the safety copy, if one is kept.

    `purge` keeps none, and erases the earlier ones, also of a corpus that is gone already.
    """
    erased = copies.copies_of(address) if purge else []
    their_words = f"{len(erased)} automatic backup{'s' * (len(erased) != 1)}"
    if erased and address.corpus not in postgres.list_corpora(address):
        if confirm:
            confirm(f'Erase the {their_words} of the dropped corpus "{address.corpus}" for good?')
        copy = None
    else:
        revision, contents = _what_would_go(address)
        is_copied = revision and address.private and not purge
        if confirm:
            contents += f", and its {their_words}" * bool(erased)
            confirm(
                f"Delete {address.describe()}{'' if is_copied else ' for good'}, with {contents}?"
            )
        copy = keep_safety_copy(address, revision, "drop") if revision and is_copied else None
        join_logins(address)
        postgres.drop(address)
        drop_logins(address)
        _forget_roles(address)
    for path in erased:
        path.unlink(missing_ok=True)
    return copy


def _forget_roles(address: Address) -> None:
    from compdb.accounts.directory import Accounts

    with suppress(CompdbError), closing(Accounts(address, create=False)) as accounts:  # often none
        accounts.forget_corpus(address.corpus)


def _what_would_go(address: Address) -> tuple[str | None, str]:
    """The schema's revision, and the contents in words. Refuses what is not compdb's to drop."""
    with owners_session(address) as connection:
        revision = schema.stored_revision(connection)
        ours = {"public": [each.oid for each in definitions.installed(connection)]}
        own = connection.execute(statement("users_own_relations").encode(), ours).fetchall()
        contents = describe_contents(connection) if revision else "nothing stored"
    tables = [name for name, holds_rows in own if holds_rows]
    if not revision and (own or not address.private):
        raise address.not_found()
    if tables and not address.private:
        raise UsageError(
            f"The database of {address.describe()} also holds tables that are not compdb's, and "
            f"that no compdb backup has: {_some(tables)}. Move or drop those first."
        )
    if own:
        contents += f", and your own {_some([name for name, _ in own])}, which no backup holds"
    return revision, contents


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
