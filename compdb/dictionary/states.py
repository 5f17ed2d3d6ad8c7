"""An entry's whole state, as `sql/schema/44_entry_states.sql` gives and takes it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec import Struct, json

from compdb.database.connection import Store
from compdb.database.constants import REJECTION_REASON
from compdb.runtime.batching import batches

_BATCH = 500
OTHER_FIELD = "fields."  # before the name of a field that has no column of its own
FIELDS = (
    "concept",
    "part_of_speech",
    "domain",
    "definition",
    "do_not_translate",
    "acronym",
    "long_form",
    "synonym_usage",
    "note",
    "external_id",
)


def is_field(name: str, value: str | bool | None) -> bool:
    """Whether a sense has a field of this name that takes such a value."""
    has_right_type = not value or isinstance(value, bool) == (name == "do_not_translate")
    return has_right_type and (name in FIELDS or name.startswith(OTHER_FIELD))


class Decision(Struct, frozen=True, omit_defaults=True):
    """A status, and who set it. Here and below, a source of None stands for a person."""

    status: str
    decided_by: str
    decided_at: str
    source: str | None = None


class Claim(Struct, frozen=True, omit_defaults=True):
    """The status that one imported source gives an entry, even if someone overruled it."""

    source: str
    status: str
    claimed_at: str
    external_id: str | None = None


class Target(Struct, frozen=True, omit_defaults=True):
    """A translation, with the person or the sources that it came from."""

    sense: int
    language: str
    translation: str
    usage: str
    source: str | None = None
    other_sources: tuple[str, ...] = ()
    decided_by: str | None = None
    adopted_from: str | None = None

    @property
    def key(self) -> tuple[int, str, str]:
        return self.sense, self.language, self.translation

    def __str__(self) -> str:
        return f"{self.language}: {self.translation} ({self.usage})"


class Deletion(Struct, frozen=True, omit_defaults=True):
    """A translation that a person deleted."""

    language: str
    translation: str
    deleted_by: str


class KeptConflict(Struct, frozen=True, omit_defaults=True):
    """A status, or a translation's usage, that a file gave an entry and that was not taken."""

    said: str
    said_by: str
    source: str | None = None
    language: str | None = None
    translation: str | None = None
    sense: int | None = None
    settled_by: str | None = None


class Sense(Struct, omit_defaults=True):
    """The fields of one meaning of a term."""

    sense: int
    concept: str | None = None
    part_of_speech: str | None = None
    domain: str | None = None
    definition: str | None = None
    do_not_translate: bool | None = None
    acronym: str | None = None
    long_form: str | None = None
    synonym_usage: str | None = None
    note: str | None = None
    external_id: str | None = None
    fields: dict[str, str] = {}
    field_sources: dict[str, str] = {}
    edited_by: str | None = None

    def values(self) -> dict[str, Any]:
        own = {name: value for name in FIELDS if (value := getattr(self, name))}
        return own | {OTHER_FIELD + name: value for name, value in self.fields.items()}

    def set(self, name: str, value: Any, source: str | None = None) -> None:
        """A value of None deletes the field."""
        if name in FIELDS:
            setattr(self, name, value)
        else:
            _put(self.fields, name.removeprefix(OTHER_FIELD), value)
        _put(self.field_sources, name, value and source)


