"""The inputs from which decisions on other terms correct a candidate's log-odds."""

import numpy as np

from compdb.model.evidence import Floats
from compdb.model.ranking.background import GENERAL, OWN
from compdb.model.ranking.candidates import Candidates
from compdb.model.ranking.votes import ROLES, VERDICTS, VOTES

_ALONE = ROLES.index("alone")


def tallies(rows: Candidates) -> tuple[Floats, Floats]:
    """Inputs that grow with the accepted, and with the rejected, terms that share its words."""
    votes, none = rows.background.votes, (0,) * VOTES
    table = np.zeros((len(rows.vocabulary), VOTES))
    if votes:
        table[:] = [votes.get(word, none) for word in rows.vocabulary]
    special, everyday, rejected = table.T.reshape(len(VERDICTS), len(ROLES), -1)
    # What any dictionary would list says nothing about this corpus's terms.
    source = rows.background.decisions[-1]
    accepted = special + everyday * (source != GENERAL)
    accepted[_ALONE] *= source == OWN
    return _tally(rows, accepted), _tally(rows, rejected)


def _tally(rows: Candidates, votes: Floats) -> Floats:
    phrase = rows.ngrams.words > 1
    in_phrases = np.log1p(votes.sum(axis=0) - votes[_ALONE])
    columns = [
        *(column for role in np.log1p(votes) for _, column in rows.ends("", role)),
        *(column for _, column in rows.summary("", in_phrases)),
        *(column for _, column in rows.ends("", in_phrases > 0)),
        rows.total(votes.any(axis=0)) == rows.content_words,
    ]
    # A single word has nothing to learn from the decision on itself.
    return np.vstack([np.array(columns) * phrase, in_phrases[rows.head] * ~phrase])


def progress(rows: Candidates) -> Floats:
    """How far the work on this corpus has come."""
    accepted, rejected, _ = rows.background.decisions
    return np.outer([accepted > 0, accepted > 1, rejected], np.ones(len(rows)))


def circumstances(rows: Candidates, odds: Floats) -> Floats:
    """What a vote's weight depends on: one for a frequent word is one among many."""
    return np.array(
        [
            odds.clip(-6, 2),
            rows.ngrams.words > 1,
            np.log(rows.joint_evidence) * rows.damping,
            *(column for _, column in rows.ends("", rows.log_evidence * rows.damping)),
            *(column for _, column in rows.ends("", rows.known.zipf)),
        ]
    )
