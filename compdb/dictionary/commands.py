"""Settles which of a file's rows are commands of a user interface, and which are their nouns."""

import re

from msgspec.structs import replace

from compdb.database.connection import Store
from compdb.dictionary.incoming import GivenSense, GivenTerm
from compdb.notices import log
from compdb.text.counting.identity import ngram_id
from compdb.text.matching import capitals
from compdb.text.matching.commands import LANGUAGE, is_spelled_as

_COMMAND = "command"
_INITIAL = re.compile(capitals.PATTERNS["initial"])


def is_marked_as_command(given: GivenTerm) -> bool:
    return given.term[0].isupper() and _COMMAND in map(_part_of_speech, given.senses)


def with_commands_apart(store: Store, terms: list[GivenTerm], title_cased: bool) -> list[GivenTerm]:
    """Each command gets its part of speech, and each of their nouns small letters."""
    if store.language != LANGUAGE:
        return terms
    known = {row.lemmas for row in store.rows("served_commands")}
    spellings, parted, doubtful = {given.term for given in terms}, [], []
    for given in terms:
        parted.append(given)
        is_marked = is_marked_as_command(given)
        if not ((is_marked or given.lemmas in known) and is_spelled_as(given.lemmas, given.term)):
            continue
        small = _INITIAL.sub(lambda capital: capital[0].lower(), given.term)
        nouns = [
            sense
            for sense in given.senses
            if (
                _part_of_speech(sense) != _COMMAND
                if is_marked
                else _part_of_speech(sense) == "noun"
            )
        ]
        if nouns and small not in spellings:
            others = [sense for sense in given.senses if sense not in nouns]
            parted[-1:] = [replace(given, senses=others)] * bool(others)
            parted.append(replace(given, term=small, senses=nouns))
        elif _is_new_and_unmarked(store, given):
            is_shown = given.candidate_id == ngram_id(f"={given.term}") or small in spellings
            if title_cased and " " not in given.term and not is_shown:
                doubtful.append(given.term)
            else:
                given.senses[0].values["part_of_speech"] = _COMMAND
    if doubtful:
        log.warning(
            "Words that are taken for nouns, though the text also has them as commands: %s. For a "
            "command, give the part of speech 'command'.",
            ", ".join(map(repr, doubtful)),
        )
    return parted


def _is_new_and_unmarked(store: Store, given: GivenTerm) -> bool:
    if given.is_blank or any(map(_part_of_speech, given.senses)):
        return False
    return not store.value("entries_spelled", terms=[given.term])


def _part_of_speech(sense: GivenSense) -> str:
    return str(sense.values.get("part_of_speech", "")).lower()
