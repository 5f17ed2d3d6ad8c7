"""The most that compdb reads of one file. Each is far above what real manuals need."""

from pathlib import Path
from typing import IO

from compdb.errors import ReadError

MEGABYTE = 1 << 20

MAX_FILE_BYTES = 1024 * MEGABYTE
# Markup is parsed into a tree many times its size.
MAX_MARKUP_BYTES = 256 * MEGABYTE
MAX_UNPACKED_BYTES = 2048 * MEGABYTE
MAX_PARTS = 50_000
# libxml2's own limit.
MAX_XML_NESTING = 256
# Where browsers stop; unclosed tags nest old pages deeper than they look.
MAX_HTML_NESTING = 512
MAX_MARKDOWN_NESTING = 100
# Word documents inserted into one another.
MAX_INSERTED_NESTING = 5
MAX_SECONDS = 300.0
MAX_MEMORY_BYTES = 4096 * MEGABYTE

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MEDIA = (
    *(".avi", ".bin", ".bmp", ".emf", ".gif", ".jpeg", ".jpg", ".m4a", ".mov", ".mp3", ".mp4"),
    *(".png", ".tif", ".tiff", ".wav", ".wmf", ".wmv"),
)


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise ReadError(
            f"{what} takes {-(-size // MEGABYTE):,} MB, over the limit of "
            f"{limit // MEGABYTE:,} MB. Split it into smaller files"
        )


def too_deep(limit: int | None = None) -> ReadError:
    depth = f"deeper than the limit of {limit} levels" if limit else "too deeply"
    return ReadError(f"its markup is nested {depth}. Flatten it, or save it as plain text")


def damaged(detail: str) -> ReadError:
    return ReadError(
        f"it is damaged, or is not what its extension says ({detail}). "
        "Open it in the program that made it and save it again"
    )


def check_zip(file: Path | IO[bytes]) -> None:
    """Refuse an office file that is no ZIP archive, or that would unpack past the limits.

    The declared sizes can be trusted: `zipfile` never unpacks more than a part declares.
    """
    import zipfile

    try:
        with zipfile.ZipFile(file) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _not_an_archive(file) from None
    if len(parts) > MAX_PARTS:
        raise ReadError(
            f"it has {len(parts):,} parts, over the limit of {MAX_PARTS:,}. "
            "Split it into smaller files"
        )
    markup = sum(part.file_size for part in parts if not part.filename.lower().endswith(_MEDIA))
    check_size(markup, MAX_MARKUP_BYTES, "unpacked, its text")
    check_size(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "unpacked, it")


def _not_an_archive(file: Path | IO[bytes]) -> ReadError:
    if isinstance(file, Path):
        with file.open("rb") as opened:
            return _not_an_archive(opened)
    file.seek(0)
    if file.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
        return ReadError(
            "it is locked with a password, or is an Office 97-2003 file under a new extension. "
            "Open it and save a copy in the current format, without a password"
        )
    return damaged("not a whole ZIP archive")
