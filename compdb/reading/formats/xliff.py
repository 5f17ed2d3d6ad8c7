"""XLIFF 1.2 and 2, with Trados's and memoQ's dialects: the side in the corpus's language."""

from collections.abc import Iterator
from pathlib import Path

from compdb.reading.formats.messages import primary_language, segment_blocks, wrong_language
from compdb.reading.limits import damaged
from compdb.reading.parsing.xml import XML_LANG, Element, children, local_name, parse_xml

_UNTRANSLATED = ("new", "needs-translation")


def read(path: Path, language: str) -> Iterator[str]:
    return blocks(parse_xml(path.read_bytes()), language)


def blocks(root: Element, language: str) -> Iterator[str]:
    if local_name(root) != "xliff":
        raise damaged("it holds no XLIFF")
    present: set[str] = set()
    for file in children(root, "file"):
        # Version 2 names the languages on the root, version 1 on each file.
        declared = {
            "source": file.get("source-language") or root.get("srcLang") or language,
            "target": file.get("target-language") or root.get("trgLang"),
        }
        for unit in filter(_is_translatable, file.iter("{*}trans-unit", "{*}segment")):
            for side in unit.iterchildren("{*}source", "{*}target"):
                if side.get("state") in _UNTRANSLATED:
                    continue
                code = primary_language(side.get(XML_LANG) or declared[local_name(side)])
                present.add(code)
                if code == language:
                    yield from segment_blocks(side)
                    break
    if any(present) and language not in present:
        raise wrong_language(language, present)


def _is_translatable(unit: Element) -> bool:
    """The nearest `translate` attribute decides."""
    if unit.get("restype") == "x-gettext-domain-header":
        return False
    flags = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, flags), "yes") != "no"
