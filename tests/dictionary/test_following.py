"""A corpus that follows another has its entries too, and its own come first."""

import threading

import pytest

from compdb.admin.backups import backup, restore
from compdb.database import postgres
from compdb.errors import UsageError

GENERAL = """\
en,de,forbidden_de,fr,domain
heat pump,Wärmepumpe,Hitzepumpe,pompe à chaleur,heating
key,Schlüssel,Taste,clé,locks
valve,Ventil,,vanne,
"""
GERMAN = {"heat pump": "Wärmepumpe", "key": "Schlüssel", "valve": "Ventil"}


def served(corpus, language="de"):
    rows = corpus.sql("SELECT term, translation FROM mt_glossary_for(%s)", [language])
    return {row["term"]: row["translation"] for row in rows}


@pytest.fixture
def general(clone, write):
    with clone() as general:
        general.import_dictionary(write("general.csv", GENERAL))
        general.reject("next page")
        yield general


@pytest.fixture
def client(corpus, general):
    corpus.follow(general.address.corpus)
    return corpus


def test_writing_commands_bring_the_copy_up_to_date(client, general, run):
    assert served(client) == GERMAN
    assert len(client.sql("SELECT * FROM dictionary")) == 3
    general.set_translation("valve", "de", "Absperrventil")
    general.set_translation("hub", "de", "Nabe")
    general.reject("key")
    operations = general.sql("SELECT * FROM operations")
    run("accept", "rotor blade")
    assert served(client) == {"heat pump": "Wärmepumpe", "valve": "Absperrventil", "hub": "Nabe"}
    assert general.sql("SELECT * FROM operations") == operations
    assert [report.operation for report in client.refresh_followed()] == [None]
    (followed,) = run("status", "--json").json["follows"]
    assert followed["corpus"] == general.address.corpus and followed["age_seconds"] >= 0


@pytest.mark.parametrize("is_own_first", [True, False])
def test_own_entries_override_quietly_and_give_way_when_they_go(
    corpus, general, load, is_own_first
):
    if not is_own_first:
        corpus.follow(general.address.corpus)
    report = load("en,de-DE,de,domain\nkey,,Taste,keyboards\nvalve,Hahn,,\n")
    corpus.reject("heat pump")
    corpus.follow(general.address.corpus)
    assert (report.conflicts, corpus.conflicts()) == ([], [])
    assert served(corpus) == {"key": "Taste", "valve": "Hahn"}
    assert served(corpus, "fr") == {"key": "clé", "valve": "vanne"}
    corpus.revert(report.operation)
    corpus.undo("heat pump")
    corpus.refresh_followed()
    assert served(corpus) == GERMAN


def test_a_word_that_a_person_replaces_does_not_become_the_clients(client, general):
    client.set_translation("valve", "de", "Hahn")
    general.set_translation("valve", "de", "Ventil", "forbidden")
    client.refresh_followed()
    rows = client.sql("SELECT translation, usage FROM translations_of('valve', 'de')")
    assert [tuple(row.values()) for row in rows] == [("Hahn", "preferred"), ("Ventil", "forbidden")]


def test_what_the_followed_corpus_holds_back_is_held_back(client, general, write):
    general.import_dictionary(
        write("b.csv", "en,forbidden_de,status\nkey,Schlüssel,\nvalve,,rejected\n"), source="b"
    )
    general.set_translation("heat pumps", "de", "Wärmepumpe", "forbidden")
    client.refresh_followed()
    assert served(client) == {}
    general.settle()
    general.set_translation("heat pumps", "de", "Wärmepumpe", None)
    client.refresh_followed()
    assert served(client) == GERMAN


def test_nothing_flows_back_or_along_a_chain(client, general, clone):
    client.set_translation("valve", "nl", "klep")
    with pytest.raises(UsageError, match="flow back"):
        general.follow(client.address.corpus)
    with clone() as third:
        third.follow(client.address.corpus)
        assert (served(third), served(third, "nl")) == ({}, {"valve": "klep"})
        assert third.sql("SELECT term FROM dictionary") == [{"term": "valve"}]


def test_the_copy_outlives_a_restore_and_the_followed_corpus(client, general, run, tmp_path):
    backup(client.address, tmp_path / "a.zip")
    restore(client.address, tmp_path / "a.zip", purge=True)
    general.set_translation("hub", "de", "Nabe")
    client.refresh_followed()
    general.close()
    postgres.drop(general.address)
    assert "stay as they are" in run("accept", "rotor blade").err
    general.store(create=True)  # another client, under the same name
    general.set_translation("secret", "de", "Geheimnis")
    assert "another corpus now" in run("accept", "rotor").err
    assert served(client) == GERMAN | {"hub": "Nabe"}


def test_unfollowing_leaves_what_is_the_clients_own(client, general, run):
    client.set_translation("valve", "nl", "klep")
    assert run("dictionary", "unfollow", general.address.corpus).status == 0
    assert (served(client), served(client, "nl")) == ({}, {"valve": "klep"})
    assert client.status()["follows"] == []


def test_watch_refreshes_while_no_file_arrives(client, general, tmp_path, monkeypatch):
    stop, refresh = threading.Event(), client.refresh_followed

    def after_a_change(**options):
        if options:  # the call between arrivals
            general.set_translation("hub", "de", "Nabe")
            stop.set()
        return refresh()

    monkeypatch.setattr(client, "refresh_followed", after_a_change)
    (tmp_path / "inbox").mkdir()
    assert list(client.watch(tmp_path / "inbox", stop=stop)) == []
    assert served(client)["hub"] == "Nabe"
