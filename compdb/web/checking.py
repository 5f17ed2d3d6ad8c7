"""The routes that check dropped translations against the dictionary."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Response

from compdb.accounts.access import Right
from compdb.check.findings import CheckReport
from compdb.check.reports import write_report
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.glossary import Glossary
from compdb.dictionary.intents import Name, Text
from compdb.errors import UsageError
from compdb.notices import Rewording
from compdb.text.languages.tags import serving_languages
from compdb.web.routing import Call, Routes, Typed
from compdb.web.tasks import Task
from compdb.web.uploads import Drop, DropId, one_or_all
from compdb.web.wording import for_page

MOST_FINDINGS = 5_000

routes = Routes()


@dataclass(frozen=True)
class Segment:
    """A source text with its translation."""

    source: str
    target: str


@dataclass(frozen=True)
class Trial:
    """Where a wording would go in the term's entry, and which segments have the term right."""

    row: Record
    language: str
    sense: int
    right_now: list[bool]
    right_then: list[bool]


@routes.post(Right.READ)
def check_files(call: Call, drop: DropId, to: Typed | None = None) -> Record:
    """Start to check a drop's files. They are kept until you check others."""
    workspace, task = call.served.workspace, Task(call.served, call.actor, "check")
    files, last = workspace.drop(call.actor, drop), task.state()
    files.require_complete()
    reword = for_page(call.corpus.address, files.source, files.translation)

    def work(corpus: Corpus) -> Record:
        task.enter("Checking")
        view = _for_view(_checked(corpus, files, to), reword)
        names = sorted(path.name for path in files.source.iterdir())
        return view | {"drop": drop, "to": to, "files": names}

    state = task.start(drop, work, reword)
    if last and last["drop"] != drop:
        workspace.drop(call.actor, last["drop"]).discard()
    return state


@routes.post(Right.READ)
def check_report(call: Call, drop: DropId, to: Typed | None = None) -> Response:
    """A workbook for the translator, without what has been dismissed or admitted since."""
    files = call.served.workspace.drop(call.actor, drop)
    files.require_complete()
    reword = Rewording([files.source, files.translation])
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.xlsx")
        write_report(path, _checked(call.corpus, files, to), advise=reword)
        return Response(path.read_bytes(), media_type="application/octet-stream")


@routes.post(Right.READ)
def try_wording(call: Call, term: Text, to: Typed, wording: Text, segments: list[Segment]) -> Trial:
    """What admitting a translation would do to some segments. Nothing is stored."""
    (row,) = call.corpus.review().rows([Name(term)])
    glossary = call.corpus.glossary(to)
    usable = [each for each in row["translations"] if each["usage"] != "forbidden"]
    tags = serving_languages(to, {each["language"] for each in usable})
    if not tags or term not in glossary.terms:
        raise UsageError(f"“{term}” has no translation into {to} to admit another beside.")
    # Under the file's own tag, such as de-DE, it would displace the translations into de.
    beside = next(each for each in usable if each["language"] == tags[0])
    admitting = glossary.admitting(term, wording)
    return Trial(
        row,
        beside["language"],
        beside["sense"],
        [_is_right(glossary, term, segment) for segment in segments],
        [_is_right(admitting, term, segment) for segment in segments],
    )


def _is_right(glossary: Glossary, term: str, segment: Segment) -> bool:
    verdicts = glossary.judge(segment.source, segment.target).verdicts
    kinds = {each.kind for each in verdicts if each.match.entry.term == term}
    return bool(kinds) and kinds <= {"right", "partial"}


def _checked(corpus: Corpus, files: Drop, to: str | None) -> CheckReport:
    return corpus.check([one_or_all(files.source)], translations=files.translations(to), to=to)


def _for_view(report: CheckReport, reword: Rewording) -> Record:
    usual = {(each.term, each.language): each.usual_wording for each in report.terms}

    def listed(findings: Iterator[Finding]) -> list[Record]:
        return [
            each.as_record()
            | {"path": reword(each.path), "usual": usual.get((each.term, each.language))}
            for each in islice(findings, MOST_FINDINGS)
        ]

    return {
        "findings": listed(report.findings()),
        "dismissed": listed(report.dismissed_findings()),
        "total": report.errors + report.warnings,
        "coverage": report.coverage,
        "rates": [
            {"language": rate.language, "success_rate": rate.success_rate} for rate in report.rates
        ],
        "unchecked": list(map(reword, report.unchecked)),
        "notes": list(map(reword, report.notes)),
    }
