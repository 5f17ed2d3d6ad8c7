"""Japanese, in Sudachi's shortest units, which depend least on the words around them."""

import threading
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from sudachipy import Dictionary, SplitMode

from compdb.text.languages.base import words

_MOST_CHARACTERS = 2_000  # Sudachi takes 48 KB, also after it has spelled out signs such as ㍿
# By the start of Sudachi's part of speech; the first that fits.
_TAGS = {
    "名詞 数詞": "NUM", "名詞 固有名詞": "PROPN", "名詞 助動詞語幹": "AUX", "名詞": "NOUN",
    "代名詞": "PRON", "形状詞 助動詞語幹": "AUX", "形状詞": "ADJ", "形容詞 非自立可能": "AUX",
    "形容詞": "ADJ", "連体詞": "DET", "副詞": "ADV", "接続詞": "CCONJ", "感動詞": "INTJ",
    "動詞 非自立可能": "AUX", "動詞": "VERB", "助動詞": "AUX", "助詞 接続助詞": "SCONJ",
    "助詞": "ADP", "接頭辞": "ADJ", "接尾辞 名詞的 副詞可能": "PART", "接尾辞 名詞的": "NOUN",
    "接尾辞 形状詞的": "ADJ", "接尾辞": "PART", "記号": "NOUN",
}  # fmt: skip
# Sudachi's nouns and affixes that do the work of grammar, and so neither begin nor end a term.
_GRAMMAR = {
    **dict.fromkeys(
        words("第 各 当該 同 本 お ご 御 約 前項 次項 同項 前条 次条 同条 各号 上記 下記"), "DET"
    ),
    **dict.fromkeys(
        words("こと もの おそれ ため とき ところ 場合 際 旨 うち ほか 他 すべて 全て"), "PRON"
    ),
    **dict.fromkeys(words("等 ら ごと 毎 たち 以上 以下 以外 以内 以降 未満 通り とおり"), "PART"),
}
_local = threading.local()  # a tokenizer serves one thread


@cache
def _dictionary() -> Dictionary:
    return Dictionary(dict="core")


@cache
def _tags(number: int) -> tuple[str, str]:
    """The tag of a part of speech, and the one that it has after a number."""
    name = " ".join(_dictionary().pos_of(number) or ())
    tag = next((tag for start, tag in _TAGS.items() if name.startswith(start)), "X")
    return tag, "NUM" if "助数詞" in name or name.startswith("接尾辞") else tag


def cut(text: str) -> Iterator[tuple[int, str]]:
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = _dictionary().tokenizer(SplitMode.A, fields={"pos"})
    tokenizer: Any = _local.tokenizer
    start, tag = 0, ""
    for offset in range(0, len(text), _MOST_CHARACTERS):
        for morpheme in tokenizer.tokenize(text[offset : offset + _MOST_CHARACTERS]):
            end = offset + morpheme.end()
            if not (word := text[start:end]).isspace():
                tag = _GRAMMAR.get(word) or _tags(morpheme.part_of_speech_id())[tag == "NUM"]
            yield end, tag
            start = end


def is_listed(word: str) -> bool:
    return len(_dictionary().lookup(word)) > 0


def respell(words: list[str]) -> Iterable[list[str]]:
    return ()
