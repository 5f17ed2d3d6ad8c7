"""What a sheet's row held when it was exported, so that an import can tell what was changed.

The cell `as_exported` has the corpus, the sense's number, and a short hash of each fact in the row.
"""

import re
from dataclasses import dataclass
from hashlib import blake2b

from compdb.dictionary.files.records import DETAILS, Entry

_CELL = re.compile(r"x([0-9a-f]{8})\.(\d{1,9})\.((?:[0-9a-f]{8})+)")


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """The facts that one exported row of a term had."""

    term: str
    sense: int
    hashes: frozenset[str]

    @classmethod
    def parse(cls, cell: str | None, origin: str, term: str) -> "Fingerprint | None":
        """None for a row from another corpus, or one that has been given another term."""
        found = _CELL.fullmatch(cell or "")
        if not found or not origin.startswith(found[1]):
            return None
        own = cls(term, int(found[2]), frozenset(re.findall(".{8}", found[3])))
        return own if own.had() else None

    def had(self, *fact: object) -> bool:
        """A fact is a field's name and value, or a translation's language, text and usage."""
        return _hashed(self.term, *fact) in self.hashes


def fingerprint_cell(origin: str, sense: int, row: Entry) -> str:
    names = ("status", "note", "external_id", "do_not_translate", *DETAILS)
    facts = [
        (),
        *((name, value) for name in names if (value := getattr(row, name))),
        *((f"fields.{name}", value) for name, value in row.fields),
        *((each.language, each.text, each.usage) for each in row.translations),
    ]
    return f"x{origin[:8]}.{sense}." + "".join(_hashed(row.term, *fact) for fact in facts)


def _hashed(*parts: object) -> str:
    """A spreadsheet may change white space, which is no change by the reviewer."""
    text = "\0".join(" ".join(str(part).split()) for part in parts)
    return blake2b(text.encode(errors="replace"), digest_size=4).hexdigest()
