"""A post-edited segment, and the phrases of its source that could be terms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from compdb.dictionary.glossary.phrases import find_inflected
from compdb.dictionary.glossary.sentence import Sentence
from compdb.dictionary.glossary.verbs import find_conjugated
from compdb.suggest.corrections.words import roots_in
from compdb.text.analysis import sentences
from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.pipelines import language_of
from compdb.text.analysis.tagger import tagger
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import Span
from compdb.text.languages import profile
from compdb.text.languages.wording import wording

PartOfSpeech = Literal["noun", "verb", "adjective"]

LEAST_CORRECTIONS = 2  # in distinct segments
_MOST_WORDS = 4
_BEFORE_A_VERB = (["PART", "VERB"], ["PART", "X"])
_NO_TERM = re.compile(r"^[^\u3040-\u9fff]$|'s$|^\w\.")  # a mark or letter, "it's", "e.g."
_NOUNS = ("NOUN", "PROPN")


class PostEdit(NamedTuple):
    """A segment with the engine's draft and the final translation."""

    language: str  # of both
    source: str
    draft: str
    final: str
    path: str
    id: str | int


class Phrase(NamedTuple):
    """What the spellings and inflections of a term share."""

    key: str  # its lemmas, without spaces and hyphens
    part_of_speech: PartOfSpeech


class Mention(NamedTuple):
    """A phrase in one source."""

    lemmas: str
    span: Span
    is_bare: bool  # no noun stands beside it, with which it may make a longer term
    is_guess: bool = False  # the tagger gave it another part of speech

    @property
    def is_telling(self) -> bool:
        """Whether it counts against a translation that its final text lacks."""
        return self.is_bare and not self.is_guess

    def is_within(self, other: "Mention") -> bool:
        return self != other and other.span[0] <= self.span[0] and self.span[1] <= other.span[1]


class CorrectedTerm(NamedTuple):
    """A phrase that some segments show to be corrected in one way."""

    phrase: Phrase
    language: str
    term: str
    translation: str
    confidence: float
    machines: tuple[str, ...] = ()  # what stands for it in the drafts


class Edit:
    """A post-edit with its tagged source. It finds translations in its targets as a check does."""

    def __init__(
        self, segment: PostEdit, repeats: int, tagged: sentences.Sentence, language: str
    ) -> None:
        self.segment = segment
        self.repeats = repeats  # segments with the same three texts
        self.mentions: dict[Phrase, Mention] = {}  # the first of each
        for phrase, mention in _mentions(tagged, language):
            if phrase not in self.mentions or self.mentions[phrase].is_guess:
                self.mentions[phrase] = mention
        self.new_stems = _new_stems(segment)
        # The `roots_in` the final text, and those of them that the draft lacks. Only mining needs
        # them, and they are large, so it takes them away.
        roots = roots_in(segment.final, segment.language)
        is_same = segment.draft == segment.final
        gained = set() if is_same else roots.keys() - roots_in(segment.draft, segment.language)
        self.roots: tuple[dict[str, str], set[str]] = roots, gained

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def in_final(self, translation: str, phrase: Phrase) -> Span | None:
        return self._find(self._final, translation, phrase)

    def in_draft(self, translation: str, phrase: Phrase) -> Span | None:
        return self._find(self._draft, translation, phrase)

    @cached_property
    def _final(self) -> Sentence:
        return Sentence(self.segment.final, self.segment.language)

    @cached_property
    def _draft(self) -> Sentence:
        is_same = self.segment.draft == self.segment.final
        return self._final if is_same else Sentence(self.segment.draft, self.segment.language)

    def _find(self, sentence: Sentence, translation: str, phrase: Phrase) -> Span | None:
        places = find_inflected(sentence, translation)
        if not places and phrase.part_of_speech == "verb" and " " not in translation:
            places = find_conjugated(sentence, translation)
        return sentence.span(places[0]) if places else None


