"""What an ingest did."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

Progress = Callable[[int, int], None]  # how much is done, and how much there is
Action = Literal[
    "added",
    "replaced",
    "name reused",
    "copy",
    "unchanged",
    "moved",
    "updated",  # the file is the same, but a newer reader or a translation found more
    "pruned",
    "removed",  # it has no successor among the files that replace its folder
    "failed",
]
_PLURALS = {"copy": "copies", "name reused": "names reused"}


@dataclass
class Outcome:
    path: str
    action: Action
    document: int | None = None
    words: int = 0  # those counted: none for a copy, the new lines' for a small revision
    notes: list[str] = field(default_factory=list)  # for a failure, the cause and the cure
    previous_path: str | None = None
    same_as: str | None = None  # another document with this text, which counts once
    skipped: dict[str, int] = field(default_factory=dict)  # blocks, by their foreign language
    pairs: dict[str, int] = field(default_factory=dict)  # by language, where they were read
    unaligned: dict[str, int] = field(default_factory=dict)  # blocks, by --translation's language


@dataclass
class IngestReport:
    outcomes: list[Outcome] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)  # by type
    sentences_tagged: int = 0
    seconds: float = 0.0
    dry_run: bool = False
    growth: int = 0  # of the corpus, in words; negative if it shrank
    operation: int | None = None  # what `compdb revert` takes; null if nothing changed
    notes: list[str] = field(default_factory=list)  # on more than one file

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.action == "failed"]

    @property
    def leaving(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.action in ("pruned", "removed")]


def count_actions(outcomes: Iterable[Outcome]) -> str:
    actions = Counter(outcome.action for outcome in outcomes)
    return ", ".join(
        f"{number:,} {_PLURALS.get(action, action) if number > 1 else action}"
        for action, number in actions.most_common()
    )
