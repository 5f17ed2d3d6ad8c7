"""The method of `Corpus` behind the review page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected

if TYPE_CHECKING:
    from compdb.review.cache import ReviewCache
    from compdb.review.reviewing import Review


class Reviewing(Connected):
    """Gives what a reviewer is shown. Their edits go through `apply`."""

    def review(self, cache: ReviewCache | None = None) -> Review:
        """Pass the same `cache` each time to make searches and filters by job quick.

        Not part of the stable API.
        """
        from compdb.review.cache import ReviewCache
        from compdb.review.reviewing import Review

        return Review(self.store(), cache or ReviewCache())
