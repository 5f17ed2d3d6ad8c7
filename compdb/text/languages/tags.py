"""Language codes and names, as people and termbases write them."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from compdb.errors import UsageError

_TAG = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8})*)", re.ASCII | re.IGNORECASE)
_QUALIFIED = re.compile(r"([^()]+)\(([^()]+)\)|([^\[\]]+)\[([^\[\]]+)\]")
# The languages in which a column may be headed with the name of another.
_NAMING_LANGUAGES = ("en", "de", "fr", "nl", "es")
# Most three-letter codes are also words, as "cat" and "fin" are.
_LONG_CODES = ("eng", "deu", "ger", "fra", "fre", "spa", "ita", "nld", "dut", "rus", "jpn", "zho")


def normal_tag(text: str) -> str | None:
    """`PT_br` as `pt-BR`; None if the text is not shaped like a language tag."""
    match = _TAG.fullmatch(text.strip())
    if not match:
        return None
    subtags = re.split("[-_]", match[2].lower())[1:]
    cased = (s.upper() if len(s) == 2 else s.title() if len(s) == 4 else s for s in subtags)
    return "-".join([match[1].lower(), *cased])


@lru_cache(maxsize=4096)
def same_language(tag: str, language: str) -> bool:
    """Whether both are the same language, whatever their regions."""
    return tag.partition("-")[0] == language.partition("-")[0]


def serving_languages(wanted: str, stored: Iterable[str]) -> list[str]:
    """The stored tags that may stand for `wanted`, best first.

    A language and its only region stand for each other. Two regions never do, nor two scripts.
    """
    language = wanted.partition("-")[0]
    kin = {tag for tag in stored if same_language(tag, wanted)}
    others = (kin & {language} if wanted != language else kin) - {wanted}
    fallback = [tag for tag in others if len(others) == 1 and script_of(tag) == script_of(wanted)]
    return [wanted] * (wanted in kin) + fallback


def script_of(tag: str) -> str | None:
    """The script that a tag names or implies: `zh` is written in Hans, and `zh-TW` in Hant."""
    from babel.core import get_global

    language, *subtags = tag.split("-")
    likely = get_global("likely_subtags")
    subtags += (likely.get(tag.replace("-", "_")) or likely.get(language, "")).split("_")[1:]
    return next((subtag for subtag in subtags if len(subtag) == 4), None)


def is_abroad(tag: str) -> bool:
    """Whether a tag says more than its bare language implies: `de-CH` does, `de-DE` does not."""
    from babel.core import get_global

    language, *subtags = tag.split("-")
    return not set(subtags) <= set(get_global("likely_subtags").get(language, "").split("_"))


def target_languages(given: str | Iterable[str] | None, own: str) -> list[str]:
    """The tags of `--to`, which may be repeated or hold commas. `own` is the corpus's language."""
    texts = [given] if isinstance(given, str) else given or ()
    names = [name for text in texts for name in text.split(",") if name.strip()]
    tags = list(dict.fromkeys(map(require_language, names)))
    for tag in tags:
        if same_language(tag, own):
            raise UsageError(
                f"--to names the translations' language, and {tag} is the corpus's own."
            )
    return tags


def require_language(text: str) -> str:
    """The tag of a language that the user gave as an option."""
    tag = find_language(text) or normal_tag(text)
    if not tag:
        raise UsageError(f"Unknown language {text!r}. Give a code such as de or pt-BR.")
    return tag


@lru_cache(maxsize=4096)
def find_language(text: str) -> str | None:
    """The tag of `de`, `DE_at`, `Deutsch`, `German (Austria)` or `German_Austria`; else None."""
    languages, regions = _names()
    text = text.strip().casefold()
    if text in languages:
        return languages[text]
    if match := _QUALIFIED.fullmatch(text):
        name, qualifier = filter(None, match.groups())
        language, qualifier = find_language(name), qualifier.strip()
        if not language:
            return None
        tag = normal_tag(qualifier)
        if tag and same_language(tag, language):
            return tag
        return f"{language}-{regions[qualifier]}" if qualifier in regions else None
    name, *words = re.split(r"[ _,-]+", text)
    region = " ".join(words)
    # Two letters after a name may be anything: "English ID" is not Indonesia's English.
    is_region = region in regions and (len(region) > 2 or region in ("us", "uk", "gb"))
    if len(name) > 3 and name in languages and is_region:
        return f"{languages[name]}-{regions[region]}"
    tag = normal_tag(text)
    if not tag:
        return None
    language, *subtags = tag.split("-")
    # Three-letter codes and free subtags would make languages of "sum" and "to_do_list".
    known = len(language) == 2 and languages.get(language) == language
    return tag if known and all(s.casefold() in regions for s in subtags) else None


@cache
def _names() -> tuple[dict[str, str], dict[str, str]]:
    """Languages, and regions or scripts, by lower-case name or code."""
    from babel import Locale
    from babel.core import get_global

    aliases = get_global("language_aliases")
    languages: dict[str, str] = {code: aliases[code] for code in _LONG_CODES}
    regions = {"uk": "GB", "usa": "US", "prc": "CN"}
    locales = [Locale(code) for code in _NAMING_LANGUAGES]
    for locale in locales:
        for code, name in locale.languages.items():
            if len(code.partition("_")[0]) == 2:
                languages.setdefault(name.casefold(), code.replace("_", "-"))
                languages[code.casefold()] = code.replace("_", "-")
        for code, name in [*locale.territories.items(), *locale.scripts.items()]:
            regions.setdefault(name.casefold(), code)
            regions[code.casefold()] = code
    return languages, regions
