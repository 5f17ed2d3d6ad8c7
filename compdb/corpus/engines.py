"""The methods of `Corpus` that allow it to use outside engines."""

from __future__ import annotations

from compdb.corpus.connected import Connected
from compdb.database.connection import Store
from compdb.engines import registry
from compdb.engines.registry import Api, Engine


class Engines(Connected):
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

    def _for_engines(self) -> Store:
        store = self.store()
        store.require("owner")
        return store
