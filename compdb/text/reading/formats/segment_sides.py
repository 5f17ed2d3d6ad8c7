"""One side of a segment, from the message as its file has it to the text that is checked."""

from compdb.text.reading.blocks import Block, State, Target
from compdb.text.reading.formats import icu
from compdb.text.reading.formats.access_keys import KEY_MARKS, without_access_keys
from compdb.text.reading.formats.messages import (
    BASIC_PLACEHOLDER,
    MARKUP,
    PLACEHOLDER,
    message_block,
)


def side_block(message: Block, language: str | None, *, expects_key: bool = False) -> Block:
    """`language` is None for plain lines, which have no access keys."""
    if not (MARKUP.search(message.text) or KEY_MARKS.search(message.text)):
        return message

    def prose(raw: str | Block) -> Block:
        block = message_block(raw)
        if language is None:
            return block
        return without_access_keys(block, language, is_expected=expects_key)

    block = prose(message)
    if variants := icu.variants(message.text):
        block = block._replace(
            variants=tuple((n, prose(text).text) for n, text in variants.items())
        )
    if _may_differ_from_0_2(message):
        old = message_block(message.id_text or message.text, BASIC_PLACEHOLDER)
        if language is not None:
            old = without_access_keys(old, language, is_expected=expects_key, keeps_and=False)
        block = block._replace(id_text=None if old.text == block.text else old.text)
    return block


def as_target(block: Block, language: str, state: State = "translated", draft: str = "") -> Target:
    return Target(language, block.text, state, draft, block.variants, block.id_text)


def _may_differ_from_0_2(message: Block) -> bool:
    """Release 0.2.0 knew fewer placeholders, dropped more ampersands, and ignored `xml:space`."""
    text = message.text
    if message.id_text is not None or "&" in text:
        return True
    may_have_one = "%" in text or "{" in text or ":" in text
    return may_have_one and PLACEHOLDER.findall(text) != BASIC_PLACEHOLDER.findall(text)
