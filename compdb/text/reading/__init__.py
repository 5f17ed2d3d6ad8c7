"""Files to blocks of prose. Importing this package loads no format library."""

from compdb.text.reading.blocks import GAP, Block, TaggedToken
from compdb.text.reading.discovery import Found, find_documents, is_document
from compdb.text.reading.reader import DocumentReader, Reading, size_refusal

# Raised whenever the same file would give other blocks, so that stored files are read again.
VERSION = 3

__all__ = [
    "GAP",
    "VERSION",
    "Block",
    "DocumentReader",
    "Found",
    "Reading",
    "TaggedToken",
    "find_documents",
    "is_document",
    "size_refusal",
]
