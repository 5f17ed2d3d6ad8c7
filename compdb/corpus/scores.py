"""The methods of `Corpus` that score candidates, and list and explain them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, PathLike, several
from compdb.corpus.selecting import selection_of
from compdb.database import browsing
from compdb.database.browsing import Record
from compdb.database.selection import (
    Candidates,
    Order,
    select_candidates,
)
from compdb.database.settings import setting_name, setting_value
from compdb.errors import UsageError

if TYPE_CHECKING:
    from compdb.engines.asking import Progress
    from compdb.score.evaluating import Measure
    from compdb.score.explaining import LikelihoodShares
    from compdb.score.job import RescoreReport
    from compdb.score.model.ranking import Reason
    from compdb.score.verifying import Verification


@dataclass(frozen=True)
class Explanation:
    """Why a term has its scores."""

    candidate: Record  # as `compdb.lookup` gives it
    relatives: list[Record]  # variants, acronyms, long forms, and a command's noun or the reverse
    reasons: list[Reason]  # they add up to the log-odds of `probability`
    likelihood: LikelihoodShares | None


class Scores(Connected):
    """Rescoring, settings, and the ranked list."""

    def rescore(
        self,
        *,
        full: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        engine: str | None = None,
        within: PathLike | Iterable[PathLike | int] = (),
        n: int | None = None,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> RescoreReport:
        """Bring the scores up to date. An `engine` is asked about the `n` best `within` a job."""
        from compdb.engines.registry import engine_named
        from compdb.score.job import rescore
        from compdb.score.second_opinion import rescore_with_opinions

        docs = several(within)
        if engine is None and (docs or dry_run or n is not None):
            raise UsageError("--in, -n and --dry-run say what to ask an engine. Add --engine NAME.")
        store = self._for_writing(create=False)
        run = partial(rescore, store, full=full, jobs=jobs, scheduler=scheduler)
        if engine is None:
            return run()
        asked = engine_named(store, engine)
        return rescore_with_opinions(store, asked, run, docs, n, dry_run=dry_run, progress=progress)

    def verify(self, *, jobs: int | None = None, scheduler: str | None = None) -> Verification:
        """Compare the counts with a recount, and the scores with a full rescore."""
        from compdb.score.verifying import verify

        return verify(self.store(), jobs, scheduler)

    def config(self, name: str | None = None, value: str | float | None = None) -> Record:
        """All settings, or one; with a value, change it first."""
        name = name and setting_name(name)
        if name and value is not None:
            number = setting_value(name, value)
            self._for_writing().run("change_setting", name=name, value=number)
        settings = asdict(self.store().settings())
        return {name: settings[name]} if name else settings

    def top(
        self,
        n: int | None = 50,
        *,
        by: Order = "probability",
        words: int | Sequence[int] | None = None,
        kinds: str | Iterable[str] = (),
        within: PathLike | Iterable[PathLike | int] = (),
        not_within: PathLike | Iterable[PathLike | int] = (),
        since: date | None = None,
    ) -> Candidates:
        """The best undecided candidates, with one row for all variants of each."""
        selection = selection_of(
            n, by, words, kinds, within, not_within, since, False, with_strong_words=False
        )
        return select_candidates(self._for_scores(), selection)

    def explain(self, term: str) -> Explanation:
        """Why a term has its scores."""
        from compdb.score.explaining import likelihood_shares, ranking_reasons

        store = self.store()
        with store.transaction(snapshot=True):
            candidate = browsing.require_term(store, term)
            browsing.warn_if_stale(store)
            relatives = browsing.relatives_of(store, candidate)
            # A command has its noun's scores.
            id_ = next((r for r in relatives if r["relation"] == "noun"), candidate)["id"]
            return Explanation(
                candidate,
                relatives,
                ranking_reasons(store, [id_]).get(id_, []),
                likelihood_shares(store, id_),
            )

    def evaluate(self, gold: PathLike) -> list[Measure]:
        """Measure both scores against a file of known terms."""
        from compdb.dictionary.files.readers import read_terms
        from compdb.score.evaluating import evaluate

        store = self._for_scores()
        return evaluate(store, read_terms(Path(gold), store.language))
