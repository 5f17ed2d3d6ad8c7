"""Loads a `Glossary` from the corpus."""

from collections import defaultdict

from compdb.database.connection import Store
from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.glossary import Glossary
from compdb.text.matching import Listed


def load_glossary(store: Store, language: str, *, with_dismissed: bool = False) -> Glossary:
    with store.transaction(snapshot=True):
        own, pipeline, _ = store.row("corpus")
        dismissed = frozenset(() if with_dismissed else store.value("dismissals"))
        entries = list(map(Listed._make, zip(*store.row("entries_to_match"), strict=True)))
        return Glossary(own, language, _served(store, language), entries, pipeline, dismissed)


def _served(store: Store, language: str) -> dict[str, ServedTerm]:
    from compdb.dictionary.loading import load_entries
    from compdb.text.languages.tags import serving_languages

    tags = serving_languages(language, store.value("checked_languages"))
    senses = defaultdict(list)
    for sense in load_entries(store, status="accepted"):
        usable = (tag for tag in tags if sense.translated(tag) or sense.translated(tag, "admitted"))
        tag = next(usable, "")
        preferred = sense.translated(tag)
        senses[sense.term].append(
            ServedSense(
                sense.entry_id,
                next(iter(preferred), None),
                (*preferred[1:], *sense.translated(tag, "admitted")),
                tuple(text for each in tags for text in sense.translated(each, "forbidden")),
                sense.do_not_translate,
                sense.part_of_speech,
            )
        )
    return {term: ServedTerm(term, None, None, tuple(own)) for term, own in senses.items()}
