"""Under approval, every way out gives the last approved state, whoever changes what."""

from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from compdb import Corpus, admin
from compdb.dictionary.intents import Correct, Edit, Name, Step
from compdb.errors import CompdbError, ConflictError, NotFoundError, ServerError, UsageError
from tests.dictionary.states import statuses, translations
from tests.dictionary.test_reverting import STEPS, perform

TEXT = "Clean the heat sink and the hub. The yaw motor turns the hub."
TERMS = ["heat sink", "heatsink", "hub", "yaw motor", "cooling fin"]


def exported(corpus, **options):
    with suppress(NotFoundError):  # an empty glossary
        corpus.export(file := BytesIO(), **options)
    return sorted(file.getvalue().splitlines())


def ways_out(corpus):
    glossary = corpus.glossary("de")
    columns = "term, language, translation, usage, sense"
    return {
        "mt_glossary": corpus.sql(
            "SELECT term, language, translation FROM mt_glossary ORDER BY 1, 2"
        ),
        "reversed": corpus.sql(
            "SELECT term, translation FROM mt_glossary_for('en', 'de') ORDER BY 1"
        ),
        "translations_of": [
            corpus.sql(f"SELECT {columns} FROM translations_of(%s)", [t]) for t in TERMS
        ],
        "glossary_of": corpus.sql("SELECT term, frequency_here FROM glossary_of('job') ORDER BY 1"),
        "match": [(each.term, each.translation) for each in glossary.match(TEXT)],
        "deepl": exported(corpus, format="deepl", to="de"),
        "job": exported(corpus, format="omegat", to="de", within="job"),
        "tbx": b"".join(exported(corpus, format="tbx", accepted=True)).count(b"<term>"),
        "look-up": [corpus.search_dictionary(term) for term in TERMS],
    }


@pytest.fixture
def approved(corpus, write, load):
    """A corpus that requires approval, in which two terms are approved."""
    corpus.ingest(write("a.txt", TEXT), label="job", jobs=1)
    corpus.rescore()
    load("term,de,domain\nheat sink,Kühlkörper,air\nhub,Nabe,\n", source="base")
    corpus.require_approval()
    return corpus


def approve_all(corpus):
    assert corpus.settle_waiting(corpus.waiting(), "approve", by="approver") == []


def served(corpus):
    rows = corpus.sql("SELECT term, translation FROM mt_glossary_for('de')")
    return {row["term"]: row["translation"] for row in rows}


def test_no_change_reaches_a_way_out_until_it_is_approved(approved, load, run):
    editor = Corpus(admin.login_url(approved.address, "editor"))
    changes = {
        "page": lambda: approved.apply(Step([Edit(Name("hub"), [Correct("yaw motor")])])),
        "command": lambda: run("dictionary", "translate", "heat sink", "de", "Rippe"),
        "editor's SQL": lambda: editor.sql("SELECT set_translation('hub', 'de-AT', 'Radnabe')"),
        "rejection": lambda: approved.reject("hub"),
        "respelling": lambda: approved.edit_entry("heat sink", {"term": "cooling fin"}),
        "field": lambda: approved.edit_entry("hub", {"senses": [{"do_not_translate": True}]}),
        "import": lambda: load("term,de\nyaw motor,Azimutmotor\n", "more.csv"),
        "sync": lambda: load("term,de\nhub,Nabe\n", source="base", sync=True),
        "revert": lambda: approved.revert(
            next(
                o["id"]
                for o in approved.history()
                if o["kind"] == "import" and "base" in o["summary"]
            )
        ),
    }
    before = ways_out(approved)
    assert before["match"][0] == ("heat sink", "Kühlkörper") and before["deepl"] and before["job"]
    with editor:
        for name, change in changes.items():
            change()
            assert approved.waiting() and ways_out(approved) == before, name
            made = approved.history(limit=1)[0]["id"]
            approve_all(approved)
            assert ways_out(approved) != before, name
            approved.revert(made)
            approve_all(approved)
            assert ways_out(approved) == before, name


