"""TMX translation memories, streamed."""

from collections.abc import Iterator
from pathlib import Path

from compdb.text.reading.blocks import Block, State
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.formats.bilingual_states import trados_state
from compdb.text.reading.formats.bilingual_xml import units
from compdb.text.reading.formats.inline_codes import SegmentText
from compdb.text.reading.parsing.xml import XML_LANG, Element, children


def read(path: Path, language: str) -> Iterator[Block]:
    numbered = enumerate(units(path, "tu"), 1)
    return segment_blocks((_segment(unit, number) for number, unit in numbered), language)


def _segment(unit: Element, number: int) -> Segment:
    state, text = _state(unit), SegmentText()
    sides = [
        Side(
            declared_tag(variant.get(XML_LANG) or variant.get("lang")),
            text.read(next(children(variant, "seg"), None)),
            state if place else "translated",
        )
        for place, variant in enumerate(children(unit, "tuv"))
    ]
    return Segment(unit.get("tuid") or str(number), sides)


def _state(unit: Element) -> State:
    """TMX has no states, but Trados exports its own as a property."""
    for prop in children(unit, "prop"):
        if prop.get("type") == "x-ConfirmationLevel" and prop.text != "Unspecified":
            return trados_state(prop.text)
    return "translated"
