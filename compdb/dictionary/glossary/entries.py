"""What the dictionary says about one term, for one target language."""

from typing import NamedTuple


class ServedSense(NamedTuple):
    """One meaning of a term, with its translations."""

    entry_id: int = 0
    preferred: str | None = None
    admitted: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    do_not_translate: bool = False
    part_of_speech: str | None = None
    domain: str | None = None
    definition: str | None = None
    # Admitted cells such as "Klinge (veraltet)". A check allows them, but no engine gets them.
    unclear: tuple[str, ...] = ()


class ServedTerm(NamedTuple):
    """A term as engines and checks get it."""

    term: str
    translation: str | None  # the one for an MT engine
    reason: str | None  # why there is none
    senses: tuple[ServedSense, ...]
    is_reread: bool = False  # `translation` is only a part of the stored text
