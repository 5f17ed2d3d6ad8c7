"""The result of `compdb corrections`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

# The dictionary has no translation of the term; has this one, which the engine ignored; or has
# another, forbids this one, or rejects the term.
Standing = Literal["missing", "ignored", "disagrees"]


class Correction(NamedTuple):
    """A term that post-editors keep changing in the same way. All three are in citation form."""

    term: str
    language: str
    translation: str  # the post-editors'
    machine: str | None  # the engine's commonest; None if nothing stood for the term
    segments: int  # in which it was corrected
    uses: int  # segments that hold it
    part_of_speech: str
    confidence: float  # that `translation` is what the final texts have for the term
    dictionary: Standing
    expected: str | None  # what the dictionary prefers
    prevented: float  # the share of all corrected words that this row and those above account for
    examples: list[dict[str, str | int]]


@dataclass
class CorrectionReport:
    """The rows, the costliest first, and what they were drawn from."""

    source_language: str
    rows: list[Correction] = field(default_factory=list)
    found: int = 0  # rows, before `n` cut them
    segments: int = 0
    changed: int = 0  # segments whose final text is not the draft
    corrected_words: int = 0  # in a final text and not in its draft, other than stop words
    prevented: dict[int, float] = field(default_factory=dict)  # by the first 10, 50 and 200 rows
    passed_over: dict[str, int] = field(default_factory=dict)  # segments, by reason
    problems: list[str] = field(default_factory=list)  # files that could not be used
    inputs: set[Path] = field(default_factory=set)
    # For each language, its tag in the dictionary, which may be de where a file has de-DE.
    stored_as: dict[str, str] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        reasons = ", ".join(f"{count:,} {why}" for why, count in self.passed_over.items())
        return [f"Segments passed over: {reasons}."] * bool(reasons) + self.problems

    @property
    def summary(self) -> str:
        read = f"Post-editors changed {self.changed:,} of {self.segments:,} segments"
        if not self.found:
            return f"{read}, and no term twice in the same way."
        shares = {min(rows, self.found): share for rows, share in self.prevented.items()}
        first, *others = (
            (f"{'all' if rows == self.found else 'the first'} {rows:,}", f"{share:.0%}")
            for rows, share in shares.items()
        )
        entries = "This entry" if self.found == 1 else f"{first[0].capitalize()} entries"
        return (
            f"{read}, and put in {self.corrected_words:,} words. {entries} would have prevented "
            f"{first[1]} of those corrections{''.join(f', {a} {b}' for a, b in others)}."
        )
