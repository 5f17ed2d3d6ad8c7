"""Writes what an ingest has decided. Call all this in a transaction of its `Edit`."""

import json
from collections.abc import Sequence

from compdb.database.connection import Store
from compdb.ingest.counting.revising import revision_of
from compdb.ingest.documents.deciding import Change
from compdb.ingest.documents.editing import Edit
from compdb.ingest.planning.plan import Step
from compdb.ingest.planning.records import Document, Names
from compdb.ingest.reports import IngestReport
from compdb.text import reading


def update_names(edit: Edit, renamed: Sequence[tuple[Step, Document, Names]]) -> None:
    """Give stored documents their files' paths, and these names."""
    edit.remember(
        [
            old.id
            for step, old, names in renamed
            if (old.path, old.labels) != (step.file.path, names.labels)
        ]
    )
    edit.rename(names for _, old, names in renamed if names != old.names)
    edit.place(
        {
            old.id: step.file.path
            for step, old, _ in renamed
            if old.superseded or old.path != step.file.path
        }
    )


def narrow_to_revision(edit: Edit, change: Change) -> None:
    """Count only the lines that changed, if few did and no other document has the old text."""
    old, store = change.old, edit.store
    if (
        old
        and not edit.has_touched(old.content_id)
        and store.value("is_sole_holder", content=old.content_id)
        and (revision := revision_of(store, old, change.prepared.lines))
    ):
        change.revision, change.lines = revision, revision.added.__iter__


def store_documents(edit: Edit, changes: list[Change]) -> None:
    """Add or replace the files' documents, and set the `content` of those that must be counted."""
    store = edit.store
    altered = [each for each in changes if each.outcome.action in ("replaced", "updated")]
    edit.keep([each.names.id for each in altered])
    update_names(edit, [(each.step, each.old, each.names) for each in changes if each.old])
    spared = [
        each.spared.names._replace(labels=each.step.file.other_jobs_of(each.spared))
        for each in changes
        if each.spared and each.step.file.label in each.spared.labels
    ]
    edit.remember([names.id for names in spared])
    edit.rename(spared)
    if bases := [each.revision.base.content_id for each in changes if each.revision]:
        store.run("retire_contents", contents=bases)
    summaries = [each.prepared.summary for each in changes]
    contents = edit.contents_for([(n.digest, n.markup, n.is_pretagged) for n in summaries])
    new = {}
    for change, (content, is_new) in zip(changes, contents, strict=True):
        change.content = content if is_new else None
        if change.old is None:
            new[change] = content
            continue
        store.run(
            "replace_document",
            id=change.old.id,
            content=content,
            file_digest=change.step.file.digest,
            reader=reading.VERSION,
            markup=change.prepared.summary.markup,
            translations=json.dumps(change.pairs.digests),
        )
        if change.revision and is_new:
            edit.revise(content, change.revision)
        else:
            edit.touch(change.old.content_id)
    if new:
        _add_documents(edit, new)
    for change in changes:
        if change.old or change.prepared.summary.pair_sizes:
            change.outcome.pairs = change.pairs.store_for(change.names.id)
            change.outcome.notes += change.pairs.notes()
    edit.delete([document.id for change in changes for document in change.absorbed])


def _add_documents(edit: Edit, contents: dict[Change, int]) -> None:
    details = [
        change.names._asdict()
        | {"content": content, "path": change.step.file.path, "translations": change.pairs.digests}
        for change, content in contents.items()
    ]
    rows = edit.store.rows(
        "add_documents",
        markups=[change.prepared.summary.markup for change in contents],
        file_digests=[change.step.file.digest for change in contents],
        details=json.dumps(details),
        reader=reading.VERSION,
    )
    for change, (id_,) in zip(contents, rows, strict=True):
        change.names, change.outcome.document = change.names._replace(id=id_), id_
    edit.added([row.id for row in rows])
    edit.place({each.names.id: each.step.file.path for each in contents if each.step.occupant})


def note_label(store: Store, label: str, report: IngestReport) -> None:
    """Remember a label that no document has, and report the old files that did not get it."""
    store.run("forget_empty_label", label=label)
    if not report.failed:  # else an export of this job should fail too
        store.run("note_label_if_empty", label=label)
    old = [each.document for each in report.outcomes if each.action in ("unchanged", "updated")]
    report.unlabelled = store.value("count_without_label", ids=old, label=label)


def remove_documents(edit: Edit, ids: list[int]) -> None:
    """Their labels pass to any copies that stay."""
    if ids:
        edit.store.run("use_indexes_only")
        copies = [Names(*row) for row in edit.store.rows("pass_labels_on", ids=ids)]
        edit.remember([copy.id for copy in copies])
        edit.rename(copies)
        edit.delete(ids)
        edit.settle()
