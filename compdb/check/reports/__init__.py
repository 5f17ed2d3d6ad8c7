"""A check's findings as a file for the translator."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from compdb.check.findings import CheckReport
from compdb.dictionary.files.writers.destination import check_destination, replacing
from compdb.errors import UsageError
from compdb.text.reading.discovery import real_path

_WRITERS = {".xlsx": "workbook", ".html": "page", ".htm": "page"}


def check_report_path(path: Path, *, force: bool) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise UsageError(f"The name of a report must end in .xlsx or .html, unlike {path.name}.")
    check_destination(path, force=force)


def write_report(
    path: Path, report: CheckReport, *, force: bool = False, advise: Callable[[str], str] = str
) -> None:
    """`advise` rewords each path and message, as to add to a command the options that it needs."""
    if real_path(path) in report.inputs:
        raise UsageError(f"{path} is one of the checked files. Give the report another name.")
    check_report_path(path, force=force)
    writer = import_module(f"{__name__}.{_WRITERS[path.suffix.lower()]}")
    with replacing(path, force=force) as file:
        writer.write(file, report, advise)
