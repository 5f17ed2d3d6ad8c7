"""The words that files use for a decision, for a term's usage, and for yes and no."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Mark = Literal[
    "preferred",
    "admitted",
    "forbidden",
    "accepted",
    "rejected",
    "deferred",
    "undecided",
    "draft",  # nobody has approved it yet
    "untranslatable",
    "unclear",  # a marker that is not understood
]

_YES = "yes y true 1 ok ja j wahr oui vrai waar sí si verdadero vero sim tak да 是 はい ✓ ✔ ☑ ✅"
_NO = "no n false 0 nein falsch non faux nee onwaar falso não nie нет 否 いいえ ✗ ✘ ✕ ❌"
_WORDS: dict[Mark, str] = {
    "preferred": "preferred recommended standardized standardised standard legal regulated "
    "mandatory required official bevorzugt vorzugsbenennung vorzugs empfohlen privilégié préféré "
    "recommandé voorkeur voorkeurs preferido preferente recomendado",
    "admitted": "admitted allowed permitted alternative synonym tolerated acceptable erlaubt "
    "zugelassen zulässig admis autorisé toléré toegestaan toegelaten admitido permitido",
    "forbidden": "forbidden deprecated superseded obsolete outdated retired withdrawn archived "
    "notrecommended donotuse dontuse neveruse nottobeused dnu prohibited banned blocked avoid "
    "blacklist blacklisted blocklist blocklisted notallowed notpermitted disallowed negative "
    "bad wrong incorrect invalid taboo verboten abgelehnt gesperrt veraltet unzulässig unwort "
    "negativ unerwünscht unerwünschte verbotene abgelehnte gesperrte veraltete unzulässige "
    "nichtverwenden nichtbenutzen nichterlaubt nichtzugelassen nichtempfohlen vermeiden "
    "interdit déconseillé proscrit obsolète désuet àéviter nepasutiliser verboden verouderd "
    "afgeraden nietgebruiken prohibido obsoleto desaconsejado nousar vietato "
    "neplusutiliser interdite noutilizar prohibida incorrecto nonusare nonutilizzare sconsigliato "
    "errato nãousar nãoutilizar proibido nieużywać niestosować zakazany zabroniony niezalecany "
    "przestarzały nepoužívat zakázáno användinte användej förbjuden avrådd brugikke ikkebruk "
    "forbudt äläkäytä kielletty tiltott kullanmayın yasak неиспользовать неупотреблять запрещено "
    "запрещён запрещен устарело устаревший нерекомендуется невикористовувати заборонено 使用禁止 "
    "使用不可 使用しない 非推奨 禁止 禁止用語 廃止 禁用 禁止使用 不要使用 请勿使用 請勿使用 "
    "弃用 已弃用 棄用 사용금지 금지 금지어",
    "accepted": "accepted accept approved approve valid validated verified confirmed reviewed "
    "released final finalized finalised published active current good use keep freigegeben "
    f"genehmigt geprüft gültig validé approuvé accepté goedgekeurd aprobado validado {_YES}",
    "rejected": "rejected reject declined refused rejeté refusé afgewezen rechazado "
    f"rifiutato respinto rejeitado odrzucony odrzucone отклонено отклонён 却下 已拒绝 {_NO}",
    "deferred": "deferred defer later",
    "undecided": "undecided unspecified notspecified none",
    "draft": "draft new proposed suggested candidate pending provisional unapproved notapproved "
    "unverified unconfirmed unprocessed provisionallyprocessed review inreview underreview "
    "needsreview toreview inprogress entwurf neu vorschlag vorgeschlagen ungeprüft "
    "nichtfreigegeben inbearbeitung proposé brouillon àvalider voorgesteld propuesto",
    "untranslatable": "dnt donottranslate donttranslate nevertranslate nontranslatable "
    "nottranslatable untranslatable notranslate donotlocalize nichtübersetzen nepastraduire "
    "nietvertalen notraducir",
}
_MARKS = {word.casefold(): mark for mark, words in _WORDS.items() for word in words.split()}
_MARKS_WITH_ENDINGS = {
    word + ending: mark
    for ending in ("term", "terminus", "benennung", "begriff", "")
    for word, mark in _MARKS.items()
}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_TRUTHS = dict.fromkeys(f"x {_YES}".split(), True) | dict.fromkeys(f"- {_NO}".split(), False)


def squash(text: str) -> str:
    """`Not_Recommended` and `not recommended` as one word."""
    word = unicodedata.normalize("NFKC", text).casefold().replace(" ", "")
    return word if word.isalnum() else _NOT_ALPHANUMERIC.sub("", word)


@lru_cache(maxsize=4096)
def find_mark(text: str) -> Mark | None:
    """What `Approved`, `not recommended` or `deprecatedTerm-admn-sts` stands for."""
    word = squash(text).removesuffix("admnsts") or text.strip()
    # memoQ's word for a forbidden term; without its ending it would be French for no.
    if word == "nonterm":
        return "forbidden"
    return _MARKS_WITH_ENDINGS.get(word)


def find_truth(text: str) -> bool | None:
    """A spreadsheet writes TRUE in its own language, and people tick with an x."""
    return _TRUTHS.get(text.strip().casefold())
