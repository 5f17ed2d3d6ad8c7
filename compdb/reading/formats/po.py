"""gettext catalogues: the messages, or their translations, in the corpus's language."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib

from compdb.errors import ReadError
from compdb.reading.formats.messages import message_blocks, primary_language, wrong_language
from compdb.reading.parsing.decoding import read_text

# polib would end a line at each of these.
_SEPARATORS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")


def read(path: Path, language: str) -> Iterator[str]:
    try:
        # polib opens its argument if that names a file; the line feeds see to it that it does not.
        catalogue = polib.pofile(_SEPARATORS.sub(" ", read_text(path, language)) + "\n\n")
    except OSError as error:
        raise ReadError(f"it is not a valid PO file ({error}). Correct that line") from None
    entries = [entry for entry in catalogue if not entry.obsolete]
    translated = [entry for entry in entries if entry.translated()]
    source = primary_language(catalogue.metadata.get("X-Source-Language")) or "en"
    target = primary_language(catalogue.metadata.get("Language"))
    if language == target == source:  # the ids may be mere keys
        messages = [_translations(e) if e.translated() else _originals(e) for e in entries]
    elif language == source or not (target or translated):
        messages = [_originals(entry) for entry in entries]
    elif target in (language, ""):
        messages = [_translations(entry) for entry in translated]
    else:
        raise wrong_language(language, (source, target))
    for forms in messages:
        for form in dict.fromkeys(forms):
            yield from message_blocks(form)


def _originals(entry: polib.POEntry) -> list[str]:
    return [entry.msgid, entry.msgid_plural]


def _translations(entry: polib.POEntry) -> list[str]:
    return [entry.msgstr, *entry.msgstr_plural.values()]
