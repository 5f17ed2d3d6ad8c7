"""What a check finds in one segment."""

from hashlib import sha256
from typing import Literal, NamedTuple

from compdb.text.analysis.tokens import Span

Severity = Literal["error", "warning"]

SEVERITIES: dict[str, Severity] = {
    "forbidden": "error",
    "translated": "error",
    "untranslated": "error",
    "missing": "error",
    "reworded": "warning",
    "similar": "warning",
    "partial": "warning",
    "ambiguous": "warning",
    "inconsistent": "warning",
    "unaligned": "warning",
}
_ID_DIGITS, _CHECK_DIGITS = 10, 2


class Finding(NamedTuple):
    """A segment's mistake, or possible mistake, with one term."""

    kind: str
    term: str | None  # None where the whole segment was left untranslated
    language: str
    expected: str | None
    found: str | None
    path: str  # empty for a segment that is in no file
    segment: str | int
    source: str
    target: str
    source_span: Span | None = None
    target_span: Span | None = None
    in_compound: bool = False  # the source has the term only as part of a compound or list
    hashed: tuple[str, str] | None = None  # the source and target for `id`, if not those shown

    @property
    def severity(self) -> Severity:
        return "warning" if self.in_compound and self.kind == "missing" else SEVERITIES[self.kind]

    @property
    def id(self) -> str:
        """The same wherever this term is found in this text. Dismissals name it."""
        texts = self.hashed or (self.source, self.target)
        content = "\0".join((self.term or "", self.language, *texts))
        return _with_check_digits(_digest(content)[:_ID_DIGITS])

    def at(self, span: Span | None) -> "Finding":
        """With these words of the target as what was found."""
        return self._replace(found=self.target[slice(*span)] if span else None, target_span=span)

    def as_record(self) -> dict[str, object]:
        shown = {name: value for name, value in self._asdict().items() if name != "hashed"}
        return {"severity": self.severity, **shown, "id": self.id}


def is_finding_id(text: str) -> bool:
    """Nothing stores the findings, so only its check digits can show that an id was mistyped."""
    return text == _with_check_digits(text[:_ID_DIGITS])


def _with_check_digits(digits: str) -> str:
    return digits + _digest(digits)[:_CHECK_DIGITS]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
