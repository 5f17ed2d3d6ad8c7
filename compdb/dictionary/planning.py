"""Works out the states that a file's terms give the dictionary, and reports them."""

from collections.abc import Iterable, Iterator, Set

from compdb.database.connection import Store
from compdb.dictionary.capitalising import is_name, is_title_cased
from compdb.dictionary.commands import is_marked_as_command, with_commands_apart
from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.dictionary.merging import Merger
from compdb.dictionary.reports import ImportReport
from compdb.dictionary.returned_sheets import keep_changes_only
from compdb.dictionary.sense_matching import match_senses
from compdb.dictionary.states import EntryState, lock_states, parse_state, serialised
from compdb.dictionary.withdrawing import Withdrawer
from compdb.text.counting.identity import variant_key


def plan_import(
    store: Store,
    terms: list[GivenTerm],
    merger: Merger,
    report: ImportReport,
    *,
    sync: bool,
    columns: Set[str] = frozenset(),
) -> tuple[Iterator[EntryState], Iterator[EntryState]]:
    """The states that differ afterwards: of listed terms, and of those that a sync withdraws.

    Each is worked out, and added to the report, when it is taken. That needs no database.
    """
    title_cased = is_title_cased(terms)
    terms = with_commands_apart(store, terms, title_cased)
    reworded = _reworded_candidates(store, terms)
    report.reworded = sorted(given.term for given in reworded)
    ids = entry_ids(store, terms + reworded, title_cased)
    held = store.value("entries_of_source", source=merger.source) if sync else []
    states = lock_states(store, [*filter(None, ids), *held])
    stored = [states.pop(entry_id or 0, None) for entry_id in ids]
    withdrawer = Withdrawer.for_file(
        terms if sync else [], merger.source or "", merger.by, merger.now
    )
    merger.synced_languages = withdrawer.languages

    def merged() -> Iterator[EntryState]:
        for place, (given, state) in enumerate(zip(terms + reworded, stored, strict=True)):
            before, is_blank = state and serialised(state), given.is_blank
            if state is None:
                state = EntryState.blank(given.term, given.lemmas, merger.by, merger.now)
                state.source, state.title_cased = merger.source, title_cased and not is_name(given)
            conflicts = len(merger.conflicts)
            numbers = match_senses(state, given.senses)
            keep_changes_only(state, given, numbers, columns, merger.by, merger.now)
            if not before and given.is_blank:  # also if untouched, and removed since its export
                report.blank += 1
                continue
            if sync:
                withdrawer.from_listed(state, dict(zip(numbers, given.senses, strict=True)))
            merger.merge(state, given, numbers)
            # A source may correct the capitals of an entry in which nobody else has a part.
            if sync and state.term != given.term and state.holders() == {merger.source}:
                state.term, state.title_cased = given.term, title_cased and not is_name(given)
            old: EntryState | None = state
            if not before or before != serialised(state):
                old = parse_state(before) if before else None
                yield state
            if place >= len(terms):
                continue
            if not old or old.status == "undecided" != state.status:
                report.added.append(state.term)
            elif old is not state and state.content() != old.content():
                report.changed.append(state.term)
            elif len(merger.conflicts) == conflicts:
                report.blank += is_blank
                report.known += not is_blank
                report.confirmed += state.decision != old.decision
        report.conflicts = sorted(merger.conflicts, key=lambda each: (each.term, each.in_file))

    return merged(), _withdrawn(states.values(), withdrawer, report)


def _withdrawn(
    unlisted: Iterable[EntryState], withdrawer: Withdrawer, report: ImportReport
) -> Iterator[EntryState]:
    for state in unlisted:
        content, status = state.content(), state.status
        withdrawer.from_unlisted(state)
        if state.is_blank or state.status == "undecided" != status:
            report.withdrawn.append(state.term)
        elif state.content() != content:
            report.changed.append(state.term)
        yield state


def entry_ids(store: Store, terms: list[GivenTerm], title_cased: bool) -> list[int | None]:
    """No two of a file's spellings share an entry: the exact one has it, else the first."""
    found = store.rows(
        "entries_named",
        terms=[given.term for given in terms],
        lemmas=[given.lemmas for given in terms],
        title_cased=title_cased,
    )
    places: dict[int, int] = {}
    for row in found:
        # As with a decision, "active directory" does not overrule "Active Directory". Nor does
        # a command take the entry of its noun.
        if row.is_exact:
            places[row.id] = row.place
        elif not (
            _contradicts(terms[row.place], row.status)
            if row.has_own_capitals
            else is_marked_as_command(terms[row.place])
        ):
            places.setdefault(row.id, row.place)
    ids = {place: entry_id for entry_id, place in places.items()}
    return [ids.get(place) for place in range(len(terms))]


def _contradicts(given: GivenTerm, status: str) -> bool:
    return given.status not in (None, status) and status in ("accepted", "rejected")


def _reworded_candidates(store: Store, terms: list[GivenTerm]) -> list[GivenTerm]:
    """Rows for the undecided candidates whose own rows a reviewer gave other words.

    The reviewer did not want the candidate as it stood, so accepting the new words rejects it.
    """
    rows = {given.candidate_id: given for given in terms if given.candidate_id and given.status}
    listed = {variant_key(given.lemmas) for given in terms} if rows else set()
    return [
        GivenTerm(
            candidate.term,
            "deferred" if rows[candidate.id].status == "deferred" else "rejected",
            [GivenSense({"note": f"Corrected to “{rows[candidate.id].term}”."}, [])],
            lemmas=candidate.lemmas,
        )
        for candidate in store.rows("undecided_candidates", ids=[n for n in rows if 0 < n < 2**63])
        if variant_key(candidate.lemmas) not in listed
    ]
