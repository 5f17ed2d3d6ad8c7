import pytest

from compdb.errors import CompdbError
from tests.texts import MANUAL, frequency

CANDIDATE = (
    "id:int8 term:text lemmas:text forms:_text words:int8 pattern:text frequency:int8 "
    "documents:int8 mi:float8 rfc:float8 ln_lambda:float8 probability:float8 proposed:bool"
    " status:text first_seen:timestamptz variant_of:int8 acronym_of:int8 joint_frequency:int8"
)
VIEWS = {
    "documents": "id:int8 path:text label:text words:int8 ingested_at:timestamptz copy_of:int8"
    " labels:_text",
    "ngrams": "id:int8 lemmas:text words:int8 frequency:int8 documents:int8 mi:float8 rfc:float8",
    "pos_contexts": "ngram_id:int8 left_tag:text pattern:text right_tag:text frequency:int8",
    "cluster_stats": "words:int8 cluster:text ngrams:int8 mean_mi:float8 sd_mi:float8"
    " mean_rfc:float8 sd_rfc:float8 covariance:float8 correlation:float8",
    "candidates": CANDIDATE,
    "dictionary": "id:int8 term:text candidate_id:int8 status:text note:text source:text"
    " external_id:text decided_by:text decided_at:timestamptz",
    "translations": "entry_id:int8 term:text language:text translation:text usage:text",
    "history": "id:int8 candidate_id:int8 term:text change:text detail:text changed_by:text"
    " login:text changed_at:timestamptz",
    "changes": "candidate_id:int8 term:text change:text changed_by:text changed_at:timestamptz"
    " run_id:int8",
    "rescore_runs": "id:int8 finished_at:timestamptz candidates:int8 rescored:int8 seconds:float8",
    "status": "language:text documents:int8 words:int8 stale:bool",
    "concordance_row": "path:text before:text match:text after:text",
    "terms_in_row": CANDIDATE + " frequency_here:int8",
}


@pytest.fixture
def scored(corpus):
    corpus.ingest(MANUAL, label="pump")
    corpus.rescore()
    return corpus


def column(corpus, query, *parameters):
    return [next(iter(row.values())) for row in corpus.sql(query, parameters or None)]


def test_released_columns_keep_their_names_types_and_places(corpus):
    rows = corpus.sql(
        "SELECT table_name,"
        " string_agg(column_name || ':' || udt_name, ' ' ORDER BY ordinal_position)"
        " FROM information_schema.columns WHERE table_schema = 'compdb' GROUP BY 1"
    )
    columns = dict(row.values() for row in rows)
    assert {name: columns[name][: len(released)] for name, released in VIEWS.items()} == VIEWS


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("USB Port Setup\n\nUse a USB port. Two USB ports fail. A USB port is a usb port.",
         "USB port"),
        ("DATA FILES\n\nData File\n\nThe data files are old. Open the data file.", "data file"),
        ("The Linux kernel boots. Build the Linux kernel.", "Linux kernel"),
        ("Optical mice are cheap. Optical mice break. Buy an optical mouse.", "optical mouse"),
        ("Use safety goggles.", "safety goggles"),
    ],
)  # fmt: skip
def test_the_term_is_what_a_lexicographer_would_write(corpus, write, text, term):
    corpus.ingest(write("a.txt", text))
    assert corpus.lookup(term.upper())["term"] == term


def test_lookup_takes_any_spelling_of_any_stored_ngram(scored, write):
    assert frequency(scored, "  Defrost\u00a0CYCLES ") == 3
    assert frequency(scored, "shut‑off valves") == 3
    rare = scored.lookup("by it")
    assert (rare["frequency"], rare["pattern"], rare["probability"]) == (1, "ADP PRON", None)
    scored.ingest(write("a.txt", "Le CAFÉ CRÈME is new."))
    assert frequency(scored, "café crème") == 1
    assert scored.lookup("news") is None


def test_lookup_gives_the_row_of_candidates(scored):
    scored.accept("heat-sink", "of the")
    scored.reject("fault codes")
    looked_up = "SELECT lookup.* FROM candidates, lookup(candidates.term) ORDER BY id"
    assert scored.sql(looked_up) == scored.sql("TABLE candidates ORDER BY id")


