"""Finds the corrected terms in post-edits.

Counts pick the phrases whose segments keep gaining the same word. The method of `suggest` then says
what translates each in the final texts, and what did in the drafts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from compdb.suggest.corrections.edits import LEAST_CORRECTIONS, CorrectedTerm, Edit, Mention, Phrase
from compdb.suggest.corrections.overlaps import Habits, without_overlaps
from compdb.suggest.corrections.words import parts_of, singular_of
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.languages.citation import frequency, german, in_case_of, lexicon
from compdb.text.languages.citation.any_language import infinitive_of
from compdb.text.languages.tags import base_language
from compdb.text.languages.wording import is_unspaced, wording

# Aligning is the slow step. A costly term that one batch has no time for comes up in the next.
_FIRST_ALIGNMENTS, _MORE_FOR_EACH_BATCH = 300, 60
_MOST_TRIES = 3  # to align one phrase, in all batches
_MOST_SENSES = 2
_ALIGNED_SEGMENTS = 12  # for each
_LEAST_DICE = 0.15
# A close association makes up for a low confidence, which a small memory gives. Less is needed for
# the word that the counts chose.
_SURE_DICE, _COUNTED_DICE = 0.9, 0.5
_LEAST_CONFIDENCE = 0.4
_LEAST_FOR_MACHINE = 0.1
_AS_A_PART = 0.6  # of the confidence in a compound
# The share of its uses whose final text has the same translation. Style varies; terms do not.
_LEAST_CONSISTENCY = {"noun": 0.4, "verb": 0.6, "adjective": 0.75}
# Commoner words of general text are style: "use", "show"; "new", "available".
_MOST_FREQUENCY = {"verb": 3.5e-4, "adjective": 2e-5}
_MOST_FREQUENCY_OF_A_MODIFIER = 1e-4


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
        batch, habits = _Batch(edits, translator), Habits()
        self._allowance += _MORE_FOR_EACH_BATCH
        for phrase in batch.candidates():
            habits |= self._habits(phrase, batch)
        for each, corrected in without_overlaps(habits).items():
            if each not in self._found[each.phrase]:
                self._add(each, corrected, translator)

    def _habits(self, phrase: Phrase, batch: "_Batch") -> Habits:
        """A term with two senses has a second habit, in the uses that lack the first."""
        uses, habits = batch.uses[phrase], Habits()
        while len(habits) < _MOST_SENSES and (root := batch.best_root(uses)[1]):
            habit = batch.best_habit(self._found.get(phrase, []), uses)
            if not habit and self._allowance and self._tries[phrase] < _MOST_TRIES:
                self._allowance -= 1
                self._tries[phrase] += 1
                habit = batch.best_habit(batch.translations(phrase, root, uses), uses)
            # Two strays beside a habit are more often a slip than a sense.
            if not habit or (habits and len(habit[1]) == LEAST_CORRECTIONS):
                break
            habits[habit[0]] = habit[1]
            uses = [edit for edit in uses if not edit.in_final(habit[0].translation, phrase)]
        return habits

    def _add(self, found: CorrectedTerm, corrected: list[Edit], translator: Translator) -> None:
        drafts = [(edit, edit.segment.draft) for edit in corrected]
        mentions = [edit.mentions[found.phrase] for edit in corrected]
        machines = [
            text
            for text, sure in _aligned(found.phrase, found.term, drafts, translator)
            if sure >= _LEAST_FOR_MACHINE
            and _may_translate(text, mentions, found.phrase, base_language(found.language))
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


def is_habit(phrase: Phrase, uses: int, present: int, corrected: int) -> bool:
    """Of a phrase's `uses`, a translation is `present` in some, and was `corrected` to in some."""
    least = _LEAST_CONSISTENCY[phrase.part_of_speech]
    # A noun may have other senses, and still be corrected in one of them again and again.
    if phrase.part_of_speech == "noun" and corrected > LEAST_CORRECTIONS:
        least /= 2
    return corrected >= LEAST_CORRECTIONS and present >= least * uses


