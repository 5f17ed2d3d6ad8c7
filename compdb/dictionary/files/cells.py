"""Spreadsheet cells: text that stays text."""

import re

# Apostrophes of the text's own get one more, so that unguard() is the exact inverse.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# A workbook writes a control character as _x000D_, and text of that shape with _x005F_ before it.
# openpyxl leaves the former alone but undoes some of the latter, so no other code is decoded.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def escape(text: str) -> str:
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
