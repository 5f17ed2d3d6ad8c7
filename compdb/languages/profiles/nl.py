from compdb.languages.base import Lookup, Profile, words
from compdb.languages.citation import dutch

_PLURALS = (("heden", "heid"), ("'s", ""), ("s", ""), ("en", ""), ("n", ""))
_INVARIABLE = {
    "deze", "onze", "alle", "ze", "je", "we", "de", "te", "een", "geen", "tussen", "binnen",
    "buiten", "boven", "tegen", "beneden", "even", "toen", "zoals", "als", "eens", "anders",
    "steeds", "tijdens", "volgens", "worden", "hebben", "kunnen", "zullen", "moeten",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _INVARIABLE or not word.endswith(("en", "ën", "s", "e")):
        return word
    if lookup(word + "s") == word:
        return word  # "keten" is a singular, and no plural of "keet"
    if known := lookup(word):
        is_infinitive = known.endswith("en") and word.endswith(("te", "de", "ten", "den"))
        is_ending = known[:2] == word[:2] and len(known) <= len(word) and not is_infinitive
        return known if is_ending else word
    for cut in range(2, len(word) - 4):
        if lookup(word[cut:]):
            return word[:cut] + _lemma(word[cut:], lookup)
    return word.removesuffix("'s")


PROFILE = Profile(
    "nl",
    "Dutch",
    pipeline="nl_core_news_md",
    function_words=words(
        "aan al alle als bij daar dan dat de den der deze die dit door dus een en er geen had "
        "hebben heeft het hij hun ik in is je kan kunnen kunt maar me meer men met moet moeten "
        "na naar niet nog nooit of om onder ook op over te tijdens tot tussen u uit uw van voor "
        "voordat waar wanneer was wat we wel werd worden wordt zal ze zich zij zijn zo zoals "
        "zonder"
    ),
    is_western=True,
    conjunctions=words("en of"),
    plural_endings=_PLURALS,
    lemma=_lemma,
    closed_compounds=True,
    stop_words=words("elk elke hier hoe per waarin waarmee welke wilt zodat zullen"),
    stemmer="dutch_porter",
    stray_endings="s",
    inflections=words("e en er eren es n s"),
    stem_changes=(
        (r"([aeou])\1(.)$", r"\1\2"),
        (r"(?<![aeiou])([aeou])([^aeiou])$", r"\1\1\2"),
        ("([^aeiou])$", r"\1\1"),
        (r"(.)\1$", r"\1"),
        ("s$", "z"),
        ("f$", "v"),
        ("heid$", "heden"),
        ("um$", "a"),
    ),
    derivations=words("atie baar eren ering ing isch t"),
    linking_words=words("de der een het van voor"),
    cite=dutch.cite,
)
