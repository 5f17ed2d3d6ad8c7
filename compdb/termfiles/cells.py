"""Spreadsheet cells: text that stays text, and the headings of translation columns."""

import re

from compdb.termfiles.records import Usage

# Apostrophes of the text's own get one more, so that unguard() is the exact inverse.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")

USAGE_PREFIXES: dict[Usage, str] = {
    "preferred": "translation",
    "admitted": "admitted",
    "forbidden": "forbidden",
}


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
