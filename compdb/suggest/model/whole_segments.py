"""A segment that is the phrase alone needs no alignment, so it outweighs the network's guesses."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from compdb.suggest.model.pooling import wording_key
from compdb.suggest.model.segments import Occurrence
from compdb.suggest.model.uses import Use, whole_target

# The chance that goes to whole segments. It is lower where the running text agrees on something
# else, since a heading may have been misaligned or freely translated.
_SHARE = 0.96
_SHARE_IF_CONTRADICTED = 0.6
_GUESS_WEIGHT = 3  # a certain guess counts as this many whole segments, when they are rivals


class Option(NamedTuple):
    """A possible translation of a phrase."""

    key: str  # its `wording_key`
    chance: float
    uses: list[Use]


def with_whole_segments(
    phrase: str, guesses: Sequence[Option], found: Sequence[Occurrence], language: str
) -> list[Option]:
    """`found` may hold the phrase's other number, which counts only if there is nothing else."""
    exact = [each for each in found if each.is_only(phrase)]
    whole: dict[str, list[Use]] = defaultdict(list)
    for use in (whole_target(each, language) for each in exact or (() if guesses else found)):
        whole[wording_key(use.text, language)].append(use)
    if not whole:
        return list(guesses)
    agreeing = {guess.key: guess for guess in guesses if guess.key in whole}
    others = [guess for guess in guesses if guess.key not in whole]
    is_doubtful = not exact or _is_contradicted(whole, guesses)
    share = _SHARE_IF_CONTRADICTED if is_doubtful else _SHARE
    options = []
    for key, uses in whole.items():
        _, chance, more = agreeing.get(key, Option(key, 0, []))
        options.append(Option(key, len(uses) + _GUESS_WEIGHT * chance, uses + more))
    total = sum(option.chance for option in options)
    options = [option._replace(chance=share * option.chance / total) for option in options]
    # The best guess stays below the best whole segment, however many rivals that has.
    rest = min(1 - share, max(option.chance for option in options))
    return options + [guess._replace(chance=rest * guess.chance) for guess in others]


def _is_contradicted(whole: dict[str, list[Use]], guesses: Sequence[Option]) -> bool:
    """Whether more pairs agree on another translation. A guess may just be cut short."""
    labels = [use for uses in whole.values() for use in uses]
    wordings = {use.text.lower() for use in labels}
    supporting, rivals = {use.occurrence.target.text for use in labels}, []
    for guess in guesses:
        targets = {use.occurrence.target.text for use in guess.uses if use.probability > 0.5}
        if guess.key in whole:
            supporting |= targets
        else:
            supporting |= {t for t in targets if any(each in t.lower() for each in wordings)}
            rivals.append(targets)
    return any(len(targets - supporting) > len(supporting) for targets in rivals)
