import re

from compdb.text.languages.base import Lookup, Profile, words
from compdb.text.languages.citation import german
from compdb.text.languages.clues import Clues

_ENDINGS = (
    ("n", ""), ("en", ""), ("e", ""), ("s", ""), ("es", ""), ("er", ""), ("ern", ""), ("em", ""),
)  # fmt: skip
_INFLECTION = re.compile("|e[mnrs]?|ern|n|ns|ens|nen|s|se[ns]?")
_AGREEMENT = re.compile("(.{3,}?)e[mnrs]?")
_PARTICIPLE = re.compile(".{3,}(?:iert|end)|(?:.*ge|be|ent|er|ver|zer).{3,}(?:t|en)")
_ADJECTIVE_SUFFIX = re.compile("...(?:bar|iert|[^e]ig|isch|lich|los)$")
_AGENT = re.compile("(?:reinig|beschleunig|verteidig|gläubig|misch|wisch)er$")
_LEARNED = re.compile("(?:um|us|(?<=m)a|o|on|[ei]x)$")  # Medium and Medien, Index and Indizes
_FOREIGN_PLURAL = re.compile(r"\w*[aeiou]\w*[bdgklmnprt]s")  # or genitive: "Hypervisors"
_PLAIN_VOWELS = str.maketrans("äöü", "aou")
# The dictionary takes these for forms of other words.
_INVARIABLE = words(
    """aber alle allem allen aller alles also daten deren dessen diese diesem diesen dieser
    dieses eine einem einen einer eines haben ihre ihrem ihren ihrer ihres immer keine keinem keinen
    keiner können kosten müssen oben oder ohne rechts links seine seinem seinen seiner sollen unten
    unter über werden wieder wurden zwischen
    boden faden haken kasten kolben laden posten schaden streifen"""
)
# Where the dictionary prefers a rare word to the noun of a manual.
_NOUNS = {"indizes": "index", "typen": "typ", "volume": "volume", "volumes": "volume"}
_NOUNS_FROM_ADJECTIVES = words(
    """alternative breite diagonale dichte direktive ebene gerade horizontale initiative konstante
    legende matte normale parallele platte reife runde schale spitze tiefe variable vertikale
    weiche weise weite zentrale"""
)


def _lemma(word: str, lookup: Lookup) -> str:
    """The nominative singular of a noun, and an adjective without its ending."""
    if len(word) < 4 or word in _INVARIABLE:
        return word
    if word in _NOUNS:
        return _NOUNS[word]
    if word.removesuffix("n") in _NOUNS_FROM_ADJECTIVES:
        return word.removesuffix("n")
    if (agreeing := _AGREEMENT.fullmatch(word)) and (known := _adjective(agreeing[1], lookup)):
        return known if known.endswith(("el", "er")) and _is_form_of(word, known) else agreeing[1]
    # The capital asks for the noun first: "Regeln" is the plural of "Regel", and also a verb.
    if known := lookup(word.capitalize()):
        known = known.replace("ß", "ss") if "ß" not in word else known  # it has "Prozeß"
        if word.endswith("e") and lookup(word.capitalize() + "n") == word:
            return word  # "Spalte" has a plural of its own, so it is none of "Spalt"
        if known == word and word.endswith("en") and lookup(word[:-1].capitalize()) == word[:-1]:
            return word[:-1]  # "Bremsen" is listed as the verb's noun
        if _is_form_of(word, known):
            return known
        if not known.endswith("ieren"):  # whose participles it lists only in part
            return word
    if agreeing and _ADJECTIVE_SUFFIX.search(agreeing[1]) and not _AGENT.search(word):
        return agreeing[1]
    if known:
        return word
    # An unknown compound inflects like its last part.
    for cut in range(2, len(word) - 3):
        if lookup(word[cut:].capitalize()):
            return word[:cut] + _lemma(word[cut:], lookup)
    return word[:-1] if _FOREIGN_PLURAL.fullmatch(word) else word


def _adjective(stem: str, lookup: Lookup) -> str | None:
    """The stem's lemma, if the stem takes the endings of an adjective or a participle."""
    known, neuter = lookup(stem + "er"), lookup(stem + "es")
    is_participle = _PARTICIPLE.fullmatch(stem) and neuter and lookup(stem)
    # "letzter" and "letztes" are listed under different lemmas, but only adjectives end in -em.
    has_dative = neuter and lookup(stem + "em") not in (None, stem + "em")
    return known if known == neuter or is_participle or has_dative else None


def _is_form_of(word: str, lemma: str) -> bool:
    word, lemma = word.translate(_PLAIN_VOWELS), lemma.translate(_PLAIN_VOWELS)
    if word.startswith(lemma):
        return _INFLECTION.fullmatch(word[len(lemma) :]) is not None
    if lemma.endswith(("el", "er")):  # "variable", "teure"
        return word.startswith(lemma[:-2] + lemma[-1] + "e")
    stem = _LEARNED.sub("", lemma)
    return stem != lemma and word in (stem + "en", stem + "izes", stem + "izen", stem + "i")


_CLUES = Clues(
    capitalises_nouns=True,
    declines=True,
    naming=words("begriff heißen heißt namens sogenannt"),
    widgets=words("dialog dialogfeld fenster knopf menü registerkarte reiter schaltfläche"),
    widget_first=True,
    clicking=words("drücken klicken tippen wählen"),
)

PROFILE = Profile(
    "de",
    "German",
    pipeline="de_core_news_md",
    function_words=words(
        "aber alle als also am an auch auf aus bei beim bis bitte da darf das dass dem den der "
        "des die diese dieser dieses durch ein eine einem einen einer eines er es für haben hat "
        "ich ihr ihre im in ist kann keine können man mit muss müssen nach nicht noch nur oder "
        "ohne sein sich sie sind so über um und unter vom von vor während war was wenn werden "
        "wie wir wird wurde zu zum zur"
    ),
    is_western=True,
    conjunctions=words("bzw oder sowie und"),
    plural_endings=_ENDINGS,
    lemma=_lemma,
    closed_compounds=True,
    resembles="nl",
    stop_words=words(
        "ab ans aufs bzw dabei damit dann deren dessen diesem diesen du hier ihrem ihren ihrer "
        "ihres ins je jede jedem jeden jeder jedes kein keinen ob seine seinen seiner soll sollen "
        "sowie welche welchem welchen welcher welches wurden zwischen"
    ),
    stray_endings="s",
    inflections=words("e em en ens er ern es n nen ns s se sen ses"),
    stem_changes=(("(?:um|us|is|a|o)$", "en"), ("[ei]x$", "izes"), ("e([lr])$", r"\1")),
    negations=words("de des il in ir nicht un"),
    prefixes=words("ab an auf aus be bei ein ent er ge miss ver zer zu"),
    loose_prefixes=words("durch gegen mit nach ruck uber um unter vor"),
    infinitive="en|(?<=e[lr])n",
    verb_infixes=words("ge zu"),
    before_infinitives=words("beim das vom zum"),
    after_imperatives=words("Sie"),
    derivations=words("ation bar ieren ierung isch lich t ung"),
    participles=words("e en end et n"),
    linking_words=words(
        "an das dem den der des die ein eine einem einen einer eines fur vom von zum zur"
    ),
    capitalises_nouns=True,
    cite=german.cite,
    cites_by_usage=True,
    clues=_CLUES,
)
