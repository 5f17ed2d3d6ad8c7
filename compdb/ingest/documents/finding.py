"""Finds the stored documents that an ingest may concern, and looks for their files on disk."""

from collections.abc import Sequence
from pathlib import Path

from compdb.database.connection import Store
from compdb.database.postgres.home import default_home
from compdb.database.selection import Doc, documents_named
from compdb.ingest.planning.paths import lies_in
from compdb.ingest.planning.plan import Step, moves_of
from compdb.ingest.planning.records import Document, File
from compdb.text.reading.discovery import real_path
from compdb.text.reading.files import is_folder, size_of


def documents(store: Store, statement: str, /, **values: object) -> list[Document]:
    return [Document(*row) for row in store.rows(statement, **values)]


def named_documents(store: Store, docs: Sequence[Doc]) -> list[Document]:
    ids = {row.id for doc in docs for row in documents_named(store, doc)}
    return documents(store, "documents_with_ids", ids=list(ids)) if ids else []


def related_documents(store: Store, files: Sequence[File]) -> list[Document]:
    """The documents stored at the files' paths, and those that the files may have moved from."""
    paths = {file.path for file in files}
    stored = {each.id: each for each in documents(store, "documents_at", paths=list(paths))}
    known = {document.path for document in stored.values()}
    new = {file.path: file.digest for file in files if file.path not in known}
    alike = documents(store, "documents_like", paths=list(new), digests=list(new.values()))
    # One file can have two paths, as under two mount points.
    inodes = set(map(_inode, new)) - {None} if alike else set()
    # The page deletes the files that it is given, which is no sign that they have moved.
    uploads = [str(((store.address.home or default_home()).path / "uploads").resolve())]
    for each in alike:
        if files[0].label not in each.labels and lies_in(each.path, uploads):
            continue
        has_left = each.superseded or (
            each.path not in paths and (is_gone(each.path) or _inode(each.path) in inodes)
        )
        stored[each.id] = each._replace(has_left=has_left)
    return list(stored.values())


def prunable_documents(store: Store, roots: list[Path], steps: Sequence[Step]) -> list[Document]:
    """Those that --prune removes, unless a file is taken for them or fails at their path."""
    folders, paths = list(filter(is_folder, roots)), {step.file.path for step in steps}
    moves = moves_of((step.file.path, step.document) for step in steps if step.document)
    followed = {each.id for step in steps for each in (step.document, *step.candidates) if each}
    inside, linked = [], []
    for folder in folders:
        inside += documents(store, "documents_under", folder=str(folder))
        linked += documents(store, "documents_linked_from", folder=str(folder))
        for old, new in {move.narrowed_to(folder) for move in moves}:
            if Path(new).is_relative_to(folder) and not is_folder(Path(old)):
                # The folder itself has moved, if most of what it held did.
                held = documents(store, "documents_under", folder=old)
                inside += held if 2 * sum(each.id in followed for each in held) > len(held) else []
    gone = [each for each in inside if each.path in paths or is_gone(each.path)]
    return gone + [each for each in linked if each.path in paths or not _is_linked(each, folders)]


def is_gone(path: str) -> bool:
    try:
        size_of(Path(path))
    except OSError as error:
        # An unreadable folder does not prove that the file is gone.
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _inode(path: str) -> tuple[int, int] | None:
    """None for a hard link, which counts as a copy: an editor that saves one link parts them."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino and status.st_nlink == 1 else None


def _is_linked(document: Document, folders: list[Path]) -> bool:
    """Whether a link still leads to it, or once did from outside the folders."""
    return any(
        not any(map(Path(link).is_relative_to, folders)) or _may_lead_to(link, document.path)
        for link in document.links or ()
    )


def _may_lead_to(link: str, path: str) -> bool:
    if not is_gone(link):
        return str(real_path(link)) == path
    # A link into a folder that is missing altogether may be one to a share that is not mounted.
    dangling = [each for each in (Path(link), *Path(link).parents) if each.is_symlink()][:1]
    return any(
        not each.exists() and (each != Path(link) or not real_path(each).parent.exists())
        for each in dangling
    )
