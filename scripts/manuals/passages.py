"""Whole manuals, with passages in which every term is labelled. See `labels/README.md`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scripts.labelled import count
from scripts.manuals.catalogue import Field, manuals
from scripts.manuals.labelling import read_manual
from scripts.trials import Trial


class Manual(NamedTuple):
    """The candidates of a manual that has labelled passages."""

    field: Field
    job: Trial  # the passages, as a job within the manual
    whole: Trial | None  # all the manual's phrases, where its authors list their terms

    @property
    def names(self) -> set[str]:
        """The names and interface labels. The passages list them, but the scores count them out."""
        kinds = self.job.domain.kinds
        return {term for term, kind in kinds.items() if kind in ("name", "UI label")}

    @property
    def is_name(self) -> NDArray[np.bool_]:
        return ~np.array(list(map(self.names.isdisjoint, self.job.forms)))


def read_manuals() -> list[Manual]:
    found = []
    for field in manuals():
        domain = read_manual(field)
        counted = count(domain.sentences, domain.language, domain.marks)
        index = Trial.of(domain, counted, whole=True) if domain.entries else None
        found.append(Manual(field, Trial.of(domain, counted), index))
    return found
