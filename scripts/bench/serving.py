"""`compdb serve` on loopback, with a large dictionary."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import psutil
from psycopg import sql

from compdb import Corpus
from compdb.accounts.directory import Accounts
from compdb.database import postgres
from scripts.bench.running import report

_PASSWORD = "only for the benchmark"
_CLIENTS, _SECONDS = 50, 60
_IN_USE, _CORPORA = 5, 50


class _Client:
    """One kept-alive connection, signed in as the administrator, or with a token."""

    def __init__(self, server: "_Server", token: str | None = None) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def ask(self, method: str, path: str, body: bytes | None = None) -> bytes:
        self._connection.request(method, f"/api/v1/{path}", body, self.headers)
        answer = self._connection.getresponse()
        content = answer.read()
        if answer.status != 200:
            raise RuntimeError(f"{path}: {answer.status} {content!r}")
        if cookie := answer.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return content

    def post(self, corpus: str | None, route: str, **fields: Any) -> Any:
        path = f"corpora/{quote(corpus)}/{route}" if corpus else route
        return json.loads(self.ask("POST", path, json.dumps(fields).encode()))


class _Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.port = urlsplit(process.stdout.readline()).port
        self.process = psutil.Process(process.pid)

    def signed_in(self) -> _Client:
        (client := _Client(self)).post(None, "sign_in", name="bench", password=_PASSWORD)
        return client


@contextmanager
def _serving() -> Iterator[_Server]:
    command = [sys.executable, "-m", "compdb", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield _Server(process)
        finally:
            process.terminate()


def measure(corpus: str, sentences: list[str], to: str, document: Path) -> None:
    """`document` is ingested into the corpus, which is also given more decisions."""
    with closing(Accounts(postgres.locate())) as accounts:
        accounts.add("bench", _PASSWORD)
        accounts.set_administrator("bench", True)
        token = accounts.new_token("bench", corpus)
    _memory(corpus, sentences, to)
    with _serving() as server:
        _speed(server, token, corpus, sentences, to)
        with _serving() as second:
            _two_processes(server, second, corpus, sentences, to)
        _under_load(server, token, corpus, sentences, to, document)


def _seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _speed(server: _Server, token: str, corpus: str, sentences: list[str], to: str) -> None:
    """By the clock, and in the server's processor time, which other work hardly alters."""
    client, path = _Client(server, token), f"corpora/{quote(corpus)}/match"

    def timed(work: Callable[[Any], object], items: list[Any], by: psutil.Process) -> list[float]:
        for item in items:  # fills the caches
            work(item)
        before = sum(by.cpu_times()[:2])
        clock = median(_seconds(work, item) for item in items * 3)
        return [clock, (sum(by.cpu_times()[:2]) - before) / len(items) / 3]

    def served(batches: list[list[str]]) -> list[float]:
        bodies = [json.dumps({"to": to, "texts": texts}).encode() for texts in batches]
        return timed(partial(client.ask, "POST", path), bodies, server.process)

    def compare(measure: str, ours: list[float], base: list[float]) -> None:
        clock, processor = (
            f"{a / b:.2f} times ({1000 * a:.2f} ms)" for a, b in zip(ours, base, strict=True)
        )
        report(measure, f"{clock}; in processor time {processor}")

    with Corpus(name=corpus) as opened:
        match = opened.glossary(to).match
    batches = [sentences[at : at + 100] for at in range(0, min(len(sentences), 20_000), 100)]
    direct = timed(lambda texts: list(map(match, texts)), batches, psutil.Process())
    compare("/match in batches of 100, against Glossary.match", served(batches), direct)
    health = timed(partial(client.ask, "GET"), ["health"] * 500, server.process)
    singles = served([[sentence] for sentence in sentences[:500]])
    compare("/match of one sentence, against the health check", singles, health)


