"""The words that signal a term in a source language. Write them all as lemmas.

The built-in numbers of the ranking are fitted to these, so refit them after a change. The cues are
counted, so changing one also needs a higher `compdb.text.analysis.VERSION`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Clues:
    """The words and habits of a language that the ranking reads."""

    # Cues: words that stand beside a term.
    capitalises_nouns: bool = False  # so a capital does not signal a name
    declines: bool = False  # its terms need `Profile.cite` to get their headword
    quotes: frozenset[str] = frozenset()  # quotation marks beside the Western ones
    naming: frozenset[str] = frozenset()  # as in "is called a tablespace"
    widgets: frozenset[str] = frozenset()  # as in "the Save As button"
    widget_first: bool = False  # as in "le bouton Enregistrer"
    clicking: frozenset[str] = frozenset()  # as in "click Save As"
    # Of the profile's particles, those that are mostly prepositions: "log in", "stored in files".
    prepositions: frozenset[str] = frozenset()
    inflected_verb: str = "(?!)"  # a pattern for how a verb ends that is not in its plain form

    # The words that link a term's parts, in groups from the likeliest: "of" before "for".
    links: tuple[frozenset[str], ...] = ()
    vectors: str | None = None  # a spaCy pipeline that has word vectors
    # Model-labelled examples of each kind of word in `score.model.ranking.lexicon.KINDS`. Each
    # kind is a direction among the vectors, so it reaches far beyond its examples.
    examples: Mapping[str, str] = field(default_factory=dict)
