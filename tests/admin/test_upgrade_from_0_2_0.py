"""A corpus and a backup that release 0.2.0 made; `release_0_2_0/make.py` says what they hold."""

import json
import lzma
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest

from compdb import Corpus, admin
from compdb.database import postgres
from tests.admin.dumps import load_dump, rows
from tests.admin.release_0_2_0.inputs import CHECKED, STORED, state
from tests.dictionary.test_commands import GUIDE, given

STORE = Path(__file__).with_name("release_0_2_0")
KEPT_WHOLE = (
    "documents",
    "dictionary",
    "translations",
    "senses",
    "history",
    "operations",
    "dismissals",
)
COUNTS = "SELECT lemmas, frequency, documents FROM compdb.ngrams ORDER BY lemmas"


def recorded(address):
    return {name: rows(address, f"TABLE compdb.{name}") for name in KEPT_WHOLE}


def assert_whole(corpus, before, clone, write):
    for name, now in recorded(corpus.address).items():
        columns = list(before[name][0])
        old, new = ([[row[c] for c in columns] for row in side] for side in (before[name], now))
        assert sorted(old, key=repr) == sorted(new, key=repr), name

    with clone() as fresh:
        fresh.ingest([write(name, text) for name, text in STORED.items()], jobs=1)
        assert corpus.sql(COUNTS) == fresh.sql(COUNTS)
        for language in ("de", "zh-Hans"):
            query = f"SELECT target FROM parallel_concordance('heat pump', '{language}')"
            assert corpus.sql(query) == fresh.sql(query) != []
    assert corpus.verify().ok
    adopted = corpus.sql("SELECT term FROM translations WHERE adopted_from IS NOT NULL")
    assert adopted == [{"term": "buffer tank"}]
    assert corpus.suggest("heat pump", to="de")[0]["translation"] == "Wärmepumpe"
    served = "SELECT translation FROM translations_of('heat pump', %s) WHERE usage = 'preferred'"
    for language, translation in {"zh-Hans": "热泵", "nb": "varmepumpe"}.items():
        assert corpus.sql(served, [language]) == [{"translation": translation}]

    checked = [write(name, text) for name, text in CHECKED.items()]
    assert corpus.check(checked, with_dismissed=True).errors >= len(CHECKED) + 6
    assert list(corpus.check(checked).findings()) == []


@pytest.fixture
def old(private):
    """The corpus on the private server, as 0.2.0 left it. Gives its logins."""
    return load_dump(STORE, private.address, private.address)


def test_any_command_upgrades_a_private_corpus(corpus, private, old, clone, write, run):
    before = recorded(private.address)
    result = run("status")
    assert result.status == 0, result.err
    assert_whole(private, before, clone, write)
    assert private.sql("SELECT FROM public.offers")
    with psycopg.connect(old["colleague"]) as colleague:
        german = colleague.execute("SELECT translation, usage FROM public.german").fetchall()
        assert sorted(german) == [("Hitzepumpe", "forbidden"), ("Wärmepumpe", "preferred")]
        assert ("heat pump",) in colleague.execute("SELECT term FROM public.job").fetchall()
        assert colleague.execute("SELECT FROM public.words").rowcount == len(before["translations"])


def test_an_old_entry_stands_for_both_a_command_and_its_noun(private, old, write, run):
    with postgres.connect(private.address) as connection:
        connection.execute("SELECT compdb.set_translation('split', 'de', 'Buchungsteil')")
        connection.execute("SELECT compdb.set_translation('Save As', 'de', 'Speichern unter')")
        connection.execute(
            "SELECT compdb.edit_entry('Save As', %s)",
            [json.dumps({"senses": [{"part_of_speech": "command"}]})],
        )
    assert "no longer match in small letters: 'Save As'" in run("status").err
    private.set_translation("duplicate transaction", "de", "doppelte Buchung")
    private.ingest(write("guide.xml", GUIDE))
    private.rescore()
    served = {row["term"] for row in private.sql("SELECT term FROM mt_glossary_for('de')")}
    assert served & {"split", "Save As", "duplicate transaction"} == {"split", "Save As"}
    assert given(private, "Click Split to see the split.") == [("plain", "Buchungsteil")] * 2


def test_backup_is_restored_whole(private, old, team, clone, write):
    before, url = recorded(private.address), team()
    with Corpus(url, url.rpartition("/")[2]) as restored:
        admin.restore(restored.address, STORE / "backup.zip")
        assert_whole(restored, before, clone, write)


def test_each_operation_reverts_as_it_would_have_before_the_upgrade(private, old, monkeypatch):
    monkeypatch.setenv("LOGNAME", "terminologist")
    admin.upgrade(private.address)
    reverts = json.loads(lzma.decompress((STORE / "reverts.json.xz").read_bytes()))
    assert len(reverts) > 12
    anchor = replace(private.address, corpus="anchor_of_reverts")
    with postgres.connect(anchor, create=True) as server:
        for number, expected in reverts.items():
            server.execute(f'CREATE DATABASE copy_{number} TEMPLATE "{private.address.corpus}"')
            with Corpus(name=f"copy_{number}") as copy:
                copy.revert(int(number))
                assert state(copy) == expected, number
            postgres.drop(copy.address)
    postgres.drop(anchor)
