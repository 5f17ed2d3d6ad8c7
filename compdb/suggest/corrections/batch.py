"""What one batch of post-edits says about its phrases.

A *habit* is a translation that post-editors keep putting in for a phrase. A *root* is the stem of a
word, of its lemma or of a compound's part. Dice's coefficient measures its tie to a phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from compdb.suggest.corrections.edits import LEAST_CORRECTIONS, CorrectedTerm, Edit, Phrase
from compdb.suggest.corrections.forms import (
    ALIGNED_SEGMENTS,
    Question,
    aligned,
    may_translate,
    mostly_opens,
    spelling_of,
    usual_form,
)
from compdb.suggest.model.translator import Translator
from compdb.text.analysis.compounds import parts_of
from compdb.text.languages.citation import frequency
from compdb.text.languages.tags import base_language
from compdb.text.languages.wording import is_unspaced, wording

_LEAST_DICE = 0.15
# A close association makes up for a low confidence, which a small memory gives. Less is needed for
# the word that the counts chose.
_SURE_DICE, _COUNTED_DICE = 0.9, 0.5
_LEAST_CONFIDENCE = 0.4
_AS_A_PART = 0.6  # of the confidence in a compound
# The share of its uses whose final text has the same translation. Style varies; terms do not.
_LEAST_CONSISTENCY = {"noun": 0.4, "verb": 0.6, "adjective": 0.75}
# Commoner words of general text are style: "use", "show"; "new", "available".
_MOST_FREQUENCY = {"verb": 3.5e-4, "adjective": 2e-5}
_MOST_FREQUENCY_OF_A_MODIFIER = 1e-4


def is_habit(phrase: Phrase, uses: int, present: int, corrected: int) -> bool:
    """Of a phrase's `uses`, a translation is `present` in some, and was `corrected` to in some."""
    least = _LEAST_CONSISTENCY[phrase.part_of_speech]
    # A noun may have other senses, and still be corrected in one of them again and again.
    if phrase.part_of_speech == "noun" and corrected > LEAST_CORRECTIONS:
        least /= 2
    return corrected >= LEAST_CORRECTIONS and present >= least * uses


