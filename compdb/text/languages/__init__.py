"""What is particular to each language: one profile for each, in `profiles/`.

A language with no file there gets the defaults of `Profile`, so any language can be a target.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from compdb.text.languages import profiles
from compdb.text.languages.base import Profile
from compdb.text.languages.tags import base_language

__all__ = ["Profile", "all_profiles", "profile"]


@cache
def _codes() -> list[str]:
    return sorted(module.name for module in iter_modules(profiles.__path__))


@cache
def profile(language: str) -> Profile:
    """The profile of a tag such as `de` or `pt-BR`."""
    code = base_language(language.lower().replace("_", "-"))
    if code not in _codes():
        return Profile(code, code)
    return import_module(f"{profiles.__name__}.{code}").PROFILE


def all_profiles() -> list[Profile]:
    return [profile(code) for code in _codes()]
