"""What an ingest did."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

Action = Literal["added", "replaced", "name reused", "copy", "unchanged", "pruned", "failed"]


@dataclass
class Outcome:
    path: str
    action: Action
    document: int | None = None
    words: int = 0
    notes: list[str] = field(default_factory=list)  # for a failure, the cause and the cure


@dataclass
class IngestReport:
    outcomes: list[Outcome] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)  # by type
    sentences_tagged: int = 0
    seconds: float = 0.0
    dry_run: bool = False

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.action == "failed"]