def analysed(segments: Sequence[PostEdit], pipeline: str) -> list[Edit]:
    """One for each distinct segment."""
    alike: dict[tuple[str, ...], list[PostEdit]] = defaultdict(list)
    for segment in segments:
        alike[segment[:4]].append(segment)
    tagged = tagger(pipeline).analyse([same[0].source for same in alike.values()])
    return [
        Edit(same[0], len(same), sentence, language_of(pipeline))
        for same, sentence in zip(alike.values(), tagged, strict=True)
    ]


def _new_stems(segment: PostEdit) -> dict[str, Span]:
    """The words that the post-editor put in, other than stop words, with a place of each."""
    if segment.draft == segment.final:
        return {}
    way = wording(segment.language)
    old = set(way.stems(segment.draft))
    new = (word for word in way.words(segment.final) if not word.is_stop and word.stem not in old)
    return {word.stem: (word.start, word.end) for word in new}


def _mentions(sentence: sentences.Sentence, language: str) -> Iterator[tuple[Phrase, Mention]]:
    """Noun phrases, main verbs and adjectives. Other words are grammar or style."""
    lemmas, spans, rules = sentence.lemmas.split(" "), sentence.offsets(), profile(language)
    stop_words = wording(language).stop_words
    tags = [TAGS[tag] for tag in sentence.tags] + ["EDGE"]
    for place, lemma in enumerate(lemmas if spans else ()):
        if (lemma in stop_words or _NO_TERM.search(lemma)) and tags[place] != "ADP":
            tags[place] = "PART" if tags[place] == "PART" else "X"
        elif tags[place] == "VERB" and place and tags[place - 1] in ("DET", "ADJ"):
            tags[place] = "ADJ"  # "the posted amount"

    def mention(words: list[str], first: int, kind: PartOfSpeech) -> tuple[Phrase, Mention]:
        span = spans[first][0], spans[first + len(words) - 1][1]
        is_bare = kind != "noun" or not {tags[first - 1], tags[first + len(words)]} & {*_NOUNS}
        return Phrase("".join(words).replace("-", ""), kind), Mention(
            " ".join(words), span, is_bare
        )

    for first, tag in enumerate(tags[:-1]):
        if tag == "ADJ":
            yield mention([lemmas[first]], first, "adjective")
        elif (
            tag == "VERB" and tags[first + 1 : first + 3] not in _BEFORE_A_VERB
        ):  # not "want to", "need to"
            particle = [word for word in lemmas[first + 1 : first + 2] if word in rules.particles]
            is_phrasal = tags[first + 1] == "ADP" and tags[first + 2] not in ("DET", *_NOUNS)
            words = [_infinitive(lemmas[first], language), *(particle if is_phrasal else ())]
            yield mention(words, first, "verb")
        if tag in (*_NOUNS, "ADJ"):
            # A command that opens a segment, or a participle, often gets these tags.
            verb = _infinitive(lemmas[first], language)
            if not first or verb != lemmas[first]:
                yield Phrase(verb, "verb"), Mention(verb, spans[first], True, True)
            for stop in range(first + 1, min(first + _MOST_WORDS, len(spans)) + 1):
                run = tags[first:stop]
                if run[-1] not in (*_NOUNS, "ADJ") and not _links_nouns(run, lemmas[stop - 1]):
                    break
                if run[-1] in _NOUNS or (rules.head_first and tag in _NOUNS and run[-1] == "ADJ"):
                    yield mention(lemmas[first:stop], first, "noun")


def _links_nouns(tags: list[str], last: str) -> bool:
    """As in "bill of materials" and "pompe à chaleur"."""
    return tags[-1] == "ADP" and tags[-2] in _NOUNS and last in ("of", "de", "d'", "à", "di")


@lru_cache(maxsize=1 << 14)
def _infinitive(lemma: str, language: str) -> str:
    return word_list(language)(lemma) or lemma
