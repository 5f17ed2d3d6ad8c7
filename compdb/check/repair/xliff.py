"""An XLIFF file to repair. A mended segment becomes unconfirmed, in each tool's own way."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import unescape
from typing import NamedTuple
from xml.sax.saxutils import escape

from lxml import etree

from compdb.check.repair.drafts import NOTE_AUTHOR, DraftFile, Slot, Splice
from compdb.check.repair.xml_spans import set_attribute, spans_of
from compdb.text.reading.formats.bilingual_xml import without_controls
from compdb.text.reading.formats.inline_codes import holds_prose
from compdb.text.reading.formats.xliff import PHRASE_PAIR, Part, named_parts
from compdb.text.reading.parsing.xml import Element, children, local_name, parse_xml

_SHORT_TAG = re.compile(r"(</?[gx]\d+/?>)")
# Besides elements, these are kept from the engine: what is not text, and characters out of sight.
_TEXT_OR_OTHER = re.compile(
    r"<!\[CDATA\[(?P<verbatim>.*?)\]\]>"
    r"|(?P<text>(?:[^<&]|&(?:lt|gt|amp|quot|apos|#(?!(?:x0*1?\w|0*[12]?\d|0*3[01]);)\w+);)+)"
    r"|<!--.*?-->|<\?.*?\?>|&[^;]*;",
    re.DOTALL,
)
# What the unit says of its translation, for XLIFF 1.2, memoQ and Phrase.
_UNCONFIRMED = {"approved": "no", "status": "PartiallyEdited", "confirmed": "0"}


class _Place(NamedTuple):
    unit: Element
    part: Part
    codes: dict[str, str]  # the markup for which each short tag stands


class XliffFile(DraftFile):
    """The slots are the reader's segments, under the same names."""

    unencodable = "xmlcharrefreplace"

    def __init__(self, data: bytes, language: str) -> None:
        root = parse_xml(b"".join(without_controls(io.BufferedReader(io.BytesIO(data)))))
        super().__init__(data, language, root.getroottree().docinfo.encoding)
        self._spans = spans_of(root, self.text)
        self._places: dict[Slot, _Place] = {}
        for unit in root.iter("{*}trans-unit", "{*}unit"):
            for name, part in named_parts(unit):
                codes: dict[str, str] = {}
                target = "" if part.target is None else "".join(self._shown(part.target, codes))
                if len(_SHORT_TAG.findall(target)) > len(codes):  # its own text has such a tag
                    target = ""
                source = "" if part.source is None else "".join(part.source.itertext())
                self._places[Slot(name or "", source, target)] = _Place(unit, part, codes)
        self.slots = list(self._places)

    def _shown(self, element: Element, codes: dict[str, str]) -> Iterator[str]:
        def tag(form: str, markup: str, number: int | None = None) -> str:
            short = form.format(number or len(codes) + 1)
            codes[short] = markup
            return short

        def text_between(start: int, end: int) -> Iterator[str]:
            for piece in _TEXT_OR_OTHER.finditer(self.text, start, end):
                if piece["text"] is None and piece["verbatim"] is None:
                    yield tag("<x{}/>", piece[0])
                else:
                    text = unescape(piece["text"]) if piece["text"] else piece["verbatim"]
                    yield PHRASE_PAIR.sub(lambda code: tag("<x{}/>", escape(code[0])), text)

        done = self._spans[element].content_start
        for child in element.iterchildren(etree.Element):
            span = self._spans[child]
            yield from text_between(done, span.start)
            if holds_prose(child) and span.content_end < span.end:
                number = len(codes) + 1
                yield tag("<g{}>", self.text[span.start : span.content_start])
                yield from self._shown(child, codes)
                yield tag("</g{}>", self.text[span.content_end : span.end], number)
            else:
                yield tag("<x{}/>", self.text[span.start : span.end])
            done = span.end
        yield from text_between(done, self._spans[element].content_end)

    def splices(
        self, mended: Mapping[Slot, str], notes: Mapping[Slot, list[str]]
    ) -> Iterator[Splice]:
        for slot, target in mended.items():
            unit, part, codes = self._places[slot]
            span = self._spans[part.target]
            markup = "".join(codes.get(each) or escape(each) for each in _SHORT_TAG.split(target))
            yield Splice(span.content_start, span.content_end, markup)
            yield from self._marked_for_review(unit, part)
        by_unit: dict[Element, list[str]] = defaultdict(list)
        for slot, texts in notes.items():
            by_unit[self._places[slot].unit] += texts
        for unit, texts in by_unit.items():
            present = {note.text for note in unit.iter("{*}note")}
            if new := [text for text in dict.fromkeys(texts) if text not in present]:
                yield self._noted(unit, new)

    def _marked_for_review(self, unit: Element, part: Part) -> Iterator[Splice]:
        def set_(element: Element, name: str, value: str, add: bool = True) -> Iterator[Splice]:
            return set_attribute(self.text, self._spans[element], name, value, add=add)

        assert part.target is not None
        if local_name(unit) == "unit":
            yield from set_(part.target.getparent(), "state", "initial")
            yield from set_(part.target.getparent(), "subState", f"{NOTE_AUTHOR}:needs-review")
            return
        yield from set_(next(children(unit, "target")), "state", "needs-review-translation")
        for name, value in _UNCONFIRMED.items():
            yield from set_(unit, name, value, add=False)
        for trados in unit.iterfind("{*}seg-defs/{*}seg"):
            if trados.get("id") == (part.id or "").replace("_x0020_", " "):
                yield from set_(trados, "conf", "Draft")

    def _noted(self, unit: Element, texts: list[str]) -> Splice:
        """Each version's schema has its own place for notes."""
        prefix = self._spans[unit].name.removesuffix(local_name(unit))
        is_version_1 = local_name(unit) == "trans-unit"
        opening = f'<{prefix}note {"from" if is_version_1 else "category"}="{NOTE_AUTHOR}">'
        notes = "".join(f"{opening}{escape(text)}</{prefix}note>" for text in texts)
        if is_version_1:
            sides = unit.iterchildren("{*}source", "{*}seg-source", "{*}target")
            at = max(self._spans[side].end for side in sides)
        elif (holder := unit.find("{*}notes/{*}note")) is not None:
            at = self._spans[holder.getparent()].content_end
        else:
            later = unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable")
            at, notes = self._spans[next(later)].start, f"<{prefix}notes>{notes}</{prefix}notes>"
        return Splice(at, at, notes)
