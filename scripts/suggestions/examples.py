"""Labelled phrases in memories of several sizes, from folders of test data.

A folder is named `en-LANGUAGE`, and holds `memory.tmx` or `memory.tmx.gz`, and `gold.tsv`: a term,
its translations separated by `|`, and the number of its segments. It may hold `labels.tsv`, all of
the program's interface labels with their translations, which adds single words and other phrases.
"""

import gzip
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from lxml import etree

from compdb.suggest.model.indexing import source_lemmas
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.pooling import wording_key
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair
from compdb.text.languages import profile

FOLDS = 3
SOURCE_LANGUAGE = "en"
# Smaller memories: their pairs, how many are drawn, and the phrases taken from each.
_SMALLER = ((8_000, 1, 300), (800, 2, 120), (60, 12, 25))
_OTHER_LABELS = 300
_SPOILT_SHARE = 0.08


class Example(NamedTuple):
    translator: Translator
    phrase: str
    keys: set[str]  # of its right translations
    is_gold: bool  # a term of `gold.tsv`, in the whole memory
    spoilt: set[str]  # targets of the memory that translate nothing, or not their phrase

    @property
    def fold(self) -> int:
        """A term is in one fold, whatever its language and number."""
        return crc32(source_lemmas(self.phrase, SOURCE_LANGUAGE).encode()) % FOLDS


def language_of(folder: Path) -> str:
    return folder.name.partition("-")[2]


def read_pairs(folder: Path) -> list[Pair]:
    path = next(folder.glob("memory.tmx*"))
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    texts = [segment.text or "" for segment in etree.fromstring(content).iter("seg")]
    return [
        Pair(language_of(folder), *sides) for sides in zip(texts[::2], texts[1::2], strict=True)
    ]


def read_gold(folder: Path) -> dict[str, list[str]]:
    rows = (line.split("\t") for line in (folder / "gold.tsv").read_text("utf-8").splitlines())
    return {term: translations.split("|") for term, translations, _ in rows}


def examples(folder: Path) -> Iterator[Example]:
    language, pairs, gold = language_of(folder), read_pairs(folder), read_gold(folder)
    chance = random.Random(folder.name)
    others = {label: texts for label, texts in _labels(folder).items() if label not in gold}
    keys = {
        phrase: {wording_key(text, language) for text in texts}
        for phrase, texts in (others | gold).items()
    }
    whole = Translator(ListMemory(pairs, SOURCE_LANGUAGE, language))
    for phrase in gold:
        yield Example(whole, phrase, keys[phrase], True, set())
    for phrase in _present(whole, list(others), _OTHER_LABELS, chance):
        yield Example(whole, phrase, keys[phrase], False, set())

    for size, draws, count in _SMALLER:
        for _ in range(draws):
            # Neighbours share a subject, as the pairs of a small memory do.
            starts = [chance.randrange(len(pairs)) for _ in range(4)]
            part = [pair for start in starts for pair in pairs[start : start + size // 4]]
            clean = Translator(ListMemory(part, SOURCE_LANGUAGE, language))
            phrases = _present(clean, list(gold), count * 2 // 3, chance)
            phrases += _present(clean, list(others), count // 3, chance)
            phrases += _present(clean, _parts(phrases, others, language), count // 3, chance)
            changes = _spoil(clean, phrases, others | gold, pairs, chance)
            part = [
                pair._replace(target=changes.get(pair.target, (pair.target,))[0]) for pair in part
            ]
            translator = Translator(ListMemory(part, SOURCE_LANGUAGE, language))
            for phrase in phrases:
                spoilt = {text for text, lost in changes.values() if lost in (phrase, None)}
                yield Example(translator, phrase, keys[phrase], False, spoilt)


def _labels(folder: Path) -> dict[str, list[str]]:
    labels, path = defaultdict(list), folder / "labels.tsv"
    for line in path.read_text("utf-8").splitlines() if path.exists() else ():
        label, text = line.split("\t")
        if re.fullmatch(r"[A-Za-z]{3,}(?:[ -][A-Za-z]{2,}){0,4}", label):
            labels[label.lower()].append(text)
    return labels


def _parts(phrases: list[str], labels: dict[str, list[str]], language: str) -> list[str]:
    """Labels within longer ones. Where compounds are closed, they may have no word of their own."""
    parts = {
        part
        for words in map(str.split, phrases)
        for part in (" ".join(words[1:]), " ".join(words[:-1]))
    }
    return sorted(parts & labels.keys() - set(phrases)) * profile(language).closed_compounds


def _present(
    translator: Translator, phrases: list[str], count: int, chance: random.Random
) -> list[str]:
    chance.shuffle(phrases)
    found: list[str] = []
    for phrase in phrases:
        if len(found) == count:
            break
        if translator.associations.pairs_with([source_lemmas(phrase, SOURCE_LANGUAGE)], 1):
            found.append(phrase)
    return found


def _spoil(
    translator: Translator,
    phrases: list[str],
    translations: dict[str, list[str]],
    pairs: list[Pair],
    chance: random.Random,
) -> dict[str, tuple[str, str | None]]:
    """New targets by old ones: with a phrase's translation left out, or those of other pairs."""
    changes: dict[str, tuple[str, str | None]] = {}
    for phrase in phrases:
        found = translator.occurrences(phrase)
        # Either all of a rare phrase's pairs, or a few of any phrase's.
        share = 1 if len(found) < 4 and chance.random() < _SPOILT_SHARE else _SPOILT_SHARE / 3
        known = re.compile(
            "|".join(rf"{re.escape(text)}[a-z]* ?" for text in translations[phrase]), re.I
        )
        for old in (each.target.text for each in found if chance.random() < share):
            if chance.random() < 0.3:
                changes[old] = chance.choice(pairs).target + " ", None
            elif known.search(old):
                changes[old] = known.sub("", old), phrase
    return changes
