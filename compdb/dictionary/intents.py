"""What a person means to change in the dictionary, as plain values.

They can be stored as JSON and applied later, with `Corpus.apply`. None of them names its author.
The SQL function `edited` carries the intents out, for the page, the commands and SQL alike.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from compdb.dictionary.files.records import Usage
from compdb.dictionary.operations import LeftAlone

Text = Annotated[str, Field(max_length=100_000)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(ge=1, lt=2**31)]
Verdict = Literal["accepted", "rejected", "deferred"]
Parts = dict[Text, Text]  # an entry as someone saw it; see `compdb.dictionary.parts`


@dataclass(frozen=True)
class Decide:
    """Accept, reject or defer the term. A rejection's `reason` becomes the note's last line."""

    status: Verdict
    reason: Text | None = None
    kind: Literal["decide"] = "decide"


@dataclass(frozen=True)
class Clear:
    """Make the term undecided, whoever decided it."""

    kind: Literal["clear"] = "clear"


@dataclass(frozen=True)
class SetNote:
    """Replace the note. An empty text deletes it."""

    text: Text
    kind: Literal["note"] = "note"


@dataclass(frozen=True)
class SetField:
    """Set a field of a sense, such as "domain" or "fields.client". None deletes it."""

    sense: Number
    name: Text
    value: Text | bool | None
    kind: Literal["field"] = "field"


@dataclass(frozen=True)
class DeleteSense:
    """Delete a sense's fields and translations."""

    sense: Number
    kind: Literal["delete sense"] = "delete sense"


@dataclass(frozen=True)
class Translate:
    """Add a translation or change its usage, as `Corpus.set_translation` does. None deletes it."""

    language: Text
    text: Text
    usage: Usage | None = "preferred"
    sense: Number | None = None
    kind: Literal["translate"] = "translate"


@dataclass(frozen=True)
class Respell:
    """Rename the entry. The new spelling must have no entry of its own."""

    term: Text
    kind: Literal["respell"] = "respell"


@dataclass(frozen=True)
class Correct:
    """Put another term in this one's place. Mostly that is `Respell`.

    But if the old words are in the text and the new ones are other words, the old term is rejected
    and its content goes to the new one. A spelling that has an entry is merged into that entry, and
    `seen` is what the person saw of it.
    """

    term: Text
    seen: Parts = field(default_factory=dict)
    kind: Literal["correct"] = "correct"


Intent = Annotated[
    Decide | Clear | SetNote | SetField | DeleteSense | Translate | Respell | Correct,
    Field(discriminator="kind"),
]


@dataclass(frozen=True)
class Name:
    """Which entry is meant: the one with the id `entry` while that exists. Otherwise a candidate,
    which has `lemmas`, means the entry that decides it, and a typed term means its own spelling."""

    term: Text
    lemmas: Text | None = None
    entry: Id | None = None


@dataclass(frozen=True)
class Edit:
    """Intents for one term, in order. With `seen`, they overwrite nothing that differs from it."""

    name: Name
    intents: list[Intent]
    seen: Parts | None = None


@dataclass(frozen=True)
class Step:
    """One action of a person, which becomes one operation: some edits, or the undo of a step.

    A client that names its `session` and numbers its steps may send a step twice, and it is applied
    once. Its own earlier steps never conflict with its later ones.
    """

    edits: list[Edit] = field(default_factory=list)
    summary: Text | None = None  # for the history, in place of the first terms
    session: Annotated[str, Field(max_length=100)] | None = None
    number: Number | None = None
    undoes: Number | None = None  # the number of an earlier step of the session


@dataclass(frozen=True)
class Conflict:
    """An edit that was not applied, because of a change that its author had not seen."""

    place: int  # of the edit in its step
    problem: str
    mine: Edit  # overrules that change
    theirs: Edit  # keeps it, and has only the intents that agree with it


@dataclass(frozen=True)
class StepReport:
    """What of a step was not done: edits that conflict, and what an undo left alone."""

    conflicts: list[Conflict] = field(default_factory=list)
    left: list[LeftAlone] = field(default_factory=list)