def test_an_entry_matches_text_that_arrives_later(corpus, write):
    corpus.sql("SELECT accept('Gas Lenses')")
    assert (corpus.lookup("gas lenses")["status"], frequency(corpus, "gas lenses")) == (
        "accepted",
        0,
    )
    path = write("a.txt", "Fit the gas lens.")
    corpus.ingest(path)
    corpus.rescore()
    assert column(corpus, "SELECT term FROM candidates WHERE status = 'accepted'") == ["gas lens"]
    corpus.remove(path)
    corpus.rescore()
    assert corpus.sql("SELECT term, status, candidate_id FROM dictionary") == [
        {"term": "Gas Lenses", "status": "accepted", "candidate_id": None}
    ]


def test_entries_that_differ_in_case_stay_apart_and_the_exact_match_wins(corpus, write):
    corpus.ingest(write("a.txt", "Open the can. The can is full. CAN is a bus."))
    corpus.rescore()
    corpus.reject("can")
    corpus.accept("CAN")
    assert [corpus.lookup(term)["status"] for term in ("CAN", "can")] == ["accepted", "rejected"]
    assert column(corpus, "SELECT status FROM candidates WHERE lemmas = 'can'") == ["rejected"]
    corpus.undo("CAN")
    with pytest.raises(CompdbError, match="no decision on 'CAN'"):
        corpus.undo("CAN")
    assert column(corpus, "SELECT term FROM dictionary") == ["can"]


def test_another_word_keeps_its_own_decision_and_translation(corpus):
    corpus.accept("Windows", "re-sign")
    corpus.reject("window")
    corpus.set_translation("resign", "de", "zurücktreten")
    assert corpus.lookup("Windows")["status"] == "accepted"
    assert column(corpus, "SELECT term FROM translations") == ["resign"]


@pytest.mark.parametrize("terms", [("hub caps", "hub cap"), ("hub cap", "hub caps")])
def test_a_plural_and_a_singular_keep_their_own_decisions(corpus, terms):
    corpus.sql("SELECT accept(%s), reject(%s)", terms)
    assert [corpus.lookup(term)["status"] for term in terms] == ["accepted", "rejected"]


def test_concordance_gives_every_occurrence_with_repeats_last(corpus, write):
    text = "Mind the “Drip Tray”. " * 3 + "One drip tray fits two drip trays."
    corpus.ingest(path := write("a.txt", text))
    rows = corpus.sql("SELECT * FROM concordance('drip tray', 99)")
    assert len(rows) == 5
    assert {row["match"] for row in rows[:3]} == {"Drip Tray", "drip tray", "drip trays"}
    assert rows[-1] == {
        "path": str(path),
        "before": "Mind the “",
        "match": "Drip Tray",
        "after": "”.",
    }
    assert len(corpus.sql("SELECT * FROM concordance('drip tray', 2)")) == 2


@pytest.mark.parametrize("claimed_words", [100, 1_000_000])  # for one process, and for two
def test_terms_in_describes_each_candidate_as_the_view_does(scored, write, claimed_words):
    scored.ingest(write("job.txt", "A heat pump (HP) hums. The HP is a heat-pump unit."))
    scored.rescore()
    scored.accept("heat pump")
    scored.reject("unit", "hums")
    scored.sql("UPDATE compdb_internal.documents SET labels = '{all}'")
    scored.sql("UPDATE compdb_internal.contents SET words = %s", [claimed_words])
    rows = scored.sql("SELECT * FROM terms_in('all') ORDER BY id")
    assert all(row.pop("frequency_here") >= row["frequency"] for row in rows)
    assert rows == scored.sql("SELECT * FROM candidates ORDER BY id")
    assert all(any(row[name] for row in rows) for name in ("mi", "ln_lambda", "acronym_of"))


