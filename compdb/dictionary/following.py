"""Keeps a copy of another corpus's entries in this one's dictionary.

The copy is a source like an imported termbase, except that it gives way to everyone. Only what
the followed corpus holds itself is copied, never what it follows, and nothing is written to it.
"""

import json
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from typing import Any

from compdb.database.connection import Store
from compdb.database.constants import FOLLOWED
from compdb.dictionary.files import Translation
from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.loading import shown_note
from compdb.dictionary.merging import Merger, is_followed
from compdb.dictionary.operations import finish_operation, person
from compdb.dictionary.planning import entry_ids
from compdb.dictionary.reports import ImportReport
from compdb.dictionary.sense_matching import match_senses
from compdb.dictionary.states import EntryState, Sense, lock_states, save_states, serialised
from compdb.dictionary.withdrawing import Withdrawer
from compdb.errors import NotFoundError, UsageError
from compdb.notices import quoted
from compdb.text.languages.tags import is_abroad, tag_parts

# How far a dictionary's operations have been read; see the query `dictionary_position`.
Position = dict[str, Any]


def follow(store: Store, other: Store) -> ImportReport:
    """Start following, or follow the corpus that has this name now."""
    own, name = store.address.corpus, other.address.corpus
    if name == own:
        raise UsageError("A corpus cannot follow itself. Name the client's corpus with --corpus.")
    if other.language != store.language:
        raise UsageError(
            f'"{name}" is in {other.language} and "{own}" is in {store.language}, so their entries '
            "are of no use to each other."
        )
    if any(row.corpus == own for row in other.rows("followed_corpora")):
        raise UsageError(f'"{name}" follows "{own}", and nothing may flow back to it.')
    with store.transaction():
        store.run("start_following", corpus=name, id=other.value("corpus_id"))
        return _copy(store, other)


def refresh(store: Store, name: str) -> ImportReport:
    """Bring the copy up to date. This takes time in proportion to what has changed."""
    with closing(Store(replace(store.address, corpus=name))) as other:
        return _copy(store, other)


def unfollow(store: Store, name: str, *, keep: bool, by: str | None) -> ImportReport:
    """With `keep`, the copy stays as it is."""
    report = ImportReport(FOLLOWED + name)
    with store.transaction():
        is_held = bool(store.value("entries_of_source", source=report.source))
        if not store.run("stop_following", corpus=name) and not is_held:
            raise NotFoundError(f'This corpus does not follow "{name}". See `compdb status`.')
        if not keep:
            by, now = person(by) or store.connection.info.user, store.value("begin_import")
            _merge(store, [], None, Merger(report.source, by, now, overwrite=False), report)
    return report


def _copy(store: Store, other: Store) -> ImportReport:
    name = other.address.corpus
    report = ImportReport(source := FOLLOWED + name)
    with store.transaction(), other.transaction(snapshot=True):
        followed = store.row("lock_followed_corpus", corpus=name)
        if followed is None:
            return report  # another command is refreshing it, or has stopped following it
        if followed.corpus_id != other.value("corpus_id"):
            raise NotFoundError(
                f'"{name}" is another corpus now than the one that was followed. To follow it all '
                f"the same, run `compdb dictionary follow {quoted(name)}`."
            )
        positions = [each.value("dictionary_position") for each in (other, store)]
        terms = _changed_terms(store, other, followed.positions, source)
        if terms != []:
            merger = Merger(source, source, store.value("begin_import"), overwrite=False)
            _merge(store, _own_entries(other, terms), terms, merger, report)
        store.run("mark_refreshed", corpus=name, positions=json.dumps(positions))
    return report


def _changed_terms(
    store: Store, other: Store, positions: list[Position] | None, source: str
) -> list[str] | None:
    """The terms that either side has changed, in all their spellings. None stands for all.

    This corpus's changes count too: where its own entry goes, the followed one returns.
    """
    if positions is None:
        return None
    changed = [
        side.value("terms_changed_since", **position, ignored=ignored)
        for side, position, ignored in zip((other, store), positions, ("", source), strict=True)
    ]
    if None in changed:
        return None
    terms = changed[0] + changed[1]
    for side in (other, store) if terms else ():
        terms += side.value("other_spellings", terms=terms)
    return sorted(set(terms))


