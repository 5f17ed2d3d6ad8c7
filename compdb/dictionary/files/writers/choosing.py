"""Chooses the one translation that an MT engine may be told to use for a term."""

from collections.abc import Sequence
from dataclasses import replace

from compdb.dictionary.files.meaning import has_remark, read_cell
from compdb.dictionary.files.records import ExportRow, Translation
from compdb.notices import log
from compdb.text.languages.tags import is_abroad

_APPROVING = (None, "preferred", "accepted", "untranslatable")


class NoChoice(Exception):
    """Holds the reason."""


def senses_by_term(rows: Sequence[ExportRow]) -> dict[str, list[ExportRow]]:
    """An engine matches letter for letter, so "log in (v.)" is given to it as "log in"."""
    senses: dict[str, list[ExportRow]] = {}
    reread = []
    for row in rows:
        meant = _as_meant(row)
        reread += [row.term] * (meant != [row])
        for sense in meant:
            senses.setdefault(sense.term, []).append(sense)
    if reread:
        log.warning(
            "Entries whose labels in brackets, or further translations, were left off: %s.",
            ", ".join(map(repr, reread[:10]))
            + f" and {len(reread) - 10:,} more" * (len(reread) > 10),
        )
    return senses


def choose(senses: list[ExportRow], language: str, tags: list[str]) -> str:
    """`tags` are the stored ones that may stand for `language`, best first."""
    if other := next((sense for sense in senses if sense.status != "accepted"), None):
        raise NoChoice(f"not accepted, but {other.status or 'undecided'}")
    offered = [(sense, text) for sense in senses for text in _offered(sense, language, tags)]
    texts = list(dict.fromkeys(text for _, text in offered))
    if not texts:
        raise NoChoice(f"no preferred {language} translation")
    if len(texts) > 1 and len(senses) > 1:
        named = (f"{text} ({sense.domain})" if sense.domain else text for sense, text in offered)
        has_domains = len({sense.domain for sense, _ in offered}) > 1
        cure = "choose with --domain" if has_domains else "give them domains, or keep one"
        raise NoChoice(f"its senses differ: {', '.join(dict.fromkeys(named))}; {cure}")
    if len(texts) > 1:
        raise NoChoice(f"{len(texts)} preferred {language} translations: {', '.join(texts)}")
    if has_remark(texts[0], senses[0].term):
        raise NoChoice(f"its translation ends in a remark: {texts[0]}")
    # A region other than its home may prefer what a language forbids: de-CH has "Strasse".
    if is_abroad(language) and any(texts[0] in sense.translated(language) for sense in senses):
        tags = [language]
    forbidden = {t for sense in senses for tag in tags for t in sense.translated(tag, "forbidden")}
    if texts[0] in forbidden:
        raise NoChoice(f"its preferred {language} translation is also forbidden")
    return texts[0]


def _offered(sense: ExportRow, language: str, tags: list[str]) -> list[str]:
    preferred = next(filter(None, map(sense.translated, tags)), [])
    if not sense.do_not_translate:
        return preferred
    if rivals := [text for text in preferred if text.casefold() != sense.term.casefold()]:
        raise NoChoice(
            f"it is not to be translated, yet has the {language} translation {rivals[0]}"
        )
    return [sense.term]


def _as_meant(row: ExportRow) -> list[ExportRow]:
    """An entry that was typed, or imported by an earlier release, may hold a whole cell."""
    terms = read_cell(row.term, remarks=False)
    if len(terms) > 1 and any(len(read_cell(t.text, terms[0].text)) > 1 for t in row.translations):
        return [row]  # Which goes with which is unknown, and as it stands it matches nothing.
    translations = []
    for stored in row.translations:
        for rank, reading in enumerate(read_cell(stored.text, terms[0].text)):
            usage = stored.usage
            if reading.mark in ("forbidden", "rejected"):
                usage = "forbidden"
            elif usage == "preferred" and (rank or reading.mark not in _APPROVING):
                usage = "admitted"
            translations.append(Translation(stored.language, reading.text, usage))
    return [replace(row, term=term.text, translations=tuple(translations)) for term in terms]
