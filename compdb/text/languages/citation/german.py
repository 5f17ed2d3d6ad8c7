"""German: the nominative with no article. "der horizontalen Linien" gives "horizontale Linie"."""

import re

from compdb.text.languages.citation import Attested, frequency, in_case_of, lexicon
from compdb.text.languages.citation.german_gender import DETERMINERS, gender
from compdb.text.languages.wording import wording

_ADJECTIVE = re.compile(r"(.{3,}?)(e[mnrs]?)")
_ONLY_ADJECTIVES_END_SO = re.compile(r"...(?:isch|lich|iert|ig|bar|los)$")
_ADJECTIVE_END = re.compile(r"(?:isch|lich|iert|ig|bar|los)e[mnrs]?$")
_ENDINGS = {"m": "er", "f": "e", "n": "es"}
# Singulars that end in -n in every case but the nominative.
_WEAK = re.compile(
    r"(?:name|buchstabe|kunde|experte|kollege|mensch|[ae]nt|ist|automat|gra(?:f|ph))$"
)
_ONLY_PLURAL = re.compile(r"(?:daten|kosten|medien|leute)$")
_PARTICLES = "ab|an|auf|aus|bereit|dar|ein|fest|frei|her|hinzu|hoch|nach|um|vor|zu|zurück"
_PARTICLE = re.compile(rf" Sie [^,.;:!?]*? ({_PARTICLES})(?:[,.;:!]| und |$)")
_SHORTEST_PART = 3
_RARE = 2e-7  # the frequency of a word that is too rare to be listed


def cite(form: Attested) -> str:
    words = form.text.split(" ")
    if len(words) == 1 and form.after.startswith(" Sie ") and form.text.endswith("n"):
        # A command: "Schalten Sie die Pumpe aus" has the verb "ausschalten".
        particle = _PARTICLE.match(form.after)
        if not form.before.isalpha() or form.text.islower():
            return (particle[1] if particle else "") + form.text.lower()
    if len(words) == 1 and words[0].islower():
        return _bare_adjective(words[0])
    head = 0
    while head < len(words) - 1 and _modifies(words, head, form.source):
        head += 1
    is_noun = words[head].lstrip("0123456789-")[:1].isupper()  # also "3D-Modell"
    is_noun_phrase = is_noun and not any(map(wording("de").is_stop_word, words[:head]))
    if not is_noun_phrase or words[-1].islower():
        return form.text  # a command, or an adverbial
    noun, is_plural = _noun(words[head], form)
    adjectives = {
        place: found
        for place, word in enumerate(words[:head])
        if _is_adjective(word) and (found := _ADJECTIVE.fullmatch(word))
    }
    if adjectives:
        ending = "e"
        if not is_plural:
            seen = adjectives[max(adjectives)][2] if noun == words[head] else ""
            ending = _ENDINGS[gender(noun, _last_part(noun), seen, form)]
        for place, found in adjectives.items():
            words[place] = (found[1].lower() if found[1].isalpha() else found[1]) + ending
    words[head] = noun
    return " ".join(words)


def with_particle(verb: str, after: str) -> str:
    """Adds the particle that ends the verb's clause: "zeigt es an" has "anzeigen"."""
    particle = re.match(rf"[^,.;:!?]*? ({_PARTICLES})(?:[,.;:!?]| und | oder |$)", after)
    return particle[1] + verb if particle and particle[1] + verb in lexicon("de") else verb


def keeps_its_capital(word: str, start: int, text: str, form: Attested) -> bool:
    """Whether a word of a heading is a noun or a name. In doubt, it is."""
    known, rest = lexicon("de"), text[start + len(word) :]
    is_listed_small = known.get(word.lower(), " ")[0].islower()
    if rest.startswith("-") or text[:start].endswith("-"):
        return True
    if re.search(r" [A-ZÄÖÜ]", rest) and _is_adjective(word):
        stem = re.sub("^un|e[mnrs]?$", "", word.lower())
        is_compound_noun = len(_last_part(word)) > 4 and not _ADJECTIVE_END.search(word)
        return is_compound_noun and not is_listed_small and stem not in known
    if rest and not start and wording("de").is_stop_word(word):
        return False
    if not known.get(word, " ")[0].isupper():
        return not is_listed_small and not _ONLY_ADJECTIVES_END_SO.search(word)
    if start or not is_listed_small or not word.endswith("n"):
        return True
    # "Suchen" is listed both ways, so the memory's running text decides.
    usage = " ".join(form.usage())
    small, capital = (len(re.findall(rf"\w {each}\b", usage)) for each in (word.lower(), word))
    return small <= capital


