"""PDF: lines with their places, less the running headers, joined into paragraphs."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from compdb.errors import ReadError
from compdb.notices import log
from compdb.reading.cleaning.hyphens import LineJoiner
from compdb.reading.formats.pdf.furniture import without_furniture
from compdb.reading.formats.pdf.lines import Page, read_page
from compdb.reading.formats.pdf.paragraphs import paragraphs
from compdb.reading.limits import damaged

_OCR = "Run OCR on it, for example with ocrmypdf, or ask for the original document"


def read(path: Path, language: str) -> Iterator[str]:
    pages = _pages(path)
    scanned = sum(page.is_picture for page in pages)
    if scanned and not any(page.lines for page in pages):
        raise ReadError(f"it is a scan: its pages are pictures, with no text. {_OCR}")
    if scanned * 4 > len(pages):
        log.warning(f"{scanned} of its {len(pages)} pages are pictures, with no text. {_OCR}")
    lines = without_furniture(pages)
    joiner = LineJoiner("\n".join(line.text for line in lines), language)
    for paragraph in paragraphs(lines):
        yield joiner.join([line.text for line in paragraph])


def _pages(path: Path) -> list[Page]:
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            return [read_page(document, number) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ReadError(
                "it is locked with a password. Open it and save a copy without one"
            ) from None
        raise damaged("not a whole PDF") from None
