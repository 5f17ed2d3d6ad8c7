"""Says in words what each group of features found about a candidate."""

from collections.abc import Callable, Iterator

import numpy as np

from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.features import Description
from compdb.score.model.ranking.lexicon import KINDS, MODIFIERS
from compdb.score.model.ranking.votes import has_votes
from compdb.text.analysis.tags import TAGS, unpack
from compdb.text.counting.identity import MAX_WORDS

_MARKUP = {
    "defined": "marked as a defined term {}",
    "labelled": "marked as a label {}",
    "emphasised": "emphasised {}",
    "code": "set as code {}",
}
_WORDING = {
    "introduced": "introduced by name {}",
    "clicked": "named as a control {}",
    "capitalised": "capitalised in running text {}",
    "phrasal": "used as a verb with a particle {}",
}
_KINDS = {
    "vague_modifier": "a vague modifier", "vague_noun": "a vague noun",
    "document": "a word for a part of a text", "time": "a word of time", "place": "a place",
    "name": "a name", "plain_verb": "a plain verb", "formal": "a word of formal prose",
    "classifying": "a classifying adjective", "passing": "a passing modifier",
    "generic": "a word of any manual", "widget": "a part of a user interface",
}  # fmt: skip
_NOTABLY_MORE = 0.5  # in the logarithm to base 10 of a ratio


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{number:,} times"


def _how_often(share: float) -> str:
    return "always" if share == 1 else "mostly" if share > 0.5 else "sometimes"


class Findings:
    """One candidate's findings. `container` is the one longer phrase that always holds it."""

    def __init__(
        self,
        rows: Candidates,
        description: Description,
        row: int,
        effects: dict[str, float],
        container: str | None,
    ) -> None:
        self._rows, self._row, self._container = rows, row, container
        self._effects = effects
        self._value = dict(zip(description.names, description.inputs[:, row].tolist(), strict=True))
        self._count = {name: int(column[row]) for name, column in rows.ngrams.counts.items()}
        self._frequency = int(rows.ngrams.frequency[row])
        self._words = list(dict.fromkeys(rows.word[rows.content[:, row], row].tolist()))

    def of(self, group: str) -> str:
        """`group` is the name of a function of `compdb.score.model.ranking.features`."""
        find: Callable[[], Iterator[str]] = getattr(self, f"_{group}")
        return "; ".join(find())

    def inside(self) -> str:
        return (
            f"always inside '{self._container}'"
            if self._container
            else "always inside one longer phrase"
        )

    def shared_words(self, is_accepted: bool) -> str:
        rows, verdict = self._rows, "accepted" if is_accepted else "rejected"
        words = [rows.vocabulary[word] for word in self._words]
        voted = [
            f"'{word}'" for word in words if has_votes(rows.background.votes.get(word), is_accepted)
        ]
        return f"shares {' and '.join(voted) or 'parts of its words'} with {verdict} terms"

    def _grammar(self) -> Iterator[str]:
        rows, contexts = self._rows, self._rows.ngrams.contexts
        own = contexts.row == self._row
        patterns, places = np.unique(rows.pattern[own], return_inverse=True)
        uses = np.bincount(places, contexts.frequency[own])
        words = min(int(rows.ngrams.words[self._row]), MAX_WORDS)
        tags = " ".join(TAGS[tag] for tag in unpack(int(patterns[uses.argmax()]), words))
        yield f"tagged {tags}" + f" in {uses.max():,.0f} of {self._frequency:,} uses" * (
            len(uses) > 1
        )

    def _boundaries(self) -> Iterator[str]:
        free = round(self._value["free"] * self._frequency)
        if self._value["always extended left"] or self._value["always extended right"]:
            yield self.inside()
        elif free in (0, self._frequency):
            yield f"{'always' if free else 'never'} a phrase of its own"
        else:
            yield f"a phrase of its own in {free:,} of {self._frequency:,} uses"

    def _repetition(self) -> Iterator[str]:
        evidence = int(self._rows.joint_evidence[self._row])
        yield f"occurs {_times(evidence)}, not counting repeated sentences"

    def _keyness(self) -> Iterator[str]:
        rows = self._rows
        word = max(self._words, key=lambda place: (rows.keyness[place], rows.vocabulary[place]))
        lemma, keyness = rows.vocabulary[word], rows.keyness[word]
        if not rows.known.zipf[word]:
            yield f"'{lemma}' is unknown in general language"
        elif keyness < _NOTABLY_MORE:
            yield "its words are about as common here as in general language"
        else:
            ratio = float(f"{10**keyness:.1g}")
            yield f"'{lemma}' is about {ratio:,.0f} times as common here as in general language"

    def _spelling(self) -> Iterator[str]:
        value = self._value
        ways = {"capitals": "in capitals", "capital": "with a capital", "inflected": "inflected"}
        if value["capitals"] == value["capital"]:
            del ways["capital"]
        found = [f"{_how_often(value[name])} {way}" for name, way in ways.items() if value[name]]
        yield from found or ["always in small letters, and never inflected"]

    def _markup(self) -> Iterator[str]:
        found = self._cues(_MARKUP)
        if headings := self._count["heading"]:
            found.insert(0, f"in {headings:,} heading{'s' * (headings > 1)}")
        yield from found or ["in no heading, and never marked"]

    def _wording(self) -> Iterator[str]:
        found = self._cues(_WORDING)
        if self._count["abbreviated"]:
            is_short = self._value["inner_capital"] > 0.5 and not self._value["over 1 words"]
            found.insert(
                0, "the text spells it out" if is_short else "the text gives it an acronym"
            )
        yield from found or ["never introduced, abbreviated or capitalised as a name"]

    def _cues(self, phrases: dict[str, str]) -> list[str]:
        count = self._count
        return [phrase.format(_times(count[cue])) for cue, phrase in phrases.items() if count[cue]]

    def _fixedness(self) -> Iterator[str]:
        value = self._value
        if value["listed"] or value["ends as listed"]:
            yield "a fixed expression" if value["listed"] else "ends in a fixed expression"
        elif value["closed zipf"] or value["closed known"] or value["hyphenated known"]:
            yield "general language also writes it as one word"
        elif value["over 1 words"]:
            is_head = value["heads listed head"]
            yield "no known fixed expression" + ", though its head forms some" * bool(is_head)
        else:
            yield f"ends {'some' if value['heads listed head'] else 'no'} fixed expressions"

    def _meaning(self) -> Iterator[str]:
        """A single likeness is too rough to name, so only the listed examples are."""
        rows = self._rows
        outer = rows.outer[self._row]
        found = [
            f"'{rows.vocabulary[word]}' is {_KINDS[KINDS[listed - 1]]}"
            for word in dict.fromkeys([outer, rows.head[self._row]])
            if (listed := rows.known.example[word])
            and (word == outer or KINDS[listed - 1] not in MODIFIERS)
        ]
        like = "terms" if self._effects["meaning"] > 0 else "ordinary phrases"
        yield from found or [f"its words resemble those of {like}"]
