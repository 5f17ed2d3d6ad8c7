"""Keeping the corpus's language of a multilingual manual, and refusing a file in another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block
from compdb.text.reading.cleaning import which_language
from compdb.text.reading.cleaning.which_language import clear_language, language_name

# Ends the error about a file in another language, before that language's code.
USE_ANOTHER_CORPUS = "Give it a corpus of its own, with --corpus NAME --language "

# At most this many doubtful blocks are held until one comes whose language is clear.
_MOST_WAITING = 2000
# A multilingual manual says the same in each language, so each has a like amount of text.
_LEAST_SHARE_OF_EQUAL = 0.5
_MINOR_LANGUAGE = 0.2  # of the commonest: a few quotations, or blocks that were mistaken
# One character of these languages is worth about three letters.
_DENSE = {"ja", "ko", "zh"}
_SAMPLE_CHARACTERS = 20_000


class LanguageFilter:
    """Filters one document. In a corpus language that it does not know, it keeps everything."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._skipped: Counter[str] = Counter()
        self._characters: Counter[str] = Counter()

    @property
    def skipped(self) -> dict[str, int]:
        """How many blocks were skipped, by the name of their language."""
        return {language_name(code): count for code, count in self._skipped.most_common()}

    def marked(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The blocks, with those in other languages marked as excluded."""
        if self._language in ("ja", "zh"):
            yield from self._refuse_the_other(blocks)
            return
        if not which_language.is_testable(self._language):
            yield from blocks
            return
        for block, code in self._with_languages(blocks):
            if not block.excluded:
                self._characters[code] += len(block.text) * (3 if code in _DENSE else 1)
                if code != self._language:
                    self._skipped[code] += 1
                    block = block._replace(excluded="foreign")
            yield block
        self._refuse_if_foreign()

    def _refuse_the_other(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Japanese and Chinese share characters, so only a whole file is told from the other."""
        sample = ""
        for block in blocks:
            if len(sample) < _SAMPLE_CHARACTERS and not block.excluded:
                sample += block.text
            yield block
        code = which_language.japanese_or_chinese(sample)
        if code and code != self._language:
            self._skipped[code] = self._characters[code] = 1
            self._refuse_if_foreign()

    def _with_languages(self, blocks: Iterable[Block]) -> Iterator[tuple[Block, str]]:
        before: str | None = None
        waiting: list[Block] = []
        for block in blocks:
            if block.excluded:
                yield block, self._language
                continue
            code = self._language if block.tokens else clear_language(block.text, self._language)
            if code is None and block.translations:  # its file names its language
                code = self._language
            if code is None:
                waiting.append(block)
            if waiting and (code or len(waiting) == _MOST_WAITING):
                yield from self._by_neighbours(before, waiting, code)
                waiting = []
            if code:
                before = code
                yield block, code
        yield from self._by_neighbours(before, waiting, None)

    def _by_neighbours(
        self, before: str | None, blocks: list[Block], after: str | None
    ) -> Iterator[tuple[Block, str]]:
        """Settle the blocks between two whose languages are clear. None is the file's edge."""
        own = self._language
        if before is None and after is None:
            before = which_language.pooled_language([block.text for block in blocks], own)
        before, after = before or after or own, after or before or own
        if not (others := {before, after} - {own}):
            yield from ((block, own) for block in blocks)
            return
        guesses = [which_language.likelier_language(block.text, own, others) for block in blocks]
        following = [after]
        for code in reversed(guesses[1:]):
            following.append(code or following[-1])
        for block, code, next_code in zip(blocks, guesses, reversed(following), strict=False):
            before = code or before
            yield block, code or self._nearer(block, before, next_code)

    def _nearer(self, block: Block, before: str, after: str) -> str:
        """The language of a block whose words do not show it. A heading goes with what follows."""
        if before == after or block.kind == "heading":
            return after
        if self._language in (before, after):
            if which_language.is_everyday(block.text, self._language):
                return self._language
            return before if after == self._language else after
        return before

    def _refuse_if_foreign(self) -> None:
        others = Counter({code: self._characters[code] for code in self._skipped})
        if not others:
            return
        ((code, most),) = others.most_common(1)
        equal = median(size for size in others.values() if size >= most * _MINOR_LANGUAGE)
        if (own := self._characters[self._language]) < equal * _LEAST_SHARE_OF_EQUAL:
            raise ReadError(
                f"it is {'mostly ' * bool(own)}in {language_name(code)}, and the corpus is in "
                f"{language_name(self._language)}. {USE_ANOTHER_CORPUS}{code}"
            )
