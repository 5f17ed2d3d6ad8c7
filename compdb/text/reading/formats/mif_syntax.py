"""The statements of FrameMaker's interchange format: <Name values <Inner ...> >."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from compdb.text.reading.limits import MAX_XML_NESTING, damaged, too_deep

_TOKEN = re.compile(
    r"""
    <(?P<name>\w+) | (?P<end>>) | `(?P<string>[^']*)'?
    | \#.* | ^=(?!EndInset)\w[\s\S]*?(?:^=EndInset|\Z)  # a comment; an embedded picture
    | (?P<word>[^\s<>`\#]+)
    """,
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(r"\\x([0-9a-fA-F]{2}) ?|\\u([0-9a-fA-F]{4})|\\(.)")
_ESCAPED = {"t": "\t", "n": "\v", "q": "'", "Q": "`"}
# FrameMaker's own character set is Mac Roman but for its control characters.
_CONTROLS = {0x08: "\t", 0x09: "\v", 0x0A: "\v", 0x15: "-"} | dict.fromkeys(range(0x10, 0x15), " ")


@dataclass(slots=True)
class Statement:
    """A MIF statement, with those nested in it."""

    name: str
    value: str = ""  # the first, where there are several
    inner: list["Statement"] = field(default_factory=list)

    def all(self, name: str) -> Iterator["Statement"]:
        """The statements of that name at any depth, but not those within each other."""
        for each in self.inner:
            if each.name == name:
                yield each
            elif each.inner:
                yield from each.all(name)

    def get(self, name: str) -> str:
        return next((each.value for each in self.inner if each.name == name), "")


def parse(text: str) -> Statement:
    open_statements = [Statement("")]
    for token in _TOKEN.finditer(text):
        kind, current = token.lastgroup, open_statements[-1]
        if kind == "name":
            current.inner.append(statement := Statement(token[kind]))
            open_statements.append(statement)
            if len(open_statements) > MAX_XML_NESTING:
                raise too_deep(MAX_XML_NESTING)
        elif kind == "end" and len(open_statements) > 1:
            open_statements.pop()
        elif kind == "string":
            current.value = _ESCAPE.sub(_unescaped, token[kind])
        elif kind == "word":
            current.value = current.value or token[kind]
    if len(open_statements) > 1:
        raise damaged(f"it ends within <{open_statements[-1].name}")
    return open_statements[0]


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        code = int(escape[1], 16)
        return _CONTROLS.get(code) or bytes([code]).decode("mac-roman")
    return chr(int(escape[2], 16)) if escape[2] else _ESCAPED.get(escape[3], escape[3])
