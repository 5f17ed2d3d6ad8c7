"""Terms that the stored memories translate in several ways."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from compdb.check.searching import Use
from compdb.check.watched import Undecided
from compdb.check.wordings import MOST_USES, USES_AT_ONCE, may_vary, wordings_of
from compdb.database.connection import Store
from compdb.dictionary.glossaries import load_glossary
from compdb.dictionary.glossary.glossary import Glossary
from compdb.dictionary.glossary.phrases import find_inflected
from compdb.dictionary.glossary.rules import Rule
from compdb.dictionary.glossary.sentence import Sentence
from compdb.errors import NotFoundError
from compdb.runtime.batching import batches_by_size
from compdb.suggest.memory import serving_memories
from compdb.suggest.model.translator import Translator
from compdb.suggest.terms import Terms
from compdb.text.languages.tags import target_languages


class Variation(NamedTuple):
    """One of the ways in which a term is translated, with an example."""

    term: str
    language: str
    translation: str
    segments: int
    usage: str | None  # "allowed" or "forbidden", if the dictionary has this translation
    source: str
    target: str


def inconsistencies(
    store: Store, to: str | Iterable[str] | None, terms: Sequence[str]
) -> list[Variation]:
    """The terms with the most segments that depart from their commonest translation come first."""
    undecided = Undecided.of(store)
    if not terms and not undecided.entries and not store.value("has_accepted_entries"):
        raise NotFoundError("No terms are proposed or accepted yet. Run `compdb rescore`.")
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        memories = serving_memories(store, target_languages(to, store.language)).values()
        named = Terms(store, terms)  # leaves out the uses of a namesake, such as a command's noun
        translators = [named.translator(tags[0]) for tags in memories]
        found = [
            variations
            for each in translators
            for glossary in [load_glossary(store, each.memory.language)]
            for variations in _in_language(glossary, undecided, each, terms)
        ]
    found.sort(key=lambda each: (-sum(other.segments for other in each[1:]), each[0].term))
    return [variation for variations in found for variation in variations]


def _in_language(
    glossary: Glossary, undecided: Undecided, translator: Translator, terms: Sequence[str]
) -> Iterator[list[Variation]]:
    def watched(text: str) -> dict[str, int]:
        uses = undecided.watched(text, glossary.uses(text))
        return {use.entry.term: use.end - use.start for use in uses}

    def doubtful() -> Iterator[tuple[str, list[Use], Rule]]:
        for term in terms or [*glossary.terms, *(entry.term for entry in undecided.entries)]:
            uses = translator.uses(term, MOST_USES)
            whole = (each for each, size in watched(term).items() if size == len(term))
            if listed := next(whole, None) if terms else term:
                uses = [use for use in uses if listed in watched(use[0].source)]
            # A term that was asked for by name is worth the slow look in any case.
            if len(uses) > 1 if terms else may_vary(uses, glossary.source_language):
                yield term, uses, glossary.rule(listed or term)

    language = translator.memory.language
    for batch in batches_by_size(doubtful(), USES_AT_ONCE, lambda each: len(each[1])):
        found = wordings_of(translator, [each[:2] for each in batch])
        for (term, uses, rule), wordings in zip(batch, found, strict=True):
            if len(wordings) > 1:
                yield [
                    Variation(
                        term,
                        language,
                        wording.text,
                        len(wording.spans),
                        _usage(rule, Sentence(wording.text, language)),
                        *_example([uses[number] for number in wording.spans]),
                    )
                    for wording in wordings
                ]


def _usage(rule: Rule, sentence: Sentence) -> str | None:
    for usage, translations in (("forbidden", rule.forbidden), ("allowed", rule.allowed)):
        for translation in translations:
            for place in find_inflected(sentence, translation):
                if not place.start and sentence.span(place)[1] == sentence.words[-1].end:
                    return usage
    return None


def _example(uses: list[Use]) -> tuple[str, str]:
    """A short sentence rather than a heading."""
    pair = min((use[0] for use in uses), key=lambda pair: (abs(len(pair.source) - 50), pair))
    return pair.source, pair.target
