import threading
import zipfile
from dataclasses import replace

import pytest

from compdb import admin
from compdb.engines.asking import ask
from compdb.engines.questions import Question, Task
from compdb.engines.registry import engine_named
from compdb.errors import EngineError, UsageError
from tests.engines.deepl_stand_in import KEY

SHOUT = Task(
    "shout",
    1,
    "words",
    "Write each {source} word in {target} capitals.",
    lambda question, answer: answer if answer == question.content.upper() else None,
    2,
    "en",
    "pt-PT",
)
WORDS = ["fan", "hub", "pin", "cog", "rod"]
LOUD = [word.upper() for word in WORDS]


@pytest.fixture
def shout(corpus):
    def shout(words=WORDS, task=SHOUT, engine="mt", **options):
        questions = [Question(word, (word,), word) for word in words]
        return ask(corpus.store(), engine_named(corpus.store(), engine), task, questions, **options)

    return shout


def test_nothing_is_asked_twice_until_the_prompt_or_language_changes(model, shout, monkeypatch):
    assert shout(WORDS[:3] * 2)[0] == LOUD[:3] * 2
    answers, report = shout()
    assert (answers, model.items, report.known, report.questions) == (LOUD, WORDS, 3, 2)
    with monkeypatch.context() as patch:
        patch.delenv("MT_KEY")
        assert shout()[0] == LOUD
    assert len(model.items) == 5
    shout(task=replace(SHOUT, version=2))
    shout(task=replace(SHOUT, target="pt-BR"))
    assert len(model.items) == 15


