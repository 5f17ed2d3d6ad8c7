"""Searches the approved dictionary in any of its languages, for translators.

It reads nothing of the corpus's text, and leaves out reviewers' notes, which may quote it.
"""

from dataclasses import dataclass, field

from compdb.database.connection import Store
from compdb.database.searching import word_patterns
from compdb.dictionary.files.records import Usage
from compdb.dictionary.spelling import tidy
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.counting.identity import variant_key
from compdb.text.languages.tags import require_language, same_language


@dataclass(frozen=True)
class FoundTranslation:
    """A term's word in another language, with the usage that holds for engines and checks."""

    language: str
    text: str
    usage: Usage


@dataclass(frozen=True)
class FoundSense:
    """One meaning of a term."""

    part_of_speech: str | None = None
    domain: str | None = None
    definition: str | None = None
    do_not_translate: bool = False
    acronym: str | None = None
    long_form: str | None = None
    synonym_usage: str | None = None  # the term's own usage among its synonyms
    translations: list[FoundTranslation] = field(default_factory=list)


@dataclass(frozen=True)
class FoundEntry:
    """An accepted term, in the corpus's language."""

    term: str
    senses: list[FoundSense]


def search_dictionary(
    store: Store, text: str, language: str | None, limit: int
) -> list[FoundEntry]:
    """Entries with a term or translation that has each word of `text`, the closest first."""
    if not (text := tidy(text)):
        return []
    own, wanted = store.language, language and require_language(language)
    with store.transaction(snapshot=True):
        tags = store.value("approved_languages")
        entries = store.rows(
            "look_up_entries",
            patterns=word_patterns(text),
            variant_key=variant_key(lemmatiser(own).lemmas(text)),
            in_terms=not wanted or same_language(wanted, own),
            languages=[tag for tag in tags if not wanted or same_language(tag, wanted)],
            limit=limit,
        )
        senses: dict[int, dict[int, FoundSense]] = {entry.id: {} for entry in entries}
        for entry_id, number, *fields in store.rows("look_up_senses", ids=list(senses)):
            senses[entry_id][number] = FoundSense(*fields)
        terms = [entry.term for entry in entries]
        for entry_id, number, *words in store.rows(
            "look_up_translations", terms=terms, ids=list(senses)
        ):
            senses[entry_id].setdefault(number, FoundSense()).translations.append(
                FoundTranslation(*words)
            )
    return [
        FoundEntry(term, [sense for _, sense in sorted(senses[id_].items())])
        for id_, term in entries
    ]
