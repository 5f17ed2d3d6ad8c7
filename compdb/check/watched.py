"""The terms that are watched for inconsistent translations."""

from compdb.database.connection import Store
from compdb.dictionary.glossary.grammar import is_identifier
from compdb.dictionary.glossary.markup import prose_of
from compdb.text.languages import profile
from compdb.text.matching import Listed, Match, Matcher, longest


class Undecided:
    """The proposed candidates and the deferred entries, which no glossary holds."""

    def __init__(self, entries: list[Listed], language: str) -> None:
        self.entries = entries
        self._matcher = Matcher(language, entries)

    @classmethod
    def of(cls, store: Store) -> "Undecided":
        rows = store.rows(
            "undecided_terms", single_words=profile(store.language).has_one_word_terms
        )
        return cls(list(map(Listed._make, rows)), store.language)

    def watched(self, source: str, accepted: list[Match]) -> list[Match]:
        """The first use of each of these or the accepted terms that is not inside a longer one."""
        found = []
        if self.entries:
            prose = prose_of(source)
            found = [
                Match(entry, *prose.original(start, end))
                for entry, start, end, _ in self._matcher.find(prose.text)
            ]
        plain = [use for use in accepted if use.form == "plain"]
        uses = longest([use for use in plain + found if not is_identifier(use, source)])
        return list({use.entry: use for use in reversed(uses)}.values())
