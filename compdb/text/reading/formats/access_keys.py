"""The marks of menus' access keys: "&Open", "Save _As", "Pre~view", "開く(&O)"."""

import re

from compdb.text.languages import profile
from compdb.text.languages.citation import frequencies
from compdb.text.reading.blocks import Block
from compdb.text.reading.cleaning.hyphens import FIRST_LETTERS, LAST_LETTERS, is_known
from compdb.text.reading.editing import edited, substituted

KEY_MARKS = re.compile("[&_~]")
# Not "R&D", "max_size" or "~user/notes".
_CERTAIN = re.compile(
    r"(?<![^\s(\"'’/-])[&_~](?=[^\W\d_]+\b(?![/\\]))|(?<=\w)&(?=[^\W\dA-Z_])|(?<=[a-z])&(?=[A-Z]\b)"
    r"|(?<=[^\W\d])~(?=[^\W\d_])|(?<=&)&(?= )| ?\([&_~]\w\)"
)
_UNDERSCORED = re.compile(r"(?<![\w$%/.\\-])([^\W\d_]+)_([^\W\d_]+)(?![\w/=(]|\.\w)")
_ADDRESS = re.compile(r"://|\w\?\w|=.*&|&\w+=")
_LABEL_WORDS = 12
_LONGEST_WORD = 200


def without_access_keys(
    block: Block, language: str, *, is_expected: bool = False, keeps_and: bool = True
) -> Block:
    """`is_expected` says that the message's original has an access key.

    `keeps_and` keeps each ampersand that is text, as in "drag&drop" or in an address.
    """
    if not KEY_MARKS.search(block.text):
        return block

    def replacement(mark: re.Match[str]) -> str:
        return "&" * (keeps_and and mark[0] == "&" and _is_text(mark, language, is_expected))

    block = substituted(block, _CERTAIN, replacement)
    word = _UNDERSCORED.search(block.text) if block.text.count("_") == 1 else None
    if word and (is_expected or _is_access_key(word, language)):
        return edited(block, [(word.end(1), word.start(2), "")])
    return block


def _is_text(ampersand: re.Match[str], language: str, is_expected: bool) -> bool:
    text, at = ampersand.string, ampersand.start()
    before = text[max(at - _LONGEST_WORD, 0) : at].rpartition(" ")[2]
    after = text[at + 1 : at + _LONGEST_WORD].partition(" ")[0]
    if _ADDRESS.search(f"{before}&{after}"):
        return True
    if is_expected:
        return False
    left, right = LAST_LETTERS.search(before), FIRST_LETTERS.match(after)
    if not (left and right):  # "&Open", or Qt's "&&" for "&"
        return len(text.split(maxsplit=_LABEL_WORDS)) > _LABEL_WORDS
    if profile(language).closed_compounds and _is_label(text):  # "Datei&name"
        return False
    if len(left[0]) == len(right[0]) == 1:
        return left[0].islower()  # "r&d", unlike "N&o"
    halves = (left[0].lower(), right[0].lower())
    are_words = all(len(half) > 2 and half in frequencies(language) for half in halves)
    return are_words and not is_known("".join(halves), language)


def _is_label(text: str) -> bool:
    is_sentence = text.rstrip().endswith(".") and not text.rstrip().endswith("...")
    return not is_sentence and len(text.split(maxsplit=_LABEL_WORDS)) <= _LABEL_WORDS


def _is_access_key(word: re.Match[str], language: str) -> bool:
    """Tell "Print pre_view" from "Unknown max_size": it is a label, and the word is a word."""
    label, whole = word.string.strip(), word[1] + word[2]
    if not _is_label(label):
        return False
    if whole.istitle():
        return True
    if not whole.islower() or whole not in frequencies(language):
        return False
    # "file_name" is an identifier, though "filename" is a word; but "line_s" is "lines".
    return label[0].isupper() or min(len(word[1]), len(word[2])) < 3