def is_inflected_adjective(word: str) -> bool:
    """Even with a capital, and at the end of a compound: "Firmenübergreifende"."""
    small, known = word.lower(), lexicon("de")
    tails = (small[cut:] for cut in range(len(small) - 6))
    return (
        word.endswith("e")
        and not known.get(word, " ")[0].isupper()
        and any(
            tail + "m" in known and tail + "r" in known and len(tail) > len(_last_part(word))
            for tail in tails
        )
    )


def _modifies(words: list[str], place: int, source: str) -> bool:
    """An adjective, an adverb before one, or a name as in "Microsoft Word-Dokument"."""
    word, following = words[place], words[place + 1]
    if word.islower() or _is_adjective(word):
        return True
    if following[:1].isupper():
        return f"{word} {following.partition('-')[0]}" in source
    return word not in lexicon("de") and word.lower() in lexicon("de") and _is_adjective(following)


def _is_adjective(word: str) -> bool:
    last = word.rpartition("-")[2]
    if not (found := _ADJECTIVE.fullmatch(last)) or last.lower() in DETERMINERS:
        return False
    stem = found[1].lower()
    if last.islower() or _ONLY_ADJECTIVES_END_SO.search(stem):
        return True
    # With a capital it may be a noun, as in "Register Farben". Only adjectives take all endings.
    known = lexicon("de")
    return (known.get(stem) == stem and len(stem) > 4) or any(
        all(stem[cut:] + ending in known for ending in ("em", "er", "es"))
        for cut in range(max(len(stem) - 3, 1))
    )


def _bare_adjective(word: str) -> str:
    found = _ADJECTIVE.fullmatch(word)
    # "abgeglichen" has no ending yet, as "abgeglichene" shows.
    if not found or lexicon("de").get(word) == word or word + "e" in lexicon("de"):
        return word
    is_listed = lexicon("de").get(word, lexicon("de").get(found[1])) == found[1]
    return found[1] if is_listed or _ONLY_ADJECTIVES_END_SO.search(found[1]) else word


def _last_part(noun: str) -> str:
    """The longest end of a compound that is a known noun, with a capital. It inflects for all."""
    last = noun.rpartition("-")[2]
    parts = (last[cut:].capitalize() for cut in range(len(last) - _SHORTEST_PART + 1))
    known = lexicon("de")
    return next(
        (
            part
            for part in parts
            if known.get(part, " ")[0].isupper() or known.get(part + "n") == part
        ),
        "",
    )


def _noun(word: str, form: Attested) -> tuple[str, bool]:
    """Its nominative, and whether that is a plural."""
    if _ONLY_PLURAL.search(word.lower()):
        return word, True
    is_wanted_as_it_is = form.was_plural and form.is_plural
    if is_wanted_as_it_is and not word.endswith(("n", "s")):
        return word, not word.endswith(("ung", "ion"))
    if not (part := _last_part(word)):
        is_genitive = form.before in ("des", "eines") and word not in form.source
        return (word.removesuffix("s") if is_genitive else word), is_wanted_as_it_is
    one = _singular(part)
    is_case_ending = part.endswith("s") or _WEAK.search(one.lower())
    if not form.is_plural or (not form.was_plural and (one == part or is_case_ending)):
        cited, is_plural = (part if word in form.source.split() else one), False
    else:
        cited, is_plural = _without_dative_n(part, one), True
    cut = len(word) - len(part)
    return word[:cut] + in_case_of(word[cut:], cited), is_plural


def _singular(noun: str) -> str:
    """The lexicon has one lemma for each form, and some are those of rare words."""
    known = lexicon("de")
    lemma = known.get(noun, noun)
    if known.get(noun + "n") == noun or len(lemma) > len(noun) + 1 or " " in lemma:
        return noun  # "Spalte" has a plural of its own, so it is none of "Spalt"
    shorter = known.get(lemma, lemma)
    if shorter[0].isupper() and frequency(shorter, "de") > 3 * frequency(lemma, "de"):
        return shorter  # "Typen" is listed under "Type"
    is_in_use = 100 * max(frequency(lemma, "de"), _RARE) >= frequency(noun, "de")
    return lemma if is_in_use else noun


def _without_dative_n(plural: str, singular: str) -> str:
    shorter, known = plural.removesuffix("n"), lexicon("de")
    if shorter == singular:
        # "Fenstern" is a dative, but "Klammern" is not: a feminine has no genitive in -s.
        return shorter if singular.endswith(("er", "el")) and singular + "s" in known else plural
    is_usual = 4 * frequency(shorter, "de") >= frequency(plural, "de")
    is_plural_too = known.get(shorter) == singular and not re.search(
        "(?:or|typ)$", singular.lower()
    )
    return shorter if is_usual and is_plural_too else plural
