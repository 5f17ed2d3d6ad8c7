"""The route that adds dropped files to the corpus as a job."""

from dataclasses import dataclass
from pathlib import Path

from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.spelling import tidy
from compdb.errors import UsageError
from compdb.ingest.reports import count_actions
from compdb.web.routing import Call, Routes, Typed
from compdb.web.tasks import Task
from compdb.web.uploads import DropId, Workspace, one_or_all
from compdb.web.wording import for_page

routes = Routes()


@dataclass(frozen=True)
class Ingested:
    """The result of an ingest's task."""

    job: str
    documents: str  # such as "2 added, 1 replaced"
    stored: int
    words: int
    pairs: int
    remarks: list[str]


@routes.post
def ingest(
    call: Call, drop: DropId, job: Typed, to: Typed | None = None, language: Typed | None = None
) -> Record:
    """Start to add a drop's files. `to` is the language of their translation, and `language`
    their own: the first files settle it, and create the corpus."""
    workspace, task = call.served.workspace, Task(call, "ingest")
    files, label = workspace.drop(call.actor, drop), _label(call.corpus, workspace, job)
    files.require_complete()
    translations = files.translations(to)
    reword = for_page(call.corpus.address, workspace.job_folder(label), files.translation)

    def progress(done: int, total: int) -> None:
        task.enter("Reading the text", done / total if done else None)

    def work(corpus: Corpus) -> Ingested:
        try:
            with workspace.as_job(files, label) as folder:
                task.enter("Reading the text")
                report = corpus.ingest(
                    [one_or_all(folder)] if translations else _with_its_files(folder),
                    language=language,
                    label=label,
                    translations=translations,
                    progress=progress,
                )
        finally:
            files.discard()
        if stored := len(report.outcomes) - len(report.failed):
            task.enter("Scoring the terms")
            corpus.rescore()
        pairs = sum(sum(outcome.pairs.values()) for outcome in report.outcomes)
        remarks = list(filter(None, map(reword, reversed(report.warnings()))))
        documents = count_actions(report.outcomes)
        return Ingested(label, documents, stored, report.growth, pairs, remarks)

    return task.start(drop, work, reword)


def _label(corpus: Corpus, workspace: Workspace, job: str) -> str:
    if not (label := tidy(job)):
        raise UsageError("Name the job.")
    documents = corpus.documents() if corpus.exists() else []
    labels = {each for document in documents for each in document["labels"]}
    for other in () if label in labels else labels:
        if workspace.job_folder(other) == workspace.job_folder(label):
            raise UsageError(f"That name is too like the job “{other}”. Choose it, or another.")
    return label


def _with_its_files(folder: Path) -> list[Path]:
    """An ingest says why it cannot read a file only if the file is named."""
    return [folder, *(path for path in folder.iterdir() if path.is_file())]
