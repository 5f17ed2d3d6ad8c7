"""The gender of a German noun, from its shape and from the articles that a memory gives it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from compdb.text.languages.citation import Attested, lexicon

# The genders that a singular can have after each determiner.
DETERMINERS = {
    "das": "n", "dieses": "n", "jedes": "n", "ins": "n", "einen": "m", "keinen": "m", "jeden": "m",
    "den": "m", "diesen": "m", "der": "mf", "die": "f", "eine": "f", "einer": "f", "keine": "f",
    "zur": "f", "diese": "f", "jede": "f", "ein": "mn", "kein": "mn", "dem": "mn", "des": "mn",
    "im": "mn", "am": "mn", "zum": "mn", "vom": "mn", "beim": "mn", "einem": "mn", "eines": "mn",
}  # fmt: skip
_AFTER_NO_DETERMINER = {"er": "mf", "en": "m", "em": "mn"}
_COMMON_NEUTERS = (
    "archiv attribut band bild blatt blech buch design detail diagramm feld fenster format "
    "formular gas gehäuse gerät getriebe gewicht gewinde gitter glas glied haus jahr kabel "
    "kapitel konto kürzel lager layout licht lineal makro mal material maß menü messer mittel "
    "modell modul muster "
    "netz objekt öl paar paket papier problem produkt profil programm projekt protokoll rad "
    "raster recht register relais rohr schild seil signal skript spiel stück symbol system tuch "
    "ventil verfahren volumen wasser werk wort zeug zertifikat ziel"
)
# Masculines with no genitive in -s, which would otherwise pass for feminines.
_WEAK_MASCULINE = re.compile(
    r"Bote|Erbe|Experte|Kollege|Kunde|Laie|Mensch|Zeuge|.+(?:ant|[^m]ent|graf|graph|loge|mat|..ist)"
)
_GOES_ON = re.compile(r"[\w-]")
_INFLECTED = re.compile("[a-zäöüß]+e[mnrs]?")
_SUFFIXES = (
    ("n", re.compile(rf"(?:chen|lein|ment|[^a]um|ma|nis|{_COMMON_NEUTERS.replace(' ', '|')})$")),
    ("m", re.compile(r"(?:name|buchstabe|code|ling|us|or|sprung|schwung)$")),
    ("f", re.compile(r"(?:ung|heit|keit|schaft|ion|tät|ik|ur|[ae]nz|ei|ie)$")),
)


def gender(noun: str, last_part: str, ending: str, form: Attested) -> str:
    """m, f or n. `ending` is that of an adjective that stood before this very form, if one did."""
    if ending == "es":
        return "n"
    votes = Counter({"m": 0})
    if likely := next((each for each, suffix in _SUFFIXES if suffix.search(noun.lower())), None):
        votes[likely] += 3
    part = last_part or noun
    if any(lexicon("de").get(part + genitive) == part for genitive in ("s", "es")):
        votes.update("mn")
    elif _WEAK_MASCULINE.fullmatch(part):
        votes["m"] += 2
    else:
        votes["f"] += 1 + noun.endswith("e")
    if ending:
        votes.update(DETERMINERS.get(form.before, _AFTER_NO_DETERMINER.get(ending, "")))
    # "die Fenster" says nothing: such nouns are the same in the plural.
    unclear = ("die", "diese", "keine", "den", "diesen") if votes["n"] else ()
    for determiner in _words_before(part.lower(), "\n".join(form.usage())):
        votes.update("" if determiner in unclear else DETERMINERS.get(determiner, ""))
    return votes.most_common(1)[0][0]


def _words_before(ending: str, text: str) -> Iterator[str]:
    """For each word that ends so, the word before it, or before its adjective."""
    pieces = text.lower().split(ending)
    for before, after in pairwise(pieces):
        *words, _ = before[-80:].rpartition("\n")[2].split(" ")
        if words and not _GOES_ON.match(after):
            is_adjective = words[-1] not in DETERMINERS and _INFLECTED.fullmatch(words[-1])
            yield words[-2] if is_adjective and len(words) > 1 else words[-1]
