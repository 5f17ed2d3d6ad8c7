"""Which block of a translation goes with each block of its source."""

from collections import defaultdict
from collections.abc import Sequence

from compdb.text.analysis.sentences import split_block
from compdb.text.reading.blocks import Block, Target
from compdb.text.reading.formats.messages import joined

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
        texts, drafts = [part.text for part in found], [part.draft for part in found]
        return Target(language, " ".join(texts) * all(texts), state, " ".join(drafts) * all(drafts))

    return [target_of(block.text, block.id) or pieced(block.text) for block in sources]


def by_order(sources: Sequence[Block], targets: Sequence[Block], language: str) -> Matches:
    """For documents, where either side may lack, add, join or divide blocks."""
    from compdb.text.aligning.trust import trusted_links

    found = trusted_links(sources, targets) if sources and targets else {}
    return [
        Target(language, joined(targets[j] for j in found[i]).text.strip()) if i in found else None
        for i in range(len(sources))
    ]
