"""Finds, by paths and bytes alone, the stored documents that each file may be a version of."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from compdb.database.connection import Store
from compdb.ingest.documents.editing import with_pairs
from compdb.ingest.planning.paths import (
    Shift,
    are_versions,
    is_gone,
    is_same_file,
    parts_of,
    shared_tail,
    shift_between,
    tail_of,
)
from compdb.ingest.sources import Source, digest_of
from compdb.text.reading import size_refusal


class Candidate(NamedTuple):
    stored: Any
    is_doubtful: bool  # the texts must be very much alike


@dataclass
class Placement:
    source: Source
    namesakes: list[Any]  # the documents stored under its path, the present one first
    certain: Any = None  # it is this document, whatever its text
    candidates: list[Candidate] = field(default_factory=list)  # at other paths
    moved_in: Any = None  # a document with its bytes that has left its own path
    is_successor: bool = False  # of the document that it is, which --replaces named

    @property
    def present(self) -> Any:
        return next((stored for stored in self.namesakes if not stored.superseded), None)


class Placing:
    """No stored document is given to two files."""

    def __init__(self, store: Store, sources: list[Source], roots: list[Path]) -> None:
        self._store, self._roots = store, set(roots)
        self.claimed: set[int] = set()
        self.moves: set[Shift] = set()
        self.placements = self._placed(sources)
        self.placements += self._placed(list(self._changed_twins()))
        self.paths = {placement.source.path for placement in self.placements}

    def claim(self, stored: Any) -> Any:
        self.claimed.add(stored.id)
        return stored

    def is_free(self, stored: Any) -> bool:
        return stored.id not in self.claimed

    def has_left(self, stored: Any, source: Source) -> bool:
        """Whether the document's own path no longer holds a file of its own."""
        if stored.path == source.path:
            return False
        if stored.superseded:
            return True
        return stored.path not in self.paths and (
            is_gone(stored.path) or is_same_file(stored.path, source.path)
        )

    def _placed(self, sources: list[Source]) -> list[Placement]:
        namesakes = defaultdict(list)
        for stored in self._store.rows("documents_at", paths=[source.path for source in sources]):
            namesakes[stored.path].append(stored)
        return [Placement(source, namesakes[source.path]) for source in sources]

    def _changed_twins(self) -> Iterator[Source]:
        """The copies of revised files that have changed with them, as a share seen twice does."""
        revised = {
            (placement.present.file_digest, placement.source.digest)
            for placement in self.placements
            if placement.present and placement.present.file_digest != placement.source.digest
        }
        named = {placement.source.path for placement in self.placements}
        for stored in self._with_bytes(old for old, _ in revised):
            if not stored.superseded and stored.path not in named:
                with suppress(OSError):
                    path = Path(stored.path)
                    digest = b"" if size_refusal(path) else digest_of(path)
                    if (stored.file_digest, digest) in revised:
                        link = next(iter(stored.links or ()), None)
                        yield Source(stored.path, 0, digest, link=link)

    def _with_bytes(self, digests: Iterable[bytes]) -> list[Any]:
        return self._store.rows("documents_with_bytes", digests=list(set(digests)))

    def settle(self, *, replace: bool) -> None:
        """Say what can be said of each file that nothing has been said of yet."""
        for placement in self._open():
            for stored in filter(self.is_free, placement.namesakes):
                if replace or stored.file_digest == placement.source.digest:
                    placement.certain = self.claim(stored)
                    break
        self._find_moves()
        self._find_candidates()

    def _open(self) -> list[Placement]:
        return [placement for placement in self.placements if not placement.certain]

    def _find_moves(self) -> None:
        """Where several files have the same bytes, the longest likeness of paths decides."""
        twins = self._with_bytes(placement.source.digest for placement in self._open())
        left = [stored for stored in twins if self._may_have_left(stored)]
        # One that is still there comes last: it can only be the very same file, seen twice.
        left.sort(key=lambda stored: not (stored.superseded or is_gone(stored.path)))
        longest = max((len(parts_of(stored.path)) for stored in left), default=-1)
        for names in range(longest, -1, -1):
            alike = defaultdict(list)
            for stored in filter(self.is_free, reversed(left)):
                alike[stored.file_digest, tail_of(stored.path, names)].append(stored)
            for placement in self._open():
                source = placement.source
                waiting = alike.get((source.digest, tail_of(source.path, names)))
                if waiting and not placement.moved_in and self._is_move(waiting[-1], source):
                    self._move_in(placement, waiting.pop())

    def _may_have_left(self, stored: Any) -> bool:
        return self.is_free(stored) and (stored.superseded or stored.path not in self.paths)

    def _is_move(self, stored: Any, source: Source) -> bool:
        is_renamed = not shared_tail(stored.path, source.path)
        return not (is_renamed and source.is_new_job_for(stored)) and self.has_left(stored, source)

    def _move_in(self, placement: Placement, stored: Any) -> None:
        placement.moved_in = self.claim(stored)
        if shared_tail(stored.path, placement.source.path):
            self.moves.add(shift_between(stored.path, placement.source.path))
        if not placement.namesakes:
            placement.certain = stored

    def _find_candidates(self) -> None:
        placements = {placement.source.path: placement for placement in self._open()}
        for stored in self._store.rows("documents_once_at", paths=list(placements)):
            self._offer(placements[stored.former], stored, is_doubtful=False)
        names = list({parts_of(path)[-1] for path in placements})
        by_path, by_tail = {}, defaultdict(list)
        for stored in self._store.rows("documents_called", names=names):
            by_path[stored.path] = stored
            by_tail[tail_of(stored.path, 2)].append(stored)
        shifts = defaultdict(list)
        for shift in sorted(self.moves):
            shifts[Path(shift.new)].append(shift)
        for path, placement in placements.items():
            tail = self._tail_length(Path(path))
            for shift in (
                shift for folder in Path(path).parents for shift in shifts.get(folder, ())
            ):
                # Its neighbours have moved. But a next version has unchanged files too.
                if stored := by_path.get(shift.source_of(path)):
                    is_next = shift.is_between_versions or placement.source.is_new_job_for(stored)
                    is_renamed = shared_tail(stored.path, path) < tail
                    if not (is_next and is_renamed):
                        self._offer(placement, stored, is_doubtful=is_renamed)
            for stored in by_tail[tail_of(path, 2)]:
                # The same folder under another mount point.
                if shared_tail(stored.path, path) >= tail:
                    self._offer(placement, stored, is_doubtful=True)

    def _tail_length(self, path: Path) -> int:
        """How many names its path has, from that of the folder that was named."""
        return next((n for n, folder in enumerate(path.parents, 2) if folder in self._roots), 2)

    def _offer(self, placement: Placement, stored: Any, *, is_doubtful: bool) -> None:
        is_known = any(stored.id == offered.id for offered, _ in placement.candidates)
        if not is_known and self.has_left(stored, placement.source):
            placement.candidates.append(Candidate(stored, is_doubtful))

    def _twins(self, stored: Any) -> list[Any]:
        """Those with its bytes, or with its text and no pairs to lose, as when saved anew."""
        twins = self._with_bytes([stored.file_digest])
        copies = (
            self._store.rows("copies_of", id=stored.id, newest=stored.id) if stored.words else []
        )
        if resaved := [copy for copy in copies if copy.file_digest != stored.file_digest]:
            memories = with_pairs(self._store, [copy.id for copy in resaved])
            twins += [copy for copy in resaved if copy.id not in memories]
        return twins

    def stale_twins(self, stored: Any, source: Source) -> list[Any]:
        """Copies of a document, which is being revised, that were in truth its earlier places."""
        return [
            twin
            for twin in self._twins(stored)
            if twin.id != stored.id
            and self.is_free(twin)
            and (not stored.labels or set(twin.labels) <= set(stored.labels))
            and (twin.superseded or not are_versions(twin.path, source.path))
            and self.has_left(twin, source)
        ]
