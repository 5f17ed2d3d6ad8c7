"""The marks of menus' access keys: "&Open", "Save _As", "Pre~view", "開く(&O)"."""

import re
from functools import cache

from compdb.text.reading.blocks import Block
from compdb.text.reading.editing import edited, substituted

_MARKS = re.compile("[&_~]")
# Not "R&D", "max_size" or "~user/notes".
_CERTAIN = re.compile(
    r"(?<![^\s(\"'’/-])[&_~](?=[^\W\d_]+\b(?![/\\]))|(?<=\w)&(?=[^\W\dA-Z_])|(?<=[a-z])&(?=[A-Z]\b)"
    r"|(?<=[^\W\d])~(?=[^\W\d_])|(?<=&)&(?= )| ?\([&_~]\w\)"
)
_UNDERSCORED = re.compile(r"(?<![\w$%/.\\-])([^\W\d_]+)_([^\W\d_]+)(?![\w/=(]|\.\w)")
_LABEL_WORDS = 12


def without_access_keys(block: Block, language: str, *, is_expected: bool = False) -> Block:
    """`is_expected` says that the message's original has an access key."""
    if not _MARKS.search(block.text):
        return block
    block = substituted(block, _CERTAIN, "")
    word = _UNDERSCORED.search(block.text) if block.text.count("_") == 1 else None
    if word and (is_expected or _is_access_key(word, language)):
        return edited(block, [(word.end(1), word.start(2), "")])
    return block


def _is_access_key(word: re.Match[str], language: str) -> bool:
    """Tell "Print pre_view" from "Unknown max_size": it is a label, and the word is a word."""
    label, whole = word.string.strip(), word[1] + word[2]
    is_sentence = label.endswith(".") and not label.endswith("...")
    if is_sentence or len(label.split()) > _LABEL_WORDS:
        return False
    if whole.istitle():
        return True
    if not whole.islower() or whole not in _common_words(language):
        return False
    # "file_name" is an identifier, though "filename" is a word; but "line_s" is "lines".
    return label[0].isupper() or min(len(word[1]), len(word[2])) < 3


@cache
def _common_words(language: str) -> dict[str, float]:
    import wordfreq

    known = language in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(language, "small") if known else {}
