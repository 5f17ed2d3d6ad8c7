"""Operations: the numbered units that `compdb history` lists and `compdb revert` takes back."""

import getpass
import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from compdb.database.connection import Store

_actor: ContextVar[str | None] = ContextVar("actor", default=None)


@dataclass(frozen=True)
class LeftAlone:
    """Something that a revert did not take back, because it was changed again since."""

    name: str  # a term or a path
    reason: str


@contextmanager
def acting_as(name: str) -> Iterator[None]:
    """Within this, every change that this thread makes is that person's, whatever `by` says."""
    token = _actor.set(name)
    try:
        yield
    finally:
        _actor.reset(token)


def person(name: str | None) -> str | None:
    """The author of a change. Every write asks here.

    The default is the user's own name, since everyone shares the private server's login.
    """
    try:
        return _actor.get() or name or getpass.getuser()
    except (KeyError, OSError):
        return None


def author(store: Store, name: str | None) -> str:
    """`person`, or else the login."""
    return person(name) or store.connection.info.user


def begin_operation(store: Store, kind: str, summary: str | None, by: str | None = None) -> int:
    """The id of the current transaction's operation, which the first call starts. Owner only."""
    return store.value("begin_operation", kind=kind, summary=summary, by=person(by))


def summarise_operation(store: Store, operation: int, summary: str) -> None:
    store.run("summarise_operation", id=operation, summary=summary)


def current_operation(store: Store) -> int | None:
    """None until the current transaction has changed something."""
    return store.value("current_operation")


def operation_of_step(
    store: Store, session: str | None, step: int | None, by: str | None = None
) -> int | None:
    """The operation that a numbered step made, if any. With `by`, only if it is that person's."""
    return store.value("operation_of_step", session=session, step=step, by=by)


def finish_operation(store: Store, summary: str, reverts: int | None = None) -> int | None:
    """Describe the current transaction's operation, and give its id; None if nothing changed."""
    return store.value("finish_operation", summary=summary, reverts=reverts)


@contextmanager
def dictionary_operation(
    store: Store,
    kind: str,
    summary: str | None,
    by: str | None = None,
    session: str | None = None,
    step: int | None = None,
) -> Iterator[None]:
    """A transaction whose changes to the dictionary are one operation, if it makes any."""
    with store.transaction():
        announced: dict[str, object] = {"kind": kind, "summary": summary, "done_by": person(by)}
        announced |= {"session": session, "step": step}
        store.run("announce_operation", operation=json.dumps(announced))
        yield
