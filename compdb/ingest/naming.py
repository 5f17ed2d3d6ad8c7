"""The labels and other paths that a document has once a file has been taken for it."""

from collections.abc import Iterable, Sequence
from typing import Any

from compdb.ingest.documents.editing import Names
from compdb.ingest.placing import Placement


def names_for(placement: Placement, earlier: Sequence[Any]) -> Names:
    """`earlier` are the document that the file is, if any, and those that it absorbs."""
    source = placement.source
    # A document stays in its earlier jobs too.
    labels = _distinct([*(label for stored in earlier for label in stored.labels), source.label])
    former_paths = [path for stored in earlier for path in stored.former_paths]
    # The folder of a replaced version no longer names what has replaced it.
    former_paths += [stored.path for stored in earlier[placement.is_successor :]]
    former_paths = [path for path in _distinct(former_paths) if path != source.path]
    here = [stored.links for stored in earlier if stored.path == source.path]
    links = None
    if source.link and None not in here:
        links = _distinct([*(link for links in here for link in links), source.link])
    return Names(earlier[0].id if earlier else 0, labels, former_paths, links)


def _distinct(names: Iterable[str | None]) -> list[str]:
    """Each in its last place."""
    return list(dict.fromkeys(name for name in reversed(list(names)) if name))[::-1]
