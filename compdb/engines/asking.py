"""Asks an engine whatever it has not answered yet, and stores each batch as it comes back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from threading import Event
from typing import Protocol

from compdb.database.connection import Store
from compdb.engines.access import key_from
from compdb.engines.questions import Question, Task
from compdb.engines.registry import Engine
from compdb.errors import EngineError, UsageError
from compdb.notices import log
from compdb.runtime.batching import batches, batches_by_size

Progress = Callable[[int, int], None]

_BYTES_IN_A_TOKEN = 3.5  # of JSON in UTF-8, which holds roughly for all scripts
_BYTES_IN_A_REQUEST = 10_000  # so that a request and its reply fit a context of 8,000 tokens
_USELESS_REPLIES = 3  # in a row, after which paying for more makes no sense


class Client(Protocol):
    """A connection to an engine."""

    def answers(self, task: Task, questions: Sequence[Question]) -> dict[int, object]: ...

    def close(self) -> None: ...


@dataclass
class EngineReport:
    """What was sent to an engine or, in a dry run, would be."""

    engine: str
    host: str
    sent: str
    known: int  # questions with a stored answer, which are not sent
    questions: int
    requests: int
    tokens: int  # an estimate, for the requests without their replies
    answered: int = 0
    dropped: int = 0  # answers that did not fit; they are not asked for again
    unanswered: int = 0  # left out of a reply, or in one that was unusable

    def describe(self) -> str:
        requests = f"{self.requests:,} request{'s' * (self.requests != 1)}"
        return (
            f"{self.sent} to {self.host} (engine {self.engine}): {self.questions:,} in {requests}, "
            f"about {float(f'{self.tokens:.2g}'):,.0f} tokens"
        )


def ask(
    store: Store,
    engine: Engine,
    task: Task,
    questions: Sequence[Question],
    *,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> tuple[list[str | None], EngineReport]:
    """Each question's answer, or None. Call it with no transaction open and no lock held."""
    assert store.is_idle
    if engine.api == "deepl" and not task.as_translation:
        raise UsageError(f"The engine {engine.name} only translates. Name a language model.")
    origin = {
        "engine": engine.name,
        "model": engine.model,
        "task": task.name,
        "version": task.version,
    }
    keys = list(map(task.key, questions))
    known = dict(store.rows("stored_answers", questions=keys, **origin))
    new = {key: each for key, each in zip(keys, questions, strict=True) if key not in known}
    requests = list(_requests(engine, task, list(new.values())))
    tokens = round(sum(_size(engine, task, each) for each in requests) / _BYTES_IN_A_TOKEN)
    report = EngineReport(
        engine.name, engine.host, task.sent, len(known), len(new), len(requests), tokens
    )
    if requests and not dry_run:
        with closing(_connect(engine)) as client:
            log.info("Sending %s.", report.describe())
            for batch, replied in _replies(client, engine, task, requests):
                asked = [batch[at] for at in replied]
                answers = list(map(task.validate, asked, replied.values()))
                store.run(
                    "store_answers",
                    questions=list(map(task.key, asked)),
                    terms=[each.term for each in asked],
                    answers=answers,
                    language=task.target,
                    **origin,
                )
                known.update(zip(map(task.key, asked), answers, strict=True))
                report.dropped += answers.count(None)
                report.answered += len(answers) - answers.count(None)
                report.unanswered += len(batch) - len(asked)
                if progress:
                    progress(report.answered + report.dropped + report.unanswered, len(new))
        _require_answers(report)
    return list(map(known.get, keys)), report


def _requests(engine: Engine, task: Task, questions: list[Question]) -> Iterator[list[Question]]:
    """DeepL takes one context for a request, so each of its questions goes alone."""
    for batch in batches(questions, 1 if engine.api == "deepl" else task.questions_in_a_request):
        yield from batches_by_size(batch, _BYTES_IN_A_REQUEST, lambda q: len(str(q[0]).encode()))


def _size(engine: Engine, task: Task, questions: list[Question]) -> int:
    if engine.api == "deepl" and task.as_translation:
        return len("".join(task.as_translation(questions[0])).encode())
    return len("".join(task.messages(questions)).encode())


def _connect(engine: Engine) -> Client:
    key = key_from(engine.key_env) if engine.key_env else None
    if engine.api == "deepl":
        from compdb.engines.deepl_account import DeepLAccount

        return DeepLAccount(key or "", engine.url)
    from compdb.engines.chat import ChatModel

    return ChatModel(engine.url, engine.model, key)


def _replies(
    client: Client, engine: Engine, task: Task, requests: list[list[Question]]
) -> Iterator[tuple[list[Question], dict[int, object]]]:
    """After a failure no request starts, but those under way are paid for, and so are kept."""
    failures: list[str] = []
    stopped = Event()

    def send(batch: list[Question]) -> tuple[list[Question], dict[int, object]] | None:
        try:
            return None if stopped.is_set() else (batch, client.answers(task, batch))
        except EngineError as error:
            failures.append(str(error))
            stopped.set()
            return None

    useless = 0
    # Unlike an executor's, this pool's threads do not keep the process alive after Ctrl-C.
    with ThreadPool(min(engine.parallel, len(requests))) as pool:
        for reply in filter(None, pool.imap_unordered(send, requests)):
            useless = 0 if reply[1] else useless + 1
            if useless == _USELESS_REPLIES:
                failures.append(_UNUSABLE)
                stopped.set()
            yield reply
    if failures:
        raise EngineError(
            f"The engine {engine.name} at {engine.host} failed. {failures[0]} The answers so far "
            "are stored, and the same command goes on from there."
        )


_UNUSABLE = "Its replies are cut off, or are not the JSON that was asked for. Use a larger model."


def _require_answers(report: EngineReport) -> None:
    if report.unanswered == report.questions:
        raise EngineError(f"The engine {report.engine} at {report.host} failed. {_UNUSABLE}")
    if report.dropped:
        log.warning("Answers that did not fit, and were dropped: %s.", f"{report.dropped:,}")
    if report.unanswered:
        log.warning(
            "Questions that the engine left open: %s. The same command asks them again.",
            f"{report.unanswered:,}",
        )
