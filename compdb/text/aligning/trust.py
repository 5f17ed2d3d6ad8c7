"""Aligns two documents, and keeps only the links that are reliable."""

from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import fmean

from compdb.text.aligning.evidence import Evidence
from compdb.text.aligning.lattice import Link, likeliest_links
from compdb.text.aligning.lengths import lengths_agree
from compdb.text.reading.blocks import Block

Links = dict[int, range]  # the places of a source block and of its translation's blocks

_LEAST_PROBABILITY = 0.97
_NEIGHBOURS = 5
_LEAST_MEAN_SCORE = 0.8
_HIGHEST_SCORE = 4.0  # a cap, so that a few very good links do not outweigh many poor ones
_PARTIAL_MATCHES = 4.0  # the odds of a partial translation, per squared share of gaps in links
_ALLOWED_MISFIT = 0.8


def trusted_links(sources: Sequence[Block], targets: Sequence[Block]) -> Links:
    evidence = Evidence(sources, targets)
    links = likeliest_links(evidence, len(sources), len(targets))
    is_mirrored = len(sources) == len(targets) and all(
        link.targets == range(i, i + 1) and sources[i].kind == targets[i].kind
        for i, link in enumerate(links)
    )
    if is_mirrored:
        found = _supported(links, least_probability=0.5, least_score=0)
    else:
        found = _whole(_supported(links, _LEAST_PROBABILITY, _LEAST_MEAN_SCORE), evidence)
    return found | _moved(sources, targets, found)


def _supported(links: list[Link], least_probability: float, least_score: float) -> Links:
    """Keep the likely links whose neighbours score well too, as those of unrelated texts do not."""
    scores = [min(link.score, _HIGHEST_SCORE) if link.probability > 0.5 else 0 for link in links]
    return {
        i: link.targets
        for i, link in enumerate(links)
        if link.probability >= least_probability
        and fmean(scores[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS + 1]) >= least_score
    }


def _whole(found: Links, evidence: Evidence) -> Links:
    """Drop links whose lengths fit badly: one block may translate only a part of the other.

    The more blocks the texts add or lack elsewhere, the closer the lengths must be.
    """
    in_step = sum(i - 1 in found and [*js] == [found[i - 1].stop] for i, js in found.items())
    if (breaks := len(found) - 1 - in_step) <= 0:
        return found
    most = max(-log(_PARTIAL_MATCHES * (breaks / len(found)) ** 2), _ALLOWED_MISFIT)
    misfits = evidence.misfits([*found], [*found.values()])
    return {i: found[i] for i, misfit in zip(found, misfits, strict=True) if misfit <= most}


def _moved(sources: Sequence[Block], targets: Sequence[Block], found: Links) -> Links:
    """Blocks that changed places, as in a sorted glossary, go by their ids if those are names."""
    here, there = _places_by_id(sources), _places_by_id(targets)
    shared = [(i, there[name]) for name, i in here.items() if name in there]
    # Ids that merely number the blocks keep their order, and slip where a block is missing.
    if [j for _, j in shared] == sorted(j for _, j in shared):
        return {}
    return {
        i: range(j, j + 1)
        for i, j in shared
        if j not in found.get(i, ()) and lengths_agree(sources[i].text, targets[j].text)
    }


def _places_by_id(blocks: Sequence[Block]) -> dict[str, int]:
    counts = Counter(block.id for block in blocks)
    return {b.id: place for place, b in enumerate(blocks) if b.id and counts[b.id] == 1}