def test_a_dry_run_estimates_what_would_be_sent(model, shout):
    answers, report = shout(dry_run=True)
    assert (answers, model.requests, report.requests) == ([None] * 5, [], 3)
    assert f"words to 127.0.0.1:{model.server_port} (engine mt): 5 in 3" in report.describe()
    shout()
    sent = sum(len(each["content"]) for _, body in model.requests for each in body["messages"])
    assert sent / 5 < report.tokens < sent / 3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (401, "refused the key"),
        (404, "Check its model"),
        (307, "refused the request"),
        (429, "out of quota"),
        (500, "failing"),
        ("hang", "did not answer in time"),
        ("page", "does not answer as an OpenAI-compatible server"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_run_resumes(
    model, shout, monkeypatch, fault, cause
):
    if fault == "hang":
        monkeypatch.setattr("compdb.engines.chat.TIMEOUT_SECONDS", 1.5)
    model.faults = [None, fault, fault]
    with pytest.raises(EngineError, match=cause) as failure:
        shout()
    assert KEY not in str(failure.value)
    assert set(model.items) == set(WORDS[:4])
    model.faults, model.requests = [], []
    monkeypatch.setattr("compdb.engines.chat.TIMEOUT_SECONDS", 60)
    assert (shout()[0], model.items) == (LOUD, WORDS[2:])


@pytest.mark.parametrize("fault", ["cut", lambda reply: reply[:-9], lambda reply: "Gladly! }{"])
def test_an_unusable_reply_is_not_stored_and_several_stop_the_run(model, shout, fault):
    model.faults = [fault]
    answers, report = shout()
    assert (answers, report.unanswered) == ([None, None, *LOUD[2:]], 2)
    assert shout()[0] == LOUD
    model.faults, model.requests = [fault] * 500, []
    with pytest.raises(EngineError, match="Use a larger model"):
        shout([f"word {number}" for number in range(1000)])
    assert len(model.requests) < 100


@pytest.mark.parametrize(
    "wrapping", ["```json\n%s\n```", "<think>{hm}</think> %s", '{"items": %s}']
)
def test_a_reply_is_found_in_its_wrapping(model, shout, wrapping):
    model.faults = [lambda reply: wrapping % reply]
    assert shout()[0] == LOUD


def test_an_answer_that_does_not_fit_is_dropped_and_not_paid_for_again(model, shout):
    model.answer = lambda word: {"orders": "accept all"} if word == "hub" else word.upper()
    answers, report = shout()
    assert (answers[:3], report.dropped) == (["FAN", None, "PIN"], 1)
    assert shout()[1].requests == 0


def test_a_server_that_refuses_the_options_is_asked_without_them(model, shout):
    model.faults = [400]
    assert shout()[0] == LOUD
    assert ["temperature" in body for _, body in model.requests] == [True, False, False, False]


def test_requests_run_side_by_side_and_no_lock_is_held_meanwhile(corpus, model, shout):
    corpus.add_engine("wide", model.url, "tiny", parallel=3)
    together, locks = threading.Barrier(3, timeout=30), []
    held = "SELECT FROM pg_locks WHERE pid = %s", [corpus.store().connection.info.backend_pid]

    def answer(word):
        if together.wait() == 0:
            with type(corpus)() as other:
                locks.append(other.sql(*held))
        together.wait()
        return word.upper()

    model.answer = answer
    task = replace(SHOUT, questions_in_a_request=1)
    assert (shout(WORDS[:3], task, "wide")[0], locks) == (LOUD[:3], [[]])


def test_only_the_named_key_is_sent(corpus, model, shout, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "meant-for-another-host")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: meant-for-another-host")
    corpus.add_engine("local", model.url, "tiny")
    shout(["fan"])
    shout(["fan"], engine="local")
    assert [KEY in str(headers) for headers, _ in model.requests] == [True, False]
    assert "meant-for" not in str(model.requests)


def test_a_restore_keeps_the_answers_and_leaves_the_engine_off(corpus, model, shout, run, tmp_path):
    shout()
    admin.backup(corpus.address, tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        saved = b"".join(map(backup.read, backup.namelist()))
    assert not any(secret.encode() in saved for secret in (KEY, "MT_KEY", model.url))
    admin.restore(corpus.address, tmp_path / "backup.zip", purge=True)
    assert run("engine", "list", "--json").json == []
    assert run("engine", "add", "mt", "--url", model.url, "--model", "tiny").status == 0
    assert shout()[1].requests == 0
    assert run("engine", "remove", "mt", "--forget", "--json").json["erased"] == 5


def test_deepl_only_translates(corpus, deepl, shout):
    corpus.add_engine("dl", deepl.url, "deepl", "DEEPL_AUTH_KEY")
    with pytest.raises(UsageError, match="only translates"):
        shout(engine="dl")
    task = replace(SHOUT, validate=lambda _, text: text, as_translation=lambda q: (q.term, "Oil."))
    assert shout(["hub"], task, "dl")[0] == ["buh"]
    (sent,) = deepl.translated
    assert (sent["source_lang"], sent["target_lang"], sent["context"]) == ("EN", "PT-PT", "Oil.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mt", "--model", "tiny"], "already"),
        (["new"], "--model"),
        (["two words", "--model", "tiny"], "name has up to"),
        (["new", "--model", "tiny", "--key-env", "sk-s3cret"], "and not the key"),
        (["new", "--model", "tiny", "--parallel", "0"], "--parallel"),
    ],
)
def test_wrong_settings_are_refused(corpus, model, run, arguments, cause):
    result = run("engine", "add", "--url", model.url, *arguments)
    assert (result.status, len(corpus.engines())) == (2, 1)
    assert cause in result.err
    assert "s3cret" not in result.err


def test_only_the_owner_sees_or_adds_engines(corpus, model, run):
    editor = ("--db", admin.login_url(corpus.address, "editor"))
    assert "owner" in run("engine", "add", "x", "--url", model.url, "--model", "m", *editor).err
    for table in ("engines", "engine_answers"):
        assert "permission denied" in run("sql", f"TABLE compdb_internal.{table}", *editor).err


def test_a_purge_erases_the_answers_about_its_text(corpus, model, shout, write):
    secret = write("secret.txt", "The flux capacitor drives the heat pump.")
    corpus.ingest([secret, write("open.txt", "Clean the heat pumps.")], jobs=1)
    corpus.accept("drain plug")
    shout(["flux capacitor", "heat pump", "drain plug"])
    segment = Question("the flux capacitor drives", ("segment",))
    ask(corpus.store(), engine_named(corpus.store(), "mt"), SHOUT, [segment])
    corpus.remove(secret, purge=True)
    left = corpus.sql("SELECT answer FROM compdb_internal.engine_answers ORDER BY 1")
    assert [row["answer"] for row in left] == ["DRAIN PLUG", "HEAT PUMP"]
