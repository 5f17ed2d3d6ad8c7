"""The methods of `Corpus` that check translations against the dictionary."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, PathLike, flattened, several

if TYPE_CHECKING:
    from compdb.check.findings import CheckReport
    from compdb.check.stored import Variation
    from compdb.dictionary.glossaries import CurrentGlossary
    from compdb.dictionary.glossary.glossary import Glossary


class Checking(Connected):
    """Finds the dictionary's terms in text, and checks their translations."""

    def glossary(self, to: str, source: str | None = None) -> Glossary:
        """The dictionary as it is now, from `source` or the corpus's language into `to`."""
        return self.current_glossary(to, source)()

    def current_glossary(self, to: str, source: str | None = None) -> CurrentGlossary:
        """For a long-running program: call the result for a glossary that follows all changes."""
        from compdb.dictionary.glossaries import CurrentGlossary

        return CurrentGlossary(self.store, to, source)

    def check(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        translations: Iterable[str] = (),
        to: str | Iterable[str] | None = None,
        source: str | None = None,
        with_dismissed: bool = False,
    ) -> CheckReport:
        """Check bilingual files, or sources with `translations` such as "de=manual/de"."""
        from compdb.check.job import check

        named = list(map(str, several(paths)))
        given = [translations] if isinstance(translations, str) else translations
        return check(self.store(), named, given, to, source, with_dismissed=with_dismissed)

    def dismiss(self, *ids: str, by: str | None = None, undo: bool = False) -> int:
        """Keep findings out of later checks, or bring them back. Says how many that changed."""
        from compdb.check.dismissing import dismiss

        return dismiss(self._for_deciding(), flattened(ids), by, undo=undo)

    def inconsistencies(
        self, *terms: str, to: str | Iterable[str] | None = None
    ) -> list[Variation]:
        """How the stored pairs vary on these terms, or on all proposed and accepted ones."""
        from compdb.check.stored import inconsistencies

        named = flattened(terms)
        return inconsistencies(self.store(), to, named) if named or not terms else []
