"""Which block of a translation goes with each block of its source."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from compdb.aligning.lengths import lengths_agree
from compdb.analysis.sentences import split_block
from compdb.reading.blocks import Block, Target
from compdb.reading.formats.messages import joined

_LEAST_PROBABILITY = 0.97
# Any two texts have a likeliest alignment. It is believed where the blocks around score well.
_NEIGHBOURS = 5
_LEAST_MEAN_SCORE = 1.0
_HIGHEST_SCORE = 4.0  # so that a few sure links do not vouch for many poor ones

Matches = list[Target | None]  # for each source block; None where it could not be aligned


def by_key(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For string bundles. A key that the translation lacks is untranslated."""
    texts = {block.id: block.text for block in targets if block.id}
    if not any(block.id in texts for block in sources):
        return [None] * len(sources)

    def text_of(key: str) -> str:
        # Languages differ in the plural forms that they have, but all have "other".
        return texts.get(key) or texts.get(f"{key.rpartition('[')[0]}[other]", "")

    return [Target(language, text_of(block.id)) if block.id else None for block in sources]


def by_source_text(sources: Sequence[Block], segments: Sequence[Block], language: str) -> Matches:
    """For a translation that is a bilingual file, whose targets are all in the language."""
    known: dict[str, dict[str | None, Target]] = defaultdict(dict)
    for segment in segments:
        for target in segment.translations[:1]:
            known[segment.text][segment.id] = target._replace(language=language)

    def target_of(text: str, name: str | None) -> Target | None:
        if text not in known:
            return None
        return known[text].get(name) or next(iter(known[text].values()))

    def pieced(text: str) -> Target | None:
        """A paragraph is usually cut into sentences for translation."""
        parts = [target_of(sentence, None) for sentence in split_block(text)]
        found = [part for part in parts if part]
        if not found or len(found) < len(parts):
            return None
        state = min((part.state for part in found), key=lambda state: state == "translated")
        is_whole = all(part.text for part in found)
        return Target(language, " ".join(part.text for part in found) * is_whole, state)

    return [target_of(block.text, block.id) or pieced(block.text) for block in sources]


def by_order(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For documents, where either side may lack, add, join or divide blocks."""
    from compdb.aligning.evidence import Evidence
    from compdb.aligning.lattice import likeliest_links

    if not sources or not targets:
        return [None] * len(sources)
    links = likeliest_links(Evidence(sources, targets), len(sources), len(targets))
    scores = [min(link.score, _HIGHEST_SCORE) if link.probability > 0.5 else 0 for link in links]
    is_mirrored = len(sources) == len(targets) and all(
        link.targets == range(i, i + 1) and sources[i].kind == targets[i].kind
        for i, link in enumerate(links)
    )
    least = 0 if is_mirrored else _LEAST_MEAN_SCORE
    found = {
        i: link.targets
        for i, link in enumerate(links)
        if link.probability >= (0.5 if is_mirrored else _LEAST_PROBABILITY)
        and fmean(scores[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS + 1]) >= least
    }
    found |= _moved(sources, targets, found)
    return [
        Target(language, joined(targets[j] for j in found[i]).text.strip()) if i in found else None
        for i in range(len(sources))
    ]


def _moved(
    sources: Sequence[Block], targets: Sequence[Block], found: dict[int, range]
) -> dict[int, range]:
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
