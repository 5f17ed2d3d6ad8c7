"""Qt Linguist's .ts files."""

from collections.abc import Iterator
from pathlib import Path

from compdb.errors import ReadError
from compdb.text.languages.tags import same_language
from compdb.text.reading.blocks import Block, State
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.language_hints import language_in_name
from compdb.text.reading.parsing.xml import Element, parse_xml

_HEAD_BYTES = 4096


def recognises(path: Path) -> bool:
    """TypeScript and video have the same extension."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return head.startswith(b"<") and b"<TS" in head


def read(path: Path, language: str) -> Iterator[Block]:
    if not recognises(path):
        raise ReadError("it is no Qt Linguist file. TypeScript and video are not read")
    root = parse_xml(path.read_bytes())
    source = declared_tag(root.get("sourcelanguage")) or "en"
    target = declared_tag(root.get("language")) or language_in_name(path)
    return segment_blocks(_segments(root, source, target), language)


def _segments(root: Element, source: str, target: str) -> Iterator[Segment]:
    for number, message in enumerate(root.iter("message"), 1):
        translation = message.find("translation")
        kind = None if translation is None else translation.get("type")
        if kind in ("obsolete", "vanished"):
            continue
        state: State = "draft" if kind == "unfinished" else "translated"
        # One source serves all numbers. It is written as a plural, like the second form.
        forms = message.findall("translation/numerusform")[:2] or [translation]
        original, text = Block(_text(message.find("source"))), Block(_text(forms[-1]))
        if same_language(source, target):
            sides = [Side(source, text if text.text else original)]
        else:
            sides = [Side(source, original), Side(target, text, state)]
        yield Segment(message.get("id") or str(number), sides)


def _text(element: Element | None) -> str:
    """Of several variants, the first is the longest."""
    if element is None:
        return ""
    return element.findtext("lengthvariant") or " ".join(element.itertext())
