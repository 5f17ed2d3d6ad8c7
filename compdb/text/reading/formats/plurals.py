"""Which plural forms of a translation go with each form of its source.

Languages differ in the forms that they have. A form goes with the source's form of the same CLDR
category and, where the source has none, with its general plural, "other".
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from compdb.text.languages.tags import base_language

CATEGORIES = ("zero", "one", "two", "few", "many", "other")

# "files[few]" and "files[iphone][one]", as the readers write keys; i18next's "files_few", and its
# older "files_plural" and "files_2". A number in brackets is a place in a list.
_FORM = re.compile(
    rf"(?P<brackets>(?:\[[^\W\d]\w*\])+)$|[._](?P<suffix>{'|'.join(CATEGORIES)}|plural|[0-5])$"
)


def source_form(form: str, source_forms: Iterable[str]) -> str:
    """The source's form that a translation's goes with. A form is its selectors, with spaces."""
    selectors = set(form.split())

    def fit(candidate: str) -> tuple[bool, bool, int, bool]:
        own = set(candidate.split())
        specific = own - {"other"}
        return candidate == form, specific <= selectors, len(specific), "other" in own

    return max(source_forms, key=fit)


def paired_keys(
    sources: Collection[str], targets: Iterable[str], language: str
) -> dict[str, list[str]]:
    """For each key of a source, the keys of its translations into the language.

    A key is left out if it is untranslated, and has none if the translation needs no such form.
    """
    groups: dict[str, dict[str, str]] = defaultdict(dict)  # keys, by their stem and form
    for key in sources:
        stem, form = _split(key)
        if not form.isdigit():
            groups[stem][form] = key
    for forms in groups.values():
        if "plural" in forms:
            forms["other"] = forms.pop("plural")
        if "" in forms and "other" in forms:
            forms.setdefault("one", forms[""])
    paired: dict[str, list[str]] = defaultdict(list)
    for key in targets:
        stem, form = _split(key)
        forms = groups.get(stem, {})
        if form.isdigit() and "other" in forms:
            form = _categories(language)[: int(form) + 1][-1]
        if key in sources:
            paired[key].append(key)
        elif forms and not form.isdigit():
            paired[forms[source_form(form, forms)]].append(key)
    for forms in groups.values():
        if any(key in paired for key in forms.values()):
            needed = {key for form, key in forms.items() if _is_needed(key, form, language)}
            paired.update({key: [] for key in set(forms.values()) - needed - paired.keys()})
    return dict(paired)


def _split(key: str) -> tuple[str, str]:
    if not (found := _FORM.search(key)):
        return key, ""
    return key[: found.start()], found["suffix"] or " ".join(re.findall(r"\w+", found["brackets"]))


def _is_needed(key: str, form: str, language: str) -> bool:
    """i18next shows the source for a form that is missing. The others fall back on "other"."""
    return not key.endswith("]") and form in _categories(language)


@cache
def _categories(language: str) -> tuple[str, ...]:
    """The plural categories that whole numbers take, in CLDR's order."""
    from babel import Locale, UnknownLocaleError

    try:
        rule = Locale(base_language(language)).plural_form
    except UnknownLocaleError:
        return "one", "other"
    return tuple(sorted({rule(number) for number in range(200)}, key=CATEGORIES.index))