def _two_processes(a: _Server, b: _Server, corpus: str, sentences: list[str], to: str) -> None:
    first, second = a.signed_in(), _Client(b)
    second.headers = first.headers
    answers = [c.post(corpus, "match", to=to, texts=sentences[:2_000]) for c in (first, second)]
    figure = "the same answers" if answers[0] == answers[1] else "DIFFERENT ANSWERS"
    report("two server processes, with one session", figure)


def _under_load(
    server: _Server, token: str, corpus: str, sentences: list[str], to: str, document: Path
) -> None:
    stop, failures, times, delays = threading.Event(), [], [], []

    def keep_matching(number: int) -> None:
        client = _Client(server, token)
        for sentence in cycle(sentences[number::_CLIENTS]):
            if stop.is_set():
                return
            try:
                ask = partial(client.post, corpus, "match", to=to, texts=[sentence])
                times.append(_seconds(ask))
            except (OSError, RuntimeError) as error:
                failures.append(error)
                client = _Client(server, token)

    admin = server.signed_in()
    with ThreadPoolExecutor(_CLIENTS) as pool:
        try:
            for number in range(_CLIENTS):
                pool.submit(keep_matching, number)
            end = time.monotonic() + _SECONDS
            _start_ingest(admin, corpus, document)
            for number in count():
                if time.monotonic() > end:
                    break
                admin.post(
                    corpus, "decisions", term=(term := f"zq{number} valve"), status="accepted"
                )
                delays.append(_seconds(_until_served, admin, corpus, term, to))
                time.sleep(2)
        finally:
            stop.set()
    report(
        f"{_CLIENTS} clients for {_SECONDS} s, during decisions and an ingest",
        f"{len(failures)} of {len(times) + len(failures):,} requests failed; {len(delays)} changes "
        f"were served within {max(delays):.1f} s (median {median(delays):.1f} s)",
    )
    while (task := admin.post(corpus, "task", kind="ingest"))["phase"]:
        time.sleep(0.5)
    assert task["result"]["stored"], task


def _until_served(client: _Client, corpus: str, term: str, to: str) -> None:
    while term not in [
        each["term"]
        for each in client.post(corpus, "match", to=to, texts=[term])["results"][0]["terms"]
    ]:
        time.sleep(0.02)


def _start_ingest(client: _Client, corpus: str, document: Path) -> None:
    content, file, piece = document.read_bytes(), {"side": "source", "name": document.name}, 8 << 20
    drop = client.post(corpus, "begin_drop", files=[file | {"size": len(content)}])
    for offset in range(0, len(content), piece):
        query = urlencode(file | {"drop": drop, "offset": offset})
        client.ask("PUT", f"corpora/{quote(corpus)}/upload?{query}", content[offset:][:piece])
    client.post(corpus, "ingest", drop=drop, job="bench")


def _memory(corpus: str, sentences: list[str], to: str) -> None:
    """The corpora in use are copies of the large one. The others are empty, and opened once."""
    used = [_copy(corpus, f"served {number}") for number in range(_IN_USE)]

    def megabytes(others: list[str]) -> float:
        with _serving() as server:
            client = server.signed_in()
            client.post(None, "session")
            for name in others:
                client.post(name, "pulse")
            for name in used:
                client.post(name, "match", to=to, texts=sentences[:1_000])
            return server.process.memory_info().rss / 1e6

    few = megabytes([])
    with Corpus(name="unused") as empty:
        empty.create("en")
    others = [_copy("unused", f"unused {number}") for number in range(_CORPORA - _IN_USE)]
    many = megabytes(others)
    measure = f"memory with {_CORPORA} corpora, {_IN_USE} of them in use, against {_IN_USE}"
    report(measure, f"{many / few:.2f} times ({many:.0f} MB)")
    for name in [*used, *others]:
        postgres.drop(postgres.locate(corpus=name))


def _copy(corpus: str, name: str) -> str:
    with postgres.connections.connect_to_server(postgres.locate()) as server:
        names = map(sql.Identifier, (name, corpus))
        server.execute(sql.SQL("CREATE DATABASE {} TEMPLATE {}").format(*names))
    return name
