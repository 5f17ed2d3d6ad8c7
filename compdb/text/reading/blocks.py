"""Blocks, the units of text that no n-gram crosses, with what their file says about them."""

from typing import Literal, NamedTuple

# Stands where something was dropped in mid-sentence, so that its neighbours are not adjacent.
GAP = "…"
SPACED_GAP = f" {GAP} "

Kind = Literal["paragraph", "heading", "item", "cell", "table head", "caption"]
Marking = Literal["term", "emphasis", "label", "code"]  # "term" is defined here; "label" is of a UI
# "draft" is fuzzy, or machine output that nobody has confirmed. "unused" is no translation: a
# plural form that the language does not have, or a second text in the block's own language.
State = Literal["translated", "draft", "rejected", "unused"]
# Why a block is no text of the corpus. Readers mark such a block instead of dropping it, so that a
# check can account for every segment.
Exclusion = Literal[
    "untranslatable",  # the file says that it is not to be translated
    "obsolete",
    "no words",
    "foreign",  # its words are those of another language
    "rejected",  # it is a translation that a reviewer rejected
    "no source",  # the segment has text only in other languages
    "key",  # it is a key such as shop.empty, whose text is in another file
    "unread",  # see `report_unread`
]
# A message once for each branch of its ICU choices, with the branch's selectors: "n=few sex=male".
Variants = tuple[tuple[str, str], ...]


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
    variants: Variants = ()
    id_text: str | None = None  # see `Block`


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
    excluded: Exclusion | None = None
    variants: Variants = ()
    # Ids of findings are hashed from the text as release 0.2.0 read it. None if that is the same.
    id_text: str | None = None
