from compdb.languages.base import Lookup, Profile, singulars_of, words
from compdb.languages.citation import romance

_PLURALS = (("aux", "al"), ("aux", "ail"), ("s", ""), ("x", ""))
_NOUNS = {"fils": "fil"}  # in a manual, wires and not a son
_INVARIABLE = {
    "les", "des", "aux", "ces", "ses", "mes", "tes", "nos", "vos", "ils", "elles", "pas", "plus",
    "sous", "vers", "dans", "sans", "mais", "très", "puis", "lors", "alors", "après", "dès",
    "temps", "pays", "bras", "corps", "poids", "fois", "cours", "mois", "prix", "choix", "flux",
    "taux",
}  # fmt: skip


def _lemma(word: str, lookup: Lookup) -> str:
    if len(word) < 4 or word in _INVARIABLE:
        return word
    known, singulars = _NOUNS.get(word) or lookup(word), singulars_of(word, _PLURALS)
    if singulars and known != word:
        listed = [known] if known in singulars else [one for one in singulars if lookup(one)]
        word = listed[0] if listed else word.removesuffix("s")
    if word.endswith("ée") and (lookup(word) or "").endswith("er"):
        return word[:-1]
    masculine = lookup(word) if word.endswith("e") else None
    is_agreement = masculine and len(masculine) < len(word) and masculine[:3] == word[:3]
    return masculine if masculine and is_agreement else word


PROFILE = Profile(
    "fr",
    "French",
    pipeline="fr_core_news_md",
    function_words=words(
        "a à afin ainsi après au aucun aussi autre aux avant avec ce cela ces cet cette chaque "
        "comme dans de depuis des doit doivent donc dont du elle elles en entre est et été être "
        "il ils jamais je la le les leur leurs lors lorsque ma mais me même ne ni non nous on "
        "ont ou où par pas pendant peut peuvent plus pour puis que qui sa sans se ses si son "
        "sont sous sur tous tout toute toutes très un une vers vos votre vous y"
    ),
    is_western=True,
    conjunctions=words("et ou"),
    elision=r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)['\u2019]",
    inflects_every_part=True,
    plural_endings=_PLURALS,
    lemma=_lemma,
    head_first=True,
    stop_words=words(
        "c d j l m n qu s t jusqu lorsqu puisqu celle celles celui ceux ci ici laquelle lequel "
        "quand sera seront"
    ),
    inflections=words("e es s x"),
    stem_changes=(
        ("ai?l$", "au"),
        ("aux$", "al"),
        ("f$", "v"),
        ("v$", "f"),
        ("eux$", "eus"),
        ("([lnts])$", r"\1\1"),
        (r"(.)\1$", r"\1"),
        ("eau$", "ell"),
        ("c$", "qu"),
    ),
    derivations=words("age ation ement er ez ion"),
    linking_words=words("a au aux d de des du en l la le les un une"),
    cite=romance.cite_french,
)