def _own_entries(other: Store, terms: list[str] | None) -> list[GivenTerm]:
    """What the followed corpus serves of its own."""
    senses: dict[int, dict[int, GivenSense]] = defaultdict(dict)
    entries = other.rows("entries_to_share", terms=terms, followed=FOLLOWED)
    ids = [entry.id for entry in entries]
    for row in other.records("senses_to_share", ids=ids):
        entry_id, holders = row.pop("entry_id"), row.pop("field_sources") or {}
        stored = Sense(**{name: value for name, value in row.items() if value is not None})
        own = {name: v for name, v in stored.values().items() if not is_followed(holders.get(name))}
        senses[entry_id][stored.sense] = GivenSense(own, [])
    for entry_id, number, *words in other.rows("translations_to_share", ids=ids, followed=FOLLOWED):
        sense = senses[entry_id].setdefault(number, GivenSense({}, []))
        sense.translations.append(Translation(*words))
    found = []
    for entry in entries:
        numbered = (sense for _, sense in sorted(senses[entry.id].items()))
        own_senses = [each for each in numbered if each.values or each.translations]
        if entry.is_own or own_senses:
            own_senses = own_senses or [GivenSense({}, [])]
            for sense in own_senses:
                if note := shown_note(entry.note, sense.values.get("note")):
                    sense.values["note"] = note
            found.append(
                GivenTerm(entry.term, "accepted", own_senses, None, entry.lemmas, entry.title_cased)
            )
    return found


def _merge(
    store: Store,
    given: list[GivenTerm],
    terms: list[str] | None,
    merger: Merger,
    report: ImportReport,
) -> None:
    """Make the copy of `terms` equal to `given`."""
    source = merger.source or ""
    ids = entry_ids(store, given, title_cased=any(each.title_cased for each in given))
    if terms is None:
        held = store.value("entries_of_source", source=source)
    else:
        held = store.value("entries_spelled", terms=terms)
    states = lock_states(store, [*filter(None, ids), *held])
    pairs: list[tuple[EntryState, GivenTerm | None]] = []
    for each, entry_id in zip(given, ids, strict=True):
        if not (state := states.pop(entry_id or 0, None)):
            state = EntryState.blank(each.term, each.lemmas, merger.by, merger.now)
            state.source, state.title_cased = source, each.title_cased
        pairs.append((state, each))
    pairs += [(state, None) for state in states.values()]
    changed = []
    for state, entry in pairs:
        before, content = serialised(state), state.content()
        _merge_entry(state, entry, merger)
        changed += [state] * (serialised(state) != before)
        if state.id is None:
            report.added.append(state.term)
        elif state.content() != content:
            (report.changed if entry else report.withdrawn).append(state.term)
        else:
            report.known += bool(entry)
    save_states(store, changed, "follow", merger.by, f"following {source.removeprefix(FOLLOWED)}")
    report.operation = finish_operation(store, f"{source}: {report.summary()}")


def _merge_entry(state: EntryState, given: GivenTerm | None, merger: Merger) -> None:
    source = merger.source or ""
    languages = {each.language for each in state.translations}
    fields = {"note"}.union(*(sense.values() for sense in state.senses))
    withdrawer = Withdrawer(source, merger.by, merger.now, languages, fields)
    if given is None:
        withdrawer.from_unlisted(state)
        return
    numbers = match_senses(state, given.senses)
    _give_way(state, given, source)
    withdrawer.from_listed(state, dict(zip(numbers, given.senses, strict=True)))
    merger.merge(state, given, numbers)
    if state.holders() == {source}:
        state.term, state.title_cased = given.term, given.title_cased


def _give_way(state: EntryState, given: GivenTerm, source: str) -> None:
    """In a language that this corpus has its own translation into, only bans are copied.

    Otherwise another sense or tag could take the place of that translation, or make it ambiguous.
    """

    def variety(tag: str) -> tuple[str, ...]:
        return tag_parts(tag)[: 3 if is_abroad(tag) else 2]

    own = [t for t in state.translations if {t.source, *t.other_sources} != {source}]
    varieties = {variety(each.language) for each in own if each.usage == "preferred"}
    allowed = {each.translation for each in own if each.usage != "forbidden"}
    is_kept = any(
        sense.do_not_translate and sense.field_sources.get("do_not_translate") != source
        for sense in state.senses
    )

    def is_copied(each: Translation) -> bool:
        is_overridden = is_kept or not varieties.isdisjoint(
            [variety(each.language), tag_parts(each.language)[:2]]
        )
        if each.usage == "forbidden":
            return not (is_overridden and each.text in allowed)
        return not is_overridden

    for sense in given.senses:
        sense.translations = list(filter(is_copied, sense.translations))
        if varieties:
            sense.values.pop("do_not_translate", None)
