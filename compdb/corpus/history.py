"""The methods of `Corpus` that list operations and take them back."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass, field

import psycopg

from compdb.corpus.connected import Connected
from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.operations import (
    LeftAlone,
    acting_as,
    author,
    begin_operation,
    finish_operation,
)
from compdb.errors import NotFoundError, UsageError


@dataclass
class RevertReport:
    """What a revert took back, and what it left."""

    target: Record  # the operation that was taken back
    operation: int | None = None  # the revert's own; None if it changed nothing
    reverted: list[str] = field(default_factory=list)  # terms or paths
    left: list[LeftAlone] = field(default_factory=list)
    dry_run: bool = False


class History(Connected):
    """Lists operations, takes them back, and names their author."""

    def acting_as(self, name: str) -> AbstractContextManager[None]:
        """Within this, every change that this thread makes is that person's, whatever `by` says."""
        return acting_as(name)

    def history(
        self, term: str | None = None, *, operation: int | None = None, limit: int | None = None
    ) -> list[Record]:
        """The operations, the latest first. With a term or an operation, its changes in order."""
        store = self.store()
        if term is not None and operation is not None:
            raise UsageError("Give a term or --operation, not both.")
        if operation is not None:
            return store.records("history_of_operation", id=_find(store, operation)["id"])
        if term is None:
            return store.records("operations", id=None, limit=limit)
        from compdb.dictionary.matching import entry_lemmas
        from compdb.dictionary.spelling import tidy

        [lemmas] = entry_lemmas(store, [tidy(term)])
        return store.records("history_of_term", term=tidy(term), lemmas=lemmas)

    def revert(
        self, operation: int | str, *, by: str | None = None, dry_run: bool = False
    ) -> RevertReport:
        """Take back the operation with this number, or the "last". Later changes stay."""
        store = self._for_deciding(refresh=False)  # a refresh would become the "last" operation
        report = RevertReport(_find(store, operation), dry_run=dry_run)
        if report.target["kind"] in ("approval", "approve", "return", "resubmit"):
            raise UsageError(
                f"Operation {report.target['id']} is about approval, and changed no entry. To take "
                "an approved change back, revert the change itself, and approve that."
            )
        by = author(store, by)
        if report.target["entries"]:
            _revert(store, report, by)
        else:
            store.require("owner")
            with store.writing():
                _revert(store, report, by)
        return report


def _find(store: Store, operation: int | str) -> Record:
    if operation != "last" and not (str(operation).isascii() and str(operation).isdigit()):
        raise UsageError(
            f"'{operation}' is no operation. Give a number from `compdb history`, or last."
        )
    number = None if operation == "last" else int(operation)
    if found := store.records("operations", id=number, limit=1):
        return found[0]
    if number is None:
        raise NotFoundError("There is no operation to revert yet.")
    raise NotFoundError(f"There is no operation {number}. `compdb history` lists them.")


def _revert(store: Store, report: RevertReport, by: str) -> None:
    number = report.target["id"]
    with store.transaction():
        if report.target["entries"]:
            from compdb.dictionary.reverting import revert_entries

            report.reverted, left = revert_entries(store, number, by)
        else:
            from compdb.ingest.documents.reverting import revert_documents

            begin_operation(store, "revert", None, by)
            outcome = revert_documents(store, number)
            report.reverted, left = outcome.reverted, outcome.left
        report.left = [LeftAlone(*each) for each in left]
        if report.dry_run or not report.reverted:
            raise psycopg.Rollback
        # The summary of a revert's revert would only repeat the first one's.
        about = "" if report.target["reverts"] else f" {report.target['summary']}"
        summary = f"operation {number} ({report.target['kind']}{about})"
        report.operation = finish_operation(store, summary, number)
