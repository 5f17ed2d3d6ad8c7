"""gettext catalogues."""

import re
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

import polib
from babel.messages.plurals import DEFAULT_PLURAL, PLURALS

from compdb.errors import ReadError
from compdb.text.languages.tags import base_language, same_language
from compdb.text.reading.blocks import Block, State
from compdb.text.reading.formats.bilingual import Segment, Side, declared_tag, segment_blocks
from compdb.text.reading.formats.messages import PLACEHOLDER
from compdb.text.reading.language_hints import language_in_name
from compdb.text.reading.parsing.decoding import read_text

STRING = r'"(?:[^"\\\n]++|\\.|\\\n)*+"'
STATEMENT = re.compile(
    rf"(?P<comments>(?:#.*\s*)++)|\b(?P<keyword>msg\w++|domain)\s*+(?:\[\s*(?P<form>\d+)\s*\])?"
    rf"(?P<strings>(?:\s*{STRING})++)"
)
_STRINGS = re.compile(STRING)
_LINE_END = re.compile(r"[ \t]*\n")
_OBSOLETE = re.compile(r"^#~", re.MULTILINE)
_OBSOLETE_MESSAGE = re.compile(r"^#~ *msgid\b", re.MULTILINE)
_NUMBERS_TRIED = 200
_FUZZY = re.compile(r"^\s*#[,!].*\bfuzzy\b", re.MULTILINE)
# Escapes that polib leaves as they are, and characters at which it would end a line.
_ODDITY = re.compile(
    r"\\\\|(?P<bytes>(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{2})+)|\\[abfv\n]"
    "|[\v\f\x1c-\x1e\x85\u2028\u2029]"
)


class _PluralRule(NamedTuple):
    """Which of a message's translations its language uses for which numbers."""

    singular: int | None  # the form for 1; None if that is also the form for most numbers
    is_shared: bool  # the form for 1 also serves larger numbers, as Russian's serves 21
    used: set[int]


def read(path: Path, language: str) -> Iterator[Block]:
    catalogue, obsolete = _catalogue(path, language)
    entries = [entry for entry in catalogue if entry.msgid]
    source = declared_tag(catalogue.metadata.get("X-Source-Language")) or "en"
    target = declared_tag(catalogue.metadata.get("Language")) or language_in_name(path)
    is_empty = not any(entry.msgstr or any(entry.msgstr_plural.values()) for entry in entries)
    if not target and not same_language(source, language):
        if any(entry.translated() for entry in entries):
            target = language
        else:  # a template, whose messages may be in any language
            source = language
    if is_empty and path.suffix.lower() == ".pot":
        target = source
    rule = _plural_rule(catalogue.metadata.get("Plural-Forms", ""), target)

    def segments() -> Iterator[Segment]:
        for number, entry in enumerate(entries, 1):
            # A fuzzy translation belongs to some earlier message, so it is no text of the corpus.
            is_unwanted = entry.fuzzy and same_language(target, language)
            state: State = "draft" if entry.fuzzy else "translated"
            for key, original, texts in _forms(entry, rule):
                sides = [Side(target, Block("" if is_unwanted else text), state) for text in texts]
                if same_language(source, target) and same_language(source, language):
                    # The catalogue of the source language itself may reword its messages.
                    shown = next((side.message for side in sides if side.message.text), None)
                    yield Segment(entry.msgid, [Side(source, shown or Block(original))], key=key)
                else:
                    sides = sides or [Side(target, Block(""), "unused")]
                    yield Segment(str(number), [Side(source, Block(original)), *sides], key=key)
        yield from [Segment(None, (), excluded="obsolete")] * obsolete

    return segment_blocks(segments(), language)


def _plural_rule(header: str, language: str) -> _PluralRule:
    """By the file's `Plural-Forms`, or else by what is usual for its language."""
    try:
        form_for = c2py(header.partition("plural=")[2].partition(";")[0].strip())
        forms = [form_for(number) for number in range(_NUMBERS_TRIED)]
    except (ValueError, ZeroDivisionError):
        usual = PLURALS.get(base_language(language), DEFAULT_PLURAL)[1]
        forms = list(map(c2py(usual), range(_NUMBERS_TRIED)))
    shared = forms[2:].count(forms[1])
    return _PluralRule(None if shared * 2 > len(forms) else forms[1], shared > 0, set(forms))


def _forms(entry: polib.POEntry, rule: _PluralRule) -> list[tuple[str, str, list[str]]]:
    """The message or its singular and plural, each with its key and its translations."""
    key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
    if not entry.msgstr_plural:
        return [(key, entry.msgid, [entry.msgstr])]
    texts = {n: text for n, text in sorted(entry.msgstr_plural.items()) if text or n in rule.used}
    singular = []
    if rule.singular in texts and len(texts) > 1:
        # Where "Delete this file" must also serve for 21, its translation follows the plural.
        one, many, own = (
            len(PLACEHOLDER.findall(text))
            for text in (entry.msgid, entry.msgid_plural, texts[rule.singular])
        )
        if not (rule.is_shared and one < many == own):
            singular = [texts.pop(rule.singular)]
    plural = list(dict.fromkeys(texts.values())) or [""]
    if (entry.msgid, singular) == (entry.msgid_plural, plural):
        return [(f"{key}[other]", entry.msgid, plural)]
    return [(f"{key}[one]", entry.msgid, singular), (f"{key}[other]", entry.msgid_plural, plural)]


def _catalogue(path: Path, language: str) -> tuple[polib.POFile, int]:
    """The messages, and the number of obsolete ones."""
    charset = polib.detect_encoding(str(path))
    # UTF-8 is also what polib answers for a file that declares nothing.
    is_declared = charset.lower() not in ("utf-8", "utf8", "ascii", "us-ascii")
    text = path.read_text(charset, "replace") if is_declared else read_text(path, language)
    tidy = STATEMENT.sub(lambda statement: _tidied(statement, charset), text)
    try:
        # polib opens its argument if that names a file; the line feeds see to it that it does not.
        return polib.pofile(tidy + "\n\n"), len(_OBSOLETE_MESSAGE.findall(text))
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
    text = "".join(string[1:-1] for string in _STRINGS.findall(statement["strings"]))
    if "\\" in text or not text.isprintable():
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
