"""Chooses among corrected phrases that overlap, in the source or in the final text."""

from collections import defaultdict
from collections.abc import Container

from compdb.suggest.corrections.edits import LEAST_CORRECTIONS, CorrectedTerm, Edit, Phrase
from compdb.text.languages.wording import wording

Habits = dict[CorrectedTerm, list[Edit]]  # each with the edits in which it was corrected


def without_overlaps(habits: Habits) -> Habits:
    """A whole term rather than its parts, unless a part is a term too and explains its change."""
    by_edit: dict[Edit, list[CorrectedTerm]] = defaultdict(list)
    for each, edits in habits.items():
        for edit in edits:
            by_edit[edit].append(each)

    def is_within(part: CorrectedTerm, whole: CorrectedTerm, edit: Edit) -> bool:
        return edit.mentions[part.phrase].is_within(edit.mentions[whole.phrase])

    def wholes_around(part: CorrectedTerm, among: Container[CorrectedTerm]) -> list[frozenset[str]]:
        return [
            frozenset(e.term for e in by_edit[edit] if e in among and is_within(part, e, edit))
            for edit in habits[part]
        ]

    def is_explained(whole: CorrectedTerm) -> bool:
        """A part is corrected at least as often elsewhere, and nothing else was changed."""
        parts = {p for edit in habits[whole] for p in by_edit[edit] if is_within(p, whole, edit)}
        return not _is_established(whole, habits[whole]) and any(
            wholes_around(part, {whole}).count(frozenset()) >= len(habits[whole])
            and _has_no_other_change(whole, part, habits[whole])
            for part in parts
        )

    def stands_alone(part: CorrectedTerm, wholes: set[CorrectedTerm]) -> bool:
        """Whether `part` is corrected alone, or in several terms with its own translation."""
        around = wholes_around(part, wholes)
        if around.count(frozenset()) >= LEAST_CORRECTIONS:
            return True
        common = frozenset.intersection(*around)
        theirs = {each.translation for each in wholes if any(each.term in own for own in around)}
        return not common and part.translation not in theirs

    wholes = {each for each in habits if not is_explained(each)}
    return _without_rivals(
        {e: habits[e] for e in habits if e in wholes and stands_alone(e, wholes)}
    )


def _is_established(whole: CorrectedTerm, edits: list[Edit]) -> bool:
    """A run of nouns that is often corrected is a term, whatever its parts are."""
    first = Phrase(edits[0].mentions[whole.phrase].lemmas.split(" ")[0].replace("-", ""), "noun")
    return len(edits) > LEAST_CORRECTIONS and first in edits[0].mentions


def _has_no_other_change(whole: CorrectedTerm, part: CorrectedTerm, edits: list[Edit]) -> bool:
    """Whether the drafts already had the rest of the whole's translation."""
    way = wording(whole.language)
    own = [word.stem for word in way.words(part.translation) if not word.is_stop]
    rest = " ".join(word.stem for word in way.words(whole.translation) if not word.is_stop)
    if not all(stem in rest for stem in own):
        return False
    for stem in own:
        rest = rest.replace(stem, " ")
    # What is left of a compound may begin or end with linking letters.
    pieces = [each[1:-1] if len(each) > 5 else each for each in rest.split()]
    pieces = [each for each in pieces if len(each) > 2 or not each.isascii()]
    drafts = [" ".join(way.stems(edit.segment.draft)) for edit in edits]
    return sum(not all(piece in draft for piece in pieces) for draft in drafts) < LEAST_CORRECTIONS


def _without_rivals(habits: Habits) -> Habits:
    """Of phrases that have one translation in the same segments, the surest is kept. So it is of a
    noun and a verb that have one translation or the same segments, where the tagger has erred."""
    claimed: set[tuple[object, object]] = set()
    kept = {}
    for each in sorted(habits, key=lambda each: -each.confidence * len(habits[each])):
        word, text = Phrase(each.phrase.key, "noun"), each.translation.lower()
        free = [edit for edit in habits[each] if claimed.isdisjoint([(edit, text), (edit, word)])]
        if len(free) >= LEAST_CORRECTIONS and (word, text) not in claimed:
            kept[each] = habits[each]
            claimed |= {(word, text), *((e, own) for e in free for own in (text, word))}
    return kept
