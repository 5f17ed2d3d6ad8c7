"""Which blocks of a translation go with each block of its source."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from compdb.text.aligning.pairs import source_sentences
from compdb.text.reading.blocks import Block, Target
from compdb.text.reading.formats.messages import joined
from compdb.text.reading.formats.plurals import paired_keys
from compdb.text.reading.formats.segment_sides import as_target


class Matches(NamedTuple):
    """A translation's texts, divided among the blocks of its source."""

    targets: list[list[Target]]  # for each source block; none where it could not be aligned
    unused: int  # how many of the translation's blocks went with no source


def by_key(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For string bundles. A key that the translation lacks is untranslated."""
    texts = {block.key: as_target(block, language) for block in targets}
    paired = paired_keys(dict.fromkeys(block.key for block in sources), texts, language)
    if not paired:
        return Matches([[] for _ in sources], len(targets))

    def targets_of(key: str) -> list[Target]:
        missing = Target(language, "", "unused" if key in paired else "translated")
        return [texts[each] for each in paired.get(key, ())] or [missing]

    used = set(chain.from_iterable(paired.values()))
    return Matches([targets_of(block.key) for block in sources], len(texts) - len(used))


def by_source(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For a translation that is a bilingual file, whose targets are all in the language."""
    translated = [segment for segment in targets if segment.translations]
    with_key: dict[str, list[int]] = defaultdict(list)
    with_text: dict[str, list[int]] = defaultdict(list)
    with_id: dict[tuple[str | None, str], list[int]] = defaultdict(list)
    for place, segment in enumerate(translated):
        if segment.key:
            with_key[segment.key].append(place)
        with_text[segment.text].append(place)
        with_id[segment.id, segment.text].append(place)
    paired = paired_keys(dict.fromkeys(block.key for block in sources), with_key, language)
    used: set[int] = set()

    def targets_at(places: list[int]) -> list[Target]:
        used.update(places)
        found = (target for place in places for target in translated[place].translations)
        return list(dict.fromkeys(target._replace(language=language) for target in found))

    @cache
    def of_text(text: str) -> list[Target]:
        """A text that comes twice may have two translations. Nothing says which is where."""
        return targets_at(with_text.get(text, []))

    def targets_of(block: Block) -> list[Target]:
        if block.id and (places := with_id.get((block.id, block.text))):
            return targets_at(places)
        if block.key and (keys := paired.get(block.key)):
            return targets_at([place for key in keys for place in with_key[key]])
        # A paragraph is usually cut into sentences for translation.
        return of_text(block.text) or _joined(list(map(of_text, source_sentences(block.text))))

    return Matches(list(map(targets_of, sources)), len(translated) - len(used))


def _joined(sentences: list[list[Target]]) -> list[Target]:
    """A paragraph's translation; and one more for each further translation of a sentence."""
    paragraphs = []
    for place in range(max(map(len, sentences)) if sentences and all(sentences) else 0):
        parts = [targets[min(place, len(targets) - 1)] for targets in sentences]
        texts, drafts = [part.text for part in parts], [part.draft for part in parts]
        has_old_text = any(part.id_text is not None for part in parts)
        paragraphs.append(
            Target(
                parts[0].language,
                " ".join(texts) * all(texts),
                min((part.state for part in parts), key=lambda state: state == "translated"),
                " ".join(drafts) * all(drafts),
                id_text=" ".join(p.id_text or p.text for p in parts) if has_old_text else None,
            )
        )
    return paragraphs


def by_order(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For documents, where either side may lack, add, join or divide blocks."""
    from compdb.text.aligning.trust import trusted_links

    links = trusted_links(sources, targets) if sources and targets else {}
    texts = {i: joined(targets[j] for j in links[i]).text.strip() for i in links}
    return Matches(
        [[Target(language, texts[i])] if i in texts else [] for i in range(len(sources))],
        len(targets) - len(set(chain.from_iterable(links.values()))),
    )
