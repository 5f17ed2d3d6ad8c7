"""The methods of `Corpus` that write files, or send a glossary to an MT service."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from compdb.corpus.connected import Connected, PathLike
from compdb.corpus.selecting import selection_of
from compdb.database.selection import Order
from compdb.errors import UsageError

if TYPE_CHECKING:
    from compdb.dictionary.exporting import ExportReport
    from compdb.dictionary.pushing import PushReport


class Exporting(Connected):
    """Exports candidates and the dictionary to files and to translation services."""

    def dictionary_version(self) -> str:
        """A cheap text that changes whenever a glossary would."""
        from compdb.dictionary.serving import dictionary_version

        return dictionary_version(self.store())

    def export(
        self,
        path: PathLike | BinaryIO,
        *,
        accepted: bool = False,
        n: int | None = None,
        by: Order = "probability",
        words: int | Sequence[int] | None = None,
        within: PathLike | Iterable[PathLike | int] = (),
        since: date | None = None,
        proposed: bool = True,
        to: str | Sequence[str] | None = None,
        format: str | None = None,
        force: bool = False,
        not_within: PathLike | Iterable[PathLike | int] = (),
        domain: str | None = None,
        kinds: str | Iterable[str] = (),
        source: str | None = None,
        skip_empty: bool = False,
        served: bool = False,
    ) -> ExportReport:
        """Write the proposed candidates, or with `accepted` the dictionary.

        `path` may be an open binary file. `source` is another of the dictionary's languages to
        translate from. With `served`, any format holds only what a glossary may: no candidate,
        example or suggestion.
        """
        from compdb.dictionary.exporting import export

        selection = selection_of(n, by, words, kinds, within, not_within, since, proposed)
        return export(
            self.store(),
            Path(path) if isinstance(path, str | os.PathLike) else path,
            selection=selection,
            accepted=accepted,
            to=to,
            source=source,
            domain=domain,
            format=format,
            force=force,
            skip_empty=skip_empty,
            served=served,
        )

    def push(
        self,
        service: str,
        *,
        to: str | Sequence[str],
        source: str | None = None,
        within: PathLike | Iterable[PathLike | int] = (),
        domain: str | None = None,
        dry_run: bool = False,
        server_url: str | None = None,
    ) -> list[PushReport]:
        """Make a glossary at "deepl" equal to the export. The key is in DEEPL_AUTH_KEY."""
        if service != "deepl":
            raise UsageError(f"compdb can push to deepl, but not to {service!r}. Export a file.")
        from compdb.dictionary.pushing import push
        from compdb.engines.access import checked_url, key_from
        from compdb.engines.deepl_account import DeepLAccount

        url = server_url if server_url is not None else os.environ.get("DEEPL_SERVER_URL")
        url = None if url is None else checked_url(url)
        selection = selection_of(None, "frequency", None, (), within, (), None, True)
        with closing(DeepLAccount(key_from("DEEPL_AUTH_KEY"), url)) as account:
            self.refresh_followed()
            return push(self.store(), account, to, source, selection, domain, dry_run=dry_run)
