"""Chinese in both scripts. jieba's dictionary is in Simplified, so the text is cut in that."""

from collections.abc import Iterable, Iterator
from functools import cache

import rjieba
from opencc import OpenCC

from compdb.text.languages.base import words

# By jieba's part of speech, or else by its first letter.
_TAGS = {
    "n": "NOUN", "nr": "PROPN", "nrt": "PROPN", "nrfg": "PROPN", "ns": "PROPN", "nt": "PROPN",
    "vn": "NOUN", "an": "NOUN", "j": "NOUN", "l": "NOUN", "i": "NOUN", "k": "NOUN", "g": "NOUN",
    "x": "NOUN", "eng": "NOUN", "s": "NOUN", "v": "VERB", "a": "ADJ", "b": "ADJ", "h": "ADJ",
    "z": "ADJ", "d": "ADV", "t": "ADV", "m": "NUM", "q": "NUM", "p": "ADP", "f": "ADP",
    "c": "CCONJ", "r": "PRON", "u": "PART", "y": "PART", "e": "INTJ", "o": "INTJ",
}  # fmt: skip
# Words that do the work of grammar, and so neither begin nor end a term.
_GRAMMAR = {
    **dict.fromkeys(
        words(
            "是 有 没有 会 能 可 要 应 须 需 请 让 使 到 来 去 做 作 应当 应该 可以 可能 能够 必须 "
            "需要 不得 不能 不会 无法 进行 予以 加以 具有 属于 包括 成为 作为 用于 是否 如下"
        ),
        "AUX",
    ),
    **dict.fromkeys(words("有关 相关 上述 下列 以下 本 该 各 某 所有 任何 一个 这个"), "DET"),
    **dict.fromkeys(words("时 时候 们 等 方面 之一"), "PART"),
}


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


@cache
def _tag(part_of_speech: str) -> str:
    return _TAGS.get(part_of_speech) or _TAGS.get(part_of_speech[:1], "X")


def cut(text: str) -> Iterator[tuple[int, str]]:
    simplified = _converter("t2s").convert(text)
    if len(simplified) != len(text):
        simplified = text
    end, before, tag_before = 0, "", ""
    for word, part_of_speech in rjieba.tag(simplified):
        end += len(word)
        tag = _GRAMMAR.get(word) or _tag(part_of_speech)
        # jieba gives a word one tag wherever it stands: 的连接 and 食品安全 end in nouns.
        if len(word) > 1 and (
            (before == "的" and tag in ("VERB", "ADV"))
            or (tag_before in ("NOUN", "VERB") and tag == "ADJ")
        ):
            tag = "NOUN"
        before, tag_before = word, tag
        yield end, tag


def is_listed(word: str) -> bool:
    return len(rjieba.cut(_converter("t2s").convert(word), False)) == 1


def respell(words: list[str]) -> Iterable[list[str]]:
    """In the Traditional characters of the standard, of Taiwan and of Hong Kong."""
    lines = "\n".join(words)
    return (_converter(name).convert(lines).split("\n") for name in ("s2t", "s2tw", "s2hk"))
