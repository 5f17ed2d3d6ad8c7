"""The choices of ICU messages, such as "{n, plural, one {# file} other {# files}}"."""

import re
from collections.abc import Iterator

from compdb.text.reading.blocks import SPACED_GAP, Block

# Text, and choices. A choice has its branches by selector, such as "n=few".
_Parts = list["str | dict[str, _Parts]"]

_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_SYNTAX = re.compile(rf"({_CHOICE.pattern}|[{{}}#])")
_EXACT_NUMBERS = {"=0": "zero", "=1": "one", "=2": "two"}
_MOST_VARIANTS = 200


def without_syntax(message: Block) -> Block:
    """The text of all branches, with gaps between them."""
    return Block(_text(_parsed(message.text), None)) if _CHOICE.search(message.text) else message


def variants(message: str) -> dict[str, str]:
    """The whole message once for each branch, by its selectors. Other choices take `other`."""
    if not _CHOICE.search(message):
        return {}
    parts = _parsed(message)
    paths = dict.fromkeys(_paths(parts, ()))
    if len(paths) > _MOST_VARIANTS:  # it is checked as one text
        return {}
    return {" ".join(path): _text(parts, path) for path in paths}


def _parsed(message: str) -> _Parts:
    return _parts(iter(_SYNTAX.split(message)), is_branch=False)


def _parts(pieces: Iterator[str], *, is_branch: bool) -> _Parts:
    parts: _Parts = []
    depth = 0
    for piece in pieces:
        if _CHOICE.fullmatch(piece):
            parts.append(_branches(piece[1:].partition(",")[0].strip(), pieces))
        elif piece == "}" and is_branch and not depth:
            break
        else:
            depth += (piece == "{") - (piece == "}")
            parts.append(SPACED_GAP if piece == "#" and is_branch and not depth else piece)
    return parts


def _branches(variable: str, pieces: Iterator[str]) -> dict[str, _Parts]:
    found, selector = {}, ""
    for piece in pieces:
        if piece == "}":
            break
        if piece == "{":
            found[selector] = _parts(pieces, is_branch=True)
        elif words := piece.split():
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


def _text(parts: _Parts, path: tuple[str, ...] | None) -> str:
    """With the branches that the path selects or, for None, with all."""
    texts = []
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
        elif path is None:
            texts.append(SPACED_GAP.join(["", *(_text(each, None) for each in part.values()), ""]))
        elif part:
            chosen = max(part, key=lambda name: (name in path, name.endswith("=other")))
            texts.append(_text(part[chosen], path))
    return "".join(texts)
