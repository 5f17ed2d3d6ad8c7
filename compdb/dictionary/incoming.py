"""Turns a file's rows into the entries that the dictionary can hold: one for each term."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from compdb.errors import ReadError
from compdb.store.constants import MAX_TERM_LENGTH
from compdb.termfiles import Entry, Skipped, Translation
from compdb.termfiles.records import join_notes

_SPACE = re.compile(r"[ \t\n\r\f\v\u00a0\u202f]+")


def tidy(term: str) -> str:
    """The twin of the SQL function: as typed, but for white space and Unicode composition."""
    return _SPACE.sub(" ", unicodedata.normalize("NFC", term)).strip(" ")


def distinct_entries(rows: Iterable[Entry]) -> tuple[list[Entry], list[Skipped], list[str]]:
    """The merged entries, what cannot be stored, and terms with rival preferred translations."""
    by_term: dict[str, list[Entry]] = {}
    for row in rows:
        by_term.setdefault(tidy(row.term), []).append(row)
    entries, skipped, rivalled = [], [], []
    for term, same in by_term.items():
        if len(term) > MAX_TERM_LENGTH:
            skipped.append(Skipped(f"{term[:60]}…", f"longer than {MAX_TERM_LENGTH} characters"))
            continue
        statuses = list(dict.fromkeys(row.status for row in same if row.status))
        if len(statuses) > 1:
            raise ReadError(
                f"The file has {term!r} both {statuses[0]} and {statuses[1]}. Keep one of the rows."
            )
        given = [t for row in same for t in row.translations]
        kept = [t for t in given if len(t.text) <= MAX_TERM_LENGTH]
        if len(kept) < len(given):
            reason = f"a translation is longer than {MAX_TERM_LENGTH} characters; the rest is kept"
            skipped.append(Skipped(term, reason))
        translations, has_rivals = _distinct_translations(kept)
        rivalled += [term] * has_rivals
        entries.append(
            Entry(
                term,
                statuses[0] if statuses else None,
                join_notes(row.note for row in same),
                next((row.external_id for row in same if row.external_id), None),
                translations,
            )
        )
    return entries, skipped, rivalled


def _distinct_translations(given: list[Translation]) -> tuple[tuple[Translation, ...], bool]:
    """Forbidden anywhere is forbidden. Of a language's preferred ones, the first stays so."""
    found: dict[tuple[str, str], Translation] = {}
    for translation in given:
        key = translation.language, tidy(translation.text)
        if key not in found or found[key].usage == "admitted" or translation.usage == "forbidden":
            found[key] = Translation(*key, translation.usage)
    has_preferred, has_rivals = set(), False
    for key, translation in found.items():
        if translation.usage == "preferred":
            if translation.language in has_preferred:
                found[key], has_rivals = replace(translation, usage="admitted"), True
            has_preferred.add(translation.language)
    return tuple(found.values()), has_rivals
