"""Loads what engines and checks may get. `sql/schema/62_serving.sql` decides that."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from compdb.database.connection import Store
from compdb.dictionary.domains import domains_named
from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.text.languages.tags import same_language

_SENSES_REASON = "its senses differ"  # SQL's reason, to which this module adds the senses


class Served(Mapping[str, ServedTerm]):
    """The dictionary for one pair of languages, by source term. It can be pickled.

    A term is decoded only when it is asked for, so that a large dictionary loads quickly.
    """

    def __init__(self, rows: Iterable[tuple[str, str | None, str | None, str]]) -> None:
        self._rows = {row[0]: row[1:] for row in rows}

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, term: object) -> bool:
        return term in self._rows

    def __getitem__(self, term: str) -> ServedTerm:
        translation, reason, packed = self._rows[term]
        words = json.loads(packed)
        senses = _senses(words)
        if reason == _SENSES_REASON:
            reason += _differences(term, senses)
        is_reread = [translation, "part"] in (row[-2:] for row in words)
        return ServedTerm(term, translation, reason, senses, is_reread)


def load_served(
    store: Store, to: str, source: str | None = None, domain: str | None = None
) -> Served:
    """Every accepted term or, with `source`, every word of that language that stands for one."""
    own = store.language
    target, origin = (tag if tag and not same_language(tag, own) else None for tag in (to, source))
    domains = None if domain is None else domains_named(store, domain)
    return Served(store.rows("served_terms", target=target, origin=origin, domains=domains))


def dictionary_version(store: Store) -> str:
    """A cheap text that differs whenever `load_served` or an entry's lemmas would."""
    return store.value("dictionary_version")


def _senses(rows: list[list[Any]]) -> tuple[ServedSense, ...]:
    said: dict[tuple[int, int], tuple[list[str | None], dict[str, list[str]]]] = {}
    for entry_id, number, *details, usage, words, of_cell in rows:
        _, by_usage = said.setdefault((int(entry_id), int(number or 1)), (details, {}))
        by_usage.setdefault(usage, []).append(words)
        if of_cell == "unclear":
            by_usage.setdefault(of_cell, []).append(words)
    senses: dict[object, ServedSense] = {}
    for (entry_id, _), ((is_kept, kind, domain, meaning), by_usage) in sorted(said.items()):
        preferred, admitted, forbidden = (
            tuple(sorted(set(by_usage.get(usage, ()))))
            for usage in ("preferred", "admitted", "forbidden")
        )
        first = preferred[0] if preferred else None
        unclear = tuple(by_usage.get("unclear", ()))
        sense = ServedSense(
            entry_id, first, admitted, forbidden, is_kept == "true", kind, domain, meaning, unclear
        )
        senses.setdefault(sense[1:], sense)  # from another language, synonyms are one sense
    return tuple(senses.values())


def _differences(term: str, senses: tuple[ServedSense, ...]) -> str:
    offers = {(term if s.do_not_translate else s.preferred, s.domain): None for s in senses}
    named = [f"{text} ({domain})" if domain else text for text, domain in offers if text]
    has_domains = len({domain for text, domain in offers if text}) > 1
    cure = "choose with --domain" if has_domains else "give them domains, or keep one"
    return f": {', '.join(named)}; {cure}"
