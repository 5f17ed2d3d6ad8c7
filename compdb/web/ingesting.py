"""The route that adds dropped files to the corpus as a job."""

import json
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from pydantic_core import to_json

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.spelling import tidy
from compdb.errors import ServerError, UsageError
from compdb.notices import Rewording
from compdb.web.corpora import Corpora, ServedCorpus, Site
from compdb.web.processes import run_process
from compdb.web.routing import Call, Routes, Typed
from compdb.web.status import require_built_in
from compdb.web.tasks import ORDER, Task, Work, is_abandoned
from compdb.web.uploads import DropId, Workspace, incoming_folder, one_or_all
from compdb.web.wording import for_page

_MOST_WARNINGS = 200

routes = Routes()


@dataclass(frozen=True)
class Order:
    """All that a process needs to ingest a drop."""

    site: str
    corpus: str
    actor: str
    drop: str
    job: str
    to: str | None
    language: str | None


@dataclass(frozen=True)
class Ingested:
    """The result of an ingest's task."""

    job: str
    stored: int  # documents
    summary: str
    warnings: list[str]
    more_warnings: int


@routes.post(Right.MANAGE)
def ingest(
    call: Call, drop: DropId, job: Typed, to: Typed | None = None, language: Typed | None = None
) -> Record:
    """Start to add a drop's files. `to` is the language of their translation, and `language`
    their own: the first files settle it, and create the corpus."""
    served = call.served
    if served.site.is_team:
        call.corpus.login()  # it must exist: only `create_corpus` makes one for a team
    if language:
        require_built_in(language)
    label = _label(call.corpus, served.workspace, job)
    served.workspace.drop(call.actor, drop).require_complete()
    order = Order(served.site.id, served.name, call.actor, drop, label, to, language)
    task = Task(served, call.actor, "ingest")
    work, reword = _prepared(served, task, order)
    if not served.site.is_team:
        return task.start(drop, work, reword)
    state = task.submit(drop, to_json(order))
    _in_background(served.site, task.order)
    return state


def resume_orders(corpora: Corpora) -> None:
    """Take up the ingests whose process has died, as in a restart of the machine."""
    for path in incoming_folder(corpora.default).glob(f"{corpora.site.id}-*/{ORDER}"):
        if is_abandoned(path):
            _in_background(corpora.site, path)


def run_order(path: str) -> None:
    order = Order(**json.loads(content := Path(path).read_bytes()))
    served = ServedCorpus(Site(None, order.site, is_team=True), order.corpus)
    task = Task(served, order.actor, "ingest")
    task.take_up(content, order.drop, *_prepared(served, task, order))


def _in_background(site: Site, order: Path) -> None:
    arguments = [site.url, "ingest", str(order)]
    threading.Thread(target=run_process, args=arguments, name="task", daemon=True).start()


def _prepared(served: ServedCorpus, task: Task, order: Order) -> tuple[Work, Rewording]:
    workspace, label = served.workspace, order.job
    files = workspace.drop(order.actor, order.drop)
    translations = files.translations(order.to)
    reword = for_page(served.open().address, workspace.job_folder(label), files.translation)

    def progress(done: int, total: int) -> None:
        task.enter("Reading the text", done / total if done else None)

    def work(corpus: Corpus) -> Ingested:
        try:
            task.enter("Waiting for other files to be read")
            with workspace.as_job(files, label) as folder:
                task.enter("Reading the text")
                report = corpus.ingest(
                    # Only of a file that is named does an ingest say why it cannot be read.
                    [one_or_all(folder)] if translations else sorted(folder.iterdir()),
                    language=order.language,
                    label=label,
                    translations=translations,
                    progress=progress,
                )
            if stored := len(report.outcomes) - len(report.failed):
                task.enter("Scoring the terms")
                corpus.rescore()
        finally:
            if not (isinstance(sys.exception(), ServerError) and task.order.exists()):
                files.discard()  # otherwise the order is tried again
        warnings = report.warnings(verbose=True)[::-1]  # the worst first
        shown = list(map(reword, warnings[:_MOST_WARNINGS]))
        return Ingested(label, stored, reword(report.summary()), shown, len(warnings) - len(shown))

    return work, reword


def _label(corpus: Corpus, workspace: Workspace, job: str) -> str:
    if not (label := tidy(job)):
        raise UsageError("Name the job.")
    documents = corpus.documents() if corpus.exists() else []
    labels = {each for document in documents for each in document["labels"]}
    for other in () if label in labels else labels:
        if workspace.job_folder(other) == workspace.job_folder(label):
            raise UsageError(f"That name is too like the job “{other}”. Choose it, or another.")
    return label
