import io
import json
import os
import stat
import subprocess
import zipfile

import pytest

from compdb import Corpus, admin
from compdb.database import backup_format, postgres
from compdb.errors import ServerError

MORE = "Clean the paper tray. The paper tray is grey. Fill the paper tray. A paper tray can jam."


@pytest.fixture
def saved(filled, tmp_path):
    path = tmp_path / "backup.zip"
    admin.backup(filled.address, path)
    return path


def last_run(corpus):
    return corpus.sql("SELECT max(id) AS id FROM rescore_runs")[0]["id"]


def rewritten(path, member, change):
    with zipfile.ZipFile(path) as original:
        members = {name: original.read(name) for name in original.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w") as changed:
        for name, content in members.items():
            changed.writestr(name, content)


class Poller:
    """A tool that mirrors decisions, translations and proposals from `changes_since` alone."""

    def __init__(self, corpus):
        self.corpus, self.run = corpus, 0
        self.statuses, self.proposed, self.translated = {}, {}, set()

    def poll(self):
        latest = last_run(self.corpus)
        self.translated = set()
        for row in self.corpus.sql("SELECT * FROM changes_since(%s)", [self.run]):
            if row["change"] in ("proposed", "unproposed"):
                self.proposed[row["candidate_id"]] = row["change"] == "proposed"
            elif row["change"] == "translated":
                self.translated.add(row["term"])
            else:
                self.statuses[row["term"]] = row["change"]
        self.run = latest

    def assert_in_step(self):
        self.poll()
        entries = self.corpus.sql("SELECT * FROM dictionary WHERE status <> 'undecided'")
        assert {term: status for term, status in self.statuses.items() if status != "undone"} == {
            row["term"]: row["status"] for row in entries
        }
        assert {id_ for id_, proposed in self.proposed.items() if proposed} == {
            row["id"] for row in self.corpus.sql("SELECT id FROM candidates WHERE proposed")
        }


def test_backup_moves_a_corpus_to_a_plain_owner_equal_in_every_view(
    filled, views, team, run, write, tmp_path
):
    url, path = team(), tmp_path / "move.zip"
    assert run("db", "backup", path).status == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COMPDB_CORPUS")
        assert run("db", "restore", path, "--db", url).status == 0
        moved = Corpus(url)
    original = views(filled.address)
    assert views(moved.address) == original
    assert all(original[name] for name in ("candidates", "dictionary", "translations", "changes"))

    with moved:
        for corpus in (filled, moved):
            corpus.ingest(write("more.txt", MORE), jobs=1)
            corpus.accept("paper tray")
            corpus.rescore()
        scores = "SELECT id, frequency, ln_lambda, probability, status FROM candidates ORDER BY id"
        assert moved.sql(scores) == filled.sql(scores)


def test_backup_is_of_one_moment(filled, views, clone, write, tmp_path, monkeypatch):
    before, copy = views(filled.address), backup_format._copy

    def copy_after_an_ingest(table, *rest):
        if table == "counts":
            filled.ingest(write("more.txt", MORE), jobs=1)
        return copy(table, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(backup_format, "_copy", copy_after_an_ingest)
        admin.backup(filled.address, tmp_path / "backup.zip")
    with clone() as other:
        admin.restore(other.address, tmp_path / "backup.zip")
    assert views(other.address)["ngrams"] == before["ngrams"] != views(filled.address)["ngrams"]


def test_other_users_cannot_read_a_backup(filled, tmp_path):
    tmp_path.chmod(0o755)
    previous = os.umask(0)
    try:
        admin.backup(filled.address, tmp_path / "backup.zip")
    finally:
        os.umask(previous)
    assert stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600
    if os.geteuid() == 0:
        nobody = {"user": 65534, "group": 65534, "extra_groups": [], "env": {"LC_ALL": "C"}}
        reading = subprocess.run(["cat", "backup.zip"], cwd=tmp_path, capture_output=True, **nobody)
        assert b"Permission denied" in reading.stderr


def test_backup_overwrites_only_when_forced(filled, run, write, tmp_path):
    path = write("precious.txt", "keep me")
    assert "--force" in run("db", "backup", path).err
    assert path.read_text() == "keep me"
    assert "not a file" in run("db", "backup", tmp_path, "--force").err
    assert "folder that exists" in run("db", "backup", tmp_path / "no" / "b.zip").err
    assert run("db", "backup", path, "--force").status == 0
    assert zipfile.is_zipfile(path)


def test_interrupted_backup_leaves_the_earlier_one(filled, saved, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    earlier, files = saved.read_bytes(), set(saved.parent.iterdir())
    monkeypatch.setattr(backup_format, "_copy", interrupt)
    with pytest.raises(KeyboardInterrupt):
        admin.backup(filled.address, saved, overwrite=True)
    assert (saved.read_bytes(), set(saved.parent.iterdir())) == (earlier, files)


def test_restore_asks_before_replacing_and_keeps_users_views(
    filled, saved, views, run, write, monkeypatch
):
    filled.sql("CREATE VIEW public.mine AS SELECT term FROM compdb.candidates")
    original = views(filled.address)
    filled.ingest(write("more.txt", MORE), jobs=1)
    filled.accept("paper tray")
    filled.rescore()
    later = views(filled.address)

    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    refused = run("db", "restore", saved)
    assert refused.status == 1
    assert "2 documents and 4 decisions" in refused.err
    assert views(filled.address) == later

    assert run("db", "restore", saved, "--yes").status == 0
    restored = views(filled.address)
    for log in ("history", "changes"):
        assert set(restored.pop(log)) > set(original.pop(log))
    assert restored == original
    assert len(filled.sql("TABLE public.mine")) == len(original["candidates"])


@pytest.mark.parametrize("rescored", [False, True])
@pytest.mark.parametrize("restores", [1, 2])
def test_poller_misses_nothing_that_a_restore_took_back(filled, saved, write, rescored, restores):
    poller = Poller(filled)
    poller.assert_in_step()
    filled.accept("print job", "status light")
    filled.reject("dialog box")
    filled.undo("red button")
    filled.set_translation("dialog box", "de", "Dialogfeld")
    if rescored:
        filled.remove("printer")
        filled.ingest(write("more.txt", MORE * 2), jobs=1)
        filled.rescore()
    poller.assert_in_step()
    filled.undo("status light")  # the poller has yet to hear of this
    seen = poller.run

    for _ in range(restores):
        admin.restore(filled.address, saved)
    filled.rescore(full=True)
    assert last_run(filled) > seen
    poller.assert_in_step()
    assert "dialog box" in poller.translated


def test_run_ids_of_a_lost_corpus_are_not_used_again(private, fill, tmp_path):
    admin.backup(fill(private).address, tmp_path / "backup.zip")
    used = set()
    for _ in range(3):
        private.rescore(full=True)
        assert last_run(private) not in used
        used.add(last_run(private))
        private.close()
        admin.drop(private.address)
        admin.restore(private.address, tmp_path / "backup.zip")


def test_readers_go_on_during_a_restore_whose_death_changes_nothing(
    filled, saved, views, monkeypatch
):
    filled.accept("print job")
    before, load = views(filled.address), backup_format.load_archive

    def load_and_die(connection, *arguments):
        load(connection, *arguments)
        assert views(filled.address) == before
        filled.sql("SELECT pg_terminate_backend(%s, 30000)", [connection.info.backend_pid])

    monkeypatch.setattr(backup_format, "load_archive", load_and_die)
    with pytest.raises(ServerError, match="was lost"):
        admin.restore(filled.address, saved)
    assert views(filled.address) == before


def changed_manifest(**fields):
    return lambda path: rewritten(
        path, "compdb-backup.json", lambda text: json.dumps(json.loads(text) | fields)
    )


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as backup:
        content[backup.getinfo("counts.copy").header_offset + 200] ^= 0xFF
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_text("PGDMP"), "no backup that compdb made"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
        (flip_a_byte, "damaged"),
        (lambda path: rewritten(path, "counts.copy", lambda rows: rows[:-9]), "damaged"),
        (changed_manifest(tables={}), "damaged"),
        (changed_manifest(revision="9999"), "has schema 9999"),
        (changed_manifest(format=2), "newer compdb"),
    ],
)
def test_bad_backup_is_named_and_changes_nothing(filled, saved, views, run, spoil, message):
    spoil(saved)
    before = views(filled.address)
    result = run("db", "restore", saved, "--yes")
    assert result.status == 1
    assert message in result.err
    assert views(filled.address) == before


def test_failed_restore_makes_no_corpus(saved, private, run):
    flip_a_byte(saved)
    assert run("db", "restore", saved).status == 1
    assert private.address.corpus not in postgres.list_corpora(private.address)
