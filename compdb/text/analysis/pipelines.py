"""Finds the spaCy pipeline of a language, fetching it on first use, without importing spaCy."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from compdb.errors import UsageError
from compdb.runtime.downloads import cache_folder, fetch
from compdb.text.analysis import VERSION
from compdb.text.languages import all_profiles, profile

_SERIES = "3.8"  # pipelines work with one minor version of spaCy
_UNSERVED = {
    **dict.fromkeys(
        ["bo", "dz", "km", "lo", "lzh", "my", "th", "wuu", "yue"],
        "its language has no spaces between words",
    ),
    "ko": "Korean joins its particles to the words before them",
    "vi": "Vietnamese has spaces between the syllables of a word",
}


def pipeline_for(language: str) -> str:
    """The pipeline that `--language` means: a code, a language's name or a pipeline's own name."""
    name = language.strip().lower()
    if re.fullmatch(r"[a-z]{2,3}_[a-z0-9]+_\w+", name):
        _refuse_unserved(name)
        return name
    tagged = [each for each in all_profiles() if each.pipeline]
    chosen = next((each for each in tagged if each.name.lower() == name), None) or profile(name)
    if not chosen.pipeline:
        codes = ", ".join(each.code for each in tagged)
        raise UsageError(
            f"Unknown language '{language}'. Choose from {codes}, "
            "or name a spaCy pipeline, such as es_core_news_md."
        )
    return chosen.pipeline


def _refuse_unserved(pipeline: str) -> None:
    """compdb gives a pipeline its own tokens, cut at spaces, so it needs a language with those."""
    rules = profile(language_of(pipeline))
    if rules.segmentation and pipeline != rules.pipeline:
        raise UsageError(
            f"compdb cuts {rules.name} into words with a segmenter of its own, and cannot use the "
            f"pipeline {pipeline}. Give --language {rules.code}."
        )
    if reason := _UNSERVED.get(rules.code):
        raise UsageError(
            f"The pipeline {pipeline} cannot be used: {reason}, and compdb has no segmenter for "
            "it. It can still be the language of your translations."
        )


def require_analyser(language: str) -> None:
    """Fail early if a language is unknown, or its segmenter or named pipeline is missing."""
    pipeline = pipeline_for(language)
    if pipeline == language.strip().lower() or profile(language_of(pipeline)).segmentation:
        analyser_version(pipeline)


def language_of(pipeline: str) -> str:
    return pipeline.split("_")[0]


@cache
def pipeline_folder(pipeline: str) -> Path:
    installed = find_spec(pipeline)
    if installed and installed.origin:
        package = Path(installed.origin).parent
    else:
        target = cache_folder() / "models" / f"{pipeline}-{_SERIES}"
        fetch(f"spacy-model-{pipeline} {_SERIES}.*", target, dependencies=False)
        package = target / "site-packages" / pipeline
    version = json.loads((package / "meta.json").read_bytes())["version"]
    return package / f"{pipeline}-{version}"


def analyser_version(pipeline: str) -> str:
    """Names everything that decides tokens and tags; a corpus never mixes two."""
    if segmentation := profile(language_of(pipeline)).segmentation:
        return f"{VERSION}/{segmentation.versions()}"
    return f"{VERSION}/{pipeline_folder(pipeline).name}"
