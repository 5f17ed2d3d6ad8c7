"""PDF: lines with their places, less the running headers, joined into paragraphs."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block, Kind
from compdb.text.reading.cleaning.hyphens import LineJoiner
from compdb.text.reading.editing import edited
from compdb.text.reading.formats.pdf.lines import LIST_MARKER, Page, read_page
from compdb.text.reading.formats.pdf.non_prose import body_size, prose_lines
from compdb.text.reading.formats.pdf.paragraphs import paragraphs
from compdb.text.reading.limits import damaged
from compdb.text.reading.unread import report_unread

_LONGEST_HEADING = 150
# "Figure 3:", "Tabelle 2.1.", "Afb. 4 -"
_CAPTION = re.compile(r"(?i:fig|tab|abb|afb)\w*\.? [A-Z]?[\d.-]*\d ?[:.–—-] ")
_OCR = "Run OCR on it, for example with ocrmypdf, or ask for the original document"


def read(path: Path, language: str) -> Iterator[Block]:
    pages = _pages(path, language)
    _report_lost_pages(pages)
    lines, text_size = prose_lines(pages), body_size(pages)
    joiner = LineJoiner("\n".join(line.text for line in lines), language)
    for paragraph in paragraphs(lines):
        block = joiner.join([line.block for line in paragraph])
        block = block._replace(kind=_kind(block, paragraph[0].size / text_size))
        marker = LIST_MARKER.match(block.text)
        yield edited(block, [(*marker.span(), "")]) if marker else block


def _kind(block: Block, relative_size: float) -> Kind:
    if _CAPTION.match(block.text):
        return "caption"
    is_stressed = block.spans == ((0, len(block.text), "emphasis"),)
    may_be_title = len(block.text) <= _LONGEST_HEADING and not block.text.endswith((".", ":"))
    if may_be_title and relative_size > 1.15:
        return "heading"
    if block.kind == "cell":
        return "table head" if is_stressed else "cell"
    if LIST_MARKER.match(block.text):
        return "item"
    return "heading" if may_be_title and is_stressed and relative_size > 0.95 else "paragraph"


def _report_lost_pages(pages: list[Page]) -> None:
    scanned = sum(page.is_picture for page in pages)
    unreadable = sum(page.is_unreadable for page in pages)
    if not any(page.lines for page in pages):
        if unreadable:
            raise ReadError(f"its fonts do not say which letters they show. {_OCR}")
        if scanned:
            raise ReadError(f"it is a scan: its pages are pictures, with no text. {_OCR}")
    for count, cause in ((scanned, "pictures with no text"), (unreadable, "fonts with no letters")):
        if count:
            report_unread(f"{count:,} of its {len(pages):,} pages ({cause})", _OCR)


def _pages(path: Path, language: str) -> list[Page]:
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            return [read_page(document, number, language) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ReadError(
                "it is locked with a password. Open it and save a copy without one"
            ) from None
        raise damaged("not a whole PDF") from None
