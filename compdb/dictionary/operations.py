"""Operations: the numbered units that `compdb history` lists and `compdb revert` takes back."""

import getpass
import json
from collections.abc import Iterator
from contextlib import contextmanager

from compdb.database.connection import Store


def person(name: str | None) -> str | None:
    """Everyone shares the private server's login, so the default is the user's own name."""
    try:
        return name or getpass.getuser()
    except (KeyError, OSError):
        return None


def begin_operation(store: Store, kind: str, summary: str | None, by: str | None = None) -> int:
    """The id of the current transaction's operation, which the first call starts. Owner only."""
    return store.value("begin_operation", kind=kind, summary=summary, by=person(by))


def summarise_operation(store: Store, operation: int, summary: str) -> None:
    store.run("summarise_operation", id=operation, summary=summary)


def current_operation(store: Store) -> int | None:
    """None until the current transaction has changed something."""
    return store.value("current_operation")


def finish_operation(store: Store, summary: str, reverts: int | None = None) -> int | None:
    """Describe the current transaction's operation, and give its id; None if nothing changed."""
    return store.value("finish_operation", summary=summary, reverts=reverts)


@contextmanager
def dictionary_operation(
    store: Store, kind: str, summary: str | None, by: str | None = None
) -> Iterator[None]:
    """A transaction whose changes to the dictionary are one operation, if it makes any."""
    with store.transaction():
        announced = {"kind": kind, "summary": summary, "done_by": person(by)}
        store.run("announce_operation", operation=json.dumps(announced))
        yield
