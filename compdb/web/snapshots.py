"""A term as the page shows it, and the merging of two people's changes to one."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, Self, cast

from pydantic import Field

from compdb.dictionary.files.records import Usage
from compdb.dictionary.states import EntryState

# The page's own reasons for a rejection are kept as the last line of the entry's note.
CORRECTED = "Corrected to "
WITH_WORD = "Rejected with all terms that have "

Text = Annotated[str, Field(max_length=100_000)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Status = Literal["undecided", "accepted", "rejected", "deferred"]
SenseNumber = Annotated[int, Field(ge=1, lt=2**31)]


@dataclass(frozen=True, order=True)
class Rendering:
    sense: SenseNumber
    language: Text
    text: Text
    usage: Usage


@dataclass(frozen=True)
class Value:
    sense: SenseNumber
    name: Text  # as `compdb.dictionary.states.Sense.values` has it
    value: Text | Literal[True]


class Clash(NamedTuple):
    part: tuple[Any, ...]
    theirs: str  # what the part holds now, in words


@dataclass(frozen=True)
class Snapshot:
    term: Text
    status: Status = "undecided"
    note: Text = ""
    translations: tuple[Rendering, ...] = ()
    fields: tuple[Value, ...] = ()
    reason: Text = ""  # why it is rejected, apart from what people wrote
    entry: Id | None = None
    by: Text | None = None
    source: Text | None = None

    @classmethod
    def of(cls, state: EntryState) -> Self:
        note, _, last = (state.note or "").rpartition("\n")
        if not last.startswith((f"{CORRECTED}“", f"{WITH_WORD}“")):
            note, last = state.note or "", ""
        renderings = (Rendering(*t.key, cast(Usage, t.usage)) for t in state.translations)
        values = (Value(s.sense, *item) for s in state.senses for item in s.values().items())
        return cls(
            state.term,
            cast(Status, state.status),
            note,
            tuple(sorted(renderings)),
            tuple(values),
            last,
            state.id,
            None if state.status == "undecided" else state.decided_by,
            state.source,
        )

    def parts(self) -> dict[tuple[Any, ...], Any]:
        """What people change independently of each other. A sense's number comes second."""
        return {
            ("term",): self.term,
            ("status",): self.status,
            ("note",): self.note,
            **{("field", each.sense, each.name): each.value for each in self.fields},
            **{("usage", t.sense, t.language, t.text): t.usage for t in self.translations},
        }

    def with_parts(self, changed: dict[tuple[Any, ...], Any]) -> Self:
        """A part that is None goes."""
        parts = self.parts() | changed
        held = [(*key, value) for key, value in parts.items() if value]
        return replace(
            self,
            term=parts["term",],
            status=parts["status",],
            note=parts["note",],
            fields=tuple(Value(*rest) for kind, *rest in held if kind == "field"),
            translations=tuple(sorted(Rendering(*rest) for kind, *rest in held if kind == "usage")),
        )

    def senses(self) -> set[int]:
        return {key[1] for key in self.parts() if key[1:]}


class Merge:
    """What a reviewer changed between `seen` and `wanted`, laid over the term as it is `now`."""

    def __init__(self, seen: Snapshot, wanted: Snapshot, now: Snapshot, by: str) -> None:
        self._now, self._reason = now, wanted.reason
        old, new, stored = seen.parts(), wanted.parts(), now.parts()
        self._changed = {
            key: new.get(key)
            for key in old | new
            if new.get(key) not in (old.get(key), stored.get(key))
        }
        self.clashes: list[Clash] = []
        self._set_apart((wanted.senses() & now.senses()) - seen.senses() - {1}, wanted)
        # The same status may by now be another person's decision.
        is_anothers = now.status != "undecided" and now.by not in (seen.by, by)
        for key in self._changed:
            if stored.get(key) != old.get(key) or (key == ("status",) and is_anothers):
                self.clashes.append(Clash(key, _in_words(key, now)))
        self._rivals = {
            ("usage", t.sense, t.language, t.text): key
            for key, usage in self._changed.items()
            if key[0] == "usage" and usage == "preferred"
            for t in now.translations
            if (t.sense, t.language, t.usage) == (*key[1:3], usage)
            and ("usage", t.sense, t.language, t.text) not in self._changed
        }
        self.clashes += (Clash(own, _in_words(key, now)) for key, own in self._rivals.items())

    def _set_apart(self, numbers: set[int], wanted: Snapshot) -> None:
        """Two people each added a sense, and both got the same number."""
        taken = self._now.senses() | wanted.senses()
        for number in sorted(numbers):
            if any(key[1:2] == (number,) for key in self._changed):
                taken.add(free := max(taken) + 1)
                for key, value in wanted.parts().items():
                    if key[1:2] == (number,):
                        self._changed.pop(key, None)
                        self._changed[key[0], free, *key[2:]] = value

    def mine(self) -> Snapshot:
        """With all that the reviewer changed, and whatever else others did."""
        merged = self._now.with_parts(dict.fromkeys(self._rivals) | self._changed)
        if merged.status != "rejected":
            return replace(merged, reason="")
        return replace(merged, reason=self._reason) if self._now.status != "rejected" else merged

    def theirs(self) -> Snapshot:
        """With only those of the reviewer's changes that contradict nobody."""
        lost = {_group(clash.part) for clash in self.clashes}
        is_unwanted = ("status",) in lost and self._now.status == "rejected"
        return self._now.with_parts(
            {
                key: value
                for key, value in self._changed.items()
                if _group(key) not in lost and (key == ("note",) or not is_unwanted)
            }
        )


def _group(key: tuple[Any, ...]) -> tuple[Any, ...]:
    """A sense's translations into one language stand or fall together."""
    return key[:3]


def _in_words(key: tuple[Any, ...], now: Snapshot) -> str:
    value = now.parts().get(key)
    match key:
        case ("term",):
            return "its spelling was changed"
        case ("status",) if value == "undecided":
            return "its decision was taken back"
        case ("status",):
            return f"it was {value} {f'in {now.source}' if now.source else f'by {now.by}'}"
        case ("usage", _, language, text):
            return f"the {language} translation “{text}” is {value or 'deleted'}"
        case _:
            name = key[-1].removeprefix("fields.").replace("_", " ")
            return f"its {name} is “{value}”" if value else f"its {name} was deleted"
