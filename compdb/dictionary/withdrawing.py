"""What `--sync` takes out of an entry: whatever only the source held, and holds no longer."""

from dataclasses import dataclass

from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.merging import released
from compdb.dictionary.states import EntryState, Sense


@dataclass
class Withdrawer:
    """Removes a source's outdated parts from entry states, in place.

    Of a term that the file lists, it removes only languages and fields that occur in the file:
    a German export of a termbase says nothing about French.
    """

    source: str
    by: str
    now: str
    languages: set[str]
    fields: set[str]

    @classmethod
    def for_file(cls, terms: list[GivenTerm], source: str, by: str, now: str) -> "Withdrawer":
        senses = [sense for term in terms for sense in term.senses]
        languages = {each.language for sense in senses for each in sense.translations}
        return cls(source, by, now, languages, {name for sense in senses for name in sense.values})

    def from_listed(self, state: EntryState, senses: dict[int, GivenSense]) -> None:
        listed = {
            (number, each.language, each.text)
            for number, sense in senses.items()
            for each in sense.translations
        }
        had_translations = {target.sense for target in state.translations}
        kept = [
            target
            if target.key in listed or target.language not in self.languages
            else released(target, self.source)
            for target in state.translations
        ]
        state.translations = list(filter(None, kept))
        translated = {target.sense for target in state.translations}
        for sense in state.senses:
            if sense.sense in senses:
                self._drop_fields(sense, self.fields - senses[sense.sense].values.keys())
            elif sense.sense not in translated:
                is_gone = sense.sense in had_translations or self.fields & sense.values().keys()
                self._drop_fields(sense, set(sense.values()) if is_gone else set())
        if "note" in self.fields and not any("note" in sense.values for sense in senses.values()):
            self._drop_note(state)
        state.drop_empty_senses()

    def from_unlisted(self, state: EntryState) -> None:
        state.claims = [claim for claim in state.claims if claim.source != self.source]
        state.conflicts = [each for each in state.conflicts if each.source != self.source]
        kept = (released(target, self.source) for target in state.translations)
        state.translations = list(filter(None, kept))
        # Someone else's translation still needs the fields that say which sense it is of.
        translated = {target.sense for target in state.translations}
        for sense in state.senses:
            if sense.sense not in translated:
                self._drop_fields(sense, set(sense.values()))
        state.drop_empty_senses()
        if state.source == self.source:
            translators = [t.decided_by for t in state.translations if t.source is None]
            state.fall_back(self.by, self.now, translators)
        if state.status == "undecided":
            self._drop_note(state)

    def _drop_fields(self, sense: Sense, names: set[str]) -> None:
        for name in names & sense.field_sources.keys():
            if sense.field_sources[name] == self.source:
                sense.set(name, None)

    def _drop_note(self, state: EntryState) -> None:
        if state.note_source == self.source:
            state.note = state.noted_by = state.note_source = None
