"""A concept as a file gives it, be that a row or a termbase's entry: terms and named fields."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from compdb.dictionary.files.records import Usage

_SHOWN = 5


class Field(NamedTuple):
    """A named value of a term or concept. `role` is one of those in `labels`."""

    role: str
    name: str
    value: str


@dataclass(slots=True)
class Term:
    """A term in any language. `usage` comes from its column, such as `forbidden_de`."""

    language: str
    text: str
    fields: list[Field] = field(default_factory=list)
    usage: Usage | None = None


@dataclass(slots=True)
class Concept:
    """Terms with one meaning. `place` is its row or line, for messages."""

    place: str
    terms: list[Term] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)


@dataclass(slots=True)
class ReadingContext:
    """The options for reading one file's concepts, and the warnings collected meanwhile."""

    language: str
    strict: bool = False  # an unknown marker is an error: the file is easy to correct
    literal: bool = False  # its terms are exact, and not cells that a person typed
    exported: bool = False  # compdb wrote it, so its notes hide no markers
    remarks: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def remark(self, topic: str, case: str) -> None:
        self.remarks[topic].append(case)

    def warnings(self) -> list[str]:
        found = []
        for topic, cases in self.remarks.items():
            distinct = list(dict.fromkeys(cases))
            lines = [f"{topic}: {len(distinct):,}.", *distinct[:_SHOWN]]
            found.append("\n  ".join(lines + ["…"] * (len(distinct) > _SHOWN)))
        return found


def values(fields: list[Field], *roles: str) -> list[str]:
    if not fields:
        return []
    found = [value for role, _, value in fields if role in roles and value]
    return list(dict.fromkeys(found)) if len(found) > 1 else found
