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
    return segment_blocks(_segments(root, source, target, language), language)


def _segments(root: Element, source: str, target: str, language: str) -> Iterator[Segment]:
    is_original = same_language(source, target) and same_language(source, language)
    for number, message in enumerate(root.iter("message"), 1):
        translation = message.find("translation")
        kind = None if translation is None else translation.get("type")
        if kind in ("obsolete", "vanished"):
            yield Segment(None, (), excluded="obsolete")
            continue
        original = _texts(message.find("source"))[0]
        # One source serves all numbers.
        forms = message.findall("translation/numerusform") or [translation]
        if is_original:  # its second form is the plural
            sides = [Side(source, Block(_texts(forms[:2][-1])[0] or original))]
        else:
            state: State = "draft" if kind == "unfinished" else "translated"
            texts = dict.fromkeys(text for form in forms for text in _texts(form))
            sides = [Side(source, Block(original)), *(Side(target, Block(t), state) for t in texts)]
        context = message.getparent().findtext("name")
        key = message.get("id") or f"{context}\x04{original}\x04{message.findtext('comment')}"
        yield Segment(message.get("id") or str(number), sides, key=key)


def _texts(element: Element | None) -> list[str]:
    """Its text, or its variants from the longest to the shortest."""
    if element is None:
        return [""]
    variants = [each.text for each in element.iterchildren("lengthvariant") if each.text]
    return variants or [" ".join(element.itertext())]
