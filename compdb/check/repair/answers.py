"""What an engine is asked about a segment, and the tests that its answer must pass."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

import regex

from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.glossary import Glossary
from compdb.dictionary.glossary.markup import words_and_codes
from compdb.dictionary.glossary.matches import prompt
from compdb.engines.questions import Question, Task

MAX_SEGMENT_CHARACTERS = 4000

_INSTRUCTIONS = """
You are a post-editor. Each item has a source in {source}, its translation into {target}, the \
client's terminology, and the errors that a check found. Its answer is the whole translation \
again, as a string, with those errors mended.
- Put each required term where the translation has other words for it. Inflect it as the sentence \
needs, and make articles, adjectives and verbs agree. It may be part of a compound.
- Change nothing else. Keep all tags, placeholders, numbers and line breaks as they are, in order.
- If the source does not use the term in the client's sense, give the translation unchanged.
"""
_ERRORS = {
    "missing": '"{term}" lacks its translation',
    "forbidden": '"{term}" must not be "{found}"',
    "untranslated": '"{term}" was left untranslated',
    "translated": '"{term}" must stay as it is',
}
# A word, or a character of a script that has no spaces.
_PIECE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\w--\p{Han}]+|\S", regex.V1)
_ACCESS_KEY_MARKS = "&_~"
# Besides the term itself, a mend may change words that agree with it, or a compound around it.
_CHARACTERS_AROUND_A_TERM = 30


def repair_task(glossary: Glossary) -> Task:
    return Task(
        name="repair",
        version=1,
        sent="segments with their translations and terms",
        instructions=_INSTRUCTIONS,
        validate=_as_text,
        questions_in_a_request=10,
        source=glossary.source_language,
        target=glossary.language,
    )


def question_on(target: str, errors: Sequence[Finding], glossary: Glossary) -> Question:
    source, target = errors[0].source, target.strip()
    terminology = prompt(glossary.match(source))
    described = sorted(map(describe, errors))
    content = {
        "source": source,
        "translation": target,
        "terminology": terminology,
        "errors": described,
    }
    return Question(content, (source, target, terminology, *described))


def describe(error: Finding) -> str:
    """On one line, for the engine and for a note in the file."""
    if not error.term:
        return "The segment is not translated."
    said = _ERRORS[error.kind].format(term=error.term, found=error.found)
    said += f". Use: {error.expected}" if error.expected and error.kind != "translated" else ""
    return " ".join("".join(c if c.isprintable() else " " for c in said).split()) + "."


def _as_text(question: Question, answer: object) -> str | None:
    if isinstance(answer, dict):  # some models give the item back
        answer = answer.get("translation")
    if not isinstance(answer, str) or not 0 < len(answer.strip()) <= 2 * MAX_SEGMENT_CHARACTERS:
        return None
    return None if re.search("[\0\ud800-\udfff\ufffe\uffff]", answer) else answer.strip()


def objection_to(answer: str, target: str, errors: Sequence[Finding]) -> str | None:
    """Why the answer may not replace the target, whatever a check would say of it."""
    if answer == target:
        return "the engine changed nothing"
    terms = " ".join(f"{e.term} {e.expected or ''} {e.found or ''}" for e in errors)
    (old_words, old_codes), (new_words, new_codes) = map(words_and_codes, (target, answer))
    if old_codes != new_codes or _differ(_signs(target), _signs(answer), _signs(terms)):
        return "the answer changed codes or placeholders"
    if _differ(_numbers(old_words), _numbers(new_words), _numbers(terms)):
        return "the answer changed numbers"
    allowance = sum(
        _CHARACTERS_AROUND_A_TERM + max(len(e.term or ""), len(e.expected or "")) for e in errors
    )
    if _changed_characters(old_words, new_words) > allowance:
        return "the answer changed too much"
    return None


def _signs(text: str) -> list[str]:
    """Characters that mean something to a program: access keys' marks, and those out of sight."""
    return [
        c for c in text if c in _ACCESS_KEY_MARKS or unicodedata.category(c) in ("Cc", "Cf", "Zl")
    ]


def _numbers(text: str) -> list[str]:
    return re.findall(r"(?:(?<!\w)[-−])?\d+(?:[.,:]\d+)*", text)


def _differ(old: list[str], new: list[str], excused: list[str]) -> bool:
    """Whether anything but what the terms themselves hold has come, gone or changed places."""
    kept_old, kept_new = ([each for each in side if each not in excused] for side in (old, new))
    moved = (Counter(old) - Counter(new)) + (Counter(new) - Counter(old))
    return kept_old != kept_new or bool(moved - Counter(excused))


def _changed_characters(old: str, new: str) -> int:
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    return sum(
        max(len("".join(before[a:b])), len("".join(after[c:d])))
        for how, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if how != "equal"
    )
