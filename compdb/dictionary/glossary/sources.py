"""Decides which of the dictionary's terms a source uses."""

from __future__ import annotations

from collections.abc import Callable, Container
from operator import attrgetter
from typing import TYPE_CHECKING

from compdb.dictionary.glossary.commands import Commands
from compdb.dictionary.glossary.lemma_finder import LemmaFinder
from compdb.dictionary.glossary.rules import follows_article
from compdb.text.languages import profile
from compdb.text.matching import Listed, Match, longest

if TYPE_CHECKING:
    from compdb.dictionary.glossary.form_finder import FormFinder


class SourceTerms:
    """Lemmas find English terms. Other languages also need the search that a target gets."""

    def __init__(
        self,
        language: str,
        commands: Commands,
        accepted: Container[str],
        is_verb: Callable[[Listed], bool],
    ) -> None:
        self._language, self._accepted, self._is_verb = language, accepted, is_verb
        self._commands, entries = commands, commands.entries
        # Where a segmenter makes the words, lemmas would depend on its cuts.
        is_segmented = profile(language).segmentation is not None
        listed = [] if is_segmented else list(filter(attrgetter("lemmas"), entries))
        self._by_lemmas = LemmaFinder(language, listed, is_verb)
        self._by_forms: FormFinder | None = None
        if not profile(language).lemmas_find_terms:
            from compdb.dictionary.glossary import form_finder

            own = (
                e for e in entries if e.term in accepted and (is_segmented or not e.stands_alone)
            )
            self._by_forms = form_finder.FormFinder(language, own, is_verb)

    def uses(self, text: str) -> list[Match]:
        """In the order of the text. Of overlapping ones the longest wins, ellipses aside."""
        matches, accepted = self._by_lemmas.find(text), self._accepted
        if self._by_forms:
            found = self._by_forms.find(text)
            elided = [match for match in found if match.form == "elided"]
            lost = {match[1:3] for match in matches if match.entry.term not in accepted}
            # For one word the forms say more: "Drücken Sie" has the lemma of "Druck".
            matches = [m for m in matches if " " in m.entry.term or m.entry.stands_alone]
            matches += (m for m in found if m.form != "elided" and m[1:3] not in lost)
        elif elided := self._by_lemmas.elided(text):
            elided = [match for match in elided if match.entry.term in accepted]
        uses = [
            match
            for match in matches
            if match.entry.term in accepted
            and (match.form != "conjugated" or self._is_used_as_verb(match, text))
        ]
        if self._commands.pairs:
            uses = self._commands.resolve(uses, text)
            elided = elided and self._commands.resolve(elided, text)
        return _with_elided(longest(uses), longest(elided)) if elided else longest(uses)

    def _is_used_as_verb(self, match: Match, text: str) -> bool:
        return self._is_verb(match.entry) and not follows_article(text, match.start, self._language)


def _with_elided(uses: list[Match], elided: list[Match]) -> list[Match]:
    """These share words with their neighbours, and hide only the parts of compounds."""
    covered = {at for match in elided for at in range(match.start, match.end)}
    uses = [use for use in uses if use.form != "in compound" or use.start not in covered]
    return sorted(uses + elided, key=lambda use: use.start)
