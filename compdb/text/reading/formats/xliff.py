"""XLIFF 1.2 and 2, with the dialects of Trados, memoQ and Phrase, streamed."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from compdb.text.reading.blocks import Block, Exclusion, State
from compdb.text.reading.cleaning.normal_form import has_word
from compdb.text.reading.editing import substituted
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.formats.bilingual_states import is_locked, trados_state, xliff_state
from compdb.text.reading.formats.bilingual_xml import units
from compdb.text.reading.formats.inline_codes import SegmentText
from compdb.text.reading.formats.xliff_drafts import engine_matches
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.xml import XML_LANG, Element, children, local_name

# Phrase writes its codes as text: {b>bold<b}, {1>link<1}, and {j} where segments were joined.
PHRASE_PAIR = re.compile(r"\{(?:\d+|[biu_^]{1,4})>|<(?:\d+|[biu_^]{1,4})\}|\{j\}")
_OUTSIDE_SEGMENTS = etree.XPath(
    ".//text()[not(ancestor::*[@mtype='seg'])]"
    "[not(contains(' bpt ept it ph ', concat(' ', local-name(..), ' ')))]"
)


class Part(NamedTuple):
    """One segment of a unit."""

    id: str | None
    source: Element | None
    target: Element | None
    state: State
    is_locked: bool
    is_ignorable: bool = False  # XLIFF 2's text between segments


def read(path: Path, language: str) -> Iterator[Block]:
    return segment_blocks(_segments(path, language), language)


def _segments(path: Path, language: str) -> Iterator[Segment]:
    is_xliff = False
    tags: dict[str, str] = {}  # Trados keeps the markup of a file's codes in its header
    for element in units(path, "trans-unit", "unit", "tag-defs", "xliff"):
        name = local_name(element)
        if name == "xliff":
            is_xliff = True
        elif name == "tag-defs":
            tags = {tag.get("id", ""): tag[0].text or "" for tag in element if len(tag)}
        elif element.get("restype") != "x-gettext-domain-header":
            yield from _unit_segments(element, language, tags)
    if not is_xliff:
        raise damaged("it holds no XLIFF")


def _unit_segments(unit: Element, language: str, tags: Mapping[str, str]) -> Iterator[Segment]:
    markup = _original_data(unit) or tags
    sources, targets = SegmentText(markup), SegmentText(markup)
    source_language = _language(unit, "source", "srcLang") or language
    target_language = _language(unit, "target", "trgLang")
    parts = _named(unit)
    is_alone = sum(not part.is_ignorable for _, part in parts) == 1
    excluded: Exclusion | None = None if _is_translatable(unit) else "untranslatable"
    matches = engine_matches(unit, target_language)
    for number, (name, part) in enumerate(parts, 1):
        source, target = _text(sources, part.source), _text(targets, part.target)
        if part.is_ignorable:
            # It is meant to hold no words, and to be copied. One that was translated is checked.
            is_copied = part.target is None or target.text.split() == source.text.split()
            reason = "untranslatable" if is_copied else excluded
            both = Side(source_language, source), Side(target_language, target, part.state)
            if has_word(source.text + target.text):
                yield Segment(name, both, part.is_locked, "", reason)
            continue
        match = matches.get(part.id or str(number), matches.get(None) if is_alone else None)
        draft = None
        if match is not None:
            draft = _text(SegmentText(_original_data(match) or markup), _child(match, "target"))
        sides = Side(source_language, source), Side(target_language, target, part.state, draft)
        key = source.text or unit.get("resname") or name or ""
        yield Segment(name, sides, part.is_locked, key if " " not in key else "", excluded)


def named_parts(unit: Element) -> list[tuple[str | None, Part]]:
    """A unit's segments, each with the name by which its translator knows it."""
    return [(name, part) for name, part in _named(unit) if not part.is_ignorable]


def _named(unit: Element) -> list[tuple[str | None, Part]]:
    parts = list(_parts_of_2(unit) if local_name(unit) == "unit" else _parts_of_1(unit))
    if _child(unit, "seg-defs") is not None:  # Trados numbers the segments through the file
        return [(part.id and part.id.replace("_x0020_", " "), part) for part in parts]
    own, is_alone = unit.get("id"), sum(not part.is_ignorable for part in parts) == 1
    return [
        (own if is_alone and not part.is_ignorable else f"{own}/{part.id or number}", part)
        for number, part in enumerate(parts, 1)
    ]


def _original_data(holder: Element) -> dict[str, str]:
    lists = children(holder, "originalData")
    return {each.get("id", ""): each.text or "" for own in lists for each in children(own, "*")}


def _parts_of_1(unit: Element) -> Iterator[Part]:
    target = _child(unit, "target")
    state, locked = xliff_state(unit, target), is_locked(unit)
    sources, targets = _marked_segments(_child(unit, "seg-source")), _marked_segments(target)
    # Where the target's segments are not the source's, only the whole unit can be paired.
    if not sources or targets.keys() - sources.keys() or _has_unsegmented_text(unit, target):
        yield Part(unit.get("id"), _child(unit, "source"), target, state, locked)
        return
    definitions = {each.get("id"): each for each in unit.iterfind("{*}seg-defs/{*}seg")}
    for mid, source in sources.items():
        if (own := definitions.get(mid.replace("_x0020_", " "))) is not None:
            state, locked = trados_state(own.get("conf")), is_locked(own)
        yield Part(mid, source, targets.get(mid), state, locked)


def _parts_of_2(unit: Element) -> Iterator[Part]:
    number = 0
    for segment in unit.iterchildren("{*}segment", "{*}ignorable"):
        is_ignorable = local_name(segment) == "ignorable"
        number += not is_ignorable
        id_ = segment.get("id") or (f"after {number}" if is_ignorable else str(number))
        source, target = _child(segment, "source"), _child(segment, "target")
        locked = is_locked(segment) or is_locked(unit)
        yield Part(id_, source, target, xliff_state(segment, target), locked, is_ignorable)


def _has_unsegmented_text(unit: Element, target: Element | None) -> bool:
    """Whether the target has words outside its segments, other than those of the source."""
    if target is None:
        return False
    outside = {text.strip() for text in _OUTSIDE_SEGMENTS(target) if has_word(text)}
    source = _child(unit, "seg-source")
    return bool(outside) and bool(outside - {text.strip() for text in _OUTSIDE_SEGMENTS(source)})


def _marked_segments(side: Element | None) -> dict[str, Element]:
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid", ""): mark for mark in marks if mark.get("mtype") == "seg"}


def _text(reader: SegmentText, side: Element | None) -> Block:
    block = reader.read(side)
    return substituted(block, PHRASE_PAIR, lambda code: " " if code[0] == "{j}" else "")


def _language(unit: Element, side: str, on_root: str) -> str:
    """Version 1 names the languages on each file, version 2 on the root; a side may overrule."""
    own = _child(unit, side)
    said = (up.get(f"{side}-language") or up.get(on_root) for up in unit.iterancestors())
    declared = declared_tag(next(filter(None, said), None))
    tag = declared_tag(None if own is None else own.get(XML_LANG))
    return tag if tag and not declared.startswith(tag) else declared


def _child(element: Element, name: str) -> Element | None:
    return next(children(element, name), None)


def _is_translatable(unit: Element) -> bool:
    """The nearest `translate` attribute decides, but memoQ sets it on locked segments too."""
    flags = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, flags), "yes") != "no" or is_locked(unit)
