"""The routes that check dropped translations against the dictionary."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Response

from compdb.check.findings import CheckReport
from compdb.check.reports import write_report
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.intents import Name
from compdb.notices import Rewording
from compdb.text.languages.tags import serving_languages
from compdb.web.routing import Call, Routes, Typed
from compdb.web.tasks import Task
from compdb.web.uploads import Drop, DropId, one_or_all
from compdb.web.wording import for_page

MOST_FINDINGS = 5_000

routes = Routes()


@routes.post
def check(call: Call, drop: DropId, to: Typed | None = None) -> Record:
    """Start to check a drop's files. They are kept until you check others."""
    workspace, task = call.served.workspace, Task(call, "check")
    files, last = workspace.drop(call.actor, drop), task.state()
    files.require_complete()
    reword = for_page(call.corpus.address, files.source, files.translation)

    def work(corpus: Corpus) -> Record:
        task.enter("Checking")
        return {"drop": drop, "to": to} | _shown(corpus, _checked(corpus, files, to), reword)

    state = task.start(drop, work, reword)
    if last and last["drop"] != drop:
        workspace.drop(call.actor, last["drop"]).discard()
    return state


@routes.post
def check_report(call: Call, drop: DropId, to: Typed | None = None) -> Response:
    """A workbook for the translator, without what has been dismissed or admitted since."""
    files = call.served.workspace.drop(call.actor, drop)
    files.require_complete()
    reword = Rewording([files.source, files.translation])
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.xlsx")
        write_report(path, _checked(call.corpus, files, to), advise=reword)
        return Response(path.read_bytes(), media_type="application/octet-stream")


def _checked(corpus: Corpus, files: Drop, to: str | None) -> CheckReport:
    return corpus.check([one_or_all(files.source)], translations=files.translations(to), to=to)


def _shown(corpus: Corpus, report: CheckReport, reword: Rewording) -> Record:
    terms = list({each.term for each in report.terms if each.term})
    rows = dict(zip(terms, corpus.review().rows(list(map(Name, terms))), strict=True))
    findings = (
        finding.as_record()
        | {
            "path": reword(finding.path),
            "usual": term.usual_wording,
            "rival": term.term and _rival(rows[term.term], term.language),
        }
        for term in report.terms
        for finding in report.findings_of(term)
    )
    return {
        "findings": list(islice(findings, MOST_FINDINGS)),
        "rows": rows,
        "total": report.errors + report.warnings,
        "dismissed": report.dismissed,
        "rates": [
            {name: rate.as_record()[name] for name in ("language", "segments", "success_rate")}
            for rate in report.rates
        ],
        "unchecked": list(map(reword, report.unchecked)),
        "notes": list(map(reword, report.notes)),
    }


def _rival(row: Record, language: str) -> Record | None:
    """The translation beside which a wording is admitted. Under the file's own tag, such as de-DE,
    the wording would displace the entry's translations for the whole language."""
    usable = [each for each in row["translations"] if each["usage"] != "forbidden"]
    tags = serving_languages(language, {each["language"] for each in usable})
    return next((each for tag in tags for each in usable if each["language"] == tag), None)
