import os
import shlex
import stat
import time
from pathlib import Path

import pytest

from compdb import admin
from compdb.database import backup_format, postgres
from compdb.database.copies import copies_of

DAY = 24 * 3600


@pytest.fixture
def decided(private):
    private.config("threshold", 1)
    private.accept("dialog box")
    private.close()
    return private


def terms(corpus):
    with corpus:
        return [row["term"] for row in corpus.sql("SELECT term FROM dictionary ORDER BY id")]


def test_the_advised_command_brings_a_dropped_corpus_back(decided, run, monkeypatch):
    monkeypatch.delenv("COMPDB_CORPUS")
    dropped = run("db", "drop", "--yes", "--corpus", decided.address.corpus)
    (copy,) = copies_of(decided.address)
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert run(*shlex.split(dropped.out.split("`")[1])[1:]).status == 0
    assert terms(decided) == ["dialog box"]


def test_restore_can_be_taken_back(decided, run, write, tmp_path):
    admin.backup(decided.address, tmp_path / "early.zip")
    decided.accept("paper tray")
    feed = decided.sql("SELECT id FROM compdb_internal.installation")
    copy = run("db", "restore", tmp_path / "early.zip", "--yes", "--json").json["safety_copy"]
    assert terms(decided) == ["dialog box"]
    assert decided.sql("SELECT id FROM compdb_internal.installation") != feed
    assert run("db", "restore", copy, "--yes", "--purge", "--json").json["safety_copy"] is None
    assert terms(decided) == ["dialog box", "paper tray"]
    assert copies_of(decided.address) == [Path(copy)]


def test_purge_also_erases_the_copies_of_a_corpus_that_is_gone(decided, run):
    run("db", "drop", "--yes")
    assert run("db", "drop", "--yes", "--purge").status == 0
    assert copies_of(decided.address) == []
    assert "There is no corpus" in run("db", "drop", "--yes", "--purge").err


def test_nothing_is_dropped_unless_it_is_copied_or_purged(decided, run, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup_format, "_copy", full_disk)
    assert "--purge" in run("db", "drop", "--yes").err
    assert terms(decided) == ["dialog box"]
    assert run("db", "drop", "--yes", "--purge").status == 0
    assert decided.address.corpus not in postgres.list_corpora(decided.address)
    assert copies_of(decided.address) == []


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_any_command_deletes_a_copy_after_30_days(decided, run, days, is_kept):
    copy = admin.drop(decided.address)
    own = copy.with_name("acme-before-the-merger.zip")
    own.touch()
    for path in (copy, own):
        os.utime(path, (time.time() - days * DAY,) * 2)
    run("status", "--corpus", "another")
    assert (copy.exists(), own.exists()) == (is_kept, True)
