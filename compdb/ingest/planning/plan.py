"""The rule for which stored document a file is.

1. A file is the document stored under its path, or else one that has left its own path and had the
   same bytes, or the same place in a folder that has moved.
2. A changed file replaces that document only if it keeps enough of the text, and the subject.
   Otherwise both stay.
3. Under a label that the document lacks, a file at another path is never that document.
4. A job keeps the text that it was given: a revision for one job leaves the old version to others.

`plan` goes as far as paths and bytes can, and `earlier_versions` finishes once a file is read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from compdb.ingest.planning.paths import Move, move_between, parts_of, shared_tail, tail_of
from compdb.ingest.planning.records import Document, File, Names

LEAST_KEPT = 1 / 3  # of a document's text, by a revision
SURELY_KEPT = 3 / 4  # the same, at another path or in another job

_Key = Callable[[str, bytes], Hashable]  # of a path and its file's digest
_Matches = dict[str, Document]  # by the files' paths


class Step(NamedTuple):
    """What paths and bytes say of one file."""

    file: File
    document: Document | None = None  # the file is this document, whatever its text
    candidates: tuple[Document, ...] = ()  # it may be a revision of these
    is_successor: bool = False  # `document` is one that --replaces named
    needs_reading: bool = True

    @property
    def occupant(self) -> Document | None:
        """Another document that has the file's path now."""
        here = (each for each in self.candidates if each.path == self.file.path)
        return next((each for each in here if not each.superseded), None)


def plan(
    files: Sequence[File],
    stored: Sequence[Document],
    *,
    replace: bool = False,
    replaced: Sequence[Document] = (),
) -> list[Step]:
    """A step for each file. They all have the same label.

    `replace` is the option of that name, and `replaced` are the documents that --replaces names.
    """
    successors = _successors(files, replaced)
    taken = {document.id for document in successors.values()}
    at_path = defaultdict(list)
    for document in sorted(stored, key=lambda each: (each.superseded, -each.id)):
        if document.id not in taken:
            at_path[document.path].append(document)

    matches = dict(successors)
    for file in files:
        same = (each for each in at_path[file.path] if replace or each.file_digest == file.digest)
        if file.path not in matches and (own := next(same, None)):
            matches[file.path] = own
            taken.add(own.id)

    arrived = [file for file in files if file.path not in matches and not at_path[file.path]]
    left = [each for each in stored if each.has_left and each.id not in taken]
    left = [each for each in left if arrived and not arrived[0].is_new_job_for(each)]
    moved = _same_bytes(arrived, left)
    matches |= moved
    taken |= {document.id for document in moved.values()}
    origins = _origins(arrived, left, moves_of(moved.items()))

    steps = []
    for file in files:
        possible = at_path[file.path] or origins.get(file.path, [])
        candidates = tuple(
            each
            for each in possible
            if each.id not in taken and not (each.superseded and _is_only_in_other_jobs(each, file))
        )
        step = Step(file, matches.get(file.path), candidates, file.path in successors)
        is_known = step.document and file.is_stored_as(step.document) and not step.occupant
        may_succeed = bool(replaced) and not step.is_successor
        steps.append(step._replace(needs_reading=replace or may_succeed or not is_known))
    return steps


def _is_only_in_other_jobs(document: Document, file: File) -> bool:
    return bool(document.labels) and file.label not in document.labels


def earlier_versions(step: Step, kept: Mapping[int, float]) -> list[Document]:
    """The document that a file is, if any, and then others that it makes needless.

    `kept` has the share of each candidate's text that the file keeps, by the candidate's id.
    """
    file = step.file

    def is_revised(document: Document) -> bool:
        is_doubtful = document.path != file.path or file.is_new_job_for(document)
        return kept.get(document.id, 0) >= (SURELY_KEPT if is_doubtful else LEAST_KEPT)

    def is_needless(document: Document) -> bool:
        """Whether the file supersedes this document too, such as its own half-written start."""
        if step.is_successor and document is step.occupant:
            return True
        is_own = document.path == file.path or document.file_digest == file.digest
        is_needed = file.is_new_job_for(document) or (
            file.other_jobs_of(document) and document.file_digest != file.digest
        )
        return is_own and kept[document.id] >= SURELY_KEPT and not is_needed

    revised = sorted(filter(is_revised, step.candidates), key=lambda each: -kept[each.id])
    versions = [step.document, *revised] if step.document else revised
    return [*versions[:1], *filter(is_needless, versions[1:])]


