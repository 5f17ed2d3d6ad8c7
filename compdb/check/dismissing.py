"""Dismisses findings by their ids, or by the marks in a report's workbook."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from compdb.database.connection import Store
from compdb.dictionary.files.readers.xlsx import read_sheets
from compdb.dictionary.glossary.findings import is_finding_id
from compdb.dictionary.operations import person
from compdb.errors import ReadError, UsageError

_YES = {"x", "y", "yes", "true", "1", "dismiss", "ja", "oui", "✓", "✔"}
_NO = {"", "n", "no", "false", "0", "nein", "nee", "non"}


def dismiss(store: Store, given: Iterable[str], by: str | None, *, undo: bool) -> int:
    ids: list[str] = []
    for each in given:
        ids += _marked_ids(Path(each)) if each.lower().endswith(".xlsx") else [each.strip().lower()]
    if wrong := [id_ for id_ in ids if not is_finding_id(id_)]:
        raise UsageError(
            f"{wrong[0]!r} is no finding's id, and nothing was changed. "
            "Copy it from the column id of `compdb check`, or name its .xlsx report."
        )
    return store.value("dismiss", ids=ids, by=person(by), undo=undo)


def _marked_ids(path: Path) -> Iterator[str]:
    columns = None
    for place, cells in _rows(path):
        row = [cell.strip().lower() for cell in cells]
        if {"id", "dismiss"} <= set(row):
            columns = row.index("id"), row.index("dismiss")
        elif columns:
            id_, mark = (row[column] if column < len(row) else "" for column in columns)
            if mark in _YES:
                yield id_
            elif mark not in _NO and id_:
                raise ReadError(
                    f"{path}, {place}: {mark!r} in the column dismiss is neither yes nor no, and "
                    "nothing was changed. Write x, or leave the cell empty."
                )
    if not columns:
        raise ReadError(
            f"{path} has no columns id and dismiss. Name a report of `compdb check -o FILE.xlsx`."
        )


def _rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    try:
        sheets = read_sheets(path.read_bytes())
    except OSError as error:
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ReadError as error:
        raise ReadError(f"Cannot read {path}: {error}") from error
    for sheet in sheets.values():
        if any({"id", "dismiss"} <= {cell.lower() for cell in row} for row in sheet.rows):
            for number, row in zip(sheet.numbers, sheet.rows, strict=True):
                yield f"{sheet.unit} {number}", row