def test_terms_in_has_candidates_and_every_accepted_entry(scored, write):
    job = "The heat pump hums. Stop the heat pump by hand."
    job += " Ask Smith & Sons to turn it off at the wall."
    scored.ingest(write("job/a.txt", job), label="job")
    unusual = ["by hand", "Smith & Sons", "turn it off at the wall", "off at the wall"]
    scored.accept(*unusual, "defrost cycle")
    scored.rescore()
    (document,) = scored.documents(["job"])
    for doc in ("job", document["path"], document["path"][:-6], document["id"]):
        rows = scored.sql("SELECT term, frequency_here FROM terms_in(%s)", [doc])
        here = dict(row.values() for row in rows)
        assert len(here) == len(rows)
        assert [here.get(term) for term in ["heat pump", *unusual, "defrost cycle"]] == [
            2,
            1,
            1,
            1,
            1,
            None,
        ]
    with pytest.raises(CompdbError, match="No document, folder or label is called 'jo%'"):
        scored.sql("SELECT * FROM terms_in('jo%')")


@pytest.mark.parametrize(
    "term", ["50% off_peak", 'o\'clock "x"', "a\\b [c", "x'); DROP TABLE t;--"]
)
def test_special_characters_are_plain_text(corpus, write, term):
    corpus.ingest(write("a.txt", f"Try {term} now. Try 50 off peak now."), label=term)
    assert column(corpus, "SELECT term FROM accept(%s)", term) == [term]
    corpus.rescore()
    assert column(corpus, "SELECT status FROM lookup(%s)", term) == ["accepted"]
    assert len(column(corpus, "SELECT match FROM concordance(%s, 9)", term)) == 1
    assert term in column(corpus, "SELECT term FROM terms_in(%s)", term)
    assert column(corpus, "SELECT translation FROM set_translation(%s, 'de', %s)", term, term) == [
        term
    ]
    assert column(corpus, "SELECT status FROM undo(%s)", term) == ["undecided"]


@pytest.mark.parametrize("term", ["", "%", None, "x " * 400])
def test_no_term_is_found_nowhere_and_refused_as_a_decision(scored, term):
    assert scored.sql("SELECT * FROM lookup(%s)", [term]) == []
    assert scored.sql("SELECT * FROM concordance(%s, 5)", [term]) == []
    with pytest.raises(CompdbError, match=r"no term|at most 500"):
        scored.sql("SELECT accept(%s)", [term])


def test_decisions_keep_who_when_and_their_history(scored):
    scored.sql("SELECT accept('heat pump', 'reviewer 1', 'core term'), reject('Heat Pump')")
    scored.undo("heat pump", by="reviewer 2")
    (login,) = column(scored, "SELECT session_user::text")
    assert scored.sql("SELECT change, changed_by, login FROM history ORDER BY id") == [
        {"change": "accepted", "changed_by": "reviewer 1", "login": login},
        {"change": "rejected", "changed_by": login, "login": login},
        {"change": "undone", "changed_by": "reviewer 2", "login": login},
    ]
    assert scored.lookup("heat pump")["status"] == "accepted"
    assert column(scored, "SELECT note FROM dictionary") == ["core term"]


def test_a_language_has_one_preferred_translation(scored):
    for language, translation in [
        ("pt_br", "bomba"),
        ("pt-PT", "outra"),
        ("PT-br", "bomba de calor"),
    ]:
        scored.set_translation("heat pump", language, translation)
    query = "SELECT concat_ws(' ', language, usage, translation) FROM translations ORDER BY 1"
    assert column(scored, query) == [
        "pt-BR admitted bomba", "pt-BR preferred bomba de calor", "pt-PT preferred outra",
    ]  # fmt: skip
    scored.set_translation("heat pump", "pt-BR", "bomba", None)
    assert len(column(scored, query)) == 2
    with pytest.raises(CompdbError, match="no language code"):
        scored.sql("SELECT set_translation('heat pump', 'Portuguese', 'bomba')")


def test_changes_since_reports_proposals_and_decisions(scored):
    def changes(run):
        query = "SELECT change FROM changes_since(%s) WHERE term = 'defrost cycle'"
        return column(scored, query, run)

    (first,) = column(scored, "SELECT id FROM rescore_runs")
    assert (changes(0), changes(first)) == (["proposed"], [])
    scored.accept("defrost cycle")
    scored.set_translation("defrost cycle", "de", "Abtauzyklus")
    scored.remove("pump")
    last = scored.rescore().run
    assert (changes(first), changes(last)) == (["accepted", "translated", "unproposed"], [])
    assert len(changes(last + 100)) == 4
