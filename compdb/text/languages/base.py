"""The rules that a language's profile can set, and their defaults."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from compdb.text.languages.citation import Attested
from compdb.text.languages.clues import Clues
from compdb.text.languages.segmenters import Segmentation

Lookup = Callable[[str], str | None]  # a word's lemma in simplemma's dictionary, if it is listed
Endings = tuple[tuple[str, str], ...]


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def singulars_of(word: str, endings: Endings) -> list[str]:
    return [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]


def without_short_ending(word: str, lookup: Lookup) -> str:
    known = lookup(word)
    is_ending = known and len(known) > 3 and word.startswith(known) and len(word) - len(known) < 3
    return known if known and is_ending else word


class Genders(NamedTuple):
    """The endings of an adjective that agrees with its noun."""

    masculine: str
    feminine: str
    feminine_plural: str
    adverb: str


@dataclass(frozen=True)
class Profile:
    """All that compdb knows about one language."""

    code: str
    name: str  # in English
    pipeline: str | None = None  # what `--language` means: a spaCy pipeline, or its segmenter
    # The commonest ones. A word belongs under every language in which it is common.
    function_words: frozenset[str] = frozenset()

    # Reading
    is_western: bool = False  # its older files are in Windows-1252
    conjunctions: frozenset[str] = frozenset()  # as in "pre- and post-processing"

    # Tokens and lemmas. Changing these changes the counts: raise `compdb.text.analysis.VERSION`.
    segmentation: Segmentation | None = None  # where words have no spaces between them
    sentence_end: str = ""  # a pattern for the stops that need no space after them
    term_shapes: str = ""  # a pattern over tags, if not the usual; see `counting.shapes`
    # A word that is written against the next one, in the syntax that Python and SQL share.
    elision: str | None = None
    # Where the pipeline was trained on words cut at hyphens and before clitics: the clitics.
    clitics: str | None = None
    pipeline_lists_nouns: bool = False  # well enough for the tagger to mend its tags by them
    particles: frozenset[str] = frozenset()  # after a verb: "log in" is no variant of "login"
    # Fixed expressions such as "read/write". Between other ordinary words a slash separates.
    slashed_words: frozenset[str] = frozenset()
    # Each pair is a plural ending and its singular, the likeliest first. SQL guesses with the
    # same pairs for a spelling that the corpus has never seen.
    plural_endings: Endings = ()
    lemma: Callable[[str, Lookup], str] = without_short_ending  # of one folded word
    inflects_every_part: bool = False  # of a hyphenated word; else only the last

    # Compounds
    closed_compounds: bool = False  # most are written as one word
    head_first: bool = False
    resembles: str = "en"  # whose built-in clusters serve where it has none
    clues: Clues = field(default_factory=Clues)

    # As a target language. Changing these changes stored stems, which `compdb rebuild` renews.
    # Words that neither begin nor end a term, beyond `function_words`.
    stop_words: frozenset[str] = frozenset()
    stemmer: str | None = None  # a Snowball algorithm, where it is not that of `code`
    stray_endings: str = ""  # letters that Snowball leaves on some forms of a word but not on all

    # Puts a translation, as it stands in a sentence, into the form that a dictionary has.
    cite: Callable[[Attested], str] | None = None
    cites_by_usage: bool = False  # `cite` reads `Attested.usage`, which is then fetched ahead
    capitalises_nouns: bool = False

    # For finding terms in sources and translations. These are written without accents.
    lemmas_find_terms: bool = False  # `lemma` covers all forms of a noun, and compounds are open
    has_dotless_i: bool = False  # I is the capital of ı, and İ that of i
    inflections: frozenset[str] = frozenset()  # with none, stems and the word list stand in
    stem_changes: Endings = ()  # a pattern for how a word ends, and what inflection makes of that
    stacks_endings: bool = False  # one after another, as Turkish does
    negations: frozenset[str] = frozenset()  # prefixes: "unsteril" is not "steril"
    prefixes: frozenset[str] = frozenset()  # make a new word, no compound: "Ver|sicherung"
    loose_prefixes: frozenset[str] = frozenset()  # make either: "Über|druck", but "Vor|lage"
    affixes: frozenset[str] = frozenset()  # join a word, and leave its meaning: 自動(的), 열(의)
    adjective: str = ""  # a pattern for the endings that show a masculine adjective
    genders: Genders | None = None
    infinitive: str = ""  # a pattern for the ending that conjugation replaces, with its accents
    verb_infixes: frozenset[str] = frozenset()  # before the root: an(ge)meldet, an(zu)melden
    prefixes_float: bool = False  # a separated one need not end its clause: "in te voegen"
    gerund: str = ""  # an ending with which the word list has every verb
    # Where nouns have capitals, these show that a word with one is a verb all the same.
    before_infinitives: frozenset[str] = frozenset()  # "beim Speichern"
    after_imperatives: frozenset[str] = frozenset()  # "Speichern Sie"
    aspect_prefixes: frozenset[str] = frozenset()  # make a verb perfective: (от)редактировать
    aspect_changes: Endings = ()  # a pattern in a verb's root, and what the other aspect has there
    derivations: frozenset[str] = frozenset()  # endings that make another part of speech
    participles: frozenset[str] = frozenset()  # their endings, and those of a verb's plain noun
    linking_words: frozenset[str] = frozenset()  # may come and go inside a term: "nom (de la) page"

    @property
    def has_one_word_terms(self) -> bool:
        """Whether many compounds are single words, as written or as its segmenter cuts them."""
        return self.closed_compounds or self.segmentation is not None
