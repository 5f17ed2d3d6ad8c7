"""The language tags that term files and their options use."""

from compdb.languages.tags import (
    find_language,
    normal_tag,
    require_language,
    same_language,
    serving_languages,
    target_languages,
)

__all__ = [
    "find_language",
    "normal_tag",
    "require_language",
    "same_language",
    "serving_languages",
    "target_languages",
]
