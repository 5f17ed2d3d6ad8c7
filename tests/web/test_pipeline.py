"""The routes for programs."""

import json
import time

import pytest

from tests.web.team import api, client, signed_in

SOURCE, TARGET = "Clean both heat sinks.", "Reinigen Sie beide Wärmesenken."


@pytest.fixture
def translated(manual):
    manual.accept("heat sink", "yaw motor")
    manual.set_translation("heat sink", "de", "Kühlkörper")
    manual.set_translation("heat sink", "de", "Wärmesenke", usage="forbidden")
    return manual


@pytest.fixture
def as_role(team, accounts, translated):
    def as_role(role):
        own = client(team, accounts.new_token(role, translated.address.corpus))
        own.base_url = f"{own.base_url}{api(translated)}"
        return own

    return as_role


def translations(own, text, **fields):
    (result,) = own.post("match", json={"to": "de", "texts": [text], **fields}).json()["results"]
    return [term["translation"] for term in result["terms"]]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_match_and_check_answer_as_the_commands_do(as_role, translated, run, feed):
    own, corpus = as_role("translator"), ["--corpus", translated.address.corpus]
    matched = own.post("match", json={"to": "German", "texts": [SOURCE]}).json()["results"]
    assert matched == [run("match", SOURCE, "--to", "de", "--json", *corpus).json]
    assert translations(own, SOURCE) == ["Kühlkörper"]
    assert translations(own, "Der Kühlkörper", **{"to": "en", "from": "de"}) == ["heat sink"]

    segment = {"source": SOURCE, "target": TARGET}
    checked = own.post("check", json={"to": "de", "segments": [segment]}).json()["results"]
    feed(json.dumps(segment))
    assert checked == [run("check", "-", "--to", "de", *corpus).json]
    assert checked[0]["findings"][0]["kind"] == "forbidden"
    (blind,) = own.post("check", json={"to": "fr", "segments": [segment]}).json()["results"]
    assert "no translations into fr" in blind["error"] and "--" not in blind["error"]


def test_a_decision_has_the_servers_author_and_is_served(as_role, translated):
    own = as_role("reviewer")
    assert translations(own, SOURCE) == ["Kühlkörper"]
    entry = own.post(
        "decisions", json={"term": "heat sink", "status": "rejected", "by": "x"}
    ).json()
    assert (entry["status"], entry["decided_by"]) == ("rejected", "reviewer")
    eventually(lambda: translations(own, SOURCE) == [])
    assert own.get("contexts", params={"term": "yaw motor"}).json()[0]["match"] == "yaw motor"


def test_a_glossary_is_sent_again_only_when_it_has_changed(as_role, translated):
    own, asked = as_role("translator"), {"format": "deepl", "to": "de"}
    first = own.get("glossary", params=asked)
    assert first.text == "heat sink\tKühlkörper\n"
    known = {"If-None-Match": first.headers["ETag"]}
    assert own.get("glossary", params=asked, headers=known).status_code == 304
    translated.set_translation("yaw motor", "de", "Azimutmotor")
    assert "Azimutmotor" in own.get("glossary", params=asked, headers=known).text


@pytest.mark.parametrize("asked", ["csv&to=de", "jsonl&to=de", "tbx&to=de", "tbx3", "tsv"])
def test_a_translators_download_holds_nothing_of_the_text(as_role, translated, asked):
    translated.reject("pitch controller")
    text = as_role("translator").get(f"glossary?format={asked}").raise_for_status().text
    assert "Kühlkörper" in text and "yaw motor" in text
    assert not any(word in text for word in ("nacelle", "every year", "pitch", "heat pump"))


def test_omegat_pulls_with_a_token_that_opens_nothing_else(team, accounts, translated):
    name = translated.address.corpus
    narrow, whole = (
        accounts.new_token("admin", name, glossary_only=only) for only in (True, False)
    )
    pulled = client(team).get(f"{api(translated)}/omegat/{narrow}/de.txt")
    assert "heat sink\tKühlkörper" in pulled.text and pulled.headers["ETag"]
    assert client(team).get(f"{api(translated)}/omegat/{whole}/de.txt").status_code == 401
    assert client(team).get(f"corpora/other/omegat/{narrow}/de.txt").status_code == 404


def test_a_corpus_keeps_up_with_the_one_that_it_follows(team, translated, corpus):
    root = signed_in(team, "root")
    root.base_url = f"{root.base_url}{api(corpus)}"
    root.post("follow", json={"other": translated.address.corpus}).raise_for_status()
    assert translations(root, SOURCE) == ["Kühlkörper"]
    translated.set_translation("yaw motor", "de", "Azimutmotor")
    eventually(lambda: translations(root, "Oil the yaw motor.") == ["Azimutmotor"])


def test_no_request_fails_after_the_database_has_dropped_its_connections(
    as_role, accounts, translated
):
    own = as_role("reviewer")

    def statuses():
        answers = [own.post("pulse"), own.post("match", json={"to": "fr", "texts": [SOURCE]})]
        return [answer.status_code for answer in answers]

    assert statuses() == [200, 200]
    translated.sql(
        "SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity"
        " WHERE datname IN (current_database(), %s) AND pid <> pg_backend_pid()",
        [accounts.address.corpus],
    )
    assert statuses() == [200, 200]
