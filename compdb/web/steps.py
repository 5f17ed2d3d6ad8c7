"""One item of the page's queue: all that one key press changed."""

from dataclasses import dataclass, field

from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.web.changes import Change, save
from compdb.web.snapshots import Id, Text


@dataclass(frozen=True)
class Step:
    by: Text  # a step may be saved by a later start, under another name
    changes: list[Change] = field(default_factory=list)
    summary: Text | None = None  # for the history, where its terms do not say it all
    # An undo names the operation that it takes back. If that is unknown, because an answer was
    # lost, it has the changes reversed.
    reverts: Id | None = None
    dismiss: list[Text] = field(default_factory=list)  # findings' ids
    recall: list[Text] = field(default_factory=list)


def take(corpus: Corpus, step: Step) -> Record:
    """As `changes.save` answers, or for an undo with what was `left` as others have made it."""
    answer: Record = {"results": [], "operation": None, "left": []}
    if step.reverts:
        answer["left"] = corpus.revert(step.reverts, by=step.by).left
    elif step.changes:
        answer |= save(corpus.store(), step.changes, step.by, step.summary)
    if step.dismiss:
        corpus.dismiss(*step.dismiss, by=step.by)
    if step.recall:
        corpus.dismiss(*step.recall, by=step.by, undo=True)
    return answer
