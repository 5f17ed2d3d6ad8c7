"""The methods of `Corpus` that write files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from compdb.corpus.connected import Connected, PathLike
from compdb.corpus.selecting import selection_of
from compdb.database.selection import Order

if TYPE_CHECKING:
    from compdb.dictionary.exporting import ExportReport


class Exporting(Connected):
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
    ) -> ExportReport:
        """Write the proposed candidates, or with `accepted` the dictionary.

        `path` may be an open binary file. `source` is another of the dictionary's languages to
        translate from.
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
        )
