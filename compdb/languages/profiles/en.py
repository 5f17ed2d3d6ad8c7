import re

from compdb.languages.base import Lookup, Profile, singulars_of, words

_PLURALS = (
    ("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("es", "is"), ("ices", "ex"),
    ("ices", "ix"), ("i", "us"), ("ae", "a"), ("a", "on"), ("men", "man"), ("ren", ""),
    ("eet", "oot"), ("eeth", "ooth"), ("ice", "ouse"), ("zes", ""),
)  # fmt: skip
# Where the dictionary prefers a verb or an archaic spelling to the noun of a manual.
_NOUNS = {
    "axes": "axis", "leaves": "leaf", "halves": "half", "shelves": "shelf", "calves": "calf",
    "lenses": "lens", "diagnoses": "diagnosis", "maxima": "maximum", "minima": "minimum",
    "spectra": "spectrum", "quanta": "quantum", "strata": "stratum",
}  # fmt: skip
_SINGULARS = {
    "bios", "does", "hers", "ours", "theirs", "yours", "whereas", "besides",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if word in _NOUNS:
        return _NOUNS[word]
    singulars = singulars_of(word, _PLURALS)
    if not singulars or len(word) < 3 or "'" in word or word in _SINGULARS:
        return word
    if word.endswith(("sses", "xes")) and lookup(word[:-2]):
        return word[:-2]  # the dictionary has "masse" and "fixe"
    if known := lookup(word):
        return known if known in singulars else word
    # An unknown closed compound inflects like its head: "subdirectories", "heatsinks".
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _lemma(word[cut:], lookup)
    if re.search(r"(?:x|ch|sh|ss)es$", word):
        return word[:-2]
    # With no vowel it is an abbreviation ("dns", "https"), whose s is seldom a plural.
    is_plural = re.fullmatch(r"\w*[aeiou]\w*(?<![isf])s", word) and not word.endswith("ous")
    return word[:-1] if is_plural and len(word) > 3 else word


PROFILE = Profile(
    "en",
    "English",
    pipeline="en_core_web_sm",
    function_words=words(
        "a about after all also an and any are as at be been before between but by can could do "
        "does each for from had has have he her his how i if in into is it its may me more must "
        "my no not of on only or other our out over she should so such than that the their them "
        "then there these they this those to under up was we were when where which while who "
        "will with without would you your"
    ),
    is_western=True,
    conjunctions=words("and or"),
    clitics=r"(?i)(.+?)(n['’]t|['’](?:s|re|ve|ll|d|m))|(can)(not)",
    particles=words("away back down in off on out over through up"),
    slashed_words=words(
        "client/server date/time input/output key/value master/slave name/value "
        "plus/minus publish/subscribe push/pull read/write request/response "
        "send/receive start/stop transmit/receive true/false"
    ),
    plural_endings=_PLURALS,
    lemma=_lemma,
    linking_words=words("a an of the"),
)
