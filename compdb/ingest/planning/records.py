"""What is known of files and stored documents before any text is read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from compdb.text import reading


class Names(NamedTuple):
    """What finds a document, beside its path."""

    id: int
    labels: list[str]
    former_paths: list[str]
    links: list[str] | None


class Document(NamedTuple):
    """A row of the view `stored_documents`."""

    id: int
    content_id: int
    path: str
    superseded: bool  # another document has taken its path
    labels: list[str]
    former_paths: list[str]
    links: list[str] | None
    file_digest: bytes
    reader: int
    translations: dict[str, str]
    words: int
    digest: bytes  # of its text
    has_left: bool = False  # its file is no longer at its path; see `related_documents`

    @property
    def names(self) -> Names:
        return Names(self.id, self.labels, self.former_paths, self.links)


@dataclass(frozen=True)
class File:
    """A file to ingest."""

    path: str
    size: int
    digest: bytes
    label: str | None = None
    depth: int = 0  # below the path that was named: 0 for itself, 1 for a file of that folder
    link: str | None = None  # the path by which it was reached, if that is not its own
    # For each language of --translation, a digest of this file and those that translate it.
    translations: dict[str, str] = field(default_factory=dict)
    relabel: bool = False  # whether it gets the label even if it is stored and unchanged

    def is_stored_as(self, document: Document) -> bool:
        """Whether reading it would give nothing new."""
        return (
            document.file_digest == self.digest
            and document.reader >= reading.VERSION
            and self.translations.items() <= document.translations.items()
        )

    def is_new_job_for(self, document: Document) -> bool:
        return self.label is not None and self.label not in document.labels

    def other_jobs_of(self, document: Document) -> list[str]:
        """None if the file has no label: it is then meant for all of the document's jobs."""
        return [label for label in document.labels if self.label not in (None, label)]