class Batch:
    """Some edits of one language, indexed by their phrases."""

    def __init__(self, edits: Sequence[Edit], translator: Translator) -> None:
        self._translator, self._language = translator, translator.memory.language
        self.uses: dict[Phrase, list[Edit]] = defaultdict(list)
        self._roots = {edit: edit.roots for edit in edits}
        self._holding = Counter(chain.from_iterable(roots for roots, _ in self._roots.values()))
        for edit in edits:
            del edit.roots
            for phrase in edit.mentions:
                self.uses[phrase].append(edit)

    def candidates(self) -> list[Phrase]:
        """The likeliest first."""
        scores = {
            phrase: self.best_root(uses)[0]
            for phrase, uses in self.uses.items()
            if len(uses) >= LEAST_CORRECTIONS and not all(e.mentions[phrase].is_guess for e in uses)
        }
        language = self._translator.memory.source_language
        kept = (p for p in scores if scores[p] and not _is_style(p, self.uses, language))
        return sorted(kept, key=lambda phrase: -scores[phrase])

    def best_root(self, uses: list[Edit]) -> tuple[float, str]:
        """Of the roots that several of them gained, the one that goes best with them, if any."""
        gained = Counter(chain.from_iterable(self._roots[edit][1] for edit in uses))
        dice = {r: self._dice(r, uses) for r, count in gained.items() if count >= LEAST_CORRECTIONS}
        close = (root for root in dice if dice[root] >= _LEAST_DICE)
        return max(((gained[root] * dice[root] ** 2, root) for root in close), default=(0, ""))

    def translations(self, uses: Mapping[Phrase, list[Edit]]) -> dict[Phrase, list[CorrectedTerm]]:
        """Each phrase's translations in some uses, which must have a `best_root`."""
        roots, questions = {phrase: self.best_root(own)[1] for phrase, own in uses.items()}, []
        for phrase, own in uses.items():
            term = spelling_of(phrase, self.uses[phrase], self._translator.memory.source_language)
            changed = (edit for edit in own if roots[phrase] in self._roots[edit][1])
            questions.append(Question(phrase, term, [(e, e.segment.final) for e in changed]))
        answers = aligned(questions, self._translator)
        return {
            phrase: self._credible(question, answer, roots[phrase], uses[phrase])
            for phrase, question, answer in zip(uses, questions, answers, strict=True)
        }

    def _credible(
        self, question: Question, answer: list[tuple[str, float]], root: str, uses: list[Edit]
    ) -> list[CorrectedTerm]:
        """The translations that the aligner is sure of, or that the counts confirm."""
        language, (phrase, term, targets) = base_language(self._language), question
        changed = [edit for edit, _ in targets]
        chances = self._chances(phrase, answer, changed)
        # Where one word stands in another compound each time, no alignment is sure.
        counted = Counter(self._roots[edit][0][root] for edit in changed).most_common(1)[0][0]
        is_open = " " not in term and max(chances.values(), default=0) < _LEAST_CONFIDENCE
        is_open &= not is_unspaced(counted)  # there a root is a mere character
        if is_open and phrase.part_of_speech == "noun" and len(changed) > LEAST_CORRECTIONS:
            chances.setdefault(counted, 0)
        found = []
        for text, chance in chances.items():
            closeness, is_counted = self._closeness(text, uses), is_open and text == counted
            least = _COUNTED_DICE if is_counted else _SURE_DICE
            if closeness >= (_LEAST_DICE if chance >= _LEAST_CONFIDENCE else least):
                confidence = round(min(max(chance, closeness / 2 * is_counted), 1), 3)
                found.append(CorrectedTerm(phrase, self._language, term, text, confidence))
        mentions = [edit.mentions[phrase] for edit in uses]
        return [e for e in found if may_translate(e.translation, mentions, phrase, language)]

    def _chances(
        self, phrase: Phrase, answer: list[tuple[str, float]], changed: list[Edit]
    ) -> dict[str, float]:
        """What is aligned with the phrase, and the parts of that: "storage" has "Speicher" in
        "Speicherort" and "Datenspeicher". A term that stands alone has all of its compound."""
        language, chances = base_language(self._language), defaultdict[str, float](float)
        sample = self.uses[phrase][: 2 * ALIGNED_SEGMENTS]
        is_nested = not all(edit.mentions[phrase].is_bare for edit in changed)
        for text, confidence in answer:
            if phrase.part_of_speech == "noun":
                text = usual_form(text, (edit.segment.final for edit in sample), language)
                for part in dict.fromkeys(parts_of(text, language) if is_nested else ()):
                    chances[part] += confidence * _AS_A_PART
            chances[text] += confidence
        return chances

    def best_habit(
        self, rivals: list[CorrectedTerm], uses: list[Edit]
    ) -> tuple[CorrectedTerm, list[Edit]] | None:
        """The translation that accounts best for the final texts, if it is a habit, and the edits
        in which it was corrected."""
        best, habit = 0.0, None
        for each in sorted(rivals, key=lambda each: -len(each.translation)):
            phrase = each.phrase
            present = [edit for edit in uses if edit.in_final(each.translation, phrase)]
            corrected = [edit for edit in present if not edit.in_draft(each.translation, phrase)]
            counted = {*present, *(edit for edit in uses if edit.mentions[phrase].is_telling)}
            # A word that is corrected only within longer terms must have it in most of them.
            is_bare = any(edit.mentions[phrase].is_bare for edit in corrected)
            score = (
                len(present) ** 2
                * (each.confidence + 0.5)
                * self._closeness(each.translation, uses)
            )
            if score > best:
                is_one = is_habit(phrase, len(counted), len(present), len(corrected))
                is_one &= is_bare or 2 * len(present) > len(uses)
                best, habit = score, (each, corrected) if is_one else None
        return habit

    def _dice(self, root: str, uses: list[Edit]) -> float:
        both = sum(root in self._roots[edit][0] for edit in uses)
        return 2 * both / (len(uses) + self._holding[root])

    def _closeness(self, text: str, uses: list[Edit]) -> float:
        """How closely its most telling word goes with the phrase of these uses."""
        words = wording(self._language).words(text)
        return max((self._dice(word.stem, uses) for word in words if not word.is_stop), default=0)


def _is_style(phrase: Phrase, uses: dict[Phrase, list[Edit]], language: str) -> bool:
    """A very common verb or adjective, or such an adjective before a noun that is also used alone.

    A word that mostly opens its segment is taken for a verb, as in "Show totals".
    """
    mentions = [edit.mentions[phrase] for edit in uses[phrase]]
    first, *rest = mentions[0].lemmas.split(" ")
    kind, commonness = phrase.part_of_speech, frequency(first, language)
    if not rest:
        verb = Phrase(phrase.key, "verb")
        is_also_verb = any(not edit.mentions[verb].is_guess for edit in uses.get(verb, ()))
        if kind == "noun" and mostly_opens(mentions) and is_also_verb:
            kind = "verb"
        return commonness > _MOST_FREQUENCY.get(kind, 1)
    is_adjective = Phrase(first.replace("-", ""), "adjective") in uses[phrase][0].mentions
    noun = uses.get(Phrase("".join(rest).replace("-", ""), "noun"), ())
    is_loose = len(noun) > 1.5 * len(mentions)
    return is_adjective and is_loose and commonness > _MOST_FREQUENCY_OF_A_MODIFIER
