"""Counts the corrected terms in all segments, and keeps a few examples of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from compdb.suggest.corrections.batch import is_habit
from compdb.suggest.corrections.edits import LEAST_CORRECTIONS, CorrectedTerm, Edit, Phrase
from compdb.suggest.model.translator import Alignment
from compdb.suggest.suggesting import sides_of
from compdb.text.analysis.tokens import Span

_EXAMPLES = 3
_RARE = 0.34
_CLEAREST_LENGTH = 70  # characters of an example's source

Example = dict[str, str | int]


@dataclass
class Tally:
    """What all segments say about one term and translation."""

    found: CorrectedTerm
    uses: int = 0
    present: int = 0  # uses whose final text has the translation
    otherwise: int = 0  # uses with no listed translation, unless they may be of another term
    corrected: int = 0  # uses that have it, and whose draft lacks it
    words: int = 0  # that the post-editors put in for it
    machines: Counter[str] = field(default_factory=Counter)
    examples: dict[tuple[bool, int, str], Example] = field(default_factory=dict)  # by unclearness

    @property
    def machine(self) -> str | None:
        """The engine's commonest word, of those that were aligned with the term."""
        return next((text for text, _ in self.machines.most_common(1)), None)


def tallies_of(found: Iterable[CorrectedTerm], edits: Iterable[Edit]) -> list[Tally]:
    """Counts for the terms that are regularly corrected over all segments, the costliest first."""
    tallies: dict[tuple[str, Phrase], list[Tally]] = defaultdict(list)
    for each in found:
        tallies[each.language, each.phrase].append(Tally(each))
    for edit in edits:
        language, open_stems = edit.segment.language, dict(edit.new_stems)
        listed = [phrase for phrase in edit.mentions if (language, phrase) in tallies]
        # A part ranks above its whole, so it claims a corrected word first.
        for phrase in sorted(listed, key=lambda phrase: len(phrase.key)):
            _count(tallies[language, phrase], edit, open_stems)
    return sorted(
        (
            tally
            for rivals in tallies.values()
            for tally in rivals
            if is_habit(
                tally.found.phrase, tally.present + tally.otherwise, tally.present, tally.corrected
            )
            and not _is_rewording(tally)
        ),
        key=_rank,
    )


def _is_rewording(tally: Tally) -> bool:
    """The engine nearly always has the translation, and otherwise has no one noun in its place."""
    commonest = max(tally.machines.values(), default=0)
    is_rare = tally.corrected < _RARE * tally.present
    is_scattered = commonest < max(LEAST_CORRECTIONS, tally.corrected / 2)
    return is_rare and (is_scattered or tally.found.phrase.part_of_speech != "noun")


def _rank(tally: Tally) -> tuple[int, int, float, str]:
    """Of equally costly ones, the shorter term applies to more text. Then the surer comes first."""
    found = tally.found
    sureness = found.confidence * tally.present / tally.uses
    return -tally.corrected, len(found.term.split()), -sureness, found.term


def _count(rivals: list[Tally], edit: Edit, open_stems: dict[str, Span]) -> None:
    """A use counts for the first of a phrase's translations that its final text has."""
    mention = edit.mentions[rivals[0].found.phrase]
    places = ((each, edit.in_final(each.found.translation, each.found.phrase)) for each in rivals)
    tally, place = next((both for both in places if both[1]), (rivals[0], None))
    for each in rivals:
        each.uses += edit.repeats * bool(place or not mention.is_guess)
        each.otherwise += edit.repeats * (not place and mention.is_telling)
    if place:
        _count_use(tally, edit, place, open_stems)


def _count_use(tally: Tally, edit: Edit, place: Span, open_stems: dict[str, Span]) -> None:
    """`open_stems` are the new words that no other term has claimed."""
    found, segment = tally.found, edit.segment
    tally.present += edit.repeats
    if edit.in_draft(found.translation, found.phrase):
        return
    tally.corrected += edit.repeats
    for stem in [stem for stem, (start, _) in open_stems.items() if place[0] <= start < place[1]]:
        tally.words += edit.repeats
        del open_stems[stem]
    wrote = None
    for text in found.machines:
        if wrote := edit.in_draft(text, found.phrase):
            tally.machines[text] += edit.repeats
            break
    unclearness = not wrote, abs(len(segment.source) - _CLEAREST_LENGTH), segment.source
    if len(tally.examples) < _EXAMPLES or unclearness < max(tally.examples):
        start, end = wrote or (0, 0)
        spans = edit.mentions[found.phrase].span, place
        tally.examples[unclearness] = {
            "path": segment.path,
            "segment": segment.id,
            **sides_of(Alignment(segment.source, segment.final, *spans, 1, "")),
            "draft": segment.draft,
            "draft_before": segment.draft[:start],
            "draft_match": segment.draft[start:end],
            "draft_after": segment.draft[end:],
        }
        tally.examples = dict(sorted(tally.examples.items())[:_EXAMPLES])