def test_any_edits_serve_no_unapproved_word_and_can_be_withdrawn(approved, load):
    def words():
        return {
            tuple(row.values()) for row in approved.sql("SELECT term, translation FROM mt_glossary")
        }

    before, stored = ways_out(approved), translations(approved)
    allowed = words()

    @settings(max_examples=12, phases=[Phase.generate])
    @given(st.lists(STEPS, min_size=3, max_size=8))
    def check(steps):
        for step in steps:
            with suppress(NotFoundError, UsageError):
                perform(approved, load, step)
            assert words() <= allowed  # fewer where a new ban or conflict holds at once
        # A withdrawal may have to wait until another has freed its spelling.
        for change in approved.waiting() * 2:
            with suppress(ConflictError):
                approved.settle_waiting([change], "withdraw")
        assert approved.waiting() == [] and translations(approved) == stored
        assert words() == allowed and ways_out(approved)["deepl"] == before["deepl"]

    check()


def test_a_ban_holds_at_once_and_lifting_one_waits(approved):
    approved.set_translation("hub", "de", "Nabe", "forbidden")
    assert served(approved) == {"heat sink": "Kühlkörper"}
    approved.set_translation("heatsink", "de", "Kühlkörper", "forbidden")
    approve_all(approved)
    assert served(approved) == {}
    approved.set_translation("hub", "de", "Nabe")
    approved.edit_entry("heatsink", {"status": "undecided", "senses": []})
    assert served(approved) == {}
    approve_all(approved)
    assert served(approved) == {"heat sink": "Kühlkörper", "hub": "Nabe"}


def test_settling_a_conflict_waits(approved, load):
    load("term,status\nhub,rejected\n", "stop.csv", source="stop list")
    assert "hub" not in served(approved)
    approve_all(approved)
    approved.accept("hub")
    assert "hub" not in served(approved)
    assert [each.part for each in approved.waiting()[0].differences] == ["open conflicts"]
    approve_all(approved)
    assert "hub" in served(approved)


def test_what_serves_nothing_new_does_not_wait(approved):
    approved.reject("yaw motor")
    approved.accept("hub", by="someone")
    approved.set_translation("hub", "fr", "moyeu")
    approved.revert("last")
    assert approved.waiting() == []


def test_approver_passes_only_what_they_saw(approved):
    approved.set_translation("hub", "de", "Radnabe", by="A")
    [seen] = approved.waiting()
    assert {(d.part, d.approved, d.now) for d in seen.differences} == {
        ("de: Nabe", "preferred", "admitted"),
        ("de: Radnabe", None, "preferred"),
    }
    approved.set_translation("hub", "de", "Unsinn", by="B")
    assert approved.settle_waiting([seen], "approve") == [seen]
    assert served(approved)["hub"] == "Nabe" and approved.waiting()[0].changed_by == ["A", "B"]


def test_term_that_is_deleted_and_added_again_is_one_change(approved):
    approved.edit_entry("hub", {"status": "undecided", "senses": []})
    approved.set_translation("hub", "de", "Radnabe")
    [change] = approved.waiting()
    assert ("de: Nabe", None) in {(each.part, each.now) for each in change.differences}
    assert served(approved)["hub"] == "Nabe"


def test_commands_return_resubmit_withdraw_and_approve(approved, run):
    run("dictionary", "translate", "hub", "de", "Radnabe", "--by", "A")
    run("dictionary", "translate", "yaw motor", "de", "Azimutmotor", "--by", "A")
    assert "de: Radnabe" in run("approval", "list").out
    assert "Say why" in run("approval", "return", "hub").err
    run("approval", "return", "hub", "--comment", "The client says Nabe.", "--by", "C")
    assert "C: The client says Nabe." in run("approval", "list").out
    assert "still wait" in run("approval", "off").err
    assert "wait for approval" in run("export", "-", "--format", "deepl", "--to", "de").err
    assert run("approval", "approve", "--all", "--up-to", 1).out == ""
    assert "yaw motor" in run("approval", "approve", "--all").out
    assert served(approved)["hub"] == "Nabe" and "yaw motor" in served(approved)
    assert "about approval" in run("revert", "last").err
    run("approval", "resubmit", "hub")
    assert approved.waiting_counts().waiting == 1
    run("approval", "withdraw", "hub")
    assert ("hub", "de", "Radnabe") not in translations(approved)
    assert "No change to 'hub' waits" in run("approval", "approve", "hub").err
    assert [row["change"] for row in approved.history("hub")].count("returned") == 1
    assert run("approval", "off").status == 0
    approved.set_translation("hub", "de", "Radnabe")
    assert served(approved)["hub"] == "Radnabe"


