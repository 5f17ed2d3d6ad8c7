"""The choices of ICU messages, such as "{n, plural, one {# file} other {# files}}"."""

import re
from collections.abc import Callable, Iterator, Mapping

from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.formats.plurals import source_form

Span = tuple[int, int]
# Text by its offsets, and choices. A choice has its branches by selector, such as "n=few".
_Parts = list["Span | dict[str, _Parts]"]

_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_PIECE = re.compile(rf"(?P<choice>{_CHOICE.pattern})|[{{}}#]|[^{{}}#]+")
_EXACT_NUMBERS = {"=0": "zero", "=1": "one", "=2": "two"}
_MOST_VARIANTS, _DEEPEST = 1_000, 20  # beyond these, branches are read as one text


def without_syntax(message: Block) -> Block:
    """The text of all branches, with gaps between them."""
    text = message.text
    return Block(_joined(text, _spans(_parsed(text), None))) if _CHOICE.search(text) else message


def blanked(message: str) -> str:
    """The same with each character in its place. Zero-width spaces and "¦" replace the syntax."""
    if not _CHOICE.search(message):
        return message
    return _in_place(message, _spans(_parsed(message), None), "¦")


def variants(message: str) -> dict[str, str]:
    """The whole message once for each branch, by its selectors. Other choices take `other`."""
    return _variants(message, _joined)


def variants_in_place(message: str) -> dict[str, str]:
    """The same with each character in its place, and zero-width spaces for those left out."""
    return _variants(message, _in_place)


def paired(sources: Mapping[str, str], targets: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each variant of a translation, after the variant of its source that it translates."""
    pairs = ((sources[source_form(name, sources)], text) for name, text in targets.items())
    return list(dict.fromkeys(pairs))


def _variants(message: str, write: Callable[[str, Iterator[Span | None]], str]) -> dict[str, str]:
    if not _CHOICE.search(message):
        return {}
    parts = _parsed(message)
    paths = dict.fromkeys(_paths(parts, ()))
    if len(paths) > _MOST_VARIANTS:
        return {}
    return {" ".join(path): write(message, _spans(parts, path)) for path in paths}


def _joined(message: str, spans: Iterator[Span | None]) -> str:
    return "".join(message[slice(*span)] if span else SPACED_GAP for span in spans)


def _in_place(message: str, spans: Iterator[Span | None], gap: str = SPACED_GAP.strip()) -> str:
    pieces, done, mark = list[str](), 0, ""
    for span in (*spans, (len(message), len(message))):
        if span:
            start, end = span
            pieces += (mark.ljust(start - done, "\u200b")[: start - done], message[start:end])
            done = end
        mark = "" if span else gap
    return "".join(pieces)


def _parsed(message: str) -> _Parts:
    return _parts(_PIECE.finditer(message), 0)


def _parts(pieces: Iterator[re.Match[str]], depth: int) -> _Parts:
    """`depth` counts the choices around them. A branch's number, "#", is a choice of nothing."""
    parts: _Parts = []
    braces = 0
    for piece in pieces:
        text, is_syntax = piece[0], depth and not braces
        if piece["choice"] and depth < _DEEPEST:
            parts.append(_branches(text[1:].partition(",")[0].strip(), pieces, depth + 1))
        elif text == "}" and is_syntax:
            break
        else:
            braces += text.startswith("{") - (text == "}")
            parts.append({} if text == "#" and is_syntax else piece.span())
    return parts


def _branches(variable: str, pieces: Iterator[re.Match[str]], depth: int) -> dict[str, _Parts]:
    found, selector = {}, ""
    for piece in pieces:
        if piece[0] == "}":
            break
        if piece[0] == "{":
            # A repeated selector is a mistake, but its text is read all the same.
            name = f"{selector}@{piece.start()}" if selector in found else selector
            found[name] = _parts(pieces, depth)
        elif words := piece[0].split():
            selector = words[-1]  # "offset:1" may stand before it
    # One language's "=1" is another's "one".
    renamed = {exact: name for exact, name in _EXACT_NUMBERS.items() if name not in found}
    return {f"{variable}={renamed.get(name, name)}": parts for name, parts in found.items()}


def _paths(parts: _Parts, outer: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for choice in parts:
        for selector, branch in choice.items() if isinstance(choice, dict) else ():
            path = outer if selector.endswith("=other") else (*outer, selector)
            yield path
            yield from _paths(branch, path)


def _spans(parts: _Parts, path: tuple[str, ...] | None) -> Iterator[Span | None]:
    """The text of the branches that the path selects or, for None, of all. None marks a gap."""
    for part in parts:
        if isinstance(part, tuple):
            yield part
        elif path is None or not part:
            yield None
            for branch in part.values():
                yield from (*_spans(branch, None), None)
        else:
            chosen = max(part, key=lambda name: (name in path, name.endswith("=other")))
            yield from _spans(part[chosen], path)
