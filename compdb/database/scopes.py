"""What occurs in some of the stored texts, such as a job's. Nothing about that is stored.

A few phrases are looked up in the index of sentences, which takes time in proportion to their
frequency. Many are counted in one pass over the texts, which takes time in proportion to those.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count, pairwise, repeat
from typing import NamedTuple, Protocol

from compdb.database.connection import Store
from compdb.database.paging import pages
from compdb.database.statements import statement
from compdb.text.counting.identity import EXHAUSTIVE_WORDS

# What the index costs, as the number of words that a pass reads in the same time.
_WORD_COST = 50
_PHRASE_COST = 200  # its words also meet in sentences that lack it
_SENTENCE_COST = 10
_COUNT_COST = 25  # of reading a phrase's frequency in the corpus
_PIECES_AT_ONCE = 20
_KEPT_LINES = 5_000
_WORDS_IN_A_LINE = 10
_SMALL = 20
_REMEMBERED = 60_000  # phrases


class Group(Protocol):
    """A candidate with its variants."""

    @property
    def spellings(self) -> list[str]:
        """The lemmas of each."""

    @property
    def joint_frequency(self) -> int: ...


class Listing(NamedTuple):
    """The candidates of some texts and their frequencies there, as array literals."""

    ids: str
    frequencies: str


class Scope:
    """A set of stored texts to count phrases in. It caches, so make a new one after a change.

    `excluded` are texts whose terms the caller will drop, so their sentences need not be read.
    """

    def __init__(
        self, store: Store, contents: Collection[int], excluded: Sequence[int] = ()
    ) -> None:
        self.contents = sorted(set(contents).difference(excluded))
        self._texts = {"contents": self.contents, "excluded": list(excluded)}
        sizes = store.row("scope_sizes", contents=self.contents)
        lines = store.value("first_lines", most=_KEPT_LINES, **self._texts)
        # Little may be left of a long text, if an earlier version of it is excluded.
        self._lines: list[int] | None = lines if len(lines) < _KEPT_LINES else None
        self.words: int = sizes.words
        if excluded and self._lines is not None:
            self.words = min(self.words, _WORDS_IN_A_LINE * len(lines))
        self.share: float = self.words / max(sizes.corpus_words, 1)
        self.lesser_rest: list[int] | None = sizes.lesser_rest  # the other texts, if smaller
        self._listing: Listing | None = None
        self._counts: dict[str, int] = {}  # -1 for a phrase that occurs, but was not counted

    @property
    def is_small(self) -> bool:
        """Whether listing all its candidates is quicker than filtering the ranking for a page.

        Listing costs more the more words it has. Filtering costs more the smaller its share of the
        corpus is.
        """
        return bool(self._listing) or self.words * self.share < _SMALL

    def listing(self, store: Store) -> Listing:
        """All its candidates. This takes about forty times as long as one pass over its text."""
        self._listing = self._listing or Listing(*store.row("candidates_in", **self._texts))
        return self._listing

    def holds(self, store: Store, groups: Sequence[Group]) -> list[bool]:
        counts = self._answers(store, groups, exactly=False)
        return [any(counts[lemmas] for lemmas in group.spellings) for group in groups]

    def frequencies(self, store: Store, groups: Sequence[Group]) -> list[int]:
        counts = self._answers(store, groups, exactly=True)
        return [sum(counts[lemmas] for lemmas in group.spellings) for group in groups]

    def _answers(self, store: Store, groups: Sequence[Group], *, exactly: bool) -> dict[str, int]:
        known = self._counts
        answers, wanted = {}, {}
        for group in groups:
            for lemmas in group.spellings:
                if (found := known.get(lemmas)) is None or (exactly and found < 0):
                    wanted[lemmas] = group.joint_frequency
                else:
                    answers[lemmas] = found
        found_now = self._find(store, wanted, exactly)
        # Replaced, not changed, since several threads may share a scope.
        if len(found_now) <= _REMEMBERED:
            self._counts = (known if len(known) < _REMEMBERED else {}) | found_now
        return answers | found_now

    def _find(self, store: Store, wanted: dict[str, int], exactly: bool) -> dict[str, int]:
        """`wanted` has each phrase's frequency in the corpus, roughly."""
        if not wanted or not self.words:
            return dict.fromkeys(wanted, 0)
        found = {}
        if self.lesser_rest is not None:
            rest = Scope(store, self.lesser_rest)
            # The corpus's counts of longer runs leave some occurrences out.
            short = {each: n for each, n in wanted.items() if each.count(" ") < EXHAUSTIVE_WORDS}
            cost = rest.words + _COUNT_COST * len(short)
            if cost < min(self.words, self._index_cost(short, exactly)):
                outside = rest._find(store, short, True)
                totals = store.value("corpus_frequencies", phrases=list(short))
                found = {each: n - outside[each] for each, n in zip(short, totals, strict=True)}
                wanted = {each: n for each, n in wanted.items() if each not in found}
        if self.words < self._index_cost(wanted, exactly):
            return found | _count_runs(self._pieces(store), wanted)
        counts = store.value(
            "frequencies_within" if exactly else "presence_within",
            phrases=list(wanted),
            contents=self.contents,
        )
        return found | dict(zip(wanted, counts, strict=True))

    def _index_cost(self, wanted: dict[str, int], exactly: bool) -> float:
        # A search for presence stops at the first sentence that is within the texts.
        sentences = (n if exactly else min(n, 1 / self.share) for n in wanted.values())
        searches = (_PHRASE_COST if " " in lemmas else _WORD_COST for lemmas in wanted)
        return sum(searches) + _SENTENCE_COST * sum(sentences)

    def _pieces(self, store: Store) -> Iterator[str]:
        if self._lines is not None:
            yield store.value("lemmas_of_lines", ids=self._lines)
            return
        values = {"contents": self.contents}
        for page in pages(store, statement("lemmas_within"), values, repeat(_PIECES_AT_ONCE)):
            yield from (row.lemmas for row in page)


def _count_runs(texts: Iterable[str], phrases: Collection[str]) -> dict[str, int]:
    """Count each phrase in the texts. Iterators in C skip the words that start none."""
    words = {phrase for phrase in phrases if " " not in phrase}
    lengths: dict[tuple[str, str], set[int]] = defaultdict(set)  # by the first two words
    for run in (phrase.split(" ") for phrase in phrases if " " in phrase):
        lengths[run[0], run[1]].add(len(run))
    counts = dict.fromkeys(phrases, 0)
    singles = Counter[str]()
    for text in texts:
        tokens = text.split(" ")
        singles.update(filter(words.__contains__, tokens if words else ()))
        for start in compress(count(), map(lengths.__contains__, pairwise(tokens))):
            for length in lengths[tokens[start], tokens[start + 1]]:
                run = tokens[start : start + length]
                if len(run) == length and (phrase := " ".join(run)) in counts:
                    counts[phrase] += 1
    return counts | singles
