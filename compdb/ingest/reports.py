"""What an ingest did."""

import mimetypes
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from compdb.notices import counted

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
_MOST_ALIKE = 3  # files that are named one by one for the same reason
_MOST_LINES = 8  # of notes, and of errors


@dataclass
class Outcome:
    """What became of one file, or of a document that left."""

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
    kept_version: int | None = None  # the document that it revises, if that stays for other jobs


@dataclass
class IngestReport:
    """The result of an ingest, with everything that its user should be told."""

    outcomes: list[Outcome] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)  # by type
    sentences_tagged: int = 0
    seconds: float = 0.0
    dry_run: bool = False
    growth: int = 0  # of the corpus, in words; negative if it shrank
    operation: int | None = None  # what `compdb revert` takes; null if nothing changed
    notes: list[str] = field(default_factory=list)  # on more than one file
    unlabelled: int = 0  # files that did not get the label, because they were stored already

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.action == "failed"]

    @property
    def leaving(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.action in ("pruned", "removed")]

    def warnings(self, *, verbose: bool = False, quiet: bool = False) -> list[str]:
        """A line for each thing to attend to, the worst last. `verbose` names every file.

        `quiet` leaves out the passed-over files that are plainly no documents, such as pictures.
        """
        lines = []
        passed_over = Counter(
            {kind: n for kind, n in self.passed_over.items() if not (quiet and _is_no_text(kind))}
        )
        if passed_over:
            named = passed_over.most_common(None if verbose else _MOST_LINES)
            kinds = ", ".join(f"{number:,} {kind}" for kind, number in named)
            rest = passed_over.total() - sum(number for _, number in named)
            lines.append(f"Passed over: {kinds}{f', and {rest:,} more' if rest else ''}.")
        for group in [[outcome] for outcome in self.outcomes] if verbose else [self.outcomes]:
            lines += _left_out(group)
        stored = [outcome for outcome in self.outcomes if outcome.action != "failed"]
        lines += _notes(stored, "", None if verbose else _MOST_LINES)
        lines += self.notes
        lines += _notes(self.failed, "Error: ", None if verbose else _MOST_LINES)
        return lines

    def summary(self) -> str:
        if not self.outcomes:
            return "No documents found."
        documents = f"Documents: {count_actions(self.outcomes)}."
        if self.dry_run:
            return f"Dry run, nothing changed. {documents}"
        sentences = [documents]
        if pairs := _by_language((outcome.pairs for outcome in self.outcomes), "pair"):
            sentences.append(f"They hold {pairs}.")
        if self.growth:
            change = "grew" if self.growth > 0 else "shrank"
            words = counted(abs(self.growth), "word")
            sentences.append(f"The corpus {change} by {words} in {self.seconds:.1f} s.")
        if kept := sum(outcome.kept_version is not None for outcome in self.outcomes):
            sentences.append(f"Other jobs keep their own version of {counted(kept, 'file')}.")
        if self.unlabelled:
            files = counted(self.unlabelled, "old file")
            sentences.append(f"The label was not given to {files}. To do that, add --relabel.")
        if self.leaving or any(outcome.action == "replaced" for outcome in self.outcomes):
            sentences.append(f"To take this back: `compdb revert {self.operation}`")
        return " ".join(sentences)


def failure(path: Path | str, problem: str) -> Outcome:
    return Outcome(str(path).encode(errors="backslashreplace").decode(), "failed", notes=[problem])


def count_actions(outcomes: Iterable[Outcome]) -> str:
    actions = Counter(outcome.action for outcome in outcomes)
    return ", ".join(
        f"{number:,} {_PLURALS.get(action, action) if number > 1 else action}"
        for action, number in actions.most_common()
    )


def _is_no_text(kind: str) -> bool:
    """`kind` is an extension, or the reason why a file was passed over."""
    media_type = mimetypes.types_map.get(kind, "")
    return kind in ("hidden", "lock file") or media_type.startswith(("audio/", "image/", "video/"))


def _left_out(outcomes: list[Outcome]) -> Iterator[str]:
    if skipping := [outcome for outcome in outcomes if outcome.skipped]:
        blocks = _by_language((outcome.skipped for outcome in skipping), "block")
        yield f"{_some(skipping)}: skipped {blocks}."
    if unaligned := [outcome for outcome in outcomes if outcome.unaligned]:
        blocks = _by_language((outcome.unaligned for outcome in unaligned), "block")
        yield f"{_some(unaligned)}: found no sure translation for {blocks}."


def _notes(outcomes: list[Outcome], prefix: str, most: int | None) -> Iterator[str]:
    by_note = defaultdict(list)
    for outcome in outcomes:
        for note in outcome.notes:
            by_note[note].append(outcome)
    lines = []
    for note, alike in by_note.items():
        groups = [alike] if most and len(alike) > _MOST_ALIKE else [[each] for each in alike]
        lines += [f"{prefix}{_some(group)}: {note}" for group in groups]
    yield from lines[:most]
    if most and len(lines) > most:
        yield f"{prefix}... and {len(lines) - most:,} more. To list them all, add --verbose."


def _some(outcomes: list[Outcome]) -> str:
    others = len(outcomes) - 1
    return outcomes[0].path + (f" and {counted(others, 'other file')}" if others else "")


def _by_language(counts: Iterable[Mapping[str, int]], noun: str) -> str:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return ", ".join(f"{counted(n, noun)} in {language}" for language, n in total.most_common())
