"""Gives each use of a spelling to the command or to the noun, where a dictionary has either."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.findings import SEVERITIES
from compdb.text.analysis.tokens import fold
from compdb.text.matching import Listed, Match
from compdb.text.matching.capitals import in_context
from compdb.text.matching.commands import is_certain, is_command

if TYPE_CHECKING:
    from compdb.dictionary.glossary.judging import Verdict

_TERM = attrgetter("entry.term")


class Command(NamedTuple):
    """A command of a user interface, with the ids of the entries that are its noun."""

    entry_id: int | None  # None if only the text has it
    term: str
    lemmas: str
    is_pair: bool  # the text also uses it as a noun
    nouns: Sequence[int]


class _Pair(NamedTuple):
    """The two readings of one spelling. None stands for one that is not accepted."""

    spelling: str
    command: Listed | None
    noun: Listed | None
    has_noun: bool  # accepted or not


class Commands:
    """A finder is given `entries`, in which one stands for both readings. `resolve` parts them."""

    def __init__(
        self,
        commands: Sequence[Command],
        entries: Sequence[Listed],
        terms: Mapping[str, ServedTerm],
    ) -> None:
        self._terms, self.entries = terms, entries
        self.pairs: dict[str, _Pair] = {}  # by the terms of both
        wanted = {id_ for each in commands for id_ in (each.entry_id, *each.nouns) if id_}
        if not wanted:
            return
        by_id = {entry.id: entry for entry in entries if entry.id in wanted}
        accepted = {id_: entry for id_, entry in by_id.items() if entry.term in terms}
        replaced: set[int | None] = set()
        for id_, spelling, _, is_pair, noun_ids in commands:
            own = accepted.get(id_ or 0)
            nouns = [accepted[each] for each in noun_ids if each in accepted]
            for noun in nouns:
                self.pairs[noun.term] = _Pair(spelling, own, noun, True)
            if own:
                has_noun = is_pair or bool(noun_ids)
                self.pairs[own.term] = _Pair(spelling, own, next(iter(nouns), None), has_noun)
            if nouns:
                replaced.add(id_)
            elif own:
                replaced.update(noun_ids)
        self.entries = [e for e in entries if e.id not in replaced] if replaced else entries

    def resolve(self, matches: list[Match], text: str) -> list[Match]:
        """Drops the uses of a reading that is not accepted."""
        pairs = self.pairs
        if pairs.keys().isdisjoint(map(_TERM, matches)):
            return matches
        read = (self._read(m, text) if m.entry.term in pairs else m for m in matches)
        return list(filter(None, read))

    def _read(self, match: Match, text: str) -> Match | None:
        spelling, command, noun, has_noun = self.pairs[match.entry.term]
        has_capital = text[match.start].isupper()
        if not has_noun:
            return match if has_capital else None
        if not has_capital or match.form != "plain":
            return match if noun else None  # an accepted noun is the entry that was found
        context = in_context(text, match.start, match.end)
        entry = command if is_command(spelling, context) else noun
        if is_certain(spelling, context) or self._agree(command, noun):
            return entry and match._replace(entry=entry)
        # A finding names the entry whose translation it expects.
        entry = next(filter(self._translation, (entry, command, noun)), entry)
        return match._replace(entry=entry or match.entry, form="ambiguous")

    def _translation(self, entry: Listed | None) -> str:
        return fold((entry and self._terms[entry.term].translation) or "")

    def _agree(self, command: Listed | None, noun: Listed | None) -> bool:
        return self._translation(command) == self._translation(noun) != ""

    def either(self, term: str) -> ServedTerm:
        """What to say of an ambiguous use: no translation, and the senses of both readings."""
        _, command, noun, _ = self.pairs[term]
        senses = [
            sense._replace(part_of_speech=name)
            for name, entry in (("command", command), ("noun", noun))
            for sense in (self._terms[entry.term].senses if entry else [ServedSense()])
        ]
        return ServedTerm(term, None, None, tuple(senses))

    def readings(self, uses: list[Match]) -> list[Match]:
        """For a judge: each ambiguous use in both readings, apart from the terms' certain uses."""
        certain = [use for use in uses if use.form != "ambiguous"]
        if len(certain) == len(uses):
            return uses
        return certain + [
            use._replace(entry=entry._replace(id=-entry.id))
            for use in uses
            if use.form == "ambiguous"
            for pair in [self.pairs[use.entry.term]]
            for entry in filter(None, (pair.command, pair.noun))
        ]

    def merged(self, verdicts: "list[Verdict]", uses: list[Match]) -> "list[Verdict]":
        """One verdict for both readings: an error if each is one, and otherwise a warning."""
        merged = [verdict for verdict in verdicts if verdict.match.form != "ambiguous"]
        for use in (use for use in uses if use.form == "ambiguous"):
            own = [verdict for verdict in verdicts if verdict.match[1:] == use[1:]]
            own.sort(key=lambda v: (-v.success, not v.span, v.match.entry.term != use.entry.term))
            wrong = [v for v in own if SEVERITIES.get(v.kind) == "error"]
            if len(wrong) == 2:
                merged.append(wrong[0]._replace(match=use))
            elif own:
                merged.append(own[0]._replace(match=use, kind="ambiguous"))
        return merged
