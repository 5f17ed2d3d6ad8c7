from collections import Counter
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.matching import Listed, Matcher, longest


def listed(terms, **flags):
    return [Listed(n, term, lemmatiser("en").lemmas(term), **flags) for n, term in enumerate(terms)]


def found(terms, text, **flags):
    return [match.entry.term for match in Matcher("en", listed(terms, **flags)).find(text)]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("file system", "Mount both filesystems."),
        ("heatsink", "Heat-Sinks"),
        ("dialog box", "THE DIALOG BOX"),
        ("Dialog Box", "Close the dialog box."),
        ("USB port", "Use a usb port."),
        ("LED", "Both LEDs blink."),
        ("LED", "STATUS LED"),
        ("DNS", "Check the dns first."),
        ("IT", "IT"),
        ("Windows", "INSTALLING WINDOWS"),
        (".NET", "It needs .NET 8."),
        ("OR gate", "Two OR gates follow."),
        ("mW laser", "THE MW LASER"),
        ("Smith & Sons", "Ask Smith & Sons."),
        ("turn it off at the wall", "Then turn it off at the wall."),
        ("filter cap", "Unscrew the filter cap.Then lift it."),
    ],
)
def test_an_entry_matches_its_other_spellings(term, text):
    assert found([term], text) == [term]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("IT", "It is on, so leave it."),
        ("IT", "HOW IT WORKS"),
        ("US", "Call us."),
        ("AIDS", "FIRST AID: give first aid with these aids."),
        (".NET", "The net weight is low. NET WEIGHT"),
        ("Windows", "Window frames hold the windows."),
        ("OR gate", "Shut the door or gate."),
        ("mW laser", "This is a MW laser."),
        ("login", "Then log in."),
        ("back up", "Keep a backup."),
        ("heat pump", "Reduce the heat, pump by pump."),
    ],
)
def test_an_entry_does_not_match_other_words(term, text):
    assert found([term], text) == []


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["CAN", "can"], "You can use CAN here.", ["can", "CAN"]),
        (["CAN", "can"], "HOW YOU CAN HELP", ["can"]),
        (["word", "Word"], "Word order matters in Word.", ["word", "Word"]),
        (["word", "Word"], "Changing the Word Order", ["word"]),
        (["safety glass", "safety glasses"], "Safety glasses of safety glass.", [1, 0]),
        (["re-sign", "resign"], "Do not resign, but re-sign.", ["resign", "re-sign"]),
        (["MW laser", "mW laser"], "A mW laser is no MW laser.", ["mW laser", "MW laser"]),
    ],
)
def test_the_closest_entry_takes_each_use(terms, text, expected):
    expected = [terms[each] if isinstance(each, int) else each for each in expected]
    assert found(terms, text) == found(terms[::-1], text) == expected


def test_the_capitals_of_a_title_cased_glossary_mean_nothing():
    text = "The valve is led by the pumps."
    assert found(["Pump", "VALVE", "LED"], text, title_cased=True) == ["VALVE", "Pump"]


def test_an_entry_that_stands_alone_has_no_variants():
    assert found(["re-cover"], "Recover it, and re-cover it.", stands_alone=True) == ["re-cover"]


def test_the_longest_entry_wins():
    matcher = Matcher("en", listed(["relief valve", "pressure relief valve", "valve seat", "seat"]))
    matches = longest(matcher.find("Clean the pressure relief valve seat."))
    assert [match.entry.term for match in matches] == ["pressure relief valve", "seat"]


WORDS = (
    "it It IT can CAN Windows windows window Window .NET net mW MW Mb LED LEDs led log in login "
    "log-in heat sink Heat SINK heatsink heat-sinks or OR gate É é , : ."
).split()
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2).map(" ".join)
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)


def test_sql_counts_the_entries_that_the_matcher_finds(corpus, write):
    numbers = count()

    @settings(max_examples=25)
    @given(st.lists(sentences, min_size=15, max_size=25), st.data())
    def compare(texts, data):
        path = write(f"{next(numbers)}.html", "".join(f"<p>{text}</p>" for text in texts) + "<p>x")
        corpus.ingest(path)
        terms = data.draw(st.sets(phrases | st.sampled_from(texts), min_size=12, max_size=30))
        entries = [
            entry._replace(stands_alone=data.draw(st.booleans()), title_cased=entry.id % 4 == 0)
            for entry in listed(sorted(terms))
            if entry.lemmas
        ]
        corpus.sql("DELETE FROM compdb_internal.entries")
        corpus.sql(
            "INSERT INTO compdb_internal.entries (id, term, lemmas, stands_alone, title_cased,"
            " ngram_id, variant_key, provisional, status, decided_by)"
            " SELECT *, compdb_internal.ngram_id(lemmas), compdb_internal.variant_key(lemmas),"
            " false, 'accepted', 'test' FROM unnest(%s::int[], %s::text[], %s::text[],"
            " %s::bool[], %s::bool[]) AS e (id, term, lemmas)",
            [list(column) for column in zip(*entries, strict=True)],
        )
        stored = corpus.sql(
            "SELECT content_id, text FROM compdb_internal.documents"
            " JOIN compdb_internal.content_sentences USING (content_id)"
            " JOIN compdb_internal.sentences ON sentences.id = sentence_id WHERE path = %s",
            [str(path)],
        )
        counts = corpus.sql(
            "SELECT * FROM compdb_internal.entries_in(ARRAY[%s]::int[])", [stored[0]["content_id"]]
        )
        matcher = Matcher("en", entries)
        expected = Counter(m.entry.id for row in stored for m in matcher.find(row["text"]))
        assert dict(row.values() for row in counts) == expected

    compare()
