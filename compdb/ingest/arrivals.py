"""Decides what a file that was read means for the stored documents, and records it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Self

from compdb.ingest.comparing import kinship_with
from compdb.ingest.counting.revising import Revision, revision_of
from compdb.ingest.documents.editing import Edit
from compdb.ingest.hints import Hints
from compdb.ingest.lines import Line
from compdb.ingest.naming import names_for
from compdb.ingest.placing import Candidate, Placement, Placing
from compdb.ingest.progress import Headway
from compdb.ingest.reading.fetching import Prepared
from compdb.ingest.reports import Outcome
from compdb.ingest.succession import Succession
from compdb.ingest.translated import Translated, is_another_memory
from compdb.text import reading as readers


@dataclass
class Intake:
    """What the files of one ingest share."""

    edit: Edit
    placing: Placing
    succession: Succession
    hints: Hints
    headway: Headway
    report: Callable[[Outcome], None]
    # The first path of each text that has arrived, whether or not it has been stored yet.
    texts: dict[bytes, str] = field(default_factory=dict)


class Arrival:
    """A file on its way into the corpus; see `compdb.ingest.counting.batches.Text`.

    Making one settles which document it is, and writes nothing.
    """

    def __init__(
        self, intake: Intake, placement: Placement, prepared: Prepared, is_stored: bool
    ) -> None:
        self._intake, self._placement, self._prepared = intake, placement, prepared
        self._store, self._source = intake.edit.store, placement.source
        self._digest, self._markup = prepared.summary.digest, prepared.summary.markup
        self._is_new_text = not is_stored and self._digest not in intake.texts
        self._words_left = prepared.summary.words
        self._absorbed: list[Any] = []  # other documents that this one makes needless
        self._predecessor = self._find_predecessor()
        self._earlier = [self._predecessor, *self._absorbed] if self._predecessor else []
        self._pairs = Translated(self._store, self._source, prepared, self._earlier)
        self._is_altered = self._predecessor and self._differs_from(self._predecessor)
        self._revision: Revision | None = None
        self.outcome = self._outcome()
        intake.texts.setdefault(self._digest, self._source.path)

    def _all_lines(self) -> Iterator[Line]:
        return iter(self._prepared.lines)

    def _find_predecessor(self) -> Any:
        placement, placing = self._placement, self._intake.placing
        own = placement.certain
        self._intake.succession.match_by_text(placement, self._all_lines)
        if own and own is not placement.certain:
            self._absorbed.append(own)
        others = [Candidate(stored, False) for stored in placement.namesakes] + placement.candidates
        kin = self._kin_among([other for other in others if placing.is_free(other.stored)])
        predecessor = placement.certain or next((stored for stored, _ in kin), placement.moved_in)
        if predecessor is None:
            return None
        placing.claim(predecessor)
        # Such as the first lines of this very file, read while it was being written.
        for stored, is_extended in kin:
            is_overtaken = placement.is_successor and stored is placement.present
            if placing.is_free(stored) and (is_extended or is_overtaken):
                self._absorbed.append(placing.claim(stored))
        if predecessor.file_digest != self._source.digest:
            self._absorbed += map(placing.claim, placing.stale_twins(predecessor, self._source))
        return predecessor

    def _kin_among(self, candidates: list[Candidate]) -> list[tuple[Any, bool]]:
        """Those that it is a revision of, closest first, and whether it has nearly all of each."""
        kin = []
        for stored, is_doubtful in candidates:
            if is_another_memory(self._store, stored, self._prepared):
                continue
            if stored.digest == self._digest:
                kin.append((2.0, stored, True))
                continue
            is_new_job = self._source.is_new_job_for(stored)
            strict = is_doubtful or is_new_job
            found = kinship_with(self._store, stored, self._all_lines(), strict=strict)
            if found.is_revision:
                kin.append((found.inherited, stored, found.is_extension and not is_new_job))
        return [item[1:] for item in sorted(kin, key=lambda item: -item[0])]

    def _differs_from(self, stored: Any) -> bool:
        return (
            stored.digest != self._digest
            or not self._store.value("has_same_markup", id=stored.id, markup=self._markup)
            or self._pairs.differ_from(stored)
        )

    def _outcome(self) -> Outcome:
        path, reading, predecessor = self._source.path, self._prepared.summary, self._predecessor
        outcome = Outcome(path, "added", notes=list(reading.unread), skipped=dict(reading.foreign))
        outcome.unaligned = dict(reading.unaligned)
        if not (self._is_new_text or (predecessor and predecessor.digest == self._digest)):
            twin = self._intake.texts.get(self._digest)
            twin = twin or self._store.value("first_path_with_text", digest=self._digest)
            outcome.same_as = twin if twin != path else None
        if predecessor:
            outcome.document = predecessor.id
            outcome.previous_path = predecessor.path if predecessor.path != path else None
            if not self._is_altered:
                outcome.action = "moved" if outcome.previous_path else "unchanged"
            else:
                is_same_file = predecessor.file_digest == self._source.digest
                outcome.action = "updated" if is_same_file else "replaced"
        elif present := self._placement.present:
            outcome.action = "name reused"
            outcome.notes.append(
                "seems to be no revision of the document stored under this name, so both stay. "
                f"To drop the old one: `compdb remove {present.id}`"
            )
        elif outcome.same_as:
            outcome.action = "copy"
        return outcome

    def plan_revision(self) -> None:
        """Count only what changed, if no other document has or will have the old text."""
        old, intake = self._predecessor, self._intake
        if (
            old
            and old.digest not in intake.texts
            and not intake.edit.has_touched(old.content_id)
            and self._store.value("is_sole_holder", content=old.content_id)
        ):
            self._revision = revision_of(self._store, old, self._all_lines())

    def lines(self) -> Iterator[Line]:
        if self._predecessor and self._predecessor.digest == self._digest:
            return iter(())
        return iter(self._revision.added) if self._revision else self._all_lines()

    def advanced(self, words: int) -> None:
        words = min(words, self._words_left)
        self._words_left -= words
        self._intake.headway.advance(words)

    @classmethod
    def begin(cls, texts: list[Self]) -> list[int | None]:
        contents: list[int | None] = []
        for is_plain, group in groupby(texts, cls._is_plain):
            some = list(group)
            contents += cls._add_all(some) if is_plain else map(cls._store_one, some)
        return contents

    def _is_plain(self) -> bool:
        """Whether it has nothing to do with any other document. Most files are so."""
        return self._is_new_text and not (
            self._predecessor or self._placement.namesakes or self._prepared.summary.pair_sizes
        )

    @classmethod
    def _add_all(cls, plain: list[Self]) -> list[int]:
        added = plain[0]._store.rows(
            "add_new_texts",
            digests=[each._digest for each in plain],
            markups=[each._markup for each in plain],
            file_digests=[each._source.digest for each in plain],
            details=json.dumps([each._details() for each in plain]),
            reader=readers.VERSION,
        )
        for each, (document, _) in zip(plain, added, strict=True):
            each.outcome.document = document
            each._intake.edit.added(document)
        return [content for _, content in added]

    def _details(self) -> dict[str, Any]:
        return names_for(self._placement, [])._asdict() | {
            "path": self._source.path,
            "pretagged": self._prepared.summary.is_pretagged,
            "translations": self._pairs.digests,
        }

    def _store_one(self) -> int | None:
        edit, source, old = self._intake.edit, self._source, self._predecessor
        summary = self._prepared.summary
        content, is_new = edit.content_for(self._digest, self._markup, summary.is_pretagged)
        names = names_for(self._placement, self._earlier)
        values = {
            "content": content,
            "file_digest": source.digest,
            "reader": readers.VERSION,
            "markup": self._markup,
            "translations": json.dumps(self._pairs.digests),
        }
        if old is None:
            id_ = self._store.value("add_document", path=source.path, **values, **names._asdict())
            edit.added(id_)
        else:
            id_ = old.id
            if self._is_altered:
                edit.keep([id_])
            elif (old.path, old.labels) != (source.path, names.labels):
                edit.remember([id_])
            self._store.run("replace_document", id=id_, **values)
            if self._revision and is_new:
                edit.revise(content, self._revision)
            else:
                edit.touch(old.content_id)
        if old or self._placement.namesakes:
            self._store.run("place_document", path=source.path, **names._replace(id=id_)._asdict())
        self.outcome.document = id_
        if old or summary.pair_sizes:
            self.outcome.pairs = self._pairs.store_for(id_)
        self.outcome.notes += self._pairs.notes()
        edit.delete([stored.id for stored in self._absorbed])
        return content if is_new else None

    def finish(self, words: int, reused: list[int], sentences: int) -> None:
        self.outcome.words = words
        if self.outcome.action in ("added", "copy"):
            self._intake.hints.consider(self.outcome, self._all_lines, reused, sentences)

    def committed(self) -> None:
        self.advanced(self._words_left)
        self._intake.report(self.outcome)
