"""The formats that compdb reads.

Each is a module of this package with `read(path, language) -> Iterable[Block]`, and one line
in `FORMATS`. A reader raises `ReadError` where it can name the cause; its blocks are cleaned
afterwards.
"""

from pathlib import Path
from typing import NamedTuple

from compdb.text.reading.files import without_gz
from compdb.text.reading.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, MEGABYTE


class Format(NamedTuple):
    """A file format: the module that reads it, its limit, and what its blocks hold."""

    module: str  # relative to this package
    extensions: str
    max_bytes: int = MAX_MARKUP_BYTES
    # Only readers that stream, in time linear in the file, may run in the caller's process.
    isolated: bool = True
    is_bilingual: bool = False  # its blocks bring their translations
    is_keyed: bool = False  # its blocks' ids are the same in every language, in any order
    # Files of other kinds share its extension, so its module has `recognises(path) -> bool`.
    is_ambiguous: bool = False
    keeps_foreign: bool = False  # set for a translation, which may be partly untranslated


# Discovery parses bundles to recognise them, in the caller's process.
_BUNDLE_BYTES = 16 * MEGABYTE

XLIFF_EXTENSIONS = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf")
TEXT = Format(".text", ".txt .text", MAX_FILE_BYTES, isolated=False)
TABLE = Format(".tables", ".tsv .csv", MAX_FILE_BYTES, is_bilingual=True, is_ambiguous=True)

FORMATS = (
    TEXT,
    Format(".markdown", ".md .markdown"),
    Format(".html", ".html .htm .xhtml"),
    Format(".rst", ".rst .rest"),
    Format(".docx", ".docx .docm .dotx", MAX_FILE_BYTES),
    Format(".pptx", ".pptx .pptm .ppsx", MAX_FILE_BYTES),
    Format(".xlsx", ".xlsx .xlsm", MAX_FILE_BYTES),
    Format(".odt", ".odt .odp .ods", MAX_FILE_BYTES),
    Format(".pdf", ".pdf", MAX_FILE_BYTES),
    Format(".dita", ".dita .ditamap"),
    Format(".docbook", ".dbk .docbook"),
    Format(".any_xml", ".xml .page"),
    Format(".tmx", ".tmx", MAX_FILE_BYTES, is_bilingual=True),
    Format(".xliff", " ".join(XLIFF_EXTENSIONS), MAX_FILE_BYTES, is_bilingual=True),
    Format(".po", ".po .pot", is_bilingual=True),
    Format(".qt", ".ts", is_bilingual=True, is_ambiguous=True),
    TABLE,
    Format(".idml", ".idml .icml", MAX_FILE_BYTES),
    Format(".mif", ".mif", is_ambiguous=True),
    Format(".asciidoc", ".adoc .asciidoc"),
    Format(".epub", ".epub", MAX_FILE_BYTES),
    Format(".subtitles", ".srt .vtt"),
    Format(".strings_apple", ".strings .stringsdict", _BUNDLE_BYTES, is_keyed=True),
    Format(".strings_apple", ".xcstrings", is_bilingual=True),
    Format(".strings_xml", ".resx .resw", is_keyed=True),
    Format(".strings_java", ".properties", _BUNDLE_BYTES, is_keyed=True, is_ambiguous=True),
    Format(
        ".strings_data", ".json .yaml .yml .arb", _BUNDLE_BYTES, is_keyed=True, is_ambiguous=True
    ),
    Format(".conllu", ".conllu", MAX_FILE_BYTES),
)

# Manuals that compdb cannot read, and what to save each as. Even in a folder they are named.
CONVERTIBLE = {
    ".doc": ".docx",
    ".rtf": ".docx",
    ".ppt": ".pptx",
    ".xls": ".xlsx",
    ".indd": ".idml",
    ".fm": ".mif",
    ".sdltm": ".tmx",
    ".ttx": ".sdlxliff",
}
_MAKERS = {".indd": "InDesign", ".fm": "FrameMaker", ".sdltm": "Trados", ".ttx": "Trados"}

_BY_EXTENSION = {extension: each for each in FORMATS for extension in each.extensions.split()}


def format_of(path: Path) -> Format | None:
    return _BY_EXTENSION.get(without_gz(path).suffix.lower())


def why_not_read(path: Path) -> str:
    extension = path.suffix.lower()
    if extension in _MAKERS:
        return (
            f"the {extension} format is not read. "
            f"Open it in {_MAKERS[extension]} and export it as {CONVERTIBLE[extension]}"
        )
    if extension in CONVERTIBLE:
        return (
            f"the old {extension} format is not read. "
            f"Open it in Office or LibreOffice and save it as {CONVERTIBLE[extension]}"
        )
    if extension == ".tbx":
        return "it is a termbase, not a document. Use `compdb dictionary import FILE`"
    if extension == ".mo":
        return "it is a compiled catalogue. Turn it into a .po file with gettext's msgunfmt"
    kind = f"{extension} files" if extension else "files without an extension"
    usual = ".docx .html .md .pdf .xlf or .tmx"
    return (
        f"{kind} are not read. Rename plain text to .txt and XML to .xml; else save it as {usual}"
    )
