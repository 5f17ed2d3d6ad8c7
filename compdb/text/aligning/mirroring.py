"""Finding each document's translation among the files and folders of `--translation`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from compdb.errors import NotFoundError, UsageError
from compdb.text.languages.tags import base_language, find_language, require_language, same_language
from compdb.text.reading import Found, files, find_documents
from compdb.text.reading.discovery import real_path
from compdb.text.reading.formats import CONVERTIBLE, format_of

OTHER_LANGUAGE = "in another language"  # why a file was passed over

_WORDS = re.compile(r"[^\W_]+")
_REGION = r"(?:[-_+](?:r?[a-z]{2}|han[st]|latn|cyrl|\d{3}))"
_ANY_CODE = re.compile(rf"(?<![^\W_])([a-z]{{2}}){_REGION}?(?![^\W_])")


class Translation(NamedTuple):
    """A translated file or folder, with its language."""

    language: str
    path: Path


@dataclass
class FoundParallel(Found):
    """The sources that a search found, in `files`, and the translations of each."""

    translations: dict[Path, list[Translation]] = field(default_factory=dict)  # file by file
    untranslated: list[tuple[Path, str]] = field(default_factory=list)  # with the language
    without_source: list[Path] = field(default_factory=list)


def parse_translations(values: Iterable[str], language: str) -> list[Translation]:
    """The values of `--translation`, such as `de=manual/de`, in a corpus of that language."""
    translations = []
    for value in values:
        name, _, typed = value.partition("=")
        if not name.strip() or not typed or re.search(r"[/\\]", name):
            raise UsageError(
                f"--translation takes a language and a path, such as de=manual/de, not {value!r}."
            )
        tag, path = require_language(name), real_path(typed)
        if same_language(tag, language):
            raise UsageError(
                f"The translation cannot be in {tag}, the corpus's own language. "
                f"Name the {language} files first, and then give theirs with --translation."
            )
        if not files.exists(path):
            raise NotFoundError(f"--translation {value}: no such file or folder. Check the path.")
        translations.append(Translation(tag, path))
    return list(dict.fromkeys(translations))


def find_parallel(
    paths: Iterable[str | Path], translations: Sequence[Translation], language: str
) -> FoundParallel:
    """As `find_documents`, and each document's translations."""
    roots = dict.fromkeys(map(real_path, paths)).keys()
    if not translations:
        found = FoundParallel(**vars(find_documents(roots)))
        # Labels are too short to show their language, but a bundle's name shows it.
        bundles = [path for path in found.files if _may_be_bundle(path) and path not in roots]
        _pass_over_other_languages(found, bundles, language)
        return found
    named = {*roots, *(each.path for each in translations)}
    endings = {f".{tag.lower()}" for tag in (language, *(each.language for each in translations))}

    def is_plain_text(path: Path) -> bool:
        """MT tools name their files `train.en` or `output`."""
        ending = files.without_gz(path).suffix.lower()
        return ending in endings or (path in named and ending not in CONVERTIBLE)

    found = FoundParallel(**vars(find_documents(roots, is_plain_text)))
    offered = {}
    for each in translations:
        theirs = find_documents([each.path], is_plain_text)
        found.problems += (problem for problem in theirs.problems if problem not in found.problems)
        offered[each] = _own_files(each, theirs.files, roots)
    taken = {path for each, own in offered.items() for path in own if path not in roots}
    if len(roots) > 1:  # a pattern such as *.txt names the translations too
        taken |= {each.path for each in translations if not _may_hold_pairs(each)}
    found.files = [path for path in found.files if path not in taken]
    if any(_is_shared(each, roots) for each in translations):
        _pass_over_other_languages(found, found.files, language)
    sources = {path: _relative(found.routes.get(path, path), roots) for path in found.files}
    for each, own in offered.items():
        matches = _matches(sources, own, each, language)
        for source, path in matches.items():
            found.translations.setdefault(source, []).append(Translation(each.language, path))
        used = set(matches.values())
        found.without_source += (path for path in own if path not in used)
    for tag in dict.fromkeys(each.language for each in translations):
        found.untranslated += (
            (path, tag)
            for path in found.files
            if all(each.language != tag for each in found.translations.get(path, ()))
            and not _is_bilingual(path)
        )
    if found.files and not found.translations and not found.problems:
        raise UsageError(
            f"No file of {', '.join(str(each.path) for each in translations)} is named like one "
            "of the documents. Give folders that mirror each other, or one file with one file."
        )
    return found


def _is_bilingual(path: Path) -> bool:
    kind = format_of(path)
    return kind is not None and kind.is_bilingual


def _may_hold_pairs(translation: Translation) -> bool:
    """Whether the file may be given as its own translation, to name its language."""
    kind = format_of(translation.path)
    if kind and kind.module == ".xlsx":
        return not _has_code(translation.path.name, translation.language)
    return _is_bilingual(translation.path)


