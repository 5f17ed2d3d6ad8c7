"""What a file may change in an entry.

Unless told to overwrite, a source changes only what it said itself, and a person's sheet only
what a source said. Whatever else the file contradicts stays, and is reported as a conflict.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.loading import shown_note
from compdb.dictionary.spelling import corrects
from compdb.dictionary.states import (
    OTHER_FIELD,
    Claim,
    Decision,
    Deletion,
    EntryState,
    Sense,
    Target,
)
from compdb.text.analysis.tokens import fold


@dataclass(frozen=True)
class Conflict:
    """What the file says was not taken: `held_by`, a person or a source, has said otherwise."""

    term: str
    in_file: str
    stored: str
    held_by: str


@dataclass
class Merger:
    """Changes states in place. A source of None is the person `by`."""

    source: str | None
    by: str
    now: str
    overwrite: bool
    conflicts: list[Conflict] = field(default_factory=list)

    def merge(self, state: EntryState, given: GivenTerm, numbers: list[int]) -> None:
        """`numbers` are those of the given senses. A row whose status is in conflict is left out
        with all that it holds."""
        self._claim(state, given)
        if not self._decide(state, given):
            return
        has_several = len({*numbers, *state.sense_numbers()}) > 1
        if has_several and len(numbers) > 1 and self.source and state.note_source == self.source:
            state.note = state.noted_by = state.note_source = None  # it moves to its sense
        for number, sense in zip(numbers, given.senses, strict=True):
            self._merge_sense(state, state.sense(number), sense, given.status, has_several)
        if self._may_replace_id(state) or not state.external_id:
            state.external_id = self._first_id(state, given, numbers) or state.external_id
        state.drop_empty_senses()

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
        return self.overwrite or (holder is not None and is_mine)

    def _may_replace_id(self, state: EntryState) -> bool:
        return self.overwrite or (self.source is not None and state.source == self.source)

    @staticmethod
    def _first_id(state: EntryState, given: GivenTerm, numbers: list[int]) -> str | None:
        first = min(state.sense_numbers(), default=numbers[0])
        senses = dict(zip(numbers, given.senses, strict=True))
        return senses[first].values.get("external_id") if first in senses else None

    def _refuse(self, term: str, in_file: object, stored: object, held_by: str | None) -> None:
        self.conflicts.append(Conflict(term, str(in_file), str(stored), held_by or "a person"))

    def _claim(self, state: EntryState, given: GivenTerm) -> None:
        """Also where someone else has the last word: `undo` and `--sync` fall back on it."""
        if self.source and given.status:
            said = self.source, given.status, given.senses[0].values.get("external_id")
            if not any((c.source, c.status, c.external_id) == said for c in state.claims):
                others = [claim for claim in state.claims if claim.source != self.source]
                state.claims = [Claim(self.source, given.status, self.now, said[2]), *others]

    def _decide(self, state: EntryState, given: GivenTerm) -> bool:
        if given.status is None:
            return True
        if given.status == state.status:
            if self.source or not state.source:
                return True  # only a person who agrees with a source has something to add
        elif state.status != "undecided" and not self._may_replace(state.source):
            stored = state.status + f" as {state.term}" * (state.term != given.term)
            self._refuse(given.term, given.status, stored, state.source or state.decided_by)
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
        self._refuse(state.term, new, "do not translate", holder or sense.edited_by)
        return False

    def _translate(
        self, state: EntryState, given: GivenSense, new: Target, *, is_confirmed: bool
    ) -> None:
        near = [t for t in state.translations if (t.sense, t.language) == (new.sense, new.language)]
        same = next((old for old in near if old.translation == new.translation), None)
        if same and same.usage == new.usage:
            if same.source and not self.source and is_confirmed:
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
            if old.usage == "forbidden" != new.usage and old.translation not in listed
            if not same and fold(old.translation) == fold(new.translation)
        ]
        for old in (same, rival, *banned):
            if old and not self._may_replace(old.source):
                self._refuse(state.term, new, old, old.source or old.decided_by)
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
        self._refuse(state.term, new, "deleted", deletion.deleted_by)
        return True

    def _demoted(self, old: Target) -> Target | None:
        """A replaced preferred translation goes, unless a source overwrites someone else's."""
        if self.source is None:
            return None
        kept = released(old, self.source)
        return kept and replace(kept, usage="admitted")


def released(target: Target, source: str) -> Target | None:
    """A translation after `source` lets go of it; None if nobody else holds it."""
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
