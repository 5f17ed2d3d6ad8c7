"""A gettext catalogue to repair. A mended message becomes fuzzy."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import polib

from compdb.check.repair.drafts import NOTE_AUTHOR, DraftFile, Slot, Splice
from compdb.text.reading.formats.po import STATEMENT, STRING

_FLAGS = re.compile(r"^#,(.*)", re.MULTILINE)
_UNTIL_LAST_OBSOLETE_LINE = re.compile(r"(?s:.*)^#~.*\s*", re.MULTILINE)
# polib would write any other escape back with its backslash doubled.
_OTHER_ESCAPE = re.compile(r'(?<!\\)(?:\\\\)*\\[^\\"nrt]')


@dataclass
class _Message:
    start: int  # of its comments
    keyword_start: int
    strings: dict[str, str] = field(default_factory=dict)  # by keyword


class PoFile(DraftFile):
    """The slots are numbered as the reader numbers the messages."""

    def __init__(self, data: bytes, language: str, charset: str) -> None:
        super().__init__(data, language, None if charset.lower() in ("utf-8", "ascii") else charset)
        self._places: dict[Slot, tuple[_Message, int, int]] = {}
        message, number = _Message(0, 0, {"msgstr": ""}), 0
        comments_start: int | None = None
        for statement in STATEMENT.finditer(self.text):
            keyword = statement["keyword"]
            if not keyword:
                obsolete = _UNTIL_LAST_OBSOLETE_LINE.match(statement[0])
                comments_start = statement.start() + (obsolete.end() if obsolete else 0)
                continue
            if keyword in ("msgctxt", "msgid") and "msgstr" in message.strings:
                start = statement.start() if comments_start is None else comments_start
                message = _Message(start, statement.start())
            comments_start = None
            escaped = "".join(each[1:-1] for each in re.findall(STRING, statement["strings"]))
            message.strings[keyword] = text = polib.unescape(escaped)
            number += keyword == "msgid" and bool(text)
            if keyword == "msgstr" and (source := message.strings.get("msgid")):
                if statement["form"] not in (None, "0"):
                    source = message.strings.get("msgid_plural", source)
                slot = Slot(str(number), source, "" if _OTHER_ESCAPE.search(escaped) else text)
                self._places[slot] = message, *statement.span("strings")
        self.slots = list(self._places)

    def splices(
        self, mended: Mapping[Slot, str], notes: Mapping[Slot, list[str]]
    ) -> Iterator[Splice]:
        for slot, texts in notes.items():
            message = self._places[slot][0]
            for text in texts:
                comment = f"# {NOTE_AUTHOR}: {text}{self.line_end}"
                comment = comment.encode(self.encoding, "replace").decode(self.encoding)
                if comment not in self.text[message.start : message.keyword_start]:
                    yield Splice(message.start, message.start, comment)
        for slot, target in mended.items():
            message, start, end = self._places[slot]
            yield from self._fuzzy(message)
            yield Splice(start, end, f' "{polib.escape(target)}"')

    def _fuzzy(self, message: _Message) -> Iterator[Splice]:
        flags = _FLAGS.search(self.text, message.start, message.keyword_start)
        if not flags:
            yield Splice(message.keyword_start, message.keyword_start, f"#, fuzzy{self.line_end}")
        elif "fuzzy" not in flags[1]:
            yield Splice(flags.start(1), flags.start(1), " fuzzy,")
