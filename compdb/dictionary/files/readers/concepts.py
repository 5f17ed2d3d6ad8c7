"""A concept as a file gives it, be that a row or a termbase's entry: terms and named fields."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec import Struct

from compdb.dictionary.files.records import Usage

_SHOWN = 5


class Field(Struct, frozen=True):
    """A named value of a term or concept. `role` is one of those in `labels`."""

    role: str
    name: str
    value: str


class Term(Struct):
    """A term in any language. `usage` comes from its column, such as `forbidden_de`."""

    language: str
    text: str
    fields: list[Field] = []
    usage: Usage | None = None


class Concept(Struct):
    """Terms with one meaning. `place` is its row or line, for messages."""

    place: str
    terms: list[Term] = []
    fields: list[Field] = []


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
    found = [each.value for each in fields if each.role in roles and each.value]
    return list(dict.fromkeys(found)) if len(found) > 1 else found
