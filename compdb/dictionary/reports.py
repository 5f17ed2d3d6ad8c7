"""What an import did."""

from dataclasses import dataclass, field

from compdb.dictionary.files import Skipped
from compdb.dictionary.merging import Conflict


@dataclass
class ImportReport:
    """What an import changed or, in a dry run, would change."""

    source: str | None = None  # None where the file's statuses count as a person's decisions
    dry_run: bool = False
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    known: int = 0
    blank: int = 0  # terms of which the file says nothing
    conflicts: list[Conflict] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    confirmed: int = 0  # of the known ones, a source's that are now the person's decision
    reworded: list[str] = field(default_factory=list)  # candidates whose rows got other words
    operation: int | None = None

    def summary(self) -> str:
        parts = [f"{len(self.added):,} added", f"{len(self.changed):,} changed"]
        parts.append(f"{self.known:,} already known")
        if self.confirmed:
            parts[-1] += f" ({self.confirmed:,} now confirmed)"
        for number, label in ((len(self.withdrawn), "withdrawn"), (self.blank, "left blank")):
            parts += [f"{number:,} {label}"] * bool(number)
        return ", ".join(parts)
