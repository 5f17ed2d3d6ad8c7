"""The MT engine's draft of a segment, which some CAT tools keep beside the final translation.

Phrase and other XLIFF 1.2 tools keep it in `alt-trans`, XLIFF 2 in its matches module, and memoQ in
`insertedmatch`. Matches from a memory stand in the same places. Trados notes that a segment came
from an engine, but not what the engine wrote.
"""

import re

from compdb.text.languages.tags import same_language
from compdb.text.reading.formats.bilingual import declared_tag
from compdb.text.reading.parsing.xml import XML_LANG, Element, local_name

# XLIFF 1.2 leaves the origin as free text.
_ENGINE = re.compile(
    r"(?<![a-z])(?:n?mt(?![a-z])|machine[ _-]?trans|deepl|google|modernmt|systran"
    r"|language ?weaver|(?:amazon|azure|bing|microsoft)[ _-]?translat)",
    re.IGNORECASE,
)
_MEMORY = re.compile(r"(?<![a-z])(?:tmx?|memory)(?![a-z])", re.IGNORECASE)
_MEMOQ_ENGINE = "1"  # a memory's match has the type 0


def engine_matches(unit: Element, language: str) -> dict[str | None, Element]:
    """An engine's proposals, by the id of their segment, or under None for the whole unit."""
    found: dict[str | None, Element] = {}
    for match in unit.iter("{*}alt-trans", "{*}match", "{*}insertedmatch"):
        target = match.find("{*}target")
        if target is None or not (len(target) or target.text) or not _is_from_engine(match, target):
            continue
        own = declared_tag(target.get(XML_LANG) or match.get(XML_LANG))
        is_old = local_name(match.getparent()) == "historical-unit"
        if not is_old and same_language(own or language, language or own):
            found.setdefault(match.get("mid") or _segment_id(unit, match.get("ref")), match)
    return found


def _is_from_engine(match: Element, target: Element) -> bool:
    if local_name(match) == "insertedmatch":
        return match.get("matchtype") == _MEMOQ_ENGINE
    if kind := match.get("type"):
        return kind == "mt"
    if qualifier := target.get("state-qualifier"):
        return qualifier in ("mt-suggestion", "leveraged-mt")
    origin = " ".join(match.get(name, "") for name in ("origin", "tool-id", "match-quality"))
    return bool(_ENGINE.search(origin)) and not _MEMORY.search(origin)


def _segment_id(unit: Element, reference: str | None) -> str | None:
    """XLIFF 2 refers to a segment, or to a marker in it, as "#s1" or "#/f=f1/u=u1/m1"."""
    if reference is None:
        return None
    name = re.split("[#/=]", reference)[-1]
    for number, segment in enumerate(unit.iterfind("{*}segment"), 1):
        markers = (each for each in segment.iterfind("{*}source/{*}mrk") if _is_whole_source(each))
        if name in (segment.get("id"), *(marker.get("id") for marker in markers)):
            return segment.get("id") or str(number)
    return reference  # only some words of a segment


def _is_whole_source(marker: Element) -> bool:
    source = marker.getparent()
    return "".join(marker.itertext()).strip() == "".join(source.itertext()).strip()
