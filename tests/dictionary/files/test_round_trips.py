"""Whatever the dictionary holds comes back whole from every format that can be imported."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import fields, replace

from compdb.dictionary.files import (
    Entry,
    ExportRow,
    Translation,
    choose_format,
    render,
)
from compdb.dictionary.files.readers import read_file

# Each is something that a reader could take for more than text.
PIECES = [
    *("hub", "Nabe", "é中", "; ", ", ", " / ", " (v.)", " (DNS)", " (old)", "'", '"', "=", "<&>"),
    *("forbidden", "no", "DNT", "-", "status: ", "_x000D_", "#", " "),
]
NAMES = ["Client", "client", "source", "status", "de", "Gender (de)", "=A1", 'a: "b"', "field:x"]
lines = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join).map(str.strip)
line = lines.filter(bool)
text = st.lists(line, min_size=1, max_size=2).map("\n".join)


@st.composite
def translations(draw):
    found = []
    for language in draw(st.lists(st.sampled_from(["de", "pt-BR", "id"]), unique=True)):
        for rank, word in enumerate(draw(st.lists(line, unique=True, max_size=3))):
            usages = ["admitted", "forbidden", *["preferred"] * (rank == 0)]
            found.append(Translation(language, word, draw(st.sampled_from(usages))))
    return tuple(found)


senses = st.builds(
    ExportRow,
    term=st.just(""),
    note=st.none() | text,
    external_id=st.none() | line,
    translations=translations(),
    part_of_speech=st.none() | st.sampled_from(["noun", "Verb", "nom propre"]),
    domain=st.none() | line,
    definition=st.none() | text,
    do_not_translate=st.booleans(),
    acronym=st.none() | line,
    long_form=st.none() | line,
    fields=st.dictionaries(st.sampled_from(NAMES), text, max_size=3).map(lambda d: (*d.items(),)),
    candidate_id=st.none() | st.integers(-(2**63) + 1, 2**63 - 1),
    example=st.none() | line,
)


@st.composite
def dictionaries(draw):
    """Concepts that share terms, so that there are both synonyms and senses."""
    terms = draw(st.lists(line, min_size=1, max_size=3, unique=True))
    statuses = st.sampled_from(["accepted", "rejected", "deferred", None])
    status = {term: draw(statuses) for term in terms}
    return [
        replace(sense, term=term, status=status[term], concept=f"k{number}", note=note)
        for number, sense in enumerate(draw(st.lists(senses, min_size=1, max_size=3)))
        for term in draw(st.lists(st.sampled_from(terms), min_size=1, unique=True))
        for note in [draw(st.just(sense.note) | text)]
    ]


def whole(entry):
    values = {field.name: getattr(entry, field.name) for field in fields(Entry)}
    return values | {"translations": set(entry.translations), "fields": dict(entry.fields)}


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "jsonl", "tbx", "tbx3"])
@settings(max_examples=40)
@given(rows=dictionaries())
def test_a_dictionary_comes_back_whole(format, rows):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"terms.{format.removesuffix('3')}")
        content, skipped = render(rows, choose_format(path, format), "en")
        assert skipped == []
        path.write_bytes(content)
        found = read_file(path, "en")
    assert {(e.term, e.concept): whole(e) for e in found.entries} == {
        (row.term, row.concept): whole(row) for row in rows
    }
    assert found.warnings == []
