"""Work that takes longer than a request: an ingest or a check of dropped files."""

import os
import threading
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import get_args

from compdb.check.findings import CheckReport
from compdb.check.reports import write_report
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.errors import CompdbError, UsageError
from compdb.ingest.reports import IngestReport, count_actions
from compdb.notices import log
from compdb.text.languages.tags import serving_languages
from compdb.web.downloading import encoded
from compdb.web.rows import Name, rows_for
from compdb.web.snapshots import Rendering
from compdb.web.uploads import Side, Uploads, one_or_all

MOST_FINDINGS = 5_000
_MOST_REMARKS = 200


class Task:
    """Runs on a connection of its own. The page polls `state`, which ends with a `result` or an
    `error`."""

    def __init__(
        self, open_corpus: Callable[[], Corpus], work: Callable[[Corpus, "Task"], Record]
    ) -> None:
        self.state: Record = {"id": token_hex(8), "phase": "Starting", "share": None}
        threading.Thread(target=self._run, args=[open_corpus, work], daemon=True).start()

    def enter(self, phase: str, share: float | None = None) -> None:
        self.state = self.state | {"phase": phase, "share": share}

    def _run(
        self, open_corpus: Callable[[], Corpus], work: Callable[[Corpus, "Task"], Record]
    ) -> None:
        try:
            with open_corpus() as corpus:
                end: Record = {"result": work(corpus, self)}
        except CompdbError as error:
            end = {"error": str(error)}
        except Exception:
            log.exception("A task of the review page failed.")
            end = {"error": "compdb failed; its terminal says why."}
        self.state = self.state | end | {"phase": None}


def ingest(
    corpus: Corpus, task: Task, uploads: Uploads, drop: str, job: str, to: str | None, by: str
) -> Record:
    def progress(done: int, total: int) -> None:
        task.enter("Reading the text", done / total if done else None)

    try:
        translated = uploads.folder(drop, "translation")
        given = _translations(translated, to)
        task.enter("Waiting for other work on this corpus")
        corpus.store().run("review_act_as", by=by)
        with corpus.store().writing(), uploads.as_job(drop, job) as folder:
            task.enter("Reading the text")
            # Only a file that is named, and not merely in a folder, is told why it is not read.
            named = [folder, *(path for path in folder.iterdir() if path.is_file())]
            paths = [one_or_all(folder)] if given else named
            report = corpus.ingest(paths, label=job, translations=given, progress=progress)
    finally:
        uploads.discard(drop)
    task.enter("Scoring the terms")
    corpus.rescore()
    return _ingested(report, _retelling(corpus, [folder, translated])) | {"job": job}


def _translations(folder: Path, to: str | None) -> list[str]:
    if not folder.exists():
        return []
    if not to:
        raise UsageError("Name the language of the translation.")
    return [f"{to}={one_or_all(folder)}"]


def _ingested(report: IngestReport, retold: Callable[[str], str]) -> Record:
    pairs = sum(count for outcome in report.outcomes for count in outcome.pairs.values())
    remarks = [f"{each.path}: {note}" for each in report.failed for note in each.notes]
    remarks += report.notes
    for each in report.outcomes:
        remarks += [f"{each.path}: {note}" for note in each.notes if each.action != "failed"]
        for counts, what in (
            (each.skipped, "skipped blocks"),
            (each.unaligned, "unaligned blocks"),
        ):
            remarks += [f"{each.path}: {what} in {tag}: {n:,}" for tag, n in counts.items()]
    failed = Counter(Path(each.path).suffix.lower() for each in report.failed)
    if failed[".tbx"]:
        remarks.append("A termbase goes in with `compdb dictionary import FILE`.")
    remarks += [f"Passed over: {n:,} {kind}" for kind, n in (report.passed_over - failed).items()]
    return {
        "documents": count_actions(report.outcomes),
        "stored": len(report.outcomes) - len(report.failed),
        "words": report.growth,
        "pairs": pairs,
        "remarks": list(map(retold, remarks[:_MOST_REMARKS])),
    }


def _checked(corpus: Corpus, uploads: Uploads, drop: str, to: str | None) -> CheckReport:
    source = one_or_all(uploads.folder(drop, "source"))
    given = _translations(uploads.folder(drop, "translation"), to)
    return corpus.check([source], translations=given, to=to)


def check(corpus: Corpus, task: Task, uploads: Uploads, drop: str, to: str | None) -> Record:
    task.enter("Checking")
    report = _checked(corpus, uploads, drop, to)
    retold = _retelling(corpus, [uploads.folder(drop, side) for side in get_args(Side)])
    terms = list({each.term for each in report.terms if each.term})
    rows = dict(zip(terms, rows_for(corpus.store(), list(map(Name, terms))), strict=True))
    findings = (
        finding.as_record()
        | {
            "path": retold(finding.path),
            "usual": term.usual_wording,
            "rival": term.term and _rival(rows[term.term], term.language),
        }
        for term in report.terms
        for finding in report.findings_of(term)
    )
    return {
        "drop": drop,
        "to": to,
        "findings": list(islice(findings, MOST_FINDINGS)),
        "rows": rows,
        "total": report.errors + report.warnings,
        "dismissed": report.dismissed,
        "rates": [
            {name: rate.as_record()[name] for name in ("language", "segments", "success_rate")}
            for rate in report.rates
        ],
        "unchecked": list(map(retold, report.unchecked)),
        "notes": list(map(retold, report.notes)),
    }


def _rival(row: Record, language: str) -> Rendering | None:
    """The translation beside which a wording is admitted. Under the file's own tag, such as de-DE,
    the wording would displace the entry's translations for the whole language."""
    usable = [each for each in row["translations"] if each.usage != "forbidden"]
    tags = serving_languages(language, {each.language for each in usable})
    return next((each for tag in tags for each in usable if each.language == tag), None)


def check_report(corpus: Corpus, uploads: Uploads, drop: str, to: str | None) -> str:
    """A workbook for the translator, without what has been dismissed or admitted since."""
    with TemporaryDirectory() as folder:
        write_report(path := Path(folder, "report.xlsx"), _checked(corpus, uploads, drop, to))
        return encoded(path)


def _retelling(corpus: Corpus, folders: list[Path]) -> Callable[[str], str]:
    """Makes a message name this corpus in its advice, and the files as they were dropped."""

    def retold(text: str) -> str:
        for folder in folders:
            text = text.replace(f"{folder}{os.sep}", "").replace(str(folder), "the drop")
        return corpus.address.advise(text)

    return retold
