"""The routes for programs: an MT pipeline, or a translator's tool."""

import threading
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Literal

from fastapi import Response
from msgspec.json import encode
from pydantic import Field

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.files import choose_format
from compdb.dictionary.glossaries import CurrentGlossary
from compdb.dictionary.glossary.glossary import Glossary
from compdb.errors import UsageError
from compdb.web.routing import Call, Count, Routes, Typed
from compdb.web.wording import for_programs

Language = Annotated[str, Field(max_length=100, examples=["de"])]
From = Annotated[Language | None, Field(alias="from", description="Default: the corpus's own.")]
Format = Literal[
    "deepl", "google", "amazon", "omegat", "csv", "tsv", "xlsx", "jsonl", "tbx", "tbx3"
]

_MOST_SEGMENTS = 10_000
_KEPT_GLOSSARIES = 32

routes = Routes()


@dataclass(frozen=True)
class Pair:
    """A segment to check. Its `id` comes back with its findings."""

    source: str
    target: str
    id: str | int | None = None


class Glossaries:
    """A corpus's glossaries that were last asked for, kept up to date over one connection."""

    def __init__(self) -> None:
        self._corpus: Corpus | None = None
        self._current: dict[tuple[str, str | None], CurrentGlossary] = {}
        # Requests wait while one is loaded: they would be out of date, and slow the loading.
        self._loading = threading.Lock()
        self.checking = threading.Lock()  # a glossary's stemmers and taggers are for one thread

    def get(self, call: Call, to: str, source: str | None) -> tuple[Glossary, list[str]]:
        """The glossary, and why it has no translations, if so."""
        with self._loading:
            self._corpus = self._corpus or call.served.open()
            self._corpus.close_if_lost()
            current = self._current.pop((to, source), None)
            current = current or self._corpus.current_glossary(to, source)
            self._current[to, source] = current
            if len(self._current) > _KEPT_GLOSSARIES:
                del self._current[next(iter(self._current))]
            return current(), current.lacking

    def close(self) -> None:
        with self._loading:
            if self._corpus:
                self._corpus.close()


def _json(results: object) -> Response:
    return Response(encode({"results": results}), media_type="application/json")


@routes.post(Right.LOOK_UP)
def match(
    call: Call,
    to: Language,
    texts: Annotated[list[str], Field(max_length=_MOST_SEGMENTS)],
    source: From = None,
) -> Response:
    """The entries that apply to each text. Each of the `results` is a line of `compdb match`."""
    glossary, _ = call.served.shared(Glossaries).get(call, to, source)
    return _json([{"text": text, "terms": glossary.match(text)} for text in texts])


@routes.post(Right.LOOK_UP)
def check(
    call: Call,
    to: Language,
    segments: Annotated[list[Pair], Field(max_length=_MOST_SEGMENTS)],
    source: From = None,
) -> Response:
    """Each segment's findings. Each of the `results` is a line of `compdb check -`."""
    glossaries = call.served.shared(Glossaries)
    glossary, lacking = glossaries.get(call, to, source)
    with glossaries.checking:
        found = glossary.check_all([(each.source, each.target) for each in segments])
    # Without it, no findings would pass for a clean check.
    unchecked = {"error": for_programs(lacking[0])} if lacking else {}
    results = []
    for number, (segment, findings) in enumerate(zip(segments, found, strict=True), 1):
        id_ = number if segment.id is None else segment.id
        rows = [finding.as_record() | {"path": "-", "segment": id_} for finding in findings]
        results.append({"id": id_, "findings": rows, **unchecked})
    return _json(results)


@routes.get(Right.DOWNLOAD)
def glossary(
    call: Call,
    format: Format,
    to: Language | None = None,
    source: From = None,
    domain: Typed | None = None,
) -> Response:
    """What is approved, without examples or suggestions. It has an ETag, and may answer 304."""
    version = call.corpus.dictionary_version()
    tag = sha256(ascii([call.corpus.address.corpus, version, format, to, source, domain]).encode())
    headers = {"ETag": f'"{tag.hexdigest()[:32]}"'}
    if headers["ETag"] in call.request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    file, chosen = BytesIO(), choose_format(None, format)
    if not to and chosen.glossary:
        raise UsageError(f"A {format} glossary needs its language. Add one such as to=de.")
    call.corpus.export(
        file, served=True, by="frequency", to=to, source=source, domain=domain, format=format
    )
    headers["Content-Disposition"] = f'attachment; filename="glossary{chosen.suffixes[0]}"'
    kind = "application/octet-stream" if format == "xlsx" else "text/plain; charset=utf-8"
    return Response(file.getvalue(), headers=headers, media_type=kind)


@routes.get(Right.DOWNLOAD, path="omegat/{token}/{to}.txt")
def omegat(call: Call, token: Typed, to: Language) -> Response:
    """The glossary for OmegaT, which can send no header. It takes only a glossary token."""
    return glossary(call, "omegat", to)


@routes.get(Right.READ)
def contexts(call: Call, term: Typed, n: Count = 20, to: Language | None = None) -> list[Record]:
    """A term's sentences, as `compdb contexts` gives them."""
    return call.corpus.contexts(term, n, to=to)


@routes.post(Right.DECIDE)
def decisions(
    call: Call, term: Typed, status: Literal["accepted", "rejected", "deferred"]
) -> Record:
    """Decide a term. Gives its entry."""
    (entry,) = call.corpus.decide([term], status)
    call.served.rescorer.request()
    # Many JSON readers would round an id of 63 bits.
    return entry | {name: str(entry[name]) for name in ["candidate_id"] if entry.get(name)}
