"""A corrected phrase and its translations, as a dictionary would have them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from compdb.suggest.corrections.edits import Edit, Mention, Phrase
from compdb.suggest.model.translator import Suggestion, Translator
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.compounds import singular_of
from compdb.text.analysis.lemmas import word_list
from compdb.text.analysis.tokens import fold
from compdb.text.languages import profile
from compdb.text.languages.citation import german, in_case_of, lexicon
from compdb.text.languages.citation.any_language import infinitive_of
from compdb.text.languages.tags import base_language
from compdb.text.languages.wording import wording

ALIGNED_SEGMENTS = 12  # for each phrase


class Question(NamedTuple):
    """Asks what translates a phrase in some targets."""

    phrase: Phrase
    term: str
    targets: list[tuple[Edit, str]]


def aligned(questions: Sequence[Question], translator: Translator) -> list[list[tuple[str, float]]]:
    """Translations in citation form, with their confidences. Many at once are far quicker."""
    language = translator.memory.language
    asked = [
        (
            term,
            [
                (Pair(language, edit.segment.source, target), *edit.mentions[phrase].span)
                for edit, target in targets[:ALIGNED_SEGMENTS]
            ],
        )
        for phrase, term, targets in questions
    ]
    answers = zip(questions, translator.suggest_from_each(asked), strict=True)
    return [_as_cited(question.phrase, found, language) for question, found in answers]


def _as_cited(phrase: Phrase, found: list[Suggestion], language: str) -> list[tuple[str, float]]:
    if phrase.part_of_speech != "verb":
        return [(each.translation, each.confidence) for each in found]
    # A verb's forms have different stems, so they add up only as infinitives.
    verbs: dict[str, float] = defaultdict(float)
    for each in found:
        uses = [(use.text, use.target.partition(use.text)[2]) for use in each.examples]
        if verb := infinitive_of(uses, base_language(language)):
            verbs[verb] += each.confidence
    return sorted(verbs.items(), key=lambda item: -item[1])


def may_translate(text: str, mentions: list[Mention], phrase: Phrase, language: str) -> bool:
    """Where nouns have capitals, those show whether it is the same part of speech."""
    if phrase.part_of_speech == "verb" or not profile(language).capitalises_nouns:
        return True
    last = text.rpartition(" ")[2]
    if phrase.part_of_speech == "adjective":
        return last.islower()
    if last.islower():  # a command that the tagger took for a noun
        return mostly_opens(mentions) and infinitive_of([(last, "")], language) == last
    return not german.is_inflected_adjective(last)


def mostly_opens(mentions: list[Mention]) -> bool:
    return 2 * sum(not mention.span[0] for mention in mentions) > len(mentions)


def usual_form(text: str, targets: Iterable[str], language: str) -> str:
    """Of the words with one word's stem, the commonest listed singular that a target has.

    The aligned one may be a plural that stood for a singular, or a name that was left in English.
    """
    way = wording(language)
    if not text.isalpha() or lexicon(language).get(text) == text:
        return text
    own = way.stem(text)
    each_once = ({t[w.start : w.end] for w in way.words(t) if w.stem == own} for t in targets)
    forms = [form for words in each_once for form in sorted(words)]
    singulars = Counter(in_case_of(text, singular_of(form, language)) for form in forms)
    known, attested = lexicon(language), {form.lower() for form in forms}
    usable = [f for f in singulars if f.lower() in attested or (f in known and text not in known)]
    return max(usable, key=lambda form: (form in known, singulars[form]), default=text)


def spelling_of(phrase: Phrase, uses: list[Edit], language: str) -> str:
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
