"""The connection that the parts of `Corpus` share."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

from compdb.admin.reanalysing import finish_upgrade, finish_upgrade_if_possible
from compdb.database import browsing
from compdb.database.connection import Store, is_lost
from compdb.database.copies import forget_expired
from compdb.database.postgres import locate
from compdb.database.rights import Login
from compdb.database.selection import Doc
from compdb.errors import CompdbError, NotFoundError, UsageError
from compdb.notices import log

if TYPE_CHECKING:
    from compdb.dictionary.reports import ImportReport

PathLike = str | Path


def several(items: PathLike | Iterable[PathLike | int] | int) -> list[Doc]:
    listed = [items] if isinstance(items, str | Path | int) else items
    return [item if isinstance(item, int) else str(item) for item in listed]


def flattened(given: Iterable[object]) -> list[str]:
    """`accept(["a", "b"])` means two terms, as `accept("a", "b")` does."""
    texts: list[str] = []
    for each in given:
        if isinstance(each, str | Path):
            texts.append(str(each))
        elif isinstance(each, Iterable) and not isinstance(each, Mapping | bytes):
            texts += flattened(each)
        else:
            raise UsageError(
                f"{each!r:.60} is no string, and nothing was changed. "
                'Give strings or lists of them; of a row, give row["term"].'
            )
    return texts


class Connected:
    """Holds the connection, and opens it for reading, deciding or writing."""

    def __init__(self, url: str | None = None, name: str | None = None) -> None:
        self.address = locate(url, name)
        self._store: Store | None = None
        self._is_announced = False
        self._refreshed_at = -math.inf
        self._unreachable: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._store:
            self._store.close()

    def close_if_lost(self) -> None:
        """After a restart of the database, this lets the next use connect anew, and not fail."""
        if self._store and is_lost(self._store.connection):
            self._store.close()

    def create(self, language: str) -> None:
        """Make the corpus, without any text yet."""
        self._for_writing(language=language)

    def store(self, *, create: bool = False) -> Store:
        """The connection, opened again if it was lost. Not part of the stable API."""
        if self._store is None or self._store.connection.closed:
            finish_upgrade_if_possible(self._open(create))
        return self._open(create)

    def _open(self, create: bool) -> Store:
        if self._store is None or self._store.connection.closed:
            forget_expired(self.address)
            self._store = Store(self.address, create=create)
        return self._store

    def refresh_followed(self, *, every: float = 0) -> list[ImportReport]:
        """Bring the copies of followed corpora up to date, at most once in `every` seconds.

        Writing methods call it, and a server should. It is cheap while nothing has changed, and
        does nothing for a login other than the owner's, which cannot open other corpora.
        """
        if time.monotonic() < self._refreshed_at + every:
            return []
        store, reports = self.store(), []
        for row in store.rows("followed_corpora") if store.login == "owner" else ():
            from compdb.dictionary.following import refresh

            try:
                reports.append(refresh(store, row.corpus))
                self._unreachable.discard(row.corpus)
            except CompdbError as error:
                if row.corpus not in self._unreachable:
                    message = 'The entries from "%s" stay as they are, since it cannot be read: %s'
                    log.warning(message, row.corpus, error)
                self._unreachable.add(row.corpus)
        self._refreshed_at = time.monotonic()
        return reports

    def _for_deciding(
        self, *, create: bool = False, language: str | None = None, refresh: bool = True
    ) -> Store:
        return self._for_writing(create=create, language=language, login="editor", refresh=refresh)

    def _for_writing(
        self,
        *,
        create: bool = True,
        language: str | None = None,
        login: Login = "owner",
        refresh: bool = True,
    ) -> Store:
        from compdb.text.analysis.pipelines import require_analyser

        if language:
            require_analyser(language)  # first, so that a failure leaves no empty corpus behind
        store = self._open(create) if login == "owner" else self.store(create=create)
        store.require(login)
        if login == "owner":
            finish_upgrade(store)  # new text must not be counted beside text of the old analyser
        if not self._is_announced:
            log.info("Writing to %s.", self.address.describe())
            self._is_announced = True
        if language:
            from compdb.ingest.language import choose_language

            choose_language(store, language)
        if refresh and store.is_idle:
            self.refresh_followed()
        return store

    def _if_it_exists(self) -> Store | None:
        try:
            return self.store()
        except NotFoundError:
            return None

    def _for_scores(self) -> Store:
        store = self.store()
        browsing.require_scores(store)
        browsing.warn_if_stale(store)
        return store