class _Batch:
    """Some edits of one language, indexed by their phrases."""

    def __init__(self, edits: Sequence[Edit], translator: Translator) -> None:
        self._translator, self._language = translator, translator.memory.language
        self.uses: dict[Phrase, list[Edit]] = defaultdict(list)
        self._roots = {edit: edit.roots() for edit in edits}
        self._holding = Counter(chain.from_iterable(roots for roots, _ in self._roots.values()))
        for edit in edits:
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

    def translations(self, phrase: Phrase, root: str, uses: list[Edit]) -> list[CorrectedTerm]:
        """Those that the aligner is sure enough of, or that the counts bear out."""
        language = base_language(self._language)
        term = _spelling(phrase, self.uses[phrase], self._translator.memory.source_language)
        changed = [edit for edit in uses if root in self._roots[edit][1]]
        chances = self._chances(phrase, term, changed)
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
        return [e for e in found if _may_translate(e.translation, mentions, phrase, language)]

    def _chances(self, phrase: Phrase, term: str, changed: list[Edit]) -> dict[str, float]:
        """What is aligned with the phrase, and the parts of that: "storage" has "Speicher" in
        "Speicherort" and "Datenspeicher". A term that stands alone has all of its compound."""
        language, chances = base_language(self._language), defaultdict[str, float](float)
        finals = [(edit, edit.segment.final) for edit in changed]
        sample = self.uses[phrase][: 2 * _ALIGNED_SEGMENTS]
        is_nested = not all(edit.mentions[phrase].is_bare for edit in changed)
        for text, confidence in _aligned(phrase, term, finals, self._translator):
            if phrase.part_of_speech == "noun":
                text = _usual_form(text, (edit.segment.final for edit in sample), language)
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
        if kind == "noun" and _mostly_opens(mentions) and is_also_verb:
            kind = "verb"
        return commonness > _MOST_FREQUENCY.get(kind, 1)
    is_adjective = Phrase(first.replace("-", ""), "adjective") in uses[phrase][0].mentions
    noun = uses.get(Phrase("".join(rest).replace("-", ""), "noun"), ())
    is_loose = len(noun) > 1.5 * len(mentions)
    return is_adjective and is_loose and commonness > _MOST_FREQUENCY_OF_A_MODIFIER


def _aligned(
    phrase: Phrase, term: str, targets: list[tuple[Edit, str]], translator: Translator
) -> list[tuple[str, float]]:
    """The phrase's translations in these targets, in citation form, with their confidences."""
    language = translator.memory.language
    places = [
        (Pair(language, edit.segment.source, target), *edit.mentions[phrase].span)
        for edit, target in targets[:_ALIGNED_SEGMENTS]
    ]
    found = translator.suggest_from(term, places)
    if phrase.part_of_speech != "verb":
        return [(each.translation, each.confidence) for each in found]
    # A verb's forms have different stems, so they add up only as infinitives.
    verbs: dict[str, float] = defaultdict(float)
    for each in found:
        uses = [(use.text, use.target.partition(use.text)[2]) for use in each.examples]
        if verb := infinitive_of(uses, base_language(language)):
            verbs[verb] += each.confidence
    return sorted(verbs.items(), key=lambda item: -item[1])


def _may_translate(text: str, mentions: list[Mention], phrase: Phrase, language: str) -> bool:
    """Where nouns have capitals, those show whether it is the same part of speech."""
    if phrase.part_of_speech == "verb" or not profile(language).capitalises_nouns:
        return True
    last = text.rpartition(" ")[2]
    if phrase.part_of_speech == "adjective":
        return last.islower()
    if last.islower():  # a command that the tagger took for a noun
        return _mostly_opens(mentions) and infinitive_of([(last, "")], language) == last
    return not german.is_inflected_adjective(last)


def _mostly_opens(mentions: list[Mention]) -> bool:
    return 2 * sum(not mention.span[0] for mention in mentions) > len(mentions)


def _usual_form(text: str, targets: Iterable[str], language: str) -> str:
    """Of the words with one word's stem, the commonest singular that some target has as it is.

    The aligned one may be a plural that stood for a singular, or a name that was left in English.
    """
    way = wording(language)
    if not text.isalpha() or lexicon(language).get(text) == text:
        return text
    own = way.stem(text)
    forms = [t[w.start : w.end] for t in targets for w in way.words(t) if w.stem == own]
    singulars = Counter(in_case_of(text, singular_of(form, language)) for form in forms)
    attested = {form.lower() for form in forms}
    return next((form for form, _ in singulars.most_common() if form.lower() in attested), text)


def _spelling(phrase: Phrase, uses: list[Edit], language: str) -> str:
    """In the singular, and with no capitals that a heading may have given it."""
    mentions = [(edit.segment.source, edit.mentions[phrase]) for edit in uses]
    lemmas = Counter(mention.lemmas for _, mention in mentions).most_common(1)[0][0]
    written = Counter(source[slice(*mention.span)] for source, mention in mentions)
    if phrase.part_of_speech == "verb":
        return lemmas
    plainest = min(written, key=lambda text: (sum(map(str.isupper, text)), -written[text], text))
    if len(plainest.split()) != len(lemmas.split()):
        return plainest
    keeps_capitals, words = profile(language).capitalises_nouns, []
    for word, lemma in zip(plainest.split(), lemmas.split(), strict=True):
        is_ordinary = word[1:].islower() and not keeps_capitals and word_list(language)(lemma)
        words.append(word.lower() if is_ordinary else word)
    head = 0 if profile(language).head_first or "of" in words else -1
    lemma = lemmas.split()[head]
    if fold(words[head]) != lemma:
        same = words[head][: len(lemma)]
        words[head] = same if fold(same) == lemma else lemma
    return " ".join(words)
