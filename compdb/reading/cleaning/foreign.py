"""Skipping the long blocks of a multilingual manual that are clearly in another language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from compdb.errors import ReadError
from compdb.languages import all_profiles
from compdb.reading.blocks import Block

_FUNCTION_WORDS = {each.code: each.function_words for each in all_profiles() if each.function_words}
_LONG_CHARACTERS = 50
_LONG_WORDS = 10
# Evidence is a function word of one language that the other lacks.
_LEAST_EVIDENCE = 3
_LEAST_SHARE = 0.2
_LEAST_RATIO = 4
_TOO_ALIKE = {"da", "nb", "sv"}
# Latin filler shares "et", "est" and "qui" with French, and would be reported as that.
_FILLER = {"amet", "ipsum", "lorem", "nec", "sed", "sit", "ut", "vel"}

# Kana comes before Han, which Japanese uses too. A script's best-known language stands for it.
_SCRIPTS = (
    ("ja", "Japanese", "\u3040-\u30ff"),
    ("ko", "Korean", "\uac00-\ud7af"),
    ("zh", "Chinese", "\u4e00-\u9fff"),
    ("uk", "Ukrainian", "єії"),
    ("ru", "Russian", "\u0400-\u04ff"),
    ("el", "Greek", "\u0386-\u03ce"),
    ("he", "Hebrew", "\u05d0-\u05ea"),
    ("ar", "Arabic", "\u0620-\u064a"),
    ("hi", "Hindi", "\u0900-\u097f"),
    ("th", "Thai", "\u0e01-\u0e5b"),
)
_SCRIPT_RANGES = "".join(letters for _, _, letters in _SCRIPTS)
_NAMES = {each.code: each.name for each in all_profiles()} | {
    code: name for code, name, _ in _SCRIPTS
}
_LONG_IN_OTHER_SCRIPT = 20


class LanguageFilter:
    """Filters one document. In a corpus language that it does not know, it keeps everything."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._skipped: Counter[str] = Counter()
        self._own = _FUNCTION_WORDS.get(language, frozenset())
        self._rivals = {
            code: words - self._own
            for code, words in _FUNCTION_WORDS.items()
            if self._own and code != language and not {code, language} <= _TOO_ALIKE
        }
        self._any_rival = frozenset().union(*self._rivals.values())

    @property
    def skipped(self) -> dict[str, int]:
        """How many blocks were skipped, by the name of their language."""
        return {_NAMES[code]: count for code, count in self._skipped.most_common()}

    def kept(self, blocks: Iterable[Block]) -> Iterator[Block]:
        anything_left = False
        for block in blocks:
            if self._own and not block.tokens and (code := self._other_language(block.text)):
                self._skipped[code] += 1
            else:
                anything_left = True
                yield block
        if self._skipped and not anything_left:
            code = self._skipped.most_common(1)[0][0]
            raise ReadError(
                f"it is in {_NAMES[code]}, and the corpus is in {_NAMES[self._language]}. "
                f"Give it a corpus of its own, with --corpus NAME --language {code}"
            )

    def _other_language(self, block: str) -> str | None:
        if not block.isascii() and (code := _other_script(block)):
            return code
        if len(block) < _LONG_CHARACTERS:
            return None
        words = block.lower().split()
        distinct = set(words)
        if len(words) < _LONG_WORDS or len(distinct & self._any_rival) < _LEAST_EVIDENCE:
            return None
        is_list_of_names = sum(map(str.istitle, block.split())) * 2 > len(words)
        if is_list_of_names or len(distinct & _FILLER) > 1:
            return None
        code = max(self._rivals, key=lambda rival: len(distinct & _FUNCTION_WORDS[rival]))
        theirs, only_theirs = _FUNCTION_WORDS[code], self._rivals[code]
        only_ours = self._own - theirs
        clearly = (
            sum(len(word) > 1 for word in distinct & only_theirs) >= _LEAST_EVIDENCE
            and sum(word in theirs for word in words) >= _LEAST_SHARE * len(words)
            and sum(word in only_theirs for word in words)
            >= _LEAST_RATIO * sum(word in only_ours for word in words)
        )
        return code if clearly else None


def _other_script(block: str) -> str | None:
    letters = "".join(re.findall(f"[{_SCRIPT_RANGES}]+", block))
    if len(letters) < _LONG_IN_OTHER_SCRIPT or len(letters) < 0.6 * sum(map(str.isalpha, block)):
        return None
    return next(code for code, _, script in _SCRIPTS if re.search(f"[{script}]", letters))