def _may_be_bundle(path: Path) -> bool:
    kind = format_of(path)
    is_android = path.suffix == ".xml" and path.parent.name.startswith("values")
    return is_android or (kind is not None and kind.is_keyed)


def _is_shared(translation: Translation, roots: Collection[Path]) -> bool:
    """Whether the translation's folder holds the sources too."""
    return files.is_folder(translation.path) and any(
        root.is_relative_to(translation.path) for root in roots
    )


def _own_files(
    translation: Translation, found: list[Path], roots: Collection[Path]
) -> dict[Path, Path]:
    """The translated files, each with its path below their folder."""
    relative = {path: _relative(path, [translation.path]) for path in found}
    if not _is_shared(translation, roots):
        return relative
    tag = translation.language
    exact = {path: name for path, name in relative.items() if tag.lower() in _dashed(name)}
    candidates = exact if "-" in tag and exact else relative
    return {path: name for path, name in candidates.items() if _has_code(str(name), tag)}


def _dashed(path: Path) -> str:
    return re.sub(r"_|-r(?=[A-Z]{2})", "-", str(path)).lower()


def _relative(path: Path, roots: Collection[Path]) -> Path:
    above = [folder for folder in path.parents if folder in roots]
    return path.relative_to(above[0]) if above else Path(path.name)


def _pass_over_other_languages(found: FoundParallel, among: list[Path], language: str) -> None:
    """Beside `guide.md` and `guide.de.md`, `guide.fr.md` is no source."""
    levels = list(zip(*(path.parent.parts for path in among), strict=False))
    above = next((n for n, names in enumerate(levels) if len(set(names)) > 1), len(levels))
    names = {path: Path(*path.parts[above:]) for path in among}
    plain = {path: _key(name, _codes(language)) for path, name in names.items()}
    keys = set(plain.values())

    def is_other(path: Path) -> bool:
        codes = filter(find_language, _ANY_CODE.findall(str(names[path]).lower()))
        others = (_key(names[path], _codes(language, code)) for code in codes)
        return any(key != plain[path] and key in keys for key in others)

    kept = [path for path in found.files if not (path in plain and is_other(path))]
    found.passed_over += Counter({OTHER_LANGUAGE: len(found.files) - len(kept)})
    found.files = kept


def _matches(
    sources: dict[Path, Path], targets: dict[Path, Path], translation: Translation, language: str
) -> dict[Path, Path]:
    """Each source's translation: by the same name, or else by ever less of the name."""
    if translation.path in sources:
        return {translation.path: translation.path}
    documents = [path for path in sources if not _is_bilingual(path)] or [*sources]
    if len(documents) == 1 and translation.path in targets:
        return {documents[0]: translation.path}
    codes = _codes(language, translation.language)
    keys: list[Callable[[Path], Hashable]] = [
        lambda name: name,
        lambda name: _key(name, codes),
        lambda name: _key(name.with_suffix(""), codes),
    ]
    matches: dict[Path, Path] = {}
    for key in keys:
        matches |= _unique_matches(sources, targets, matches, key)
    # Where the folders are not laid out alike, a file's own name is all there is.
    return matches or _unique_matches(
        sources, targets, {}, lambda name: _key(Path(name.name), codes)
    )


def _unique_matches(
    sources: dict[Path, Path],
    targets: dict[Path, Path],
    known: dict[Path, Path],
    key: Callable[[Path], Hashable],
) -> dict[Path, Path]:
    groups: dict[Hashable, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
    for side, (names, done) in enumerate(((sources, set(known)), (targets, set(known.values())))):
        for path, name in names.items():
            if path not in done:
                groups[key(name)][side].append(path)
    return {own[0]: other[0] for own, other in groups.values() if len(own) == len(other) == 1}


def _key(name: Path, codes: re.Pattern[str]) -> tuple[str, ...]:
    """The words of a path but for its language: `de/app_de.json` gives ("app", "json")."""
    return tuple(_WORDS.findall(codes.sub("", str(name).lower().replace("base.lproj", "lproj"))))


def _has_code(name: str, tag: str) -> bool:
    return _codes(tag).search(name.lower()) is not None


@cache
def _codes(*tags: str) -> re.Pattern[str]:
    """Matches the languages in a path: `de`, `de_DE`, `de-rAT`, `deu`, `german`, `deutsch`."""
    from babel import Locale, UnknownLocaleError
    from babel.core import get_global

    names = {code for tag in tags for code in (tag.partition("-")[0], base_language(tag))}
    for code in sorted(names):
        names |= {alias for alias, own in get_global("language_aliases").items() if own == code}
        with suppress(UnknownLocaleError):
            names |= {Locale(code).get_language_name(locale) or code for locale in ("en", code)}
    either = "|".join(re.escape(name.lower()) for name in sorted(names))
    return re.compile(rf"(?<![^\W_])(?:{either}){_REGION}{{0,2}}(?![^\W_])")
