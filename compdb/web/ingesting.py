"""The route that adds dropped files to the corpus as a job."""

from dataclasses import dataclass

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.spelling import tidy
from compdb.errors import UsageError
from compdb.web.routing import Call, Routes, Typed
from compdb.web.tasks import Task
from compdb.web.uploads import DropId, Workspace, one_or_all
from compdb.web.wording import for_page

_MOST_WARNINGS = 200

routes = Routes()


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
                    # Only of a file that is named does an ingest say why it cannot be read.
                    [one_or_all(folder)] if translations else sorted(folder.iterdir()),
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
        warnings = report.warnings(verbose=True)[::-1]  # the worst first
        shown = list(map(reword, warnings[:_MOST_WARNINGS]))
        return Ingested(label, stored, reword(report.summary()), shown, len(warnings) - len(shown))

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
