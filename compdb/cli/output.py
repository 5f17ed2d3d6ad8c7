"""Results go to standard output, as a table or JSON; everything else goes to standard error."""

import json
import logging
import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from compdb.cli.framework import Call
from compdb.notices import counted as counted

# An n-gram's id has 63 bits, which most JSON readers would round.
_LARGEST_EXACT = 2**53
_ID_COLUMNS = {"candidate_id", "ngram_id", "variant_of", "acronym_of"}
_MOST_LISTED = 20
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(value: Any) -> Any:
    """A value as JSON can carry it."""
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        ids = _ID_COLUMNS | ({"id"} if "lemmas" in value else set())
        return {
            name: str(item) if name in ids and item is not None else plain(item)
            for name, item in value.items()
        }
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == int(value) else float(value)
    if isinstance(value, int | float):
        is_exact = abs(value) < _LARGEST_EXACT if isinstance(value, int) else math.isfinite(value)
        return value if is_exact else str(value)
    if isinstance(value, date):
        return value.isoformat()
    return value if value is None else str(value)


def print_json(value: Any) -> None:
    print(json.dumps(plain(value), ensure_ascii=False), flush=True)


def printable(text: str) -> str:
    """Escape control characters, so that a file name or term cannot steer the terminal."""
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def cell(value: Any, digits: int | None = 2) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}" if digits is None else f"{value:.{digits}f}"
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    is_list = isinstance(value, list)
    if isinstance(value, dict) or (is_list and any(isinstance(item, dict) for item in value)):
        return printable(json.dumps(value, ensure_ascii=False, default=str))
    return printable(", ".join(map(str, value)) if is_list else str(value))


def print_table(
    rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = (), digits: int | None = 2
) -> None:
    """Of the named `columns`, those that are empty in every row are left out."""
    if not rows:
        return
    shown = [name for name in columns if any(cell(row[name]) for row in rows)] or list(rows[0])
    laid_out = []
    for name in shown:
        cells = [printable(name), *(cell(row[name], digits) for row in rows)]
        widths = list(map(_width, cells))
        is_number = any(type(row[name]) in (int, float, Decimal) for row in rows)
        pad, widest = str.rjust if is_number else str.ljust, max(widths)
        laid_out.append([pad(n, len(n) + widest - w) for n, w in zip(cells, widths, strict=True)])
    for line in zip(*laid_out, strict=True):
        print("  ".join(line).rstrip())


def _width(text: str) -> int:
    """In a terminal, where a Chinese or Japanese character takes two columns."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def show(call: Call, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    if call.json:
        print_json(rows)
    else:
        print_table(rows, columns)


def print_fields(fields: Mapping[str, Any]) -> None:
    width = max(map(len, fields))
    for name, value in fields.items():
        print(f"{name:{width}}  {cell(value, None)}".rstrip())


def is_quiet() -> bool:
    return bool(Call.current and Call.current.quiet)


def say(message: str) -> None:
    """A summary of what was done."""
    if not is_quiet():
        print(_shown(message), flush=True)


def report(call: Call, summary: str, **facts: object) -> None:
    if call.json:
        print_json(facts)
    else:
        say(summary)


def answer(call: Call, **result: str) -> None:
    """One value that was asked for, which --quiet does not hide."""
    if call.json:
        print_json(result)
    else:
        print(*result.values())


def note(message: str) -> None:
    """Progress, or a hint."""
    if not is_quiet():
        warn(message)


def warn(message: str) -> None:
    """Something that went wrong or was left out, which --quiet does not hide."""
    print(_shown(message), file=sys.stderr, flush=True)


def _shown(message: str) -> str:
    if "`compdb " in message and Call.current:
        message = Call.current.advise(message)
    return "\n".join(map(printable, message.split("\n")))


class Notes(logging.Handler):
    """Shows log messages on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        (warn if record.levelno >= logging.WARNING else note)(record.getMessage())


def print_skipped(skipped: Sequence[Any]) -> None:
    if skipped:
        print(f"\n{len(skipped):,} left out:")
        print_table([asdict(item) for item in skipped[:_MOST_LISTED]])
        if len(skipped) > _MOST_LISTED:
            print(f"... and {len(skipped) - _MOST_LISTED:,} more. --json lists them all.")
