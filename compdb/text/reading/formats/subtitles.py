"""SubRip and WebVTT subtitles. The cues of one sentence make one block, named by its start time."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from compdb.text.reading.blocks import GAP, Block
from compdb.text.reading.editing import block_of
from compdb.text.reading.limits import damaged
from compdb.text.reading.parsing.decoding import read_text
from compdb.text.reading.unread import report_unread

_TIME = r"(?:\d+:)?\d\d?:\d\d?(?:[.,]\d+)?"
# Its text runs to a blank line or, where that was forgotten, to the next cue.
_CUE = re.compile(
    rf"^[ \t]*({_TIME})[ \t]*-->[ \t]*({_TIME}).*"
    rf"((?:\n(?![ \t]*(?:\d+[ \t]*\n)?{_TIME}[ \t]*-->).+)*)",
    re.MULTILINE,
)
_ARROW = re.compile(r"^[ \t]*\d[\d:.,;\s]{3,20}-+>", re.MULTILINE)
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}|\{/?[biu]\}|[♪♫]")
_EMPHASIS = re.compile(r"<([bi])(?:\.[^<>]*)?>([^<>]*)</\1>", re.IGNORECASE)
_SOUND = re.compile(r"\[[^\[\]]*\]")
_SIGNAL_WORDS = "ATTENTION|CAUTION|DANGER|IMPORTANT|NOTE|NOTICE|TIP|WARNING"
_NEW_SPEAKER = re.compile(rf"(?:[-–]|>>)\s*|(?!(?:{_SIGNAL_WORDS}):)[A-Z][A-Z .]+: ")
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?。！？][\"'”’»)」]*$")
_CONTINUATION_MARKS = re.compile(r"^(?:\.\.\.|…)\s*|(?:\.\.\.|…)$")
_LONGEST_PAUSE = 2.0  # seconds
_LONGEST_RUN = 40  # lines, in captions that have no punctuation


class _Line(NamedTuple):
    start: str
    markup: str
    text: str
    follows_break: bool  # a pause, or another speaker
    opens_cue: bool


def read(path: Path, language: str) -> Iterator[Block]:
    content = read_text(path, language)
    lines = list(_lines(content))
    if not lines and "-->" not in content and content.strip()[:6] not in ("", "WEBVTT"):
        raise damaged("it holds no subtitles")
    for _ in range(len(_ARROW.findall(content)) - len(_CUE.findall(content))):
        report_unread("a cue whose times are malformed", "Write them as 00:01:02.500")
    # Without full stops, only a capital shows where a cue starts afresh.
    is_punctuated = sum(bool(_SENTENCE_END.search(line.text)) for line in lines) * 5 > len(lines)
    run: list[_Line] = []
    for line in lines:
        starts_afresh = line.opens_cue and not is_punctuated and line.text[0].isupper()
        if run and (
            line.follows_break
            or starts_afresh
            or (line.opens_cue and _SENTENCE_END.search(run[-1].text))
            or len(run) >= _LONGEST_RUN
        ):
            yield _block(run)
            run = []
        run.append(line)
    if run:
        yield _block(run)


def _lines(content: str) -> Iterator[_Line]:
    last_end = 0.0
    shown: list[str] = []
    for start, end, body in _CUE.findall(content):
        pause = _seconds(start) - last_end
        # Rolling captions repeat the line before.
        repeated = shown[-1:] if abs(pause) < 0.05 else []
        last_end, shown, opens_cue = _seconds(end), [], True
        for markup in _SOUND.sub(_in_place_of_sound, body.replace("\\N", "\n")).split("\n"):
            text = unescape(_MARKUP.sub("", markup)).strip()
            if text:
                shown.append(text)
            if not text or (opens_cue and [text] == repeated and not _SENTENCE_END.search(text)):
                continue
            speaker = _NEW_SPEAKER.match(text)
            if speaker:
                markup = text = text[speaker.end() :]
            if text:
                is_break = bool(speaker) or (opens_cue and pause > _LONGEST_PAUSE)
                yield _Line(start, markup, text, is_break, opens_cue)
                opens_cue = False


def _in_place_of_sound(found: re.Match[str]) -> str:
    """Between two words it may be a key, as in "press [Enter] twice", so they stay apart."""
    before, after = found.string[: found.start()][-2:], found.string[found.end() :][:2]
    return GAP if re.fullmatch(r"\w  \w", before + after) else ""


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60**place for place, part in enumerate(parts))


def _block(run: list[_Line]) -> Block:
    lines = [_CONTINUATION_MARKS.sub("", line.markup.strip()) for line in run]
    pieces = _EMPHASIS.split("".join(line if line.endswith("-") else f"{line} " for line in lines))
    return block_of(
        (
            (unescape(_MARKUP.sub("", piece)), "emphasis" if place % 3 else None)
            for place, piece in enumerate(pieces)
            if place % 3 != 1
        ),
        id=run[0].start.replace(",", "."),
    )
