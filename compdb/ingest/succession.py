"""`--replaces`: matches the files of a next version with the documents of the last."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from compdb.database.connection import Store
from compdb.database.selection import Doc, documents_named
from compdb.ingest.comparing import closest_documents, kinship_with
from compdb.ingest.lines import Line
from compdb.ingest.placing import Placement, Placing
from compdb.ingest.planning.paths import parts_of, tail_of

_Key = Callable[[str, bytes], Hashable]  # of a path and the digest of its file


def _by_bytes(names: int, path: str, digest: bytes) -> Hashable:
    return digest, tail_of(path, names)


def _by_name(names: int, path: str, digest: bytes) -> Hashable:
    return tail_of(path.casefold(), names)


class Succession:
    def __init__(self, store: Store, docs: Sequence[Doc], placing: Placing) -> None:
        self._store, self._placing = store, placing
        ids = {row.id for doc in docs for row in documents_named(store, doc)}
        self._named = store.rows("documents_with_ids", ids=list(ids)) if ids else []
        for placement in placing.placements:
            if placement.present and placement.present.id in ids:
                self._match(placement, placement.present)
        depth = max((len(parts_of(stored.path)) for stored in self._named), default=0)
        for names in range(depth, -1, -1):
            self._match_by(partial(_by_bytes, names), must_be_unique=False)
        for names in range(depth, 0, -1):
            self._match_by(partial(_by_name, names), must_be_unique=True)
        if len(self._named) == len(placing.placements) == 1:
            self._match_by(partial(_by_name, 0), must_be_unique=True)

    @property
    def unmatched(self) -> list[Any]:
        return list(filter(self._placing.is_free, self._named))

    def _match(self, placement: Placement, stored: Any) -> None:
        placement.certain, placement.is_successor = self._placing.claim(stored), True

    def _match_by(self, key: _Key, *, must_be_unique: bool) -> None:
        old, new = defaultdict(list), defaultdict(list)
        # Of the documents that had one path in turn, the last has the successor.
        present = {stored.path for stored in self._named if not stored.superseded}
        for stored in self.unmatched:
            if not (must_be_unique and stored.superseded and stored.path in present):
                old[key(stored.path, stored.file_digest)].append(stored)
        for placement in self._placing.placements:
            if old and not placement.certain:
                new[key(placement.source.path, placement.source.digest)].append(placement)
        for alike, placements in new.items():
            if not must_be_unique or len(placements) == len(old[alike]) == 1:
                for placement, stored in zip(placements, old[alike], strict=False):
                    self._match(placement, stored)

    def match_by_text(self, placement: Placement, lines: Callable[[], Iterable[Line]]) -> None:
        """For a file that was both renamed and revised."""
        among = [stored.id for stored in self.unmatched]
        if among and not placement.is_successor:
            ids = (line.id for line in lines())
            for stored in closest_documents(self._store, ids, among=among):
                if kinship_with(self._store, stored, lines(), strict=False).is_revision:
                    self._match(placement, stored)
                    return
