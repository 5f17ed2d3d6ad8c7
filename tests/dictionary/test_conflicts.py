"""Conflicts stay open, and hold back what one side forbids or rejects."""

import pytest

FIRST = "en,de\nheat pump,Hitzepumpe\nhub,Nabe\nvalve,Ventil\n"
SECOND = """en,de,forbidden_de,status
heat pump,Wärmepumpe,Hitzepumpe,
hub,Verteiler,,
valve,,,rejected
"""


def served(corpus):
    rows = corpus.sql("SELECT term, translation FROM mt_glossary")
    return {row["term"]: row["translation"] for row in rows}


@pytest.fixture
def contested(corpus, load):
    load(FIRST, source="first")
    return load(SECOND, source="second")


def test_a_ban_or_rejection_holds_back_and_another_conflict_does_not(corpus, contested, run):
    assert served(corpus) == {"hub": "Nabe"}
    assert corpus.sql("SELECT usage FROM translations_of('heat pump', 'de')") == [
        {"usage": "forbidden"}
    ]
    rows = run("dictionary", "conflicts", "--json").json
    assert [(r["term"], r["said"], r["stored"], r["holds_back"]) for r in rows] == [
        ("heat pump", "forbidden", "de: Hitzepumpe (preferred)", True),
        ("valve", "rejected", "accepted", True),
        ("heat pump", "preferred", "de: Hitzepumpe (preferred)", False),
        ("hub", "preferred", "de: Nabe (preferred)", False),
    ]
    assert "rejected by second" in run("export", "-", "--format", "deepl", "--to", "de").err


def test_what_a_person_settles_stays_settled_until_that_is_reverted(corpus, contested, load, run):
    assert load(SECOND, source="second").operation is None
    run("dictionary", "settle", "heat pump", "--keep")
    corpus.sql("SELECT accept('valve')")
    corpus.set_translation("hub", "de", "Nabe")
    assert load(SECOND, source="second").operation is None
    assert served(corpus) == {"heat pump": "Hitzepumpe", "hub": "Nabe", "valve": "Ventil"}
    (settling,) = corpus.sql("SELECT id FROM operations WHERE kind = 'settle'")
    corpus.revert(settling["id"])
    assert "heat pump" not in served(corpus)


def test_taking_the_files_side(corpus, contested):
    assert len(corpus.settle(take=True)) == 4
    assert (served(corpus), corpus.conflicts()) == (
        {"heat pump": "Wärmepumpe", "hub": "Verteiler"},
        [],
    )


@pytest.mark.parametrize("how", ["overwrite", "revert", "sync"])
def test_a_conflict_ends_with_what_raised_it(corpus, contested, load, how):
    if how == "overwrite":
        load(SECOND, source="second", overwrite=True)
    elif how == "revert":
        corpus.revert(contested.operation)
    else:
        load("en,de\nheat pump,\nblade,Blatt\n", source="second", sync=True)
    assert corpus.conflicts() == []
    assert served(corpus)["heat pump"] == ("Wärmepumpe" if how == "overwrite" else "Hitzepumpe")


@pytest.mark.parametrize("row", ["heat pump,Hitzepumpe,deferred", "heat pump,hitzepumpe,"])
def test_a_ban_counts_in_a_row_that_is_left_out_and_in_other_capitals(corpus, load, row):
    load(FIRST, source="first")
    load(f"en,forbidden_de,status\n{row}\n", source="second")
    assert "heat pump" not in served(corpus)


def test_a_later_files_comment_that_rejects_the_row_holds_its_word_back(corpus, load):
    load(FIRST, source="first")
    load("en,de,comment\nheat pump,Hitzepumpe,rejected by client\n", source="second")
    assert served(corpus) == {"hub": "Nabe", "valve": "Ventil"}
