"""Files to blocks of prose. Importing this package loads no format library."""

from compdb.reading.blocks import GAP, Block, TaggedToken
from compdb.reading.discovery import Found, find_documents, is_document
from compdb.reading.reader import DocumentReader, Reading

__all__ = [
    "GAP",
    "Block",
    "DocumentReader",
    "Found",
    "Reading",
    "TaggedToken",
    "find_documents",
    "is_document",
]
