"""`compdb verify`: compares counts with a recount, and scores with a full rescore.

It also looks for the remains of dictionary entries that were deleted behind compdb's back.
"""

from dataclasses import dataclass, field
from typing import Any

from compdb.database.connection import Store
from compdb.runtime.workers import start_workers
from compdb.score.comparing import compare_scores, score_faults
from compdb.score.recounting import count_faults
from compdb.suggest.storing import pair_faults


@dataclass
class Verification:
    """What `compdb verify` found."""

    differences: list[str] = field(default_factory=list)
    # How the scores compare with a full rescore; None while a change awaits a rescore.
    scores: dict[str, Any] | None = None

    @property
    def ok(self) -> bool:
        return not self.differences


def verify(store: Store, jobs: int | None, scheduler: str | None) -> Verification:
    with (
        store.writing(),
        start_workers(jobs, scheduler) as workers,
        store.transaction(snapshot=True),
    ):
        result = Verification(count_faults(store, workers) + pair_faults(store))
        is_stale = store.row("last_run").stale or len(store.columns("changed_opinions").ids)
        if result.ok and not is_stale:
            result.scores = compare_scores(store, workers)
            result.differences += score_faults(result.scores)
        result.differences += [
            f"{lost.name}: {lost.rows} rows belong to entries that are gone, such as entry "
            f"{lost.example}. Restore a backup with `compdb db restore`."
            for lost in store.rows("rows_without_entry")
        ]
    return result