class EntryState(Struct, kw_only=True, omit_defaults=True):
    """Everything that is stored about one entry."""

    id: int | None = None
    term: str
    lemmas: str
    provisional: bool
    status: str
    source: str | None = None
    decided_by: str
    decided_at: str
    earlier_decisions: list[Decision] = []  # the latest first
    external_id: str | None = None
    note: str | None = None
    noted_by: str | None = None
    note_source: str | None = None
    stands_alone: bool
    title_cased: bool
    claims: list[Claim] = []  # the latest first
    senses: list[Sense] = []  # those that have a field
    translations: list[Target] = []
    deletions: list[Deletion] = []
    conflicts: list[KeptConflict] = []

    @classmethod
    def blank(cls, term: str, lemmas: str, by: str, now: str) -> "EntryState":
        return cls(
            term=term,
            lemmas=lemmas,
            provisional=False,
            status="undecided",
            decided_by=by,
            decided_at=now,
            stands_alone=False,
            title_cased=False,
        )

    @property
    def is_blank(self) -> bool:
        """Saving such a state deletes the entry."""
        holds_more = self.stands_alone or self.note or self.senses or self.translations
        return self.status == "undecided" and not holds_more

    @property
    def decision(self) -> Decision:
        return Decision(self.status, self.decided_by, self.decided_at, self.source)

    @decision.setter
    def decision(self, decision: Decision) -> None:
        self.status, self.source = decision.status, decision.source
        self.decided_by, self.decided_at = decision.decided_by, decision.decided_at

    @property
    def seconded(self) -> list[Decision]:
        """The decisions of other people who agreed. They head the earlier decisions."""

        def agrees(earlier: Decision) -> bool:
            return earlier.status == self.status and not (earlier.source or self.source)

        return list(takewhile(agrees, self.earlier_decisions))

    @property
    def deciders(self) -> list[str]:
        """Who made the present decision, in the order in which they did."""
        names = [self.decided_by, *(each.decided_by for each in reversed(self.seconded))]
        return names if self.status != "undecided" else []

    @property
    def note_and_reason(self) -> tuple[str, str]:
        """What people wrote in the note, and the reason for a rejection that ends it."""
        note = re.sub(REJECTION_REASON, "", self.note or "")
        return note, (self.note or "").removeprefix(note).strip()

    def decide(self, decision: Decision) -> None:
        """When a source changes its own decision, `undo` does not bring the old one back."""
        if self.status != "undecided" and (self.source is None or self.source != decision.source):
            self.earlier_decisions.insert(0, self.decision)
        self.decision = decision

    def fall_back(self, by: str, now: str, translators: Iterable[str | None]) -> None:
        """Withdraw the decision. An earlier one returns, else a source's. Failing both, the status
        stays if there are `translators`, and becomes the decision of the first of them.

        For a person's decision this is SQL's `undone`; a test holds the two equal.
        """
        claims = {claim.source: claim for claim in self.claims}
        while self.earlier_decisions:
            self.decision = earlier = self.earlier_decisions.pop(0)
            if earlier.source is None:
                return
            if earlier.source in claims:
                self.status = claims[earlier.source].status
                return
        if self.claims:
            claim = self.claims[0]
            self.decision = Decision(claim.status, by, now, claim.source)
            self.external_id = claim.external_id
        elif names := list(translators):
            self.decision = Decision(self.status, names[0] or by, now)
        else:
            self.decision = Decision("undecided", by, now)

    def sense_numbers(self) -> list[int]:
        return sorted({s.sense for s in self.senses} | {t.sense for t in self.translations})

    def sense(self, number: int) -> Sense:
        """Its fields, to read or change. Call `drop_empty_senses` afterwards."""
        for sense in self.senses:
            if sense.sense == number:
                return sense
        self.senses.append(Sense(number))
        return self.senses[-1]

    def senses_by_number(self, numbers: Iterable[int]) -> dict[int, Sense]:
        """As `sense`, for many at once. It has the entry's other senses too."""
        senses = {sense.sense: sense for sense in self.senses}
        senses |= {number: Sense(number) for number in numbers if number not in senses}
        self.senses = list(senses.values())
        return senses

    def translations_by_sense(self) -> defaultdict[int, list[Target]]:
        found = defaultdict(list)
        for target in self.translations:
            found[target.sense].append(target)
        return found

    def drop_empty_senses(self) -> None:
        self.senses = [sense for sense in self.senses if sense.values()]

    def holders(self) -> set[str | None]:
        """The sources that any part of it came from, and None if a part is a person's."""
        holders = {self.source, self.note_source if self.note else self.source}
        for said in (self.earlier_decisions, self.claims, self.translations):
            holders |= {each.source for each in said}
        holders |= {s.field_sources.get(name) for s in self.senses for name in s.values()}
        return holders | {None} if self.stands_alone or self.deletions else holders

    def content(self) -> tuple[Any, ...]:
        """Its content without authors and sources, for comparing."""
        senses = {sense.sense: sense.values() for sense in self.senses}
        usages = {target.key: target.usage for target in self.translations}
        return self.term, self.status, self.note, self.external_id, senses, usages


def parse_state(text: str | bytes) -> EntryState:
    return json.decode(text, type=EntryState)


def parse_states(text: str) -> list[EntryState]:
    return json.decode(text, type=list[EntryState])


def serialised(state: EntryState) -> bytes:
    return json.encode(state)


def lock_states(store: Store, ids: Iterable[int]) -> dict[int, EntryState]:
    """Nobody else can change these entries until the transaction ends."""
    return {
        row.id: parse_state(row.state)
        for batch in batches(sorted(set(ids)), _BATCH)
        for row in store.rows("lock_entries", ids=batch)
    }


def save_states(
    store: Store, states: Iterable[EntryState], kind: str, by: str, cause: str | None
) -> None:
    """Store the states of locked or new entries. The history gives `cause` for each decision.

    The server writes one batch while the next is taken from `states`, which must not use `store`.
    """
    with store.without_waiting():
        for batch in batches(states, _BATCH):
            text = json.encode(batch).decode()
            store.run("save_entries", states=text, kind=kind, by=by, cause=cause)


def _put(values: dict[str, Any], name: str, value: Any) -> None:
    if value:
        values[name] = value
    else:
        values.pop(name, None)
