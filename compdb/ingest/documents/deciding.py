"""Completes the plan for each file that was read, by comparing texts. It writes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from compdb.database.connection import Store
from compdb.ingest.counting.batches import Text
from compdb.ingest.counting.revising import Revision
from compdb.ingest.documents.comparing import closest_documents, share_kept_of
from compdb.ingest.documents.pairs import FilePairs, missing_pairs
from compdb.ingest.planning.plan import LEAST_KEPT, Step, earlier_versions, names_after
from compdb.ingest.planning.records import Document, Names
from compdb.ingest.reading.fetching import PreparedFile
from compdb.ingest.reports import Outcome


@dataclass(eq=False, kw_only=True)
class Change(Text):
    """What one file does to the stored documents."""

    step: Step
    prepared: PreparedFile
    old: Document | None  # the document that it is; None for a new one
    absorbed: list[Document]  # others that it makes needless
    spared: Document | None  # its earlier version, if that stays for other jobs
    names: Names
    pairs: FilePairs
    outcome: Outcome
    revision: Revision | None = None  # if only the lines that changed are counted


class Decider:
    """Takes the files of one ingest in turn, and gives no document to two of them."""

    def __init__(
        self, store: Store, steps: Sequence[Step], replaced: Sequence[Document], *, prunes: bool
    ) -> None:
        self._store, self._replaced, self._prunes = store, replaced, prunes
        self.taken = {step.document.id for step in steps if step.document}
        self.first_paths: dict[bytes, str] = {}  # of each text so far, by its digest

    def decide(self, step: Step, prepared: PreparedFile, stored_as: str | None) -> Change:
        """`stored_as` is the path of a stored document with the same text."""
        file, summary = step.file, prepared.summary
        free = [each for each in step.candidates if each.id not in self.taken]
        kept = {each.id: self._share_kept(each, prepared) for each in free}
        if not step.is_successor and (predecessor := self._replaced_by(prepared)):
            own = [step.document] if step.document else []
            kept |= {each.id: 1 for each in own}
            others = (each for each in step.candidates if each.id != predecessor.id)
            step = Step(file, predecessor, (*own, *others), is_successor=True)
        earlier = earlier_versions(step, kept)
        self.taken.update(each.id for each in earlier)
        spared = earlier.pop(0) if earlier and self._must_stay(earlier[0], step, prepared) else None

        old = earlier[0] if earlier else None
        pairs = FilePairs(self._store, file, prepared, earlier)
        outcome = Outcome(file.path, "added", notes=[*summary.unread], skipped={**summary.foreign})
        outcome.kept_version = spared.id if spared else None
        outcome.unaligned = dict(summary.unaligned)
        has_same_text = old is not None and old.digest == summary.digest
        twin = self.first_paths.get(summary.digest, stored_as)
        self.first_paths.setdefault(summary.digest, file.path)
        outcome.same_as = None if has_same_text or twin == file.path else twin
        if old:
            outcome.document = old.id
            outcome.previous_path = old.path if old.path != file.path else None
            if (
                has_same_text
                and self._has_markup(old, summary.markup)
                and pairs.equal_those_of(old)
            ):
                outcome.action = "moved" if outcome.previous_path else "unchanged"
            else:
                outcome.action = "updated" if old.file_digest == file.digest else "replaced"
        elif step.occupant:
            outcome.action = "name reused"
            if not spared:
                outcome.notes.append(self._why_both_stay(step.occupant, prepared))
        elif outcome.same_as:
            outcome.action = "copy"
        return Change(
            tuple if has_same_text else prepared.lines.__iter__,
            step=step,
            prepared=prepared,
            old=old,
            absorbed=earlier[1:],
            spared=spared,
            names=names_after(step, earlier, is_old=outcome.action in ("unchanged", "updated")),
            pairs=pairs,
            outcome=outcome,
        )

    def _must_stay(self, old: Document, step: Step, prepared: PreparedFile) -> bool:
        """Whether other jobs need the text that a file revises, and nobody asked for it to go.

        A memory is replaced all the same, or its corrected translations would go on counting.
        """
        is_memory = prepared.summary.pair_sizes and not step.file.translations
        is_asked_for = step.document or self._prunes
        is_changed = old.digest != prepared.summary.digest
        return bool(step.file.other_jobs_of(old) and is_changed and not (is_memory or is_asked_for))

    def _share_kept(self, stored: Document, prepared: PreparedFile) -> float:
        if missing_pairs(self._store, stored, prepared):
            return 0
        if stored.digest == prepared.summary.digest:
            return 1
        return share_kept_of(self._store, stored, prepared.lines)

    def _replaced_by(self, prepared: PreparedFile) -> Document | None:
        """With --replaces, the predecessor of a file that was both renamed and revised."""
        if among := [each.id for each in self._replaced if each.id not in self.taken]:
            ids = (line.id for line in prepared.lines)
            for stored in closest_documents(self._store, ids, among=among):
                if share_kept_of(self._store, stored, prepared.lines) >= LEAST_KEPT:
                    return stored
        return None

    def _has_markup(self, stored: Document, markup: bytes) -> bool:
        return self._store.value("has_same_markup", id=stored.id, markup=markup)

    def _why_both_stay(self, stored: Document, prepared: PreparedFile) -> str:
        pairs = missing_pairs(self._store, stored, prepared)
        return (
            "seems to be no revision of the document stored under this name"
            + (f" (it has {pairs})" if pairs else "")
            + f", so both stay. To drop the old one: `compdb remove {stored.id}`"
        )
