"""The terms of a text as an MT engine gets them: as records, in a prompt, or tagged inline."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from compdb.dictionary.glossary.entries import ServedTerm
from compdb.dictionary.glossary.markup import words_and_codes
from compdb.errors import UsageError

TEMPLATES = {"opus-cat": "<term_start> <term_mask> <term_end> {translation} <trans_end>"}
_PLACES = ("{source}", "{term}", "{translation}")


class Sense(Struct, frozen=True):
    """One meaning of a term."""

    translation: str | None
    admitted: tuple[str, ...]
    forbidden: tuple[str, ...]
    do_not_translate: bool
    part_of_speech: str | None
    domain: str | None
    definition: str | None


class TermMatch(Struct, frozen=True):
    """One use of a term in a text, with what the dictionary says about it."""

    term: str
    start: int
    end: int
    form: str  # plain, conjugated, in compound, elided, or ambiguous between command and noun
    translation: str | None  # None where an MT glossary would leave the term out
    admitted: tuple[str, ...]
    forbidden: tuple[str, ...]
    do_not_translate: bool
    senses: tuple[Sense, ...]

    def translated(self, translation: str | None) -> "TermMatch":
        return self if self.do_not_translate else structs.replace(self, translation=translation)


def advice_of(served: ServedTerm) -> tuple[Any, ...]:
    """The fields of a `TermMatch` that all uses of a term share. Where senses disagree on a word,
    only they list it."""
    senses = tuple(
        Sense(s.preferred, tuple(text for text in s.admitted if text not in s.unclear), *s[3:8])
        for s in served.senses
    )
    allowed = {text for sense in senses for text in (sense.translation, *sense.admitted)}
    forbidden = dict.fromkeys(text for sense in senses for text in sense.forbidden)
    admitted = dict.fromkeys(text for sense in senses for text in sense.admitted)
    return (
        served.translation,
        tuple(text for text in admitted if text not in forbidden and text != served.translation),
        tuple(text for text in forbidden if text not in allowed),
        all(sense.do_not_translate for sense in senses),
        senses,
    )


def prompt(matches: Sequence[TermMatch]) -> str:
    """A block for a language model's prompt; empty if the dictionary has nothing to say."""
    distinct = {(match.term, match.translation): match for match in matches}.values()
    lines = [line for match in distinct for line in _prompt_lines(match)]
    return "\n".join(["Use this terminology, inflected as needed:", *lines]) if lines else ""


def _prompt_lines(match: TermMatch) -> Iterator[str]:
    term = _quoted(match.term)
    if match.translation or len(match.senses) == 1:
        texts = [match.translation] if match.translation else match.admitted
        if orders := _orders(texts, match.forbidden, match.do_not_translate and match.translation):
            yield f"- {term}: {orders}"
        return
    senses = [
        f"  - {_meaning(sense)}{orders}"
        for sense in match.senses
        for texts in [[sense.translation] if sense.translation else sense.admitted]
        if (orders := _orders(texts, sense.forbidden, sense.do_not_translate))
    ]
    yield from [f"- {term}, by its meaning here:", *senses] if senses else ()


def _orders(texts: Sequence[str], forbidden: Sequence[str], keep: object) -> str:
    right = "keep it untranslated" if keep else " or ".join(map(_quoted, texts))
    wrong = f"never {' or '.join(map(_quoted, forbidden))}" if forbidden else ""
    return "; ".join(filter(None, (right, wrong)))


def _meaning(sense: Sense) -> str:
    labels = ", ".join(filter(None, (sense.domain, sense.part_of_speech)))
    words = f"{f'({labels})' if labels else ''} {sense.definition or ''}".split()
    return f"{' '.join(words)}: " if words else ""


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def template_named(name: str) -> str:
    template = TEMPLATES.get(name.lower(), name)
    if "{translation}" not in template:
        raise UsageError(
            f"The template {name!r} has no place for the translation. Name {', '.join(TEMPLATES)}, "
            f"or write one with {', '.join(_PLACES)}."
        )
    return template


def tagged(text: str, matches: Sequence[TermMatch], template: str = "opus-cat") -> str:
    """The text with the template in place of each term that has a translation.

    A part of a compound, or of a list, cannot be replaced by itself and stays as it is.
    """
    pattern = template_named(template).replace("{", "{{").replace("}", "}}")
    for place in _PLACES:
        pattern = pattern.replace(f"{{{place}}}", place)
    pieces, done = list[str](), 0
    for match in matches:
        if match.translation and match.form in ("plain", "conjugated"):
            # Markup inside a term follows its tag, so that none is lost.
            words, codes = words_and_codes(text[match.start : match.end])
            tag = pattern.format(source=words, term=match.term, translation=match.translation)
            pieces += (text[done : match.start], tag, codes)
            done = match.end
    return "".join(pieces) + text[done:]
