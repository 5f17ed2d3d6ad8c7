"""What a decision says about the words of the term that was decided."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Ints
from compdb.score.model.ranking.lexicon import lexicon
from compdb.text.languages import profile

# A vote vector counts the terms with each verdict that hold the word in each role. Accepted terms
# of everyday words are counted apart, since any general dictionary is full of them.
VERDICTS = ("special", "everyday", "rejected")
ROLES = ("alone", "head", "modifier")
VOTES = len(VERDICTS) * len(ROLES)
TOTALS = 2 * len(VERDICTS)  # for each verdict, the single words and then the phrases

FUNCTION_WORD = 6.1  # Zipf
_EVERYDAY_WORD = 4.5
# "rotorblad" shares no whole word with "rotornaaf", so openings and endings get votes too.
_PART_LETTERS = (4, 7)
PARTS = 2 * len(_PART_LETTERS)


def part_keys(word: str, language: str) -> list[str]:
    """The keys under which a word's opening and ending get votes. No lemma has their space."""
    if not profile(language).closed_compounds:
        return []
    sizes = [size for size in _PART_LETTERS if size <= len(word)]
    return [key for size in sizes for key in (f"{word[:size]} …", f"… {word[-size:]}")]


def has_votes(votes: Sequence[int] | None, accepted: bool) -> bool:
    rejected = VERDICTS.index("rejected") * len(ROLES)
    return any(votes[:rejected] if accepted else votes[rejected:]) if votes else False


def cast_votes(
    lemmas: list[str], accepted: NDArray[np.bool_], language: str
) -> tuple[dict[str, Ints], Ints]:
    if not lemmas:
        return {}, np.zeros(TOTALS, np.int64)
    numbers: dict[str, int] = {}
    word = np.array([numbers.setdefault(w, len(numbers)) for w in " ".join(lemmas).split(" ")])
    zipf = lexicon(language).look_up(list(numbers)).zipf[word]
    sizes = np.array([term.count(" ") + 1 for term in lemmas])
    starts = np.cumsum(sizes) - sizes

    is_everyday = np.minimum.reduceat(zipf, starts) >= _EVERYDAY_WORD
    verdict = np.where(accepted, is_everyday, VERDICTS.index("rejected"))
    role = np.full(len(word), ROLES.index("modifier"))
    heads = starts if profile(language).head_first else starts + sizes - 1
    role[heads] = np.where(sizes == 1, ROLES.index("alone"), ROLES.index("head"))

    cells = word * VOTES + np.repeat(verdict, sizes) * len(ROLES) + role
    sums = np.bincount(cells[zipf < FUNCTION_WORD], minlength=len(numbers) * VOTES)
    by_word = zip(numbers, sums.reshape(-1, VOTES), strict=True)
    votes = {lemma: vote for lemma, vote in by_word if vote.any()}
    for lemma in list(votes):
        for key in part_keys(lemma, language):
            votes[key] = votes.get(key, 0) + votes[lemma]
    totals = np.bincount(2 * verdict + (sizes > 1), minlength=TOTALS)
    return votes, totals
