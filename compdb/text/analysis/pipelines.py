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


def pipeline_for(language: str) -> str:
    """The pipeline that `--language` means: a code, a language's name or a pipeline's own name."""
    name = language.strip().lower()
    if re.fullmatch(r"[a-z]{2,3}_[a-z0-9]+_\w+", name):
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
    return f"{VERSION}/{pipeline_folder(pipeline).name}"
