"""Counts a revision by the lines that changed.

The added lines are counted as if they were a new document, and the removed ones subtracted as if
they were an old one. That makes every count right but `documents`, for the n-grams that also occur
in the lines that stay. Those are then looked for, and corrected.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from compdb.analysis.sentences import Sentence, sentence_id
from compdb.counting.occurrences import find_occurrences
from compdb.ingest.lines import Line
from compdb.ingest.stored_text import Link, known_sentences, links_of, subtract, words_in
from compdb.store.connection import Store

# Past these, counting the whole text is as cheap, or needs less memory.
_MOST_CHANGED_SHARE = 0.4
_MOST_CHANGED_LINES = 20_000
_MOST_WORDS = 30_000_000
# Common n-grams are found in the first few sentences, and few sentences hold the others.
_FIRST_PAGE, _LAST_PAGE = 100, 6_400


@dataclass
class Revision:
    base: Any  # the stored document
    added: list[Line]
    removed: list[Link]
    kept: list[tuple[int, int, bool, bytes]]  # new position, sentence id, opens_block and marks


def revision_of(store: Store, base: Any, lines: Iterable[Line]) -> Revision | None:
    """None where too much has changed."""
    if base.words > _MOST_WORDS:
        return None
    unmatched = defaultdict(list)
    for link in links_of(store, base.content_id):
        unmatched[link.id, link.marks].append(link)
    size = sum(map(len, unmatched.values()))
    limit = min(_MOST_CHANGED_SHARE * size, _MOST_CHANGED_LINES)
    revision = Revision(base, [], [], [])
    for line in lines:
        id_ = sentence_id(line.sentence)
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
        positions, ids, opens, marks = zip(*revision.kept, strict=True)
        store.columns(
            "link_lines",
            contents=np.full(len(ids), content),
            positions=np.array(positions),
            ids=np.array(ids),
            opens=np.array(opens),
            marks=list(marks),
        )
        added = _sentences(store, [sentence_id(line.sentence) for line in revision.added])
        removed = _sentences(store, [link.id for link in revision.removed])
        words = revision.base.words - sum(map(words_in, removed))
        store.run("add_content_words", content=content, words=words)
        changes[content] = _ngrams(store, added), _ngrams(store, removed)
    subtract(store, (link for revision in revisions.values() for link in revision.removed))
    for content, revision in revisions.items():
        _correct_documents(store, revision, *changes[content])
    bases = [revision.base.content_id for revision in revisions.values()]
    store.run("delete_contents", contents=bases)


def _correct_documents(
    store: Store, revision: Revision, added: dict[int, str], removed: dict[int, str]
) -> None:
    gained, lost = added.keys() - removed.keys(), removed.keys() - added.keys()
    ids = sorted(gained | lost)
    # One that occurs only once in the corpus, in an added line, is in no line that stays.
    own = np.array([id_ in gained for id_ in ids], np.int64)
    (doubtful,) = store.columns("ngrams_beyond", ids=np.array(ids, np.int64), occurrences=own)
    lemmas = added | removed
    kept = list({id_ for _, id_, _, _ in revision.kept})
    if staying := sorted(_found_in(store, kept, {id_: lemmas[id_] for id_ in doubtful.tolist()})):
        changes = np.array([1 if id_ in lost else -1 for id_ in staying])
        store.columns("correct_documents", ids=np.array(staying), changes=changes)


def _found_in(store: Store, sentence_ids: list[int], wanted: dict[int, str]) -> Iterator[int]:
    """Those of the `wanted` n-grams that occur in the sentences."""
    start, size = 0, _FIRST_PAGE
    while wanted and start < len(sentence_ids):
        page = _sentences(store, sentence_ids[start : start + size])
        openings = {tuple(lemmas.split(" ")[:3]) for lemmas in wanted.values()}
        likely = [sentence for sentence in page if not openings.isdisjoint(_runs(sentence))]
        for id_ in _ngrams(store, likely).keys() & wanted.keys():
            del wanted[id_]
            yield id_
        start, size = start + size, min(2 * size, _LAST_PAGE)


def _runs(sentence: Sentence) -> Iterator[tuple[str, ...]]:
    """Those of up to three lemmas."""
    first = sentence.lemmas.split(" ")
    second, third = first[1:], first[2:]
    return chain(
        zip(first), zip(first, second, strict=False), zip(first, second, third, strict=False)
    )


def _sentences(store: Store, ids: list[int]) -> list[Sentence]:
    known = known_sentences(store, ids) if ids else {}
    return [known[id_] for id_ in ids]


def _ngrams(store: Store, sentences: list[Sentence]) -> dict[int, str]:
    """Their lemmas, by id."""
    if not sentences:
        return {}
    found = find_occurrences(sentences, store.language)
    return dict(zip(found.ids.tolist(), found.lemmas, strict=True))