def names_after(step: Step, earlier: Sequence[Document], *, is_old: bool) -> Names:
    """The labels and other paths of the file's document. `earlier` are its earlier versions.

    A file that `is_old` (stored and unchanged) joins a new job only if the user asks for that.
    """
    file = step.file
    given = file.label if not is_old or file.relabel or step.is_successor else None
    labels = _distinct([*(label for each in earlier for label in each.labels), given])
    former_paths = [path for each in earlier for path in each.former_paths]
    # The folder of a replaced version does not name what has replaced it.
    former_paths += [each.path for each in earlier[step.is_successor :]]
    former_paths = [path for path in _distinct(former_paths) if path != file.path]
    here = [each.links for each in earlier if each.path == file.path]
    links = None
    if file.link and None not in here:
        links = _distinct([*(link for links in here for link in links or ()), file.link])
    return Names(earlier[0].id if earlier else 0, labels, former_paths, links)


def moves_of(matches: Iterable[tuple[str, Document]]) -> set[Move]:
    """The moves of folders that these files, with their documents, are evidence of."""
    moved = ((document.path, path) for path, document in matches if document.path != path)
    return {move_between(old, new) for old, new in moved if shared_tail(old, new)}


def _origins(
    files: Sequence[File], left: Sequence[Document], moves: set[Move]
) -> dict[str, list[Document]]:
    """For each file, the documents that may have moved to its path and changed on the way."""
    by_former_path, by_tail = defaultdict(list), defaultdict(list)
    for document in left:
        for path in document.former_paths:
            by_former_path[path].append(document)
        if not document.superseded:
            parts = parts_of(document.path)
            for start in range(len(parts)):
                by_tail[parts[start:]].append(document)
    old_folders = defaultdict(list)
    for move in sorted(moves):
        old_folders[parts_of(move.new)].append(parts_of(move.old))

    origins = {}
    for file in files if left else ():
        parts = parts_of(file.path)
        # Its path from the named folder on, as under another mount point, and its path before the
        # move of other files.
        tails = [parts[-1 - max(file.depth, 1) :]]
        tails += (old + parts[n:] for n in range(len(parts)) for old in old_folders[parts[:n]])
        alike = (each for tail in tails for each in by_tail.get(tail, ()))
        moved = (
            each for each in alike if not move_between(each.path, file.path).is_between_versions
        )
        found = {each.id: each for each in (*by_former_path[file.path], *moved)}
        origins[file.path] = list(found.values())
    return origins


def _successors(files: Sequence[File], replaced: Sequence[Document]) -> _Matches:
    """Matches a next version's files with the last one's: by path, by bytes, and then by name."""
    if not replaced:
        return {}
    present = {each.path: each for each in replaced if not each.superseded}
    matches = {file.path: present[file.path] for file in files if file.path in present}
    matches |= _same_bytes(*_unmatched(files, replaced, matches))
    # Of the documents that had one path in turn, the last has the successor.
    latest = [each for each in replaced if not (each.superseded and each.path in present)]
    least_names = 0 if len(files) == len(replaced) == 1 else 1
    for names in range(_depth(latest), least_names - 1, -1):
        for alike, documents in _grouped(
            *_unmatched(files, latest, matches), partial(_name, names)
        ):
            if len(alike) == len(documents) == 1:
                matches[alike[0].path] = documents[0]
    return matches


def _same_bytes(files: Sequence[File], documents: Sequence[Document]) -> _Matches:
    """Where several have the same bytes, those whose paths end most alike are matched first."""
    matches: _Matches = {}
    for names in range(_depth(documents), -1, -1):
        for alike, free in _grouped(*_unmatched(files, documents, matches), partial(_bytes, names)):
            matches.update(zip((file.path for file in alike), free, strict=False))
    return matches


def _bytes(names: int, path: str, digest: bytes) -> Hashable:
    return digest, tail_of(path, names)


def _name(names: int, path: str, digest: bytes) -> Hashable:
    return tail_of(path.casefold(), names)


def _grouped(
    files: Sequence[File], documents: Sequence[Document], key: _Key
) -> list[tuple[list[File], list[Document]]]:
    """The files and documents that share a key."""
    groups: dict[Hashable, tuple[list[File], list[Document]]] = {}
    for document in documents:
        groups.setdefault(key(document.path, document.file_digest), ([], []))[1].append(document)
    for file in files if groups else ():
        if group := groups.get(key(file.path, file.digest)):
            group[0].append(file)
    return [group for group in groups.values() if group[0]]


def _unmatched(
    files: Sequence[File], documents: Sequence[Document], matches: _Matches
) -> tuple[list[File], list[Document]]:
    taken = {document.id for document in matches.values()}
    free = [document for document in documents if document.id not in taken]
    return [file for file in files if file.path not in matches], free


def _depth(documents: Sequence[Document]) -> int:
    return max((len(parts_of(document.path)) for document in documents), default=-1)


def _distinct(names: Iterable[str | None]) -> list[str]:
    """Each in its last place."""
    return list(dict.fromkeys(name for name in reversed(list(names)) if name))[::-1]
