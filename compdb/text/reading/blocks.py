"""Blocks, the units of text that no n-gram crosses, with what their file says about them."""

from typing import Literal, NamedTuple

# Stands where something was dropped in mid-sentence, so that its neighbours are not adjacent.
GAP = "…"
SPACED_GAP = f" {GAP} "

Kind = Literal["paragraph", "heading", "item", "cell", "table head", "caption"]
Marking = Literal["term", "emphasis", "label", "code"]  # "term" is defined here; "label" is of a UI
# "draft" is fuzzy, or machine output that nobody has confirmed.
State = Literal["translated", "draft", "rejected"]


class MarkedSpan(NamedTuple):
    """Words that the file marks up, such as a bold phrase."""

    start: int  # in the block's text
    end: int
    marking: Marking


class Target(NamedTuple):
    """One translation of a block. Its text is empty where the file leaves it untranslated."""

    language: str  # a tag such as de or pt-BR; empty where the file names none
    text: str
    state: State = "translated"
    draft: str = ""  # what an MT engine proposed, where the file keeps that beside the text


class TaggedToken(NamedTuple):
    """A token that came with its own analysis; `tag` is a Universal POS tag."""

    form: str
    lemma: str
    tag: str
    space_after: bool


class Block(NamedTuple):
    """A paragraph, heading, cell or segment; or one sentence that is already tagged."""

    text: str
    kind: Kind = "paragraph"
    spans: tuple[MarkedSpan, ...] = ()
    id: str | None = None  # the file's own name for it
    translations: tuple[Target, ...] = ()
    is_locked: bool = False  # translators may not change its segment
    tokens: tuple[TaggedToken, ...] = ()  # CoNLL-U only
    key: str = ""  # a program's name for the string, which is the same in every language's file
