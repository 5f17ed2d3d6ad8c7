"""gettext catalogues."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib

from compdb.errors import ReadError
from compdb.text.languages.tags import same_language
from compdb.text.reading.blocks import Block
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.language_hints import language_in_name
from compdb.text.reading.parsing.decoding import read_text

_STRING = r'"(?:[^"\\\n]|\\.|\\\n)*+"'
_STATEMENT = re.compile(
    rf"(?P<comments>(?:#.*\s*)++)|\b(?P<keyword>msg\w++|domain)\s*+(?:\[\s*(?P<form>\d+)\s*\])?"
    rf"(?P<strings>(?:\s*{_STRING})++)"
)
_LINE_END = re.compile(r"[ \t]*\n")
_OBSOLETE = re.compile(r"^#~", re.MULTILINE)
_FUZZY = re.compile(r"^\s*#[,!].*\bfuzzy\b", re.MULTILINE)
# Escapes that polib leaves as they are, and characters at which it would end a line.
_ODDITY = re.compile(
    r"\\\\|(?P<bytes>(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{2})+)|\\[abfv\n]"
    "|[\v\f\x1c-\x1e\x85\u2028\u2029]"
)


def read(path: Path, language: str) -> Iterator[Block]:
    catalogue = _catalogue(path, language)
    entries = [entry for entry in catalogue if entry.msgid]
    source = declared_tag(catalogue.metadata.get("X-Source-Language")) or "en"
    target = declared_tag(catalogue.metadata.get("Language")) or language_in_name(path)
    if not target and not same_language(source, language):
        if any(entry.translated() for entry in entries):
            target = language
        else:  # a template, whose messages may be in any language
            source = language
    if same_language(source, target):
        segments = (each for entry in entries for each in _keyed(entry, source))
    else:
        segments = (
            Segment(str(number), (Side(source, Block(original)), side))
            for number, entry in enumerate(entries, 1)
            for original, side in _forms(entry, target, language)
        )
    return segment_blocks(segments, language)


def _keyed(entry: polib.POEntry, language: str) -> Iterator[Segment]:
    """In a catalogue of the source language itself, the messages' ids may be mere keys."""
    for original, side in _forms(entry, language, language):
        message = side.message if side.message.text else Block(original)
        yield Segment(entry.msgid, [Side(language, message)])


def _forms(entry: polib.POEntry, target: str, language: str) -> Iterator[tuple[str, Side]]:
    """The message with its translation; of a plural, both forms."""
    forms = [(entry.msgid, entry.msgstr)]
    if plurals := [text for _, text in sorted(entry.msgstr_plural.items())]:
        # Arabic has forms for none and for two; Japanese has one form for all numbers.
        one, many = (1, 3) if len(plurals) == 6 else (0, min(1, len(plurals) - 1))
        forms = [(entry.msgid, plurals[one]), (entry.msgid_plural, plurals[many])]
    for original, text in dict.fromkeys(forms):
        # A fuzzy translation belongs to some earlier message, so it is no text of the corpus.
        is_unwanted = entry.fuzzy and same_language(target, language)
        message = Block("" if is_unwanted else text)
        yield original, Side(target, message, "draft" if entry.fuzzy else "translated")


def _catalogue(path: Path, language: str) -> polib.POFile:
    charset = polib.detect_encoding(str(path))
    # UTF-8 is also what polib answers for a file that declares nothing.
    is_declared = charset.lower() not in ("utf-8", "utf8", "ascii", "us-ascii")
    text = path.read_text(charset, "replace") if is_declared else read_text(path, language)
    tidy = _STATEMENT.sub(lambda statement: _tidied(statement, charset), text)
    try:
        # polib opens its argument if that names a file; the line feeds see to it that it does not.
        return polib.pofile(tidy + "\n\n")
    except OSError as error:
        raise ReadError(f"it is not a valid PO file ({error}). Correct that line") from None


def _tidied(statement: re.Match[str], charset: str) -> str:
    """gettext allows any layout and polib only the usual one. Line numbers are kept."""
    line_ends = "\n" * statement[0].count("\n")
    if statement["comments"]:
        own = _OBSOLETE.split(statement["comments"])[-1]
        return ("#, fuzzy" if _FUZZY.search(own) else "") + line_ends
    if statement["keyword"] == "domain":
        return line_ends
    text = "".join(string[1:-1] for string in re.findall(_STRING, statement["strings"]))
    text = _ODDITY.sub(lambda oddity: _plain(oddity, charset), text)
    form = f"[{statement['form']}]" if statement["form"] else ""
    if not _LINE_END.match(statement.string, statement.end()):
        line_ends += "\n"
    return f'{statement["keyword"]}{form} "{text}"{line_ends}'


def _plain(oddity: re.Match[str], charset: str) -> str:
    if oddity["bytes"]:
        data = oddity["bytes"].encode().decode("unicode_escape").encode("latin-1")
        return polib.escape(" ".join(data.decode(charset, "replace").splitlines()))
    return {"\\\\": "\\\\", "\\\n": ""}.get(oddity[0], " ")
