"""`compdb remove`: takes documents out, to be brought back or for good."""

from collections.abc import Sequence
from typing import Any

from compdb.database.connection import Store
from compdb.database.copies import copies_of
from compdb.database.selection import Doc, documents_named
from compdb.dictionary.operations import begin_operation
from compdb.errors import NotFoundError, UsageError
from compdb.ingest.documents.comparing import sample_of
from compdb.ingest.documents.editing import Edit
from compdb.ingest.documents.finding import documents, is_gone
from compdb.ingest.documents.retention import KEPT_DAYS
from compdb.ingest.planning.paths import lies_in, parts_of
from compdb.ingest.planning.plan import SURELY_KEPT
from compdb.ingest.planning.records import Document, Names
from compdb.ingest.planning.similarity import share_kept
from compdb.notices import log
from compdb.suggest.storing import erase_stale_suggestions, pair_counts
from compdb.text.reading.discovery import real_path

_MOST_NAMED = 5


def remove(store: Store, docs: Sequence[Doc]) -> list[dict[str, Any]]:
    """Remove all these documents, or none if a name is unknown."""
    with store.writing(), store.transaction():
        leaving, spared = _choose(store, {doc: documents_named(store, doc) for doc in docs})
        edit = Edit(store, "remove", [stored.path for stored in leaving])
        removed = _take_out(edit, leaving, spared)
        edit.finish(f"{len(removed):,} removed" + f", {len(spared):,} kept" * bool(spared))
    if edit.operation:
        log.info("For %d days, `compdb revert %d` takes this back.", KEPT_DAYS, edit.operation)
    return removed


def purge(store: Store, docs: Sequence[Doc]) -> list[dict[str, Any]]:
    """Erase documents and what is kept of them; with none named, all that is kept.

    Scores still hold their words: rescore, and then call `erase_traces`.
    """
    with store.writing(), store.transaction():
        named, versions = _named_now_or_once(store, docs)
        leaving, spared = _choose(store, named)
        renamed, similar = _similar_documents(store, leaving)
        leaving += renamed
        edit = Edit(store, "purge")
        edit.operation = begin_operation(store, "purge", "not finished")
        removed = _take_out(edit, leaving, spared)
        versions |= {stored.id: edit.operation for stored in leaving}
        store.run("plan_in_bulk")
        digests = _erase(store, versions)
        edit.finish(f"{len(versions):,} erased")
        holders = store.rows("paths_with_texts", digests=digests) if docs else []
        paths = sorted({each.path for each in (*holders, *similar)})
        _warn([f"The same text, or much of it, is still stored as {path}." for path in paths])
    return removed


def _similar_documents(
    store: Store, leaving: list[Document]
) -> tuple[list[Document], list[Document]]:
    """The documents with mostly the same text as `leaving`: earlier versions, and the others.

    A file that was renamed and changed at once was added as a new document. Its earlier version lay
    in the same folder, is gone from there, and has no job or language of its own.
    """

    def languages(document: Document) -> set[str]:
        return set(pair_counts(store, [document.id]).get(document.id, ()))

    def kept(old: Document, new: Document) -> float:
        return share_kept(sample_of(store, old, old), sample_of(store, new, old), store.language)

    ids, renamed, others = [each.id for each in leaving], list[Document](), list[Document]()
    for old in documents(store, "documents_mostly_within", ids=ids):
        later = {row.id for row in store.rows("ingested_after", ids=ids, id=old.id)}
        is_renamed = is_gone(old.path) and any(
            new.id in later
            and parts_of(new.path)[:-1] == parts_of(old.path)[:-1]
            and set(old.labels) <= set(new.labels)
            and languages(old) <= languages(new)
            and kept(old, new) >= SURELY_KEPT
            for new in leaving
        )
        (renamed if is_renamed else others).append(old)
    return renamed, others


