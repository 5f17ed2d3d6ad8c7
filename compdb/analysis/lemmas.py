"""Folds plural to singular, and French and Dutch adjective endings, from the spelling alone.

simplemma's dictionaries also undo tense and comparison, which would turn "building code" into
"build code". So an entry is used only where it looks like a change of number or agreement.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from compdb.analysis.tokens import MARK, fold, is_word, token_spans

Lookup = Callable[[str], str | None]

# Each pair is a plural ending and its singular, the likeliest first. SQL guesses with the same
# pairs for a spelling that the corpus has never seen.
PLURAL_ENDINGS = {
    "en": [("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("es", "is"),
           ("ices", "ex"), ("ices", "ix"), ("i", "us"), ("ae", "a"), ("a", "on"), ("men", "man"),
           ("ren", ""), ("eet", "oot"), ("eeth", "ooth"), ("ice", "ouse"), ("zes", "")],
    "fr": [("aux", "al"), ("aux", "ail"), ("s", ""), ("x", "")],
    "nl": [("heden", "heid"), ("'s", ""), ("s", ""), ("en", ""), ("n", "")],
}  # fmt: skip

# Where the dictionary prefers a verb or an archaic spelling to the noun of a manual.
_ENGLISH_NOUNS = {
    "axes": "axis", "leaves": "leaf", "halves": "half", "shelves": "shelf", "calves": "calf",
    "lenses": "lens", "diagnoses": "diagnosis", "maxima": "maximum", "minima": "minimum",
    "spectra": "spectrum", "quanta": "quantum", "strata": "stratum",
}  # fmt: skip
_ENGLISH_SINGULARS = {
    "bios", "does", "hers", "ours", "theirs", "yours", "whereas", "besides",
}  # fmt: skip
_FRENCH_NOUNS = {"fils": "fil"}  # in a manual, wires and not a son
_FRENCH_INVARIABLE = {
    "les", "des", "aux", "ces", "ses", "mes", "tes", "nos", "vos", "ils", "elles", "pas", "plus",
    "sous", "vers", "dans", "sans", "mais", "très", "puis", "lors", "alors", "après", "dès",
    "temps", "pays", "bras", "corps", "poids", "fois", "cours", "mois", "prix", "choix", "flux",
    "taux",
}  # fmt: skip
_DUTCH_INVARIABLE = {
    "deze", "onze", "alle", "ze", "je", "we", "de", "te", "een", "geen", "tussen", "binnen",
    "buiten", "boven", "tegen", "beneden", "even", "toen", "zoals", "als", "eens", "anders",
    "steeds", "tijdens", "volgens", "worden", "hebben", "kunnen", "zullen", "moeten",
}  # fmt: skip


class Lemmatiser:
    def __init__(self, language: str) -> None:
        self.language = language
        self._rule = {"en": _english, "fr": _french, "nl": _dutch}.get(language, _any_language)
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def _lemma(self, token: str) -> str:
        if not is_word(token):
            return MARK
        parts = fold(token).split("-")
        # French inflects every part of "haut-parleur"; the others, the last.
        first = 0 if self.language == "fr" else len(parts) - 1
        lookup = _dictionary(self.language)
        parts[first:] = [self._rule(part, lookup) for part in parts[first:]]
        return "-".join(parts)

    def lemmas(self, term: str) -> str:
        """The lemmas that a dictionary entry has in running text, joined by spaces."""
        spans = token_spans(term, self.language)
        return " ".join(self.lemma(term[start:end]) for start, end in spans).strip(f"{MARK} ")


@cache
def lemmatiser(language: str) -> Lemmatiser:
    return Lemmatiser(language)


@cache
def _dictionary(language: str) -> Lookup:
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return lambda word: None
    strategy = DictionaryLookupStrategy()

    def lookup(word: str) -> str | None:
        lemma = strategy.get_lemma(word, language)
        return fold(lemma) if lemma and " " not in lemma else None

    return lookup


def _singulars(word: str, language: str) -> list[str]:
    endings = PLURAL_ENDINGS[language]
    return [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]


def _english(word: str, lookup: Lookup) -> str:
    if word in _ENGLISH_NOUNS:
        return _ENGLISH_NOUNS[word]
    singulars = _singulars(word, "en")
    if not singulars or len(word) < 3 or "'" in word or word in _ENGLISH_SINGULARS:
        return word
    if word.endswith(("sses", "xes")) and lookup(word[:-2]):
        return word[:-2]  # the dictionary has "masse" and "fixe"
    if known := lookup(word):
        return known if known in singulars else word
    # An unknown closed compound inflects like its head: "subdirectories", "heatsinks".
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _english(word[cut:], lookup)
    if re.search(r"(?:x|ch|sh|ss)es$", word):
        return word[:-2]
    # With no vowel it is an abbreviation ("dns", "https"), whose s is seldom a plural.
    is_plural = re.fullmatch(r"\w*[aeiou]\w*(?<![isf])s", word) and not word.endswith("ous")
    return word[:-1] if is_plural and len(word) > 3 else word


def _french(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _FRENCH_INVARIABLE:
        return word
    known, singulars = _FRENCH_NOUNS.get(word) or lookup(word), _singulars(word, "fr")
    if singulars and known != word:
        listed = [known] if known in singulars else [one for one in singulars if lookup(one)]
        word = listed[0] if listed else word.removesuffix("s")
    if word.endswith("ée") and (lookup(word) or "").endswith("er"):
        return word[:-1]
    masculine = lookup(word) if word.endswith("e") else None
    is_agreement = masculine and len(masculine) < len(word) and masculine[:3] == word[:3]
    return masculine if masculine and is_agreement else word


def _dutch(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _DUTCH_INVARIABLE or not word.endswith(("en", "ën", "s", "e")):
        return word
    if lookup(word + "s") == word:
        return word  # "keten" is a singular, and no plural of "keet"
    if known := lookup(word):
        is_infinitive = known.endswith("en") and word.endswith(("te", "de", "ten", "den"))
        is_ending = known[:2] == word[:2] and len(known) <= len(word) and not is_infinitive
        return known if is_ending else word
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _dutch(word[cut:], lookup)
    return word.removesuffix("'s")


def _any_language(word: str, lookup: Lookup) -> str:
    known = lookup(word)
    is_ending = known and len(known) > 3 and word.startswith(known) and len(word) - len(known) < 3
    return known if known and is_ending else word
