"""Takes documents out: by name, or because they have left their folder."""

import os
from collections.abc import Sequence
from typing import Any

from compdb.ingest.reports import IngestReport, Outcome
from compdb.ingest.stored_text import release
from compdb.notices import log
from compdb.reading.discovery import real_path
from compdb.store.connection import Store
from compdb.store.selection import Doc, documents_named


def remove(store: Store, docs: Sequence[Doc]) -> list[dict[str, Any]]:
    """All or none. A job's label spares the documents that another job has too."""
    with store.writing(), store.transaction():
        named = [(doc, row) for doc in docs for row in documents_named(store, doc)]
        leaving = {row.id for _, row in named if not row.is_label}
        labels = [doc for doc, row in named if row.is_label]
        labelled = [row.id for _, row in named if row.id not in leaving]
        for document in store.rows("other_labels", ids=labelled, labels=labels):
            if document.labels:
                store.run("set_labels", id=document.id, labels=document.labels)
                log.warning("Kept %s, which is also in %s.", document.path, document.labels[-1])
            else:
                leaving.add(document.id)
        removed = store.records("list_documents", ids=list(leaving))
        _delete(store, sorted(leaving))
    return removed


def find_prunable(store: Store, folders: Sequence[Doc], report: IngestReport) -> list[Outcome]:
    """The stored documents that the folders, just ingested, no longer hold."""
    holders = {item.path: item.document for item in report.outcomes if item.action != "failed"}
    prunable: dict[int, Outcome] = {}
    for folder in (real_path(str(folder)) for folder in folders):
        for stored in store.rows("documents_under", folder=str(folder)) if folder.is_dir() else ():
            if holders.get(stored.path, stored.id) != stored.id or _is_gone(stored.path):
                prunable[stored.id] = Outcome(stored.path, "pruned", stored.id)
    return list(prunable.values())


def prune(store: Store, leaving: list[Outcome]) -> None:
    ids = [outcome.document for outcome in leaving if outcome.document]
    with store.writing(), store.transaction():
        store.run("pass_labels_on", ids=ids)
        _delete(store, ids)


def _delete(store: Store, ids: list[int]) -> None:
    store.run("use_indexes_only")
    for id_ in ids:
        if (content := store.value("delete_document", id=id_)) is not None:
            release(store, content)


def _is_gone(path: str) -> bool:
    try:
        os.lstat(path)
    except OSError as error:
        # A folder that cannot be read just now is no proof.
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
