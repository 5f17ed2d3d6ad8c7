"""What a decision says about the words of the term that was decided."""

import numpy as np
from numpy.typing import NDArray

from compdb.counting.shapes import HEAD_FIRST_LANGUAGES
from compdb.model.evidence import Ints
from compdb.model.ranking.lexicon import lexicon

# A vote vector counts the accepted, then the rejected, terms that hold the word in each role.
ROLES = ("alone", "head", "modifier")
VOTES = 2 * len(ROLES)
TOTALS = 4  # accepted phrases, accepted words, the everyday ones among those, rejections

FUNCTION_WORD = 6.1  # Zipf
_EVERYDAY_WORD = 4.8


def cast_votes(
    lemmas: list[str], accepted: NDArray[np.bool_], language: str
) -> tuple[dict[str, Ints], Ints]:
    if not lemmas:
        return {}, np.zeros(TOTALS, np.int64)
    accepted = np.asarray(accepted, bool)
    numbers: dict[str, int] = {}
    word = np.array([numbers.setdefault(w, len(numbers)) for w in " ".join(lemmas).split(" ")])
    zipf = lexicon(language).entries(list(numbers))["zipf"][word]
    sizes = np.array([term.count(" ") + 1 for term in lemmas])
    term = np.repeat(np.arange(len(lemmas)), sizes)
    ends = np.cumsum(sizes)
    heads = ends - sizes if language in HEAD_FIRST_LANGUAGES else ends - 1

    role = np.full(len(word), ROLES.index("modifier"))
    role[heads] = np.where(sizes == 1, ROLES.index("alone"), ROLES.index("head"))
    cells = word * VOTES + role + len(ROLES) * ~accepted[term]
    sums = np.bincount(cells[zipf < FUNCTION_WORD], minlength=len(numbers) * VOTES)
    votes = dict(zip(numbers, sums.reshape(-1, VOTES), strict=True))

    single = accepted & (sizes == 1)
    kinds = (accepted & ~single, single, single & (zipf[heads] >= _EVERYDAY_WORD), ~accepted)
    return {lemma: vote for lemma, vote in votes.items() if vote.any()}, np.sum(kinds, axis=1)
