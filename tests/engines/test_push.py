import pytest

from compdb import Corpus, admin
from compdb.database import postgres
from tests.engines.deepl_stand_in import KEY

TERMBASE = """term,de,forbidden_de,pt-BR,pt-PT
heat pump,Wärmepumpe,Hitzepumpe,bomba de calor,bomba de calor
screen,Bildschirm,,tela,ecrã
drain plug,,Stöpsel,,
"""
GERMAN = {"heat pump": "Wärmepumpe", "screen": "Bildschirm"}


@pytest.fixture
def push(corpus, deepl, write, run):
    corpus.import_dictionary(write("terms.csv", TERMBASE))
    return lambda *options, to="de": run("push", "deepl", "--to", to, *options)


def test_glossary_equals_the_export_and_keeps_its_id(corpus, deepl, push, tmp_path):
    (first,) = push("--json").json
    assert (first["action"], deepl.entries(first["glossary_id"])) == ("created", GERMAN)
    corpus.set_translation("screen", "de", "Anzeige")
    corpus.set_translation("fan", "de", "Lüfter")
    corpus.reject("heat pump")
    assert "1 added, 1 changed, 1 removed" in push().out
    corpus.export(tmp_path / "de.tsv", format="deepl", to="de")
    lines = (tmp_path / "de.tsv").read_text(encoding="utf-8").splitlines()
    assert list(deepl.glossaries) == [first["glossary_id"]]
    assert deepl.entries(first["glossary_id"]) == dict(line.split("\t") for line in lines)


def test_nothing_is_written_when_nothing_differs_or_in_a_dry_run(corpus, deepl, push):
    assert "Would create" in push("--dry-run").out
    assert deepl.methods == ["GET"]
    push()
    deepl.methods.clear()
    assert "is up to date" in push(to="German").out
    corpus.set_translation("screen", "de", "Anzeige")
    (report,) = push("--dry-run", "--json").json
    assert report["differences"] == [{"term": "screen", "before": "Bildschirm", "after": "Anzeige"}]
    assert set(deepl.methods) == {"GET"}


def test_each_region_and_direction_has_its_own_glossary(deepl, push):
    reports = push("--json", to="pt-BR,pt-PT").json + push("--json", "--from", "de", to="en").json
    brazil, portugal, back = (deepl.entries(report["glossary_id"]) for report in reports)
    assert (brazil["screen"], portugal["screen"], back["Bildschirm"]) == ("tela", "ecrã", "screen")


def test_a_word_that_is_now_forbidden_leaves_even_if_none_is_left(corpus, deepl, push):
    id_ = push("--json").json[0]["glossary_id"]
    for term, translation in GERMAN.items():
        corpus.set_translation(term, "de", translation, "forbidden")
    assert push().status == 0
    assert deepl.entries(id_) == {}
    corpus.set_translation("screen", "de", "Anzeige")
    assert push().status == 0
    assert deepl.entries(id_) == {"screen": "Anzeige"}


def test_a_language_without_translations_creates_nothing(deepl, push):
    result = push(to="fr")
    assert (result.status, deepl.glossaries) == (1, {})
    assert "would be empty" in result.err


def test_only_its_own_glossary_is_touched(corpus, deepl, push, tmp_path):
    admin.backup(corpus.address, tmp_path / "earlier.zip")
    (ours,) = push("--json").json
    namesake = deepl.add(ours["name"].partition(" [")[0], {("en", "de"): "screen\tSchirm"})
    with Corpus(postgres.connection_url(corpus.address), "copy_for_another_client") as copy:
        admin.restore(copy.address, tmp_path / "earlier.zip")
        copy.set_translation("screen", "de", "Sieb")
        assert copy.push("deepl", to="de", server_url=deepl.url)[0].action == "created"
    admin.drop(copy.address)
    admin.restore(corpus.address, tmp_path / "earlier.zip", purge=True)
    assert push("--json").json[0]["glossary_id"] == ours["glossary_id"]
    assert deepl.entries(ours["glossary_id"]) == GERMAN
    assert deepl.entries(namesake) == {"screen": "Schirm"}


def test_glossaries_that_a_lost_answer_doubled_are_both_kept_current(corpus, deepl, push):
    deepl.faults["POST"] = ["lost"]
    assert push().status == 0
    corpus.reject("screen")
    push()
    assert list(map(deepl.entries, deepl.glossaries)) == [{"heat pump": "Wärmepumpe"}] * 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (400, "refused the request"),
        (403, "refused the key"),
        (456, "reached a limit"),
        (429, "busy or failing"),
        (503, "busy or failing"),
        ("nonsense", "does not answer as DeepL does"),
        ("hang", "did not answer"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_the_old_glossary_whole(
    corpus, deepl, push, monkeypatch, fault, cause
):
    id_ = push("--json").json[0]["glossary_id"]
    corpus.set_translation("screen", "de", "Anzeige")
    deepl.faults["PUT"] = [fault] * 2
    if fault == "hang":
        monkeypatch.setattr("deepl.http_client.min_connection_timeout", 1)
    result = push()
    assert (result.status, deepl.entries(id_)) == (1, GERMAN)
    assert cause in result.err
    assert KEY not in result.err


def test_a_passing_failure_is_tried_again(deepl, push):
    deepl.faults["POST"] = [429]
    assert push().status == 0
    assert len(deepl.glossaries) == 1


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("DEEPL_AUTH_KEY", "", "DEEPL_AUTH_KEY is not set"),
        ("DEEPL_AUTH_KEY", "two\nlines", "holds more than a key"),
        ("DEEPL_SERVER_URL", "127.0.0.1:3000", "malformed"),
    ],
)
def test_wrong_settings_send_nothing(deepl, push, monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    assert cause in push().err
    assert deepl.methods == []


def test_a_reader_may_push(corpus, deepl, push):
    assert push("--db", admin.login_url(corpus.address, "reader")).status == 0
    assert "is up to date" in push().out
