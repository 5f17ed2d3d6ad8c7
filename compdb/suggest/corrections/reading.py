"""The post-edited segments of some files, with drafts from the files themselves or from others."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from compdb.errors import UsageError
from compdb.suggest.corrections.edits import PostEdit
from compdb.suggest.model.indexing import MAX_CHARACTERS
from compdb.text.aligning import ParallelReader, Translation, find_parallel
from compdb.text.languages.tags import serving_languages
from compdb.text.reading import Block
from compdb.text.reading.blocks import Target
from compdb.text.reading.formats import format_of

_NO_FINAL = "it holds no final translation. Give that with --translation LANGUAGE=PATH."
_GIVE_DRAFTS = "Give the engine's output with --machine LANGUAGE=PATH."


class PostEditReader:
    """Reads once. Afterwards, `problems` and `passed_over` say what it could not use."""

    def __init__(self, language: str, wanted: Sequence[str]) -> None:
        self._language, self._wanted = language, wanted
        self.inputs: set[Path] = set()
        self.problems: list[str] = []  # files that gave nothing
        self._failed: set[Path] = set()  # sources that have a problem already
        self.passed_over = Counter[str]()  # segments, by reason

    def read(
        self, paths: Sequence[str], finals: Sequence[Translation], drafts: Sequence[Translation]
    ) -> Iterator[PostEdit]:
        given = [each.language for each in drafts]
        if len(set(given)) < len(given) or len({each.language for each in finals}) < len(finals):
            raise UsageError("A language can have one final text and one draft. Give only one.")
        if drafts and not finals and all(map(_is_monolingual, paths)):
            raise UsageError(f"{paths[0]}: {_NO_FINAL}")
        # An unnamed database is a temporary file, so the drafts take no memory.
        with closing(sqlite3.connect("")) as shelf:
            shelf.executescript(
                "CREATE TABLE drafts (language, path, source, text);"
                "CREATE INDEX by_source ON drafts (source, path, language)"
            )
            for draft in drafts:
                rows = (
                    (draft.language, str(path), block.text, target.text)
                    for path, blocks in self._files(paths, [draft], finals)
                    for block in blocks
                    for target in _in_language(block, draft.language)
                )
                shelf.executemany("INSERT INTO drafts VALUES (?, ?, ?, ?)", rows)
            self.problems = [each.replace("--translation", "--machine") for each in self.problems]
            for path, blocks in self._files(paths, finals, drafts):
                yield from self._of_file(path, blocks, finals, given, shelf)

    def _files(
        self, paths: Sequence[str], own: Sequence[Translation], others: Sequence[Translation]
    ) -> Iterator[tuple[Path, Iterator[Block]]]:
        """`others` may lie among the sources, and are none."""
        found = find_parallel(paths, own, self._language)
        named = set(map(Path.resolve, map(Path, paths)))
        apart = [each.path for each in others if each.path not in named]
        sources = [path for path in found.files if not any(map(path.is_relative_to, apart))]
        sources = [path for path in sources if path not in self._failed]
        self.inputs.update(sources, (each.path for each in own))
        self.problems += (f"{path}: {problem}" for path, problem in found.problems)
        with ParallelReader(self._language, found.translations) as reader:
            for reading in reader.read(p for p in sources if not own or p in found.translations):
                if reading.error:
                    self._fail(reading.path, reading.error)
                else:
                    yield reading.path, iter(reading.blocks())
        for path in (path for path in sources if own and path not in found.translations):
            self._fail(path, f"it has no counterpart in {', '.join(str(e.path) for e in own)}")

    def _fail(self, path: Path, reason: str) -> None:
        self._failed.add(path)
        self.problems.append(f"{path}: {reason.removesuffix('.')}.")

    def _of_file(
        self,
        path: Path,
        blocks: Iterator[Block],
        finals: Sequence[Translation],
        drafted: list[str],
        shelf: sqlite3.Connection,
    ) -> Iterator[PostEdit]:
        reasons = Counter[str]()
        for number, block in enumerate(blocks, 1):
            named = [each for final in finals for each in _in_language(block, final.language)]
            for target in named if finals else block.translations:
                language = target.language or next(iter([*self._wanted, *drafted]), "")
                if self._wanted and not any(serving_languages(w, [language]) for w in self._wanted):
                    reasons["in another language"] += 1
                    continue
                draft = target.draft
                if tags := [tag for tag in drafted if serving_languages(tag, [language])]:
                    draft = _take(shelf, tags[0], path, block.text)
                reasons[reason := _why_not(block, target, draft, language)] += 1
                if not reason:
                    yield PostEdit(
                        language, block.text, draft, target.text, str(path), block.id or number
                    )
        # A folder may hold files of several languages, of which the user has chosen one.
        is_unwanted = reasons.pop("in another language", 0) and not reasons
        if not reasons.pop("", 0) and not is_unwanted:
            self._fail(path, _why_nothing(reasons, drafted))
        self.passed_over += reasons


def _is_monolingual(path: str) -> bool:
    """Whether the extension names no known format, as in plain text called `train.en`."""
    return Path(path).is_file() and not format_of(Path(path))


def _in_language(block: Block, language: str) -> list[Target]:
    """A translation from another file comes after the block's own."""
    own = (t for t in block.translations if serving_languages(language, [t.language or language]))
    return [target._replace(language=language) for target in own][-1:]


def _take(shelf: sqlite3.Connection, language: str, path: Path, source: str) -> str:
    """A source that is repeated gets its drafts in their order."""
    query = "SELECT rowid, text FROM drafts WHERE source = ? AND path = ? AND language = ? LIMIT 1"
    id_, text = shelf.execute(query, (source, str(path), language)).fetchone() or (None, "")
    shelf.execute("DELETE FROM drafts WHERE rowid = ?", (id_,))
    return text


def _why_not(block: Block, target: Target, draft: str, language: str) -> str:
    reasons = {
        "without a final translation": not target.text or target.state in ("rejected", "unused"),
        "in an unnamed language": not language,
        "without a draft": not draft,
        "locked": block.is_locked,
        "too long": max(map(len, (block.text, target.text, draft))) > MAX_CHARACTERS,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _why_nothing(reasons: Counter[str], drafted: list[str]) -> str:
    if reasons["in an unnamed language"]:
        return "it does not name its target language. Give --to LANGUAGE."
    if reasons["without a draft"] and drafted:
        return (
            "no draft in its language could be paired with it. Give the right one with --machine."
        )
    if reasons["without a draft"]:
        return f"it holds no draft of an MT engine. {_GIVE_DRAFTS}"
    return _NO_FINAL
