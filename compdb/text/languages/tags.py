"""Language tags and names, as people and files write them, and which tags mean the same.

A tag is stored and shown as it was written. To compare two, CLDR reduces each to its language,
script and region. `sql/schema/12_languages.sql` gets the same tables from `cldr_tables`.
"""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from compdb.errors import UsageError

_TAG = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8})*)", re.ASCII | re.IGNORECASE)
_QUALIFIED = re.compile(r"([^()]+)\(([^()]+)\)|([^\[\]]+)\[([^\[\]]+)\]")
# The languages in which a column may be headed with the name of another.
_NAMING_LANGUAGES = ("en", "de", "fr", "nl", "es")
# Most three-letter codes are also words, as "cat" and "fin" are.
_LONG_CODES = ("eng", "deu", "ger", "fra", "fre", "spa", "ita", "nld", "dut", "rus", "jpn", "zho")
_MORE_NAMES = {"fil": "fil", "yue": "yue", "iw": "iw", "farsi": "fa", "bokmål": "nb"}


class TagParts(NamedTuple):
    """What a tag means: `iw` is ("he", "Hebr", "", "IL")."""

    language: str
    script: str  # named or implied
    region: str  # with any variants; empty unless the tag names one
    home: str  # the likeliest region for this language and script


def normal_tag(text: str) -> str | None:
    """`PT_br` as `pt-BR`; None if the text is not shaped like a language tag."""
    match = _TAG.fullmatch(text.strip())
    if not match:
        return None
    subtags = re.split("[-_]", match[2].lower())[1:]
    cased = (s.upper() if len(s) == 2 else s.title() if len(s) == 4 else s for s in subtags)
    return "-".join([match[1].lower(), *cased])


@cache
def cldr_tables() -> tuple[dict[str, str], dict[str, str]]:
    """The present code for each old or long one, and the likely script and region of a tag."""
    from babel.core import get_global

    # CLDR makes `no` the parent of `nb`, with the same texts.
    aliases = {**get_global("language_aliases"), "no": "nb", "nor": "nb"}
    return aliases, dict(get_global("likely_subtags"))


@lru_cache(maxsize=4096)
def tag_parts(tag: str) -> TagParts:
    aliases, likely = cldr_tables()
    code, *rest = tag.split("-")
    language, *rest = aliases.get(code, code).split("_") + rest
    implied = likely.get("_".join([language, *rest[:1]])) or likely.get(language, "__")
    _, script, home = implied.split("_")
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        script = rest.pop(0)
    return TagParts(language, script, "-".join(rest), home)


def base_language(tag: str) -> str:
    """`pt` for `pt-BR`, `he` for `iw`."""
    return tag_parts(tag).language


def same_language(tag: str, other: str) -> bool:
    """Whether both are the same language, whatever their regions and scripts."""
    return tag == other or base_language(tag) == base_language(other)


def script_of(tag: str) -> str:
    """The script that a tag names or implies: `zh` is written in Hans, and `zh-TW` in Hant."""
    return tag_parts(tag).script


def is_abroad(tag: str) -> bool:
    """Whether a tag says more than its bare language implies: `de-CH` does, `de-DE` does not."""
    return tag_parts(tag).region not in ("", tag_parts(tag).home)


def distinct_languages(tags: Collection[str]) -> list[str]:
    """Without a tag such as de-DE, where de is there too and means the same."""
    return [
        tag
        for tag in tags
        if is_abroad(tag) or tag == min(serving_languages(tag, tags), key=lambda t: (len(t), t))
    ]


def serving_languages(wanted: str, stored: Iterable[str]) -> list[str]:
    """The stored tags that may stand for `wanted`, best first.

    A language and its only region stand for each other. Two regions never do, nor two scripts.
    Of several regions, a tag that names its script takes the likeliest: `zh-Hant` takes `zh-TW`.
    """
    own = tag_parts(wanted)
    regions = {tag: tag_parts(tag).region for tag in stored if tag_parts(tag)[:2] == own[:2]}
    named = set(regions.values()) - {""}
    if own.region:
        fallback = ""
    elif len(named) == 1:
        (fallback,) = named
    else:
        fallback = own.home if wanted.endswith(f"-{own.script}") else ""
    found = (tag for tag, region in regions.items() if region in (own.region, fallback))
    return sorted(found, key=lambda tag: (tag != wanted, regions[tag] != own.region, tag))


def target_languages(given: str | Iterable[str] | None, own: str) -> list[str]:
    """The tags of `--to`, which may be repeated or hold commas. `own` is the corpus's language."""
    texts = [given] if isinstance(given, str) else given or ()
    names = [name for text in texts for name in text.split(",") if name.strip()]
    tags = list(dict.fromkeys(map(require_language, names)))
    for tag in tags:
        if same_language(tag, own):
            raise UsageError(f"{tag} is the corpus's own language. Give another with --to.")
    return tags


def language_pair(
    to: str | Iterable[str] | None, source: str | None, own: str
) -> tuple[list[str], str | None]:
    """The tags of `--to` and `--from`. The latter is None if it is `own`, the corpus's language."""
    origin = None if source is None else require_language(source)
    if origin is None or same_language(origin, own):
        return target_languages(to, own), None
    tags = target_languages(to, "") or [own]
    if origin in tags:
        raise UsageError(f"Both languages are {origin}. Give another with --to.")
    return tags, origin


def require_language(text: str) -> str:
    """The tag of a language that the user gave as an option."""
    is_code = len(text) == 2 and text.isascii()  # which spares loading CLDR's names
    tag = normal_tag(text) if is_code else find_language(text) or normal_tag(text)
    if not tag:
        raise UsageError(f"Unknown language {text!r}. Give a code such as de or pt-BR.")
    return tag


@lru_cache(maxsize=4096)
def find_language(text: str) -> str | None:
    """The tag of `de`, `DE_at`, `Deutsch`, `German (Austria)` or `German_Austria`; else None."""
    languages, regions = _names()
    text = text.strip().casefold()
    if tag := languages.get(text) or languages.get(text.replace("_", " ")):
        return tag
    if match := _QUALIFIED.fullmatch(text):
        name, qualifier = filter(None, match.groups())
        language, qualifier = find_language(name), qualifier.strip()
        if not language:
            return None
        tag = normal_tag(qualifier)
        if tag and same_language(tag, language):
            return tag
        if qualifier in regions:
            return f"{language}-{regions[qualifier]}"
        return languages.get(f"{name.strip()} {qualifier}")  # "Norwegian (Bokmål)"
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
    known = languages.get(language) == language
    return tag if known and all(s.casefold() in regions for s in subtags) else None


@cache
def _names() -> tuple[dict[str, str], dict[str, str]]:
    """Languages, and regions or scripts, by lower-case name or code."""
    from babel import Locale

    aliases, _ = cldr_tables()
    languages = {code: aliases[code] for code in _LONG_CODES} | _MORE_NAMES
    regions = {"uk": "GB", "usa": "US", "prc": "CN"}
    locales = [Locale(code) for code in _NAMING_LANGUAGES]
    for locale in locales:
        for code, name in locale.languages.items():
            if len(code.partition("_")[0]) == 2 or code in _MORE_NAMES:
                languages.setdefault(name.casefold(), code.replace("_", "-"))
                languages[code.casefold()] = code.replace("_", "-")
        for code, name in [*locale.territories.items(), *locale.scripts.items()]:
            regions.setdefault(name.casefold(), code)
            regions[code.casefold()] = code
    return languages, regions
