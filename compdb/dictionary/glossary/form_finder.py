"""Finds terms in a source through inflection, compounds, ellipses and separable verbs.

An index picks the few terms that a sentence may hold. The code that finds translations in a target
then finds them, and what is only lenient enough for a target is left out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from ahocorasick import Automaton

from compdb.dictionary.glossary.forms import SHORTEST_BASE, forms
from compdb.dictionary.glossary.phrases import find_inflected, is_elided
from compdb.dictionary.glossary.sentence import Place, Sentence
from compdb.dictionary.glossary.verbs import find_conjugated
from compdb.dictionary.glossary.word_edges import WordEdges
from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.tokens import narrowed
from compdb.text.languages.segmenters import segmenter
from compdb.text.languages.wording import is_unspaced
from compdb.text.matching import Listed, Match
from compdb.text.matching.capitals import Context, fits, in_context

_SEPARATORS = re.compile(r"[\s\x21-\x2f\x3a-\x40\x5b-\x60\u2010-\u2027]+")
_SIGN = re.compile("[%‰§°$€£¥]")  # which the search for words would pass over
_HYPHENS = ("-", "‐", "‑")
_CLAUSE_END = re.compile("[.,;:!?()]")
_SURE_LETTERS, _LEAST_COMPOUND = 6, 7
_LONGEST_ENDING = 3
_LONGEST_CLAUSE = 40  # words between a verb and its prefix


class FormFinder:
    """Finds any of many terms in the sentences of one language."""

    def __init__(
        self, language: str, entries: Iterable[Listed], is_verb: Callable[[Listed], bool]
    ) -> None:
        self._language, self._forms, self._is_verb = language, forms(language), is_verb
        segmentation = self._forms.profile.segmentation
        self._segmenter = segmenter(segmentation) if segmentation else None
        words = {entry: list(filter(None, _SEPARATORS.split(entry.term))) for entry in entries}
        counts = Counter(word for own in words.values() for word in own)
        linking = self._forms.profile.linking_words
        # Each term is filed under its rarest word.
        self._entries: dict[str, list[Listed]] = defaultdict(list)
        for entry, own in words.items():
            if own:
                rarest = min(own, key=lambda w: (w in linking, len(w) < 3, counts[w], -len(w)))
                self._entries[rarest].append(entry)
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        by_root: dict[str, list[str]] = defaultdict(list)
        for word in self._entries:
            letters = self._forms.plain(word)
            self._by_letters[letters].append(word)
            by_root[_root(letters)].append(word)
        self._roots = Automaton()
        for root, filed in by_root.items():
            self._roots.add_word(root, (len(root) - 1, filed))
        self._roots.make_automaton()
        self._bases = lru_cache(maxsize=1 << 16)(self._bases_of)

    def find(self, text: str) -> list[Match]:
        """Every match, those inside a longer one included. Of equal ones, the closest is first."""
        if not self._entries:
            return []
        sentence = Sentence(text, self._language)
        matches = list(self._separated_verbs(sentence))
        found = [
            match
            for word in self._candidates(sentence)
            for entry in self._entries[word]
            for place in self._places(sentence, entry)
            if (match := self._match(sentence, entry, place))
        ]
        if found and self._segmenter:
            edges = WordEdges(text, self._language, self._segmenter)
            found = [
                match._replace(form=form)
                for match in found
                if (form := edges.form(match.start, match.end, is_verb=self._is_verb(match.entry)))
            ]
        return matches + sorted(found, key=lambda match: _distance(match, text))

    def _candidates(self, sentence: Sentence) -> set[str]:
        """The filed words that the sentence may have in some form."""
        letters = sentence.letters
        words = {
            word
            for end, (size, filed) in self._roots.iter(letters)
            for word in filed
            if letters.startswith(self._bases(word), end - size)
        }
        for lemma in self._by_letters.keys() & (*sentence.by_lemma, *sentence.as_verbs):
            words.update(self._by_letters[lemma])
        return words | self._candidates(sentence.ellipses[0]) if sentence.ellipses else words

    def _bases_of(self, word: str) -> tuple[str, ...]:
        if any(map(self._is_verb, self._entries[word])):
            return (_root(self._forms.plain(word)),)
        return self._forms.inflected(word, False).bases + self._forms.inflected(word, True).bases

    def _places(self, sentence: Sentence, entry: Listed) -> list[Place]:
        if " " in entry.term or not self._is_verb(entry):
            return find_inflected(sentence, entry.term)
        if is_unspaced(entry.term) and (places := find_inflected(sentence, entry.term)):
            return places
        # Whole words only, and not the rest of a verb whose prefix stands apart.
        letters = self._forms.plain(entry.term)
        return [
            place
            for place in find_conjugated(sentence, entry.term)
            for word in [sentence.plain[place.first]]
            if is_unspaced(word)
            or letters == self._forms.lemma(sentence.written(place).lower())
            or (
                place.first == place.last
                and len(word) <= len(letters) + _LONGEST_ENDING
                and word[:2] == letters[:2]
            )
        ]

    def _match(self, sentence: Sentence, entry: Listed, place: Place) -> Match | None:
        start, end = sentence.span(place)
        context, size = in_context(sentence.text, start, end), place.end - place.start
        before, after = sentence.edges(place)
        is_last = not after or (self._forms.can_inflect(size, after) and not is_unspaced(after))
        is_german = self._forms.profile.capitalises_nouns
        if not self._has_its_capitals(entry, context):
            return None
        near = narrowed(context.before[-2:] + context.spelled + context.after[:2])
        if not all(sign in near for sign in _SIGN.findall(narrowed(entry.term))):
            return None
        # "weg" is not "Weg", but "druckluftbetrieben" has "Druckluft".
        is_noun = is_german and entry.term.istitle() and not entry.title_cased
        if is_noun and context.spelled.islower() and (is_last or size < _SURE_LETTERS):
            return None
        if not self._segmenter and is_elided(sentence, entry.term, place):
            return Match(entry, start, end, "elided")
        if before or not is_last:
            # Short parts are too often chance: "Dia|log", "Um|lauf", "Ver|sicherung".
            rests = [rest for rest in (before, "" if is_last else after) if rest]
            shortest = min(map(len, rests))
            is_chance = shortest < SHORTEST_BASE or shortest + size < _LEAST_COMPOUND
            is_chance |= before in self._forms.profile.prefixes
            if self._is_small_in_german(entry.term) or (is_chance and not is_unspaced(rests[0])):
                return None
            start = sentence.offset(place.first, len(before))
            letters = len(sentence.plain[place.last]) - len(after)
            end = end if is_last else sentence.offset(place.last, letters)
            return Match(entry, start, end, "in compound")
        if self._segmenter:
            return Match(entry, start, end)
        if place.first == place.last and self._is_other_word(sentence, place.first, entry.term):
            return None
        inner = (word for word in (place.first, place.last + 1) if 0 < word < len(sentence.words))
        is_joined = any(sentence.gap(word) in _HYPHENS for word in inner)
        return Match(entry, start, end, "in compound" if is_joined else "plain")

    def _has_its_capitals(self, entry: Listed, context: Context) -> bool:
        term, rules = entry.term, self._forms.profile
        if self._segmenter:
            if any(map(is_unspaced, term)):  # its other letters settle it, as in a phrase
                return True
            term, context = narrowed(term), Context(*map(narrowed, context))
        return fits(term, entry.title_cased or rules.capitalises_nouns, context, self._language)

    def _is_small_in_german(self, term: str) -> bool:
        return self._forms.profile.capitalises_nouns and term.islower()

    def _is_other_word(self, sentence: Sentence, word: int, term: str) -> bool:
        """A "Drucker" is no "Druck", "drücken" is not "drucken", and "Wert" is not "wert"."""
        spelled = sentence.spelled[word]
        if self._is_small_in_german(term):
            if _is_noun(sentence, word) and not (spelled.lower() == term and term.endswith("n")):
                return True
            spelled = spelled.lower()
        elif spelled in (term, term + "s"):
            return False
        elif _is_infinitive(sentence, word):
            return True
        return self._forms.are_other_words(term, spelled)

    def _separated_verbs(self, sentence: Sentence) -> Iterator[Match]:
        """A prefix ends its verb's clause: "Gleichen Sie das Konto ab." """
        own = self._forms
        for last, prefix in enumerate(sentence.spelled if own.profile.verb_infixes else ()):
            following = sentence.plain[last + 1 : last + 2]
            goes_on = following and following[0] not in own.conjunctions
            if not prefix.islower() or (goes_on and not _CLAUSE_END.search(sentence.gap(last + 1))):
                continue
            for word in range(last - 1, max(last - _LONGEST_CLAUSE, -1), -1):
                if "." in sentence.gap(word + 1):
                    break
                if entry := self._joined_verb(prefix, sentence, word):
                    yield Match(entry, *sentence.span(sentence.whole(word)), "conjugated")
                    break

    def _joined_verb(self, prefix: str, sentence: Sentence, word: int) -> Listed | None:
        spelled = sentence.spelled[word].lower()
        for infinitive in (spelled, word_list(self._language)(spelled), spelled + "en"):
            for entry in self._entries.get(prefix + (infinitive or spelled), ()):
                if " " not in entry.term and self._is_verb(entry) and not _is_noun(sentence, word):
                    return entry
        return None


