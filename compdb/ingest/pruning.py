"""`--prune`: finds the documents that have left the folders of an ingest."""

from pathlib import Path
from typing import Any

from compdb.database.connection import Store
from compdb.ingest.placing import Placing
from compdb.ingest.planning.paths import is_gone
from compdb.ingest.reports import Outcome
from compdb.text.reading import files
from compdb.text.reading.discovery import real_path


class Pruning:
    """Make it before the ingest changes anything."""

    def __init__(self, store: Store, roots: list[Path], placing: Placing) -> None:
        self._placing = placing
        self._inside: dict[int, Any] = {}
        self._linked: dict[int, Any] = {}
        self._origins: list[list[Any]] = []  # what lay in vanished folders that files came from
        self._folders = [root for root in roots if files.is_folder(root)]
        for folder in self._folders:
            inside = store.rows("documents_under", folder=str(folder))
            self._inside |= {stored.id: stored for stored in inside}
            linked = store.rows("documents_linked_from", folder=str(folder))
            self._linked |= {stored.id: stored for stored in linked}
            self._origins += (
                store.rows("documents_under", folder=old)
                for old, new in {shift.narrowed_to(folder) for shift in placing.moves}
                if Path(new).is_relative_to(folder) and not files.is_folder(Path(old))
            )

    def leaving(self, outcomes: list[Outcome]) -> list[Any]:
        """A document stays if its file could not be read."""
        taken = {outcome.path for outcome in outcomes if outcome.action != "failed"}
        inside = dict(self._inside)
        for origin in self._origins:
            # The folder itself has moved, if most of what it held did.
            if 2 * sum(map(self._placing.is_free, origin)) < len(origin):
                inside |= {stored.id: stored for stored in origin}
        leaving = {
            id_: stored
            for id_, stored in inside.items()
            if stored.path in taken or is_gone(stored.path)
        } | {
            id_: stored
            for id_, stored in self._linked.items()
            if stored.path in taken or not self._is_still_linked(stored)
        }
        return list(filter(self._placing.is_free, leaving.values()))

    def _is_still_linked(self, stored: Any) -> bool:
        if stored.path in self._placing.paths:
            return True
        return any(
            not any(map(Path(link).is_relative_to, self._folders))
            or _may_lead_to(link, stored.path)
            for link in stored.links
        )


def _may_lead_to(link: str, path: str) -> bool:
    if not is_gone(link):
        return str(real_path(link)) == path
    # A link into a folder that is missing altogether may be one to a share that is not mounted.
    dangling = [each for each in (Path(link), *Path(link).parents) if each.is_symlink()][:1]
    return any(
        not each.exists() and (each != Path(link) or not real_path(each).parent.exists())
        for each in dangling
    )
