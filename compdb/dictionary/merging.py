"""What a file may change in an entry.

Unless told to overwrite, a source changes only what it said itself, and a person's sheet only
what a source said. Whatever else the file contradicts stays, and is reported as a conflict.
Conflicts about a status or a translation are kept with the entry until someone settles them.
"""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from compdb.database.constants import FOLLOWED
from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.loading import shown_note
from compdb.dictionary.spelling import corrects
from compdb.dictionary.states import (
    OTHER_FIELD,
    Claim,
    Decision,
    Deletion,
    EntryState,
    KeptConflict,
    Sense,
    Target,
)
from compdb.text.analysis.tokens import fold


def is_followed(source: str | None) -> bool:
    return source is not None and source.startswith(FOLLOWED)


@dataclass(frozen=True)
class Conflict:
    """A value of the file that was refused, because the person or source `held_by` set another."""

    term: str
    in_file: str
    stored: str
    held_by: str


@dataclass
class Merger:
    """Merges a file's terms into entry states, in place. A source of None is the person `by`."""

    source: str | None
    by: str
    now: str
    overwrite: bool
    conflicts: list[Conflict] = field(default_factory=list)
    # With --sync, the languages in which the source no longer says what the file leaves out.
    synced_languages: set[str] = field(default_factory=set)

    def merge(self, state: EntryState, given: GivenTerm, numbers: list[int]) -> None:
        """`numbers` are those of the given senses."""
        earlier, state.conflicts = state.conflicts, []
        self._claim(state, given)
        if self._decide(state, given):
            self._merge_senses(state, given, numbers)
        else:
            self._keep_bans(state, given)
        if earlier:
            state.conflicts = self._renewed(earlier, state.conflicts, given)

    def _renewed(
        self, earlier: list[KeptConflict], new: list[KeptConflict], given: GivenTerm
    ) -> list[KeptConflict]:
        """Drop this source's conflicts that the file supersedes. Settled ones stay settled."""
        listed = [each for sense in given.senses for each in sense.translations]
        words = {(each.language, each.text) for each in listed}
        preferred = {each.language for each in listed if each.usage == "preferred"}

        def is_over(old: KeptConflict) -> bool:
            if (old.source, old.said_by) != (self.source, self.source or self.by):
                return False
            if old.language is None:
                return given.status is not None
            is_replaced = old.said == "preferred" and old.language in preferred
            is_listed = (old.language, old.translation) in words
            return is_replaced or is_listed or old.language in self.synced_languages

        raised = dict.fromkeys(new)
        known = {replace(old, settled_by=None): old for old in earlier}
        kept = [old for key, old in known.items() if key in raised or not is_over(old)]
        return kept + [each for each in raised if each not in known]

    def _keep_bans(self, state: EntryState, given: GivenTerm) -> None:
        """A row whose status is in conflict is left out, but what it forbids must not be served."""
        listed = (each for sense in given.senses for each in sense.translations)
        banned = {(t.language, fold(t.text)) for t in listed if t.usage == "forbidden"}
        for old in state.translations:
            if old.usage != "forbidden" and (old.language, fold(old.translation)) in banned:
                self._keep(state, replace(old, usage="forbidden"))

    def _merge_senses(self, state: EntryState, given: GivenTerm, numbers: list[int]) -> None:
        has_several = len({*numbers, *state.sense_numbers()}) > 1
        senses, translations = state.senses_by_number(numbers), state.translations_by_sense()
        if len(numbers) > 1:
            self._shared_note(state, [senses[number] for number in numbers], given.senses)
        for number, sense in zip(numbers, given.senses, strict=True):
            state.translations = translations[number]  # each sense is merged with its own alone
            self._merge_sense(state, senses[number], sense, given.status, has_several)
        state.translations = [target for own in translations.values() for target in own]
        state.drop_empty_senses()
        has_id = any("external_id" in sense.values for sense in given.senses)
        if has_id and (self._may_replace_id(state) or not state.external_id):
            state.external_id = self._first_id(state, given, numbers) or state.external_id

    def _shared_note(self, state: EntryState, stored: list[Sense], given: list[GivenSense]) -> None:
        """The lines that the notes of all senses begin with are the entry's note."""
        notes = [sense.values.get("note") for sense in given]
        if notes == [shown_note(state.note, sense.note) for sense in stored]:
            return
        if self.source and state.note_source == self.source:
            state.note = state.noted_by = state.note_source = None
        lines = zip(*((note or "").split("\n") for note in notes), strict=False)
        shared = "\n".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, lines))
        if shared and (not state.note or self._may_replace(state.note_source)):
            state.note, state.noted_by, state.note_source = shared, self.by, self.source
        for sense in given if shared and shared == state.note else ():
            if rest := sense.values.pop("note").removeprefix(shared).strip():
                sense.values["note"] = rest

    def _merge_sense(
        self,
        state: EntryState,
        stored: Sense,
        given: GivenSense,
        status: str | None,
        has_several: bool,
    ) -> None:
        values = dict(given.values)
        if not has_several:
            self._note(state, values.pop("note", None))
            values.pop("external_id", None)
        conflicts = len(self.conflicts)
        # Preferred ones last: the file may have another use for the one that they replace.
        for each in sorted(given.translations, key=lambda each: each.usage == "preferred"):
            new = Target(
                stored.sense, each.language, each.text, each.usage, self.source, (), self.by
            )
            if self._may_translate(state, stored, given, new):
                self._translate(state, given, new, is_confirmed=status is not None)
        # A row that translates the term otherwise may be about another thing, and must not label
        # the stored translation with its domain.
        if len(self.conflicts) > conflicts:
            values = {name: values[name] for name in stored.values() if name in values}
        for name, value in values.items():
            self._describe(state, stored, name, value)

    def _may_replace(self, holder: str | None) -> bool:
        is_mine = holder == self.source if self.source else True
        return self.overwrite or (holder is not None and is_mine) or self._outranks(holder)

    def _outranks(self, holder: str | None) -> bool:
        """A followed corpus gives way to this one's own sources."""
        return is_followed(holder) and not is_followed(self.source)

    def _may_replace_id(self, state: EntryState) -> bool:
        return self.overwrite or (self.source is not None and state.source == self.source)

    @staticmethod
    def _first_id(state: EntryState, given: GivenTerm, numbers: list[int]) -> str | None:
        first = min(state.sense_numbers(), default=numbers[0])
        senses = dict(zip(numbers, given.senses, strict=True))
        return senses[first].values.get("external_id") if first in senses else None

    def _refuse(self, term: str, in_file: object, stored: object, held_by: str | None) -> None:
        self.conflicts.append(Conflict(term, str(in_file), str(stored), held_by or "a person"))

    def _keep(self, state: EntryState, said: Target | str) -> None:
        """Keep a conflict about a translation or a status."""
        kept = KeptConflict(str(said), self.source or self.by, self.source)
        if isinstance(said, Target):
            words = said.language, said.translation, said.sense
            kept = KeptConflict(said.usage, kept.said_by, self.source, *words)
        if not is_followed(self.source):  # which gives way without a conflict
            state.conflicts.append(kept)

    def _refuse_translation(
        self, state: EntryState, new: Target, stored: object, held_by: str | None
    ) -> None:
        self._refuse(state.term, new, stored, held_by)
        self._keep(state, new)

    def _claim(self, state: EntryState, given: GivenTerm) -> None:
        """Record the source's status even if overruled: `undo` and `--sync` fall back on it."""
        if self.source and given.status:
            said = self.source, given.status, given.senses[0].values.get("external_id")
            if not any((c.source, c.status, c.external_id) == said for c in state.claims):
                others = [claim for claim in state.claims if claim.source != self.source]
                state.claims = [Claim(self.source, given.status, self.now, said[2]), *others]

    def _decide(self, state: EntryState, given: GivenTerm) -> bool:
        if given.status is None:
            return True
        if given.status == state.status:
            if (self.source or not state.source) and not self._outranks(state.source):
                return True  # only a person who agrees with a source has something to add
        elif state.status != "undecided" and not self._may_replace(state.source):
            stored = state.status + f" as {state.term}" * (state.term != given.term)
            self._refuse(given.term, given.status, stored, state.source or state.decided_by)
            self._keep(state, given.status)
            return False
        state.decide(Decision(given.status, self.by, self.now, self.source))
        return True

    def _note(self, state: EntryState, note: str | None) -> None:
        if not note or note in (
            state.note,
            *(shown_note(state.note, s.note) for s in state.senses),
        ):
            return
        if not state.note or self._may_replace(state.note_source):
            state.note, state.noted_by, state.note_source = note, self.by, self.source
        elif not self.source:  # a source's differing remark is no contradiction
            self._refuse(state.term, f"note: {note}", f"note: {state.note}", state.noted_by)

    def _describe(self, state: EntryState, sense: Sense, name: str, value: Any) -> None:
        stored, holder = sense.values().get(name), sense.field_sources.get(name)
        if value == stored or (name == "note" and value == shown_note(state.note, stored)):
            return
        if name == "do_not_translate":
            for target in state.translations:
                is_other = target.usage == "preferred" and target.translation != state.term
                if target.sense == sense.sense and is_other and self._is_anothers(target):
                    holder = target.source or target.decided_by
                    self._refuse(state.term, "do not translate", target, holder)
                    return
        if stored is None or self._may_replace(holder):
            sense.set(name, value, self.source)
            sense.edited_by = sense.edited_by if self.source else self.by
        elif not self.source and name not in ("concept", "external_id"):
            label = name.removeprefix(OTHER_FIELD)
            self._refuse(state.term, f"{label}: {value}", f"{label}: {stored}", sense.edited_by)

    def _is_anothers(self, target: Target) -> bool:
        is_the_sheets = not self.source and target.decided_by == self.by
        return not (self._may_replace(target.source) or is_the_sheets)

    def _may_translate(
        self, state: EntryState, sense: Sense, given: GivenSense, new: Target
    ) -> bool:
        """A preferred translation ends a do-not-translate mark that the file lacks."""
        is_translated = new.usage == "preferred" and new.translation != state.term
        if not (sense.do_not_translate and is_translated) or "do_not_translate" in given.values:
            return True
        if any((old.key, old.usage) == (new.key, new.usage) for old in state.translations):
            return True
        holder = sense.field_sources.get("do_not_translate")
        if self._may_replace(holder):
            sense.set("do_not_translate", None)
            return True
        self._refuse_translation(state, new, "do not translate", holder or sense.edited_by)
        return False

    def _translate(
        self, state: EntryState, given: GivenSense, new: Target, *, is_confirmed: bool
    ) -> None:
        near = [t for t in state.translations if (t.sense, t.language) == (new.sense, new.language)]
        if not (near or state.deletions):  # nothing that it could contradict
            state.translations.append(new)
            return
        same = next((old for old in near if old.translation == new.translation), None)
        if same and same.usage == new.usage:
            if (same.source and not self.source and is_confirmed) or (
                self.source and self._outranks(same.source)
            ):
                _swap(state, same, new)
            elif same.source and self.source and self.source not in _holders(same):
                _swap(state, same, replace(same, other_sources=(*same.other_sources, self.source)))
            return
        if not same and self._stays_deleted(state, new):
            return
        rival = next((old for old in near if old.usage == new.usage == "preferred"), None)
        listed = {each.text for each in given.translations if each.language == new.language}
        # Other capitals are another translation only to a file that lists both spellings.
        banned = [
            old
            for old in near
            if (old.usage == "forbidden") != (new.usage == "forbidden")
            and old.translation not in listed
            if not same and fold(old.translation) == fold(new.translation)
        ]
        for old in (same, rival, *banned):
            if old and not self._may_replace(old.source):
                self._refuse_translation(state, new, old, old.source or old.decided_by)
                return
        for old in near:
            is_dropped = old.translation not in listed and self._may_replace(old.source)
            is_typo = old.usage == new.usage and corrects(new.translation, old.translation)
            if old is same or (is_dropped and is_typo and old.usage != "forbidden"):
                _swap(state, old, None)
            elif old is rival:
                _swap(state, old, self._demoted(old))
        state.translations.append(new)
        if new.usage != "forbidden" and (deletion := _deletion_of(state, new)):
            state.deletions.remove(deletion)

    def _stays_deleted(self, state: EntryState, new: Target) -> bool:
        deletion = _deletion_of(state, new)
        if not deletion or self.overwrite or new.usage == "forbidden":
            return False
        self._refuse_translation(state, new, "deleted", deletion.deleted_by)
        return True

    def _demoted(self, old: Target) -> Target | None:
        """A replaced preferred translation goes, unless a source overwrites someone else's."""
        if self.source is None or is_followed(old.source):
            return None
        kept = released(old, self.source)
        return kept and replace(kept, usage="admitted")


def released(target: Target, source: str) -> Target | None:
    """A translation without `source` among its sources; None if it had no other."""
    if source not in _holders(target):
        return target
    others = [holder for holder in _holders(target) if holder and holder != source]
    return replace(target, source=others[0], other_sources=tuple(others[1:])) if others else None


def _deletion_of(state: EntryState, target: Target) -> Deletion | None:
    said = target.language, target.translation
    return next((d for d in state.deletions if (d.language, d.translation) == said), None)


def _holders(target: Target) -> tuple[str | None, ...]:
    return target.source, *target.other_sources


def _swap(state: EntryState, old: Target, new: Target | None) -> None:
    state.translations.remove(old)
    if new:
        state.translations.append(new)
