"""The methods of `Corpus` that show terms in their sentences and translations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, PathLike
from compdb.corpus.selecting import Docs, selection_of
from compdb.database import browsing
from compdb.database.browsing import Record
from compdb.database.selection import Order
from compdb.engines.registry import Engine, engine_named
from compdb.errors import UsageError
from compdb.text.languages.tags import target_languages

if TYPE_CHECKING:
    from compdb.suggest.adopting import Adoption
    from compdb.suggest.suggesting import Progress

Languages = str | Sequence[str] | None


class Translating(Connected):
    """Contexts, suggestions and their adoption."""

    def contexts(self, term: str, n: int | None = 20, *, to: Languages = None) -> list[Record]:
        """The sentences of a term and its variants: `path, before, match, after`.

        With `to`, up to `n` translated segments for each language, which also have `language,
        source, target, target_before, target_match, target_after`.
        """
        store = self.store()
        if languages := target_languages(to, store.language):
            from compdb.suggest.choosing import typed_terms
            from compdb.suggest.suggesting import parallel_contexts

            return parallel_contexts(store, typed_terms(store, term)[0], languages, n)
        found = browsing.require_term(store, term)
        if store.value("is_typed_term_contested", term=term):
            return store.records("concordance", term=term, rows=n)
        return browsing.sentences_with(store, found, n)

    def suggest(
        self,
        terms: str | Iterable[str] | None = None,
        *,
        to: Languages = None,
        accepted: bool = False,
        n: int | None = None,
        by: Order | None = None,
        words: int | Sequence[int] | None = None,
        kinds: str | Iterable[str] = (),
        within: Docs = (),
        not_within: Docs = (),
        since: date | None = None,
        proposed: bool = True,
        stored: bool = False,
        engine: str | None = None,
        dry_run: bool = False,
        progress: Progress | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> list[Record]:
        """Up to three translations for each phrase, or else for what `export` would write:
        `term, language, rank, translation, confidence, segments, examples, origin`.

        `engine` is asked for the terms that the memory leaves open. With `dry_run`, the rows say
        what would be sent to it.
        `stored` is quicker: it takes what the last rescore found, if anything, without examples.
        """
        from compdb.runtime.workers import start_workers
        from compdb.suggest.choosing import choose_terms
        from compdb.suggest.suggesting import suggest

        store = self.store() if terms is not None or accepted else self._for_scores()
        if dry_run and not engine:
            raise UsageError("--dry-run says what --engine would send. Add that, or leave it out.")
        languages, asked = target_languages(to, store.language), self._engine(engine)
        order = by or ("frequency" if accepted else "probability")
        selection = selection_of(n, order, words, kinds, within, not_within, since, proposed)
        chosen = choose_terms(store, terms, selection, accepted)
        with start_workers(jobs, scheduler) as workers:
            return suggest(
                store,
                chosen,
                languages,
                progress,
                workers,
                stored=stored,
                engine=asked,
                dry_run=dry_run,
            )

    def adopt(
        self,
        terms: str | Iterable[str] | None = None,
        *,
        to: Languages = None,
        min_confidence: float | None = None,
        n: int | None = None,
        order: Order = "frequency",
        words: int | Sequence[int] | None = None,
        kinds: str | Iterable[str] = (),
        within: Docs = (),
        not_within: Docs = (),
        since: date | None = None,
        by: str | None = None,
        engine: str | None = None,
        progress: Progress | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Adoption:
        """Store the confident suggestions for accepted terms that lack a translation, as one
        operation by the person `by`. With `engine`, its suggestions fill what the memory leaves."""
        from compdb.runtime.workers import start_workers
        from compdb.suggest.adopting import adopt
        from compdb.suggest.choosing import choose_terms

        store = self._for_deciding()
        languages = target_languages(to, store.language)
        selection = selection_of(n, order, words, kinds, within, not_within, since, True)
        chosen = choose_terms(store, terms, selection, True)
        with start_workers(jobs, scheduler) as workers:
            return adopt(
                store,
                chosen,
                languages,
                min_confidence,
                by,
                progress,
                workers,
                self._engine(engine),
            )

    def import_suggestions(self, path: PathLike, *, to: str | None = None) -> int:
        """Keep a term file's translations as suggestions, and say how many. The dictionary stays
        as it is. `to` is the language of a column that names none."""
        from compdb.suggest.outside import import_proposals

        return import_proposals(self._for_writing(create=False), Path(path), to)

    def _engine(self, name: str | None) -> Engine | None:
        if name is None:
            return None
        self.store().require("owner")
        return engine_named(self.store(), name)
