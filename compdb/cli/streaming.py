"""Answers each line of standard input with one line, as soon as it has arrived."""

import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase
from typing import NamedTuple, TypeVar, cast

from compdb.cli.output import counted, note, warn
from compdb.errors import UsageError

LONGEST_LINE = 10_000_000  # bytes
_BLOCK = 1 << 16
_PAIR = 'Write one JSON object on each line, such as {"source": "...", "target": "..."}'

_Request = TypeVar("_Request")


class Pair(NamedTuple):
    """A line of JSON input."""

    source: str
    target: str
    id: str | int | None


class BadLine(Exception):
    """Says what is wrong with one line of input."""


def answer_lines(
    parse: Callable[[str], _Request], answer: Callable[[dict[int, _Request]], Iterable[bytes]]
) -> int:
    """`answer` gets the good lines that came together, by their numbers. Counts the bad ones."""
    from msgspec.json import encode

    if not sys.stdin:
        raise UsageError("Standard input is closed. Pipe the lines in.")
    if sys.stdin.isatty():
        note("Reading standard input, line by line. End it with Ctrl-D.")
    number = bad = 0
    for lines in _arrivals(cast(BufferedIOBase, sys.stdin.buffer)):
        requests, answers, first = {}, {}, number + 1
        for number, line in enumerate(lines, first):
            try:
                requests[number] = parse(_text(line))
            except BadLine as error:
                answers[number] = encode({"error": str(error), "line": number})
        bad += len(answers)
        answers.update(zip(requests, answer(requests), strict=True))
        sys.stdout.buffer.write(b"\n".join(map(answers.__getitem__, sorted(answers))) + b"\n")
        sys.stdout.buffer.flush()
    if bad:
        warn(f"{counted(bad, 'line')} of {number:,} could not be read, and got an error as answer.")
    return bad


def pair_in(line: str) -> Pair:
    from msgspec import DecodeError, json

    try:
        record = json.decode(line)
    except (DecodeError, RecursionError) as error:
        raise BadLine(f"This is no JSON. {_PAIR}.") from error
    for name in ("source", "target"):
        if not isinstance(record, dict) or not isinstance(record.get(name), str):
            raise BadLine(f"It has no string named {name}. {_PAIR}.")
    if not isinstance(id_ := record.get("id"), str | int | None):
        raise BadLine("Its id is neither a string nor a whole number.")
    return Pair(record["source"], record["target"], id_)


def _arrivals(stream: BufferedIOBase) -> Iterator[list[bytes]]:
    """The whole lines that have come so far. Of an overlong one, only enough to tell is kept."""
    begun = bytearray()
    while block := stream.read1(_BLOCK):
        first, *others = block.split(b"\n")
        if len(begun) <= LONGEST_LINE:
            begun += first
        if others:
            yield [bytes(begun), *others[:-1]]
            begun = bytearray(others[-1])
    if begun:
        yield [bytes(begun)]


def _text(line: bytes) -> str:
    if len(line) > LONGEST_LINE:
        raise BadLine(f"It has more than {LONGEST_LINE:,} bytes. Send a segment on each line.")
    try:
        return line.removeprefix(BOM_UTF8).removesuffix(b"\r").decode()
    except UnicodeDecodeError as error:
        raise BadLine("It is not UTF-8. Convert the input, as with iconv.") from error
