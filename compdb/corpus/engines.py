"""The methods of `Corpus` that allow outside engines, and repair translations with them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from compdb.corpus.checking import Checking
from compdb.corpus.connected import PathLike
from compdb.database.connection import Store
from compdb.engines import registry
from compdb.engines.registry import Api, Engine

if TYPE_CHECKING:
    from compdb.check.findings import CheckReport
    from compdb.check.repair.job import RepairReport
    from compdb.engines.asking import Progress


class Engines(Checking):
    """The engines that this corpus may use. All of this needs the owner's login."""

    def add_engine(
        self,
        name: str,
        url: str,
        model: str | None = None,
        key_env: str | None = None,
        *,
        api: Api | None = None,
        parallel: int = 4,
        allow_http: bool = False,
    ) -> Engine:
        """Allow an engine. Nothing is sent to it until a method is given its name."""
        store = self._for_engines()
        return registry.add_engine(
            store, name, url, model, key_env, api=api, parallel=parallel, allow_http=allow_http
        )

    def engines(self) -> list[Engine]:
        """The engines that are allowed."""
        return registry.list_engines(self._for_engines())

    def remove_engine(self, name: str, *, forget: bool = False) -> int:
        """Stop allowing an engine. With `forget`, erase its answers, and say how many."""
        return registry.remove_engine(self._for_engines(), name, forget=forget)

    def repair(
        self,
        path: PathLike,
        output: PathLike,
        *,
        engine: str,
        translation: str | None = None,
        to: str | None = None,
        source: str | None = None,
        force: bool = False,
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> RepairReport:
        """Write an XLIFF or PO file again with its errors mended; or, given a `translation` such
        as "de=draft.txt", the lines that translate those of `path`."""
        from compdb.check.repair.job import Repair
        from compdb.text.aligning import parse_translations
        from compdb.text.reading.discovery import real_path

        store = self._for_engines()
        asked = registry.engine_named(store, engine)
        given = parse_translations([translation] if translation else [], source or store.language)

        def check(draft: Path) -> CheckReport:
            versions = [f"{each.language}={draft}" for each in given]
            return self.check(path if given else draft, translations=versions, to=to, source=source)

        draft = given[0].path if given else real_path(path)
        job = Repair(store, asked, draft, not given, check, lambda to: self.glossary(to, source))
        return job.run(Path(output), force=force, dry_run=dry_run, progress=progress)

    def _for_engines(self) -> Store:
        store = self.store()
        store.require("owner")
        return store
