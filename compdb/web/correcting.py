"""The routes that find the corrected terms of dropped post-edits."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Response

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.notices import Rewording
from compdb.suggest.corrections.report import CorrectionReport
from compdb.web.routing import Call, Routes, Typed
from compdb.web.tasks import Task
from compdb.web.uploads import Drop, DropId, one_or_all
from compdb.web.wording import for_page

MOST_ROWS = 500

routes = Routes()


@routes.post(Right.READ)
def corrections(call: Call, drop: DropId, to: Typed | None = None) -> Record:
    """Start to compare a drop's drafts and final texts. They are kept until you compare others."""
    workspace, task = call.served.workspace, Task(call.served, call.actor, "corrections")
    files, last = workspace.drop(call.actor, drop), task.state()
    files.require_complete()
    reword = for_page(call.corpus.address, files.source, files.translation, files.machine)

    def work(corpus: Corpus) -> Record:
        task.enter("Comparing")
        report = _report(corpus, files, to, n=MOST_ROWS)
        return {
            "drop": drop,
            "to": to,
            "rows": [_for_view(row._asdict(), reword) for row in report.rows],
            "unlisted": report.found - len(report.rows),
            "stored_as": report.stored_as,
            "summary": report.summary,
            "notes": list(map(reword, report.notes)),
        }

    state = task.start(drop, work, reword)
    if last and last["drop"] != drop:
        workspace.drop(call.actor, last["drop"]).discard()
    return state


@routes.post(Right.READ)
def corrections_sheet(call: Call, drop: DropId, to: Typed | None = None) -> Response:
    """A workbook of all the corrected terms, which `compdb dictionary import` takes back."""
    files = call.served.workspace.drop(call.actor, drop)
    files.require_complete()
    with TemporaryDirectory() as folder:
        sheet = Path(folder, "corrections.xlsx")
        _report(call.corpus, files, to, sheet=sheet)
        return Response(sheet.read_bytes(), media_type="application/octet-stream")


def _report(
    corpus: Corpus, files: Drop, to: str | None, n: int | None = None, sheet: Path | None = None
) -> CorrectionReport:
    finals, drafts = files.translations(to), files.translations(to, "machine")
    source = one_or_all(files.source)
    return corpus.corrections(source, translations=finals, machine=drafts, to=to, n=n, sheet=sheet)


def _for_view(row: Record, reword: Rewording) -> Record:
    return row | {"examples": [each | {"path": reword(each["path"])} for each in row["examples"]]}
