"""The inputs from which decisions on other terms correct a candidate's log-odds."""

import numpy as np

from compdb.score.model.evidence import Floats
from compdb.score.model.ranking.background import GENERAL, OWN
from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.features import Description
from compdb.score.model.ranking.votes import PARTS, ROLES, VERDICTS, VOTES, part_keys
from compdb.text.languages import profile

_ALONE = ROLES.index("alone")
# What a vote's weight depends on. One for a frequent word is one among many, and "new turbine"
# gains less than "tidal turbine" from the votes for "turbine".
_CIRCUMSTANCES = (
    "over 1 words", "over 2 words", "holds ADP", "outer NOUN", "outer ADJ", "outer VERB",
    "head NOUN", "free", "contexts", "always extended left", "always extended right", "evidence",
    "word evidence head", "word evidence outer", "word evidence least", "zipf head", "zipf outer",
    "zipf least", "capital", "like vague_modifier outer", "like classifying outer",
    "like vague_noun head", "like formal head",
)  # fmt: skip


def tallies(rows: Candidates) -> tuple[Floats, Floats]:
    """Inputs that grow with the accepted, and with the rejected, terms that share its words."""
    votes = rows.background.votes
    # For each word, its own votes and then those of its parts.
    table = np.zeros((len(rows.vocabulary), 1 + PARTS, VOTES))
    for place, word in enumerate(rows.vocabulary):
        for slot, key in enumerate([word, *part_keys(word, rows.language)]):
            if key in votes:
                table[place, slot] = votes[key]
    special, everyday, rejected = table.T.reshape(len(VERDICTS), len(ROLES), 1 + PARTS, -1)
    # What any dictionary would list says nothing about this corpus's terms.
    source = rows.background.decisions[-1]
    accepted = special + everyday * (source != GENERAL)
    accepted[_ALONE] *= source == OWN
    accepted[:, 1:] *= source == OWN
    return _tally(rows, accepted), _tally(rows, rejected)


def _tally(rows: Candidates, votes: Floats) -> Floats:
    whole, parts = votes[:, 0], votes[:, 1:].sum(axis=0)
    in_phrases = np.log1p(whole.sum(axis=0) - whole[_ALONE])
    for_phrase = [
        *(column for role in np.log1p(whole) for _, column in rows.ends("", role)),
        *(column for _, column in rows.summary("", in_phrases)),
        *(column for _, column in rows.ends("", in_phrases > 0)),
        rows.total(whole.sum(axis=0) > 0) == rows.content_words,
    ]
    for_word = np.vstack([in_phrases, np.log1p(parts)])[:, rows.head]
    is_phrase = rows.ngrams.words > 1
    return np.vstack([np.array(for_phrase) * is_phrase, for_word * ~is_phrase])


def progress(rows: Candidates) -> Floats:
    """How far the work on this corpus has come."""
    accepted, rejected, source = rows.background.decisions
    flags = [accepted > 0, accepted > 1, accepted > 0 and source != OWN, rejected]
    return np.outer(flags, np.ones(len(rows)))


def circumstances(rows: Candidates, description: Description, odds: Floats) -> Floats:
    # The neutral description lacks the kinds of word; 0 is their value for any word.
    known = dict(zip(description.names, description.inputs, strict=True))
    joining = np.full(len(rows), profile(rows.language).closed_compounds)
    chosen = (known.get(name, np.zeros(len(rows))) for name in _CIRCUMSTANCES)
    return np.array([odds.clip(-6, 2), joining, *chosen])
