"""Finds the corrected terms in post-edits.

Counts pick the phrases whose segments keep gaining the same word. The method of `suggest` then says
what translates each in the final texts, and what did in the drafts.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from compdb.suggest.corrections.batch import Batch
from compdb.suggest.corrections.edits import LEAST_CORRECTIONS, CorrectedTerm, Edit, Phrase
from compdb.suggest.corrections.forms import Question, aligned, may_translate
from compdb.suggest.corrections.overlaps import Habits, without_overlaps
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Translator
from compdb.text.analysis.compounds import parts_of
from compdb.text.languages.tags import base_language

# Aligning is the slow step. A costly term that one batch has no time for comes up in the next.
_FIRST_ALIGNMENTS, _MORE_FOR_EACH_BATCH = 300, 60
_MOST_TRIES = 3  # to align one phrase, in all batches
_MOST_SENSES = 2
_LEAST_FOR_MACHINE = 0.1  # confidence


class Miner:
    """Collects the corrected terms of one language, a batch of edits at a time."""

    def __init__(self) -> None:
        self._found: dict[Phrase, list[CorrectedTerm]] = defaultdict(list)
        self._tries = Counter[Phrase]()
        self._allowance = _FIRST_ALIGNMENTS

    @property
    def found(self) -> list[CorrectedTerm]:
        """A phrase may have rival translations, from different batches."""
        return [each for rivals in self._found.values() for each in rivals]

    def mine(self, edits: Sequence[Edit], translator: Translator) -> None:
        batch, habits = Batch(edits, translator), Habits()
        self._allowance += _MORE_FOR_EACH_BATCH
        candidates = batch.candidates()
        unknown = (
            (phrase, batch.uses[phrase])
            for phrase in candidates
            if self._tries[phrase] < _MOST_TRIES
            and not batch.best_habit(self._found.get(phrase, []), batch.uses[phrase])
        )
        ahead = batch.translations(dict(islice(unknown, self._allowance)))
        for phrase in candidates:
            habits |= self._habits(phrase, batch, ahead)
        new = {
            e: own for e, own in without_overlaps(habits).items() if e not in self._found[e.phrase]
        }
        drafts = [
            Question(each.phrase, each.term, [(edit, edit.segment.draft) for edit in corrected])
            for each, corrected in new.items()
        ]
        for each, answer in zip(new, aligned(drafts, translator), strict=True):
            self._add(each, new[each], answer)

    def _habits(
        self, phrase: Phrase, batch: Batch, ahead: Mapping[Phrase, list[CorrectedTerm]]
    ) -> Habits:
        """A term with two senses has a second habit, in the uses that lack the first.

        `ahead` has the translations in all of the phrase's uses, if it may be aligned.
        """
        uses, habits = batch.uses[phrase], Habits()
        while len(habits) < _MOST_SENSES and batch.best_root(uses)[1]:
            habit = batch.best_habit(self._found.get(phrase, []), uses)
            if not habit and self._allowance and self._tries[phrase] < _MOST_TRIES:
                self._allowance -= 1
                self._tries[phrase] += 1
                rivals = batch.translations({phrase: uses}) if habits else ahead
                habit = batch.best_habit(rivals[phrase], uses)
            # Two strays beside a habit are more often a slip than a sense.
            if not habit or (habits and len(habit[1]) == LEAST_CORRECTIONS):
                break
            habits[habit[0]] = habit[1]
            uses = [edit for edit in uses if not edit.in_final(habit[0].translation, phrase)]
        return habits

    def _add(
        self, found: CorrectedTerm, corrected: list[Edit], in_drafts: list[tuple[str, float]]
    ) -> None:
        mentions = [edit.mentions[found.phrase] for edit in corrected]
        machines = [
            text
            for text, sure in in_drafts
            if sure >= _LEAST_FOR_MACHINE
            and may_translate(text, mentions, found.phrase, base_language(found.language))
        ]
        # A part that several of the engine's compounds share is its word for the term.
        parts = Counter(p for t in machines for p in {*parts_of(t, base_language(found.language))})
        shared = [part for part in parts if parts[part] > 1 and " " not in found.term]
        machines[:0] = sorted(shared, key=lambda part: (-len(part), part))[:1]
        own, *others = (translation_key(t, found.language) for t in (found.translation, *machines))
        # If it is the same word, the post-editors changed its form, and no entry would help.
        is_name = not machines and found.translation.lower() == found.term.lower()
        if own not in others[:1] and not is_name:
            self._found[found.phrase].append(found._replace(machines=tuple(machines)))
