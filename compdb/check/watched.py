"""The terms that are watched for inconsistent translations."""

from compdb.database.connection import Store
from compdb.dictionary.glossary.grammar import is_identifier
from compdb.dictionary.glossary.markup import prose_of
from compdb.text.languages import profile
from compdb.text.matching import Listed, Match, Matcher, longest
from compdb.text.matching.capitals import in_context
from compdb.text.matching.commands import is_certain, is_command


class Undecided:
    """The proposed candidates and the deferred entries, which no glossary holds."""

    def __init__(
        self, entries: list[Listed], language: str, commands: dict[str, str] | None = None
    ) -> None:
        self.entries, self._commands = entries, commands or {}
        self._matcher = Matcher(language, entries)

    @classmethod
    def of(cls, store: Store) -> "Undecided":
        rows = store.rows(
            "undecided_terms", single_words=profile(store.language).has_one_word_terms
        )
        commands = dict(store.rows("commands_by_lemmas"))
        return cls(list(map(Listed._make, rows)), store.language, commands)

    def watched(self, source: str, accepted: list[Match]) -> list[Match]:
        """The first use of each of these or the accepted terms that is not inside a longer one."""
        found = []
        if self.entries:
            prose = prose_of(source)
            found = [
                Match(entry, *prose.original(start, end))
                for entry, start, end, _ in self._matcher.find(prose.text)
                if entry.lemmas not in self._commands or self._is_own(entry, prose.text, start, end)
            ]
        plain = [use for use in accepted if use.form == "plain"]
        uses = longest([use for use in plain + found if not is_identifier(use, source)])
        return list({use.entry: use for use in reversed(uses)}.values())

    def _is_own(self, entry: Listed, text: str, start: int, end: int) -> bool:
        """A command and its noun may rightly differ in translation."""
        command, context = self._commands[entry.lemmas], in_context(text, start, end)
        is_same = is_command(command, context) == (entry.term == command)
        return is_same and is_certain(command, context)
