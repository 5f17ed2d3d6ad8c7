"""The probability that a candidate is a term, and whether it is proposed."""

from compdb.score.model.ranking.background import (
    Background,
    corpus_step,
    decision_step,
    vote_step,
    word_step,
)
from compdb.score.model.ranking.scoring import Ranker, Reason, ranker
from compdb.score.model.ranking.votes import TOTALS, VOTES

__all__ = [
    "TOTALS",
    "VOTES",
    "Background",
    "Ranker",
    "Reason",
    "corpus_step",
    "decision_step",
    "ranker",
    "vote_step",
    "word_step",
]