def test_an_editors_login_cannot_approve(approved):
    with Corpus(admin.login_url(approved.address, "editor")) as editor:
        editor.set_translation("hub", "de", "Radnabe")
        with pytest.raises(ServerError, match="may not"):
            editor.settle_waiting(editor.waiting(), "approve")
        with pytest.raises(ServerError, match="may not"):
            editor.require_approval(False)
        with pytest.raises(CompdbError, match="permission denied"):
            editor.sql("SELECT compdb_internal.settle_waiting('{}', '{}', 'approve', NULL, NULL)")
        assert editor.search_dictionary("Nabe")[0].term == "hub"
        assert editor.settle_waiting(editor.waiting(), "withdraw") == []
    with Corpus(admin.login_url(approved.address, "reader")) as reader:
        assert reader.sql("TABLE waiting") == reader.sql("TABLE proposals") == []
        assert len(reader.sql("TABLE mt_glossary")) == 2


def test_a_follower_gets_a_change_when_it_is_approved(approved, clone):
    follower = clone()
    follower.follow(approved.address.corpus)
    before = served(follower)
    approved.edit_entry("heat sink", {"term": "cooling fin"})
    approved.set_translation("hub", "de", "Radnabe")
    follower.refresh_followed()
    assert served(follower) == before == served(approved)
    approve_all(approved)
    follower.refresh_followed()
    assert served(follower) == {"cooling fin": "Kühlkörper", "hub": "Radnabe"}


def test_proposal_waits_for_a_reviewer_and_then_for_the_approver(approved, run):
    first = approved.propose("yaw  motor", "German", "Azimutmotor", comment="p. 4", by="T")
    assert approved.propose("yaw motor", "de", "Azimutmotor", by="T") == first
    other = approved.propose("hub", "de", "Mitte", by="T")
    assert "yaw motor" not in statuses(approved) and "p. 4" in run("proposals", "list").out
    run("proposals", "accept", first.id, "--by", "A")
    run("proposals", "decline", other.id, "--comment", "It is Nabe.", "--by", "A")
    assert "A has declined that proposal already" in run("proposals", "accept", other.id).err
    assert approved.proposals() == [] and "yaw motor" not in served(approved)
    assert approved.history(limit=1)[0]["summary"] == "yaw motor, as T proposed"
    approve_all(approved)
    assert served(approved)["yaw motor"] == "Azimutmotor"


def test_proposal_stays_open_if_the_entry_is_not_as_seen(corpus):
    proposal = corpus.propose("hub", "de", "Nabe")
    corpus.reject("hub", by="B")
    with pytest.raises(ConflictError, match="rejected by B"):
        corpus.accept_proposal(proposal.id, seen={})
    corpus.accept("hub")
    corpus.set_translation("hub", "de", "Nabe", "forbidden")
    with pytest.raises(ConflictError, match="is forbidden"):
        corpus.accept_proposal(proposal.id)
    assert corpus.proposals() == [proposal]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["?!"], "no word"),
        (["hub", None, "Nabe"], "Name the language"),
        (["hub", "en", "x"], "own"),
    ],
)
def test_proposal_that_could_never_be_accepted_is_refused(corpus, words, cause):
    with pytest.raises(UsageError, match=cause):
        corpus.propose(*words)


def test_look_up_finds_accepted_terms_by_any_of_their_words(corpus, load):
    load("term,de,fr,definition,note\nheat sink,Kühlkörper,dissipateur,Cools.,secret\nsink,Senke\n")
    corpus.set_translation("heat sink", "de", "Wärmesenke", "forbidden")
    corpus.reject("kitchen sink")

    def found(*search):
        return [entry.term for entry in corpus.search_dictionary(*search)]

    assert found("SINK") == found("senke") == ["sink", "heat sink"]
    assert found("kuhlkorper") == found("heat sinks") == found("dissip", "French") == ["heat sink"]
    corpus.set_translation("sink", "zh", "散热水槽")
    assert found("水槽") == ["sink"]
    assert found("sink", "de") == found("(") == found("-") == found(" ") == []
    [sense] = corpus.search_dictionary("heatsink")[0].senses
    assert sense.definition == "Cools." and "secret" not in str(sense)
    assert {t.text: t.usage for t in sense.translations}["Wärmesenke"] == "forbidden"