def _root(letters: str) -> str:
    """The beginning that a word's regular forms share."""
    shortest = 2 if is_unspaced(letters) else SHORTEST_BASE
    return letters[: max(shortest, len(letters) - _LONGEST_ENDING)]


def _distance(match: Match, text: str) -> tuple[bool, bool, int, int]:
    spelled, term = text[match.start : match.end], match.entry.term
    return spelled != term, spelled.lower() != term.lower(), -len(term), -match.entry.id


def _is_noun(sentence: Sentence, word: int) -> bool:
    """By a capital that does not begin a sentence."""
    is_capital = sentence.forms.profile.capitalises_nouns and sentence.spelled[word].istitle()
    return is_capital and word > 0 and not sentence.gap(word).strip()


def _is_infinitive(sentence: Sentence, word: int) -> bool:
    """As in "Speichern Sie" and "beim Speichern", which are no plural of "Speicher"."""
    rules, small = sentence.forms.profile, sentence.spelled[word].lower()
    if not rules.capitalises_nouns or word_list(rules.code)(small) != small:
        return False
    follows_article = not rules.before_infinitives.isdisjoint(sentence.plain[word - 1 : word])
    is_addressed = not rules.after_imperatives.isdisjoint(sentence.spelled[word + 1 : word + 2])
    return follows_article or (is_addressed and not _is_noun(sentence, word))
