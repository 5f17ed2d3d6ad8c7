"""Counts a revision by the lines that changed.

The added lines are counted as if they were a new document, and the removed ones subtracted as if
they were an old one. That makes every count right but `documents`, for the n-grams that also occur
in the lines that stay. Those are then looked for, and corrected.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from compdb.database.connection import Store
from compdb.ingest.counting.stored_text import (
    StoredLine,
    links_of,
    occurrences_in,
    sentences_at,
    subtract,
    words_in,
)
from compdb.ingest.lines import Line
from compdb.ingest.planning.records import Document
from compdb.text.analysis.sentences import Sentence
from compdb.text.counting.occurrences import Occurrences, find_occurrences

# Past these, counting the whole text is as cheap, or needs less memory.
_MOST_CHANGED_SHARE = 0.4
_MOST_CHANGED_LINES = 20_000
_MOST_WORDS = 30_000_000
# Common n-grams are found in the first few sentences, and few sentences hold the others.
_FIRST_PAGE, _LAST_PAGE = 100, 6_400


@dataclass
class Revision:
    """A new text as its differences from a stored one."""

    base: Document
    added: list[Line]
    removed: list[StoredLine]
    kept: list[tuple[int, int, bool, bytes]]  # new position, sentence id, opens_block and marks


def revision_of(store: Store, base: Document, lines: Iterable[Line]) -> Revision | None:
    """The differences between a stored document and new lines; None if they are too many."""
    if base.words > _MOST_WORDS:
        return None
    unmatched = defaultdict(list)
    for link in links_of(store, base.content_id):
        unmatched[link.id, link.marks].append(link)
    size = sum(map(len, unmatched.values()))
    limit = min(_MOST_CHANGED_SHARE * size, _MOST_CHANGED_LINES)
    revision = Revision(base, [], [], [])
    for line in lines:
        id_ = line.id
        if same := unmatched.get((id_, line.marks)):
            same.pop()
            revision.kept.append((line.position, id_, line.opens_block, line.marks))
        elif len(revision.added) < limit:
            revision.added.append(line)
        else:
            return None
    revision.removed = list(chain.from_iterable(unmatched.values()))
    return revision if revision.kept and len(revision.removed) <= limit else None


def finish_revisions(store: Store, revisions: dict[int, Revision]) -> None:
    """Complete new contents whose added lines have been counted, and delete their bases."""
    changes = {}
    for content, revision in revisions.items():
        positions, ids, opens, kept_marks = zip(*revision.kept, strict=True)
        store.columns(
            "link_lines",
            contents=np.full(len(ids), content),
            positions=np.array(positions),
            ids=np.array(ids),
            opens=np.array(opens),
            marks=list(kept_marks),
        )
        added = [StoredLine(content, n, id_, marks) for n, _, _, marks, id_ in revision.added]
        words = revision.base.words - sum(map(words_in, sentences_at(store, revision.removed)))
        store.run("add_content_words", contents=[content], words=[words])
        changes[content] = occurrences_in(store, added), occurrences_in(store, revision.removed)
    subtract(store, (link for revision in revisions.values() for link in revision.removed))
    for content, revision in revisions.items():
        correct_documents(
            store, content, {line.position for line in revision.added}, *changes[content]
        )
    bases = [revision.base.content_id for revision in revisions.values()]
    store.run("delete_contents", contents=bases)


def correct_documents(
    store: Store, content: int, changed: set[int], added: Occurrences, removed: Occurrences
) -> None:
    """Correct the `documents` count of changed n-grams that also occur in unchanged lines.

    Both changes must have been counted. `changed` are the positions of the added lines.
    """
    new, old = (
        dict(zip(each.ids.tolist(), each.lemmas.texts(), strict=True)) for each in (added, removed)
    )
    ids = sorted(new.keys() ^ old.keys())
    # An n-gram whose only occurrence in the corpus is in an added line need not be looked for.
    own = np.array([id_ in new for id_ in ids], np.int64)
    (doubtful,) = store.columns("ngrams_beyond", ids=np.array(ids, np.int64), occurrences=own)
    wanted = {id_: new.get(id_) or old[id_] for id_ in doubtful.tolist()}
    kept = (link for link in links_of(store, content) if link.position not in changed)
    if staying := sorted(_found_in(store, kept, wanted)):
        changes = np.array([-1 if id_ in new else 1 for id_ in staying])
        store.columns("correct_documents", ids=np.array(staying), changes=changes)


def _found_in(store: Store, links: Iterator[StoredLine], wanted: dict[int, str]) -> Iterator[int]:
    """Those of the `wanted` n-grams that occur in the lines."""
    size, language = _FIRST_PAGE, store.language
    while wanted and (page := list(islice(links, size))):
        openings = {tuple(lemmas.split(" ")[:3]) for lemmas in wanted.values()}
        likely = [
            (sentence, link.marks)
            for sentence, link in zip(sentences_at(store, page), page, strict=True)
            if not openings.isdisjoint(_runs(sentence))
        ]
        if likely:
            sentences, marks = zip(*likely, strict=True)
            for id_ in wanted.keys() & find_occurrences(sentences, language, marks).ids.tolist():
                del wanted[id_]
                yield id_
        size = min(2 * size, _LAST_PAGE)


def _runs(sentence: Sentence) -> Iterator[tuple[str, ...]]:
    """All runs of one to three lemmas."""
    first = sentence.lemmas.split(" ")
    second, third = first[1:], first[2:]
    return chain(
        zip(first), zip(first, second, strict=False), zip(first, second, third, strict=False)
    )
