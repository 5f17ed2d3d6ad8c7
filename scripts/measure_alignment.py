"""Measure the alignment of documents on the Debian Administrator's Handbook.

    python -m scripts.measure_alignment /usr/share/doc/debian-handbook/html

Its translations are generated from one source, so a page's nth block translates the original's
nth. Blocks are then removed and merged at random, on both sides. Pairs that are mere copies, where
the book is untranslated, are aligned but not counted.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from compdb.text.aligning.matching import by_order
from compdb.text.reading import Block, DocumentReader
from compdb.text.reading.formats import Format, format_of
from compdb.text.reading.formats.messages import joined

LANGUAGES = ("de-DE", "fr-FR", "es-ES", "ru-RU", "zh-CN", "ja-JP")
Page = tuple[list[Block], list[Block]]


class Trial(NamedTuple):
    name: str
    rate: float  # of removals, and again of mergers, on each side
    is_bare: bool = False  # no ids and no kinds, as in plain text
    is_unrelated: bool = False  # each page is given the next one's translation


TRIALS = (
    Trial("Unchanged", 0),
    Trial("5% removed, 5% merged", 0.05),
    Trial("The same, no ids or kinds", 0.05, is_bare=True),
    Trial("10% and 10%, no ids or kinds", 0.1, is_bare=True),
    Trial("The wrong page", 0, is_unrelated=True),
)


def unfiltered(path: Path) -> Format | None:
    return (own := format_of(path)) and own._replace(keeps_foreign=True)


def blocks_by_page(folder: Path) -> dict[str, list[Block]]:
    with DocumentReader(folder.name[:2], choose=unfiltered) as reader:
        readings = reader.read(sorted(folder.glob("*.html")))
        return {reading.path.name: list(reading.blocks()) for reading in readings}


def parallel_pages(sources: dict[str, list[Block]], targets: dict[str, list[Block]]) -> list[Page]:
    """The pages whose blocks correspond one to one, and which are mostly translated."""
    pages = ((blocks, targets.get(name, [])) for name, blocks in sources.items())
    return [
        (own, other)
        for own, other in pages
        if [block.kind for block in own] == [block.kind for block in other]
        and sum(a.text != b.text for a, b in zip(own, other, strict=True)) * 2 > len(own)
    ]


def damaged(
    blocks: list[Block], trial: Trial, chance: random.Random
) -> Iterator[tuple[Block, tuple[int, ...]]]:
    """The blocks that are left, each with the numbers of those that it was made of."""
    groups: list[list[int]] = []
    for number, block in enumerate(blocks):
        draw = chance.random()
        if draw < trial.rate:
            continue
        if draw < 2 * trial.rate and groups and blocks[groups[-1][0]].kind == block.kind:
            groups[-1].append(number)
        else:
            groups.append([number])
    for group in groups:
        text = " ".join(blocks[number].text for number in group)
        yield Block(text) if trial.is_bare else blocks[group[0]]._replace(text=text), (*group,)


def measure(pages: list[Page], trial: Trial, seed: int) -> Counter[str]:
    """A pair is right only if its target translates all of its source and nothing else."""
    chance, counts = random.Random(seed), Counter[str]()
    for place, (own, other) in enumerate(pages):
        given = pages[place - 1][1] if trial.is_unrelated else other
        sources, targets = (list(damaged(side, trial, chance)) for side in (own, given))
        matches = by_order([block for block, _ in sources], [block for block, _ in targets], "")
        whole = {numbers for _, numbers in targets}
        for (block, numbers), match in zip(sources, matches.targets, strict=True):
            truths = [other[number] for number in numbers]
            if (truth := " ".join(each.text for each in truths)) == block.text:
                continue
            counts["blocks"] += 1
            counts["possible"] += numbers in whole or all((n,) in whole for n in numbers)
            if match and match[0].text != block.text:
                counts["kept"] += 1
                counts["right"] += match[0].text in (truth, joined(truths).text.strip())
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("html", type=Path, help="the folder that holds en-US and its translations")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    arguments = parser.parse_args()
    sources = blocks_by_page(arguments.html / "en-US")
    print("language  trial  blocks  right of kept  kept of blocks  right of possible")
    for language in arguments.languages:
        pages = parallel_pages(sources, blocks_by_page(arguments.html / language))
        for trial in TRIALS:
            n = measure(pages, trial, arguments.seed)
            shares = (("right", "kept"), ("kept", "blocks"), ("right", "possible"))
            figures = "  ".join(f"{n[part] / max(n[whole], 1):6.1%}" for part, whole in shares)
            print(f"{language}  {trial.name:30}{n['blocks']:6}  {figures}", flush=True)


if __name__ == "__main__":
    main()