def _erase(store: Store, versions: dict[int, int]) -> list[str]:
    """Also any other kept text that is mostly theirs. Gives the digests of their texts."""
    similar = store.rows("kept_versions_like", ids=list(versions), until=list(versions.values()))
    erased = store.rows("erase_versions", ids=list(versions), until=list(versions.values()))
    digests = list({row.digest for row in erased if row.digest})
    ids, until = [row.id for row in similar], [row.until for row in similar]
    erased += store.rows("erase_versions", ids=ids, until=until)
    store.run("erase_unclaimed_text")
    store.run(
        "erase_places",
        operations=list({row.operation_id for row in erased}),
        paths=list({row.path for row in erased if row.path}),
    )
    return digests


def erase_traces(store: Store) -> None:
    """Erase purged words from what a rescore leaves behind."""
    with store.writing(), store.transaction():
        store.run("erase_vanished_terms")
        store.run("erase_purged_answers")
        erase_stale_suggestions(store)
        store.run("renew_statistics")
    if copies := copies_of(store.address):
        log.warning(
            "These automatic backups may still hold the text. To erase it, delete them:\n%s",
            "\n".join(map(str, copies)),
        )


def _named_now_or_once(
    store: Store, docs: Sequence[Doc]
) -> tuple[dict[Doc, list[Any]], dict[int, int]]:
    """The stored documents for each name, and for each id the last kept version that one names."""
    named: dict[Doc, list[Any]] = {}
    versions = [] if docs else store.rows("all_kept_versions")
    for doc in docs:
        kept = []
        if doc and isinstance(doc, str):
            kept = store.rows("kept_versions_named", doc=doc, path=str(real_path(doc)))
        numbered = store.rows("kept_versions_with_id", doc=str(doc))
        try:
            named[doc] = documents_named(store, doc)
        except NotFoundError:
            if not kept + numbered:
                raise
        if numbered and any(row.id != numbered[0].id for row in kept + named.get(doc, [])):
            raise UsageError(
                f"'{doc}' is the id of a removed document, and also names others. Give the full "
                "path of what is to be erased."
            )
        versions += kept + numbered
    return named, dict(sorted(map(tuple, versions)))


def _choose(store: Store, named: dict[Doc, list[Any]]) -> tuple[list[Document], list[Names]]:
    """The documents that leave, and the names that remain to those that stay.

    A document that is named by a label stays if it has other labels, and one that is named by a
    folder stays if it has moved out of that folder.
    """
    ids = list({row.id for rows in named.values() for row in rows})
    by_id = {each.id: each for each in documents(store, "documents_with_ids", ids=ids)}
    spared, leaving = {id_: stored.names for id_, stored in by_id.items()}, set()
    for doc, rows in named.items():
        folders = [str(doc), str(real_path(str(doc)))]
        store.run("forget_empty_label", label=str(doc))
        for row in (row for row in rows if row.id in by_id):
            stored, names = by_id[row.id], spared[row.id]
            if row.is_label:
                names = names._replace(labels=[label for label in names.labels if label != doc])
                stays = bool(names.labels)
            else:
                former = [path for path in names.former_paths if not lies_in(path, folders)]
                names = names._replace(former_paths=former)
                was_there = any(lies_in(path, folders) for path in stored.former_paths)
                stays = was_there and not lies_in(stored.path, folders)
            spared[row.id] = names
            if not stays:
                leaving.add(row.id)
    staying = [names for id_, names in spared.items() if id_ not in leaving]
    _warn([_why_kept(by_id[names.id], names) for names in staying])
    return [by_id[id_] for id_ in sorted(leaving)], staying


def _why_kept(stored: Document, names: Names) -> str:
    if names.labels != stored.labels:
        return f"Kept {stored.path}, which is also in {names.labels[-1]}."
    return f"Kept what has moved to {stored.path}."


def _take_out(edit: Edit, leaving: list[Document], spared: list[Names]) -> list[dict[str, Any]]:
    ids = [stored.id for stored in leaving]
    removed = edit.store.records("list_documents", ids=ids)
    edit.store.run("use_indexes_only")
    edit.remember([names.id for names in spared])
    edit.rename(spared)
    edit.delete(ids)
    edit.settle()
    return removed


def _warn(warnings: list[str]) -> None:
    for warning in warnings[:_MOST_NAMED]:
        log.warning("%s", warning)
    if warnings[_MOST_NAMED:]:
        log.warning("The same goes for %s more.", f"{len(warnings) - _MOST_NAMED:,}")
