"""A worker's task: files to the lines and pairs that an ingest stores, packed to travel."""

import pickle
import shutil
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO, Any, NamedTuple

from compdb.errors import CompdbError
from compdb.ingest.lines import lines_of, pack_markup
from compdb.runtime.batching import batches_by_size
from compdb.text import aligning, reading
from compdb.text.aligning import ParallelReader, ParallelReading, Translation
from compdb.text.analysis.tokens import word_count
from compdb.text.reading.files import place_for_copy
from compdb.text.reading.reader import LateReadError

MOST_BYTES = 8 << 20  # of a task's files, and of its result, that travel in memory
_BATCH_CHARACTERS = 1 << 16


class ReadRequest(NamedTuple):
    """Files for a worker to read. Paths are strings, since it may run on another system."""

    language: str
    reader: int  # see `reading.VERSION`
    files: dict[str, list[tuple[str, str]]]  # each with its translations' languages and paths


@dataclass
class FileSummary:
    """What is known of a file that was read, apart from its lines and pairs."""

    error: str | None
    foreign: dict[str, int]
    unread: list[str]
    unaligned: dict[str, int]
    included: set[Path | None]
    digest: bytes = b""  # of its text
    markup: bytes = b""
    words: int = 0  # roughly
    is_pretagged: bool = False
    # The sizes of their packed batches, which follow those of the file before.
    line_sizes: list[int] = field(default_factory=list)
    pair_sizes: list[int] = field(default_factory=list)


class ReadResult(NamedTuple):
    """A worker's answer to a `ReadRequest`."""

    summaries: list[FileSummary]
    batches: bytes | None  # none if they are too many to travel in memory


class _Readers(threading.local):
    """Kept from task to task, since their child processes are slow to start."""

    def __init__(self) -> None:
        self.by_language: dict[str, ParallelReader] = {}
        self.translations: dict[Path, list[Translation]] = {}  # of the task at hand


_readers = _Readers()


def close_readers() -> None:
    while _readers.by_language:
        _readers.by_language.popitem()[1].close()


def prepare(request: ReadRequest, overflow: Path | None) -> ReadResult:
    """Batches that are too many for the result go to the file `overflow`, or nowhere."""
    if request.reader != reading.VERSION:
        raise CompdbError(
            f"A worker has version {reading.VERSION} of the file readers, but this command has "
            f"{request.reader}. Install the same compdb on every worker."
        )
    _readers.translations.clear()
    for path, others in request.files.items():
        _readers.translations[Path(path)] = [Translation(tag, Path(at)) for tag, at in others]
    language, translations = request.language, _readers.translations
    if language not in _readers.by_language:
        is_early = not any(translations.values())  # an alignment needs all blocks first
        _readers.by_language[language] = ParallelReader(
            language, translations, starts_early=is_early
        )
    readings = _readers.by_language[language].read(translations)
    with SpooledTemporaryFile(MOST_BYTES) as out:
        summaries = [_summarise(each, language, out) for each in readings]
        size = out.tell()
        out.seek(0)
        if size <= MOST_BYTES:
            return ReadResult(summaries, out.read())
        if overflow:
            overflow.parent.mkdir(0o700, exist_ok=True)
            with overflow.open("wb") as file:
                shutil.copyfileobj(out, file)
        return ReadResult(summaries, None)


def prepare_copies(
    request: ReadRequest, copies: dict[str, tuple[tuple[str, ...], bytes]]
) -> ReadResult:
    """For a worker that cannot see the files: it is given the parts of each path, and the bytes."""
    with TemporaryDirectory(prefix="compdb-") as folder:
        here = {}
        for number, (path, (parts, content)) in enumerate(copies.items()):
            copy = place_for_copy(Path(folder, str(number)), parts)
            copy.write_bytes(content)
            here[path] = str(copy)
        files = {
            here[path]: [(language, here[other]) for language, other in others]
            for path, others in request.files.items()
        }
        result = prepare(request._replace(files=files), None)
    for summary, (path, others) in zip(result.summaries, request.files.items(), strict=True):
        for named in (path, *(other for _, other in others)):
            summary.error = summary.error and summary.error.replace(here[named], named)
            summary.unread = [note.replace(here[named], named) for note in summary.unread]
        summary.included = {None} if summary.included else set()  # they were not copied
    return result


def _summarise(read: ParallelReading, language: str, out: IO[bytes]) -> FileSummary:
    """In one pass, so that it keeps up with a file that is still being read."""
    summary = FileSummary(read.error, read.foreign, read.unread, read.unaligned, read.included)
    digest, markup, start = sha256(), [], out.tell()

    def blocks() -> Iterator[reading.Block]:
        for some in batches_by_size(read.blocks(), _BATCH_CHARACTERS, lambda at: len(at.text)):
            if found := list(aligning.pairs_of(some)):
                summary.pair_sizes.append(pairs.write(_by_columns(found)))
            for block in some:
                tokens = block.tokens and repr([tuple(token) for token in block.tokens])
                digest.update((tokens or block.text).encode() + b"\n")
                summary.words += word_count(block.text)
            summary.is_pretagged = bool(some[-1].tokens)
            yield from some

    with SpooledTemporaryFile(MOST_BYTES) as pairs:
        try:
            all_lines = lines_of(blocks(), language)
            for lines in batches_by_size(all_lines, _BATCH_CHARACTERS, lambda at: len(at.text)):
                markup.append(pack_markup(lines))
                summary.line_sizes.append(out.write(_by_columns(lines)))
        except LateReadError as error:
            out.truncate(out.seek(start))
            return _summarise(ParallelReading(read.path, str(error)), language, out)
        pairs.seek(0)
        shutil.copyfileobj(pairs, out)
    summary.digest, summary.markup = digest.digest(), b"".join(markup)
    return summary


def _by_columns(records: Iterable[tuple[Any, ...]]) -> bytes:
    """Many times as quick to unpack as a list of named tuples."""
    return pickle.dumps(list(zip(*records, strict=True)))
