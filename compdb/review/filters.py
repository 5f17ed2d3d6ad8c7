"""What the page's search box and filters ask for."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from compdb.database.connection import Store
from compdb.dictionary.intents import Id, Text


@dataclass(frozen=True)
class Texts:
    """One document, or all with a job's label."""

    document: Id | None = None
    label: Text | None = None

    def documents(self, store: Store) -> list[int]:
        return [row.id for row in store.rows("review_documents", **vars(self))]

    def contents(self, store: Store) -> list[int]:
        return sorted({row.content_id for row in store.rows("review_documents", **vars(self))})


@dataclass(frozen=True)
class Filters:
    """The search and the filters above the list."""

    search: Annotated[str, Field(max_length=200)] = ""
    status: Literal["undecided", "accepted", "untranslated", "rejected", "deferred", "all"] = (
        "undecided"
    )
    words: Annotated[int, Field(ge=1, le=5)] | None = None
    kind: Text | None = None
    within: Texts | None = None
    not_within: Texts | None = None
    since: Annotated[date, Field(ge=date(1970, 1, 2), le=date(2999, 1, 1))] | None = None
    to: Text | None = None  # the language that "untranslated" is about; None for any

    @property
    def lengths(self) -> list[int] | None:
        return [self.words] if self.words else None

    @property
    def kinds(self) -> list[str]:
        return [self.kind] if self.kind else []

    def contents(self, store: Store) -> list[int] | None:
        return self.within.contents(store) if self.within else None

    def excluded(self, store: Store) -> list[int]:
        """The ids of the documents whose terms are left out."""
        return self.not_within.documents(store) if self.not_within else []
