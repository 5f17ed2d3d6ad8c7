"""Which stored document a file is: under a reused name, moved, mounted elsewhere, or pruned."""

import io
import shutil
import sys
import zipfile

import pytest

from compdb.database.postgres.home import default_home
from compdb.errors import NotFoundError
from tests.ingest.inputs import NOTICE, actions, listed, prose
from tests.texts import frequency

BALL_JOINT, TIE_ROD = "Grease the ball joint.", "Grease the tie rod."


@pytest.fixture
def manual(write):
    """Writes a folder of two files, of which the first ends as told."""

    def manual(folder, ending=BALL_JOINT):
        write(f"{folder}/sub/b.txt", prose(2))
        return write(f"{folder}/a.txt", prose(1) + ending).parent

    return manual


def has_only_the_revision(corpus):
    return (frequency(corpus, "ball joint"), frequency(corpus, "tie rod")) == (0, 1)


def test_a_shared_legal_notice_makes_no_revision(corpus, write):
    corpus.ingest(write("inbox.txt", NOTICE + BALL_JOINT))
    assert actions(corpus.ingest(write("inbox.txt", NOTICE + "Wash a mug."))) == ["name reused"]
    assert frequency(corpus, "ball joint") == 1


@pytest.mark.parametrize(("label", "action"), [("job 1", "replaced"), ("job 2", "name reused")])
def test_a_new_label_is_evidence_of_a_new_job(corpus, write, label, action):
    corpus.ingest(write("a.txt", prose(1, 14) + prose(2, 6)), label="job 1")
    changed = write("a.txt", prose(1, 14) + prose(3, 6))
    assert actions(corpus.ingest(changed, label=label)) == [action]


def test_a_moved_folder_keeps_its_ids_and_labels(corpus, manual, tmp_path):
    corpus.ingest(old := manual("old"), label="job")
    new = old.rename(tmp_path / "new")
    assert actions(corpus.ingest(new, dry_run=True)) == actions(corpus.ingest(new)) == ["moved"] * 2
    assert actions(corpus.ingest(manual("new", TIE_ROD))) == ["unchanged", "replaced"]
    assert listed(corpus) == [
        (1, str(new / "a.txt"), ["job"]),
        (2, str(new / "sub/b.txt"), ["job"]),
    ]
    assert has_only_the_revision(corpus)


def test_the_old_folder_still_finds_what_has_moved_but_does_not_remove_it(corpus, manual, tmp_path):
    corpus.ingest(old := manual("old"))
    corpus.ingest(old.rename(tmp_path / "new"))
    assert len(corpus.documents([old])) == 2
    assert corpus.remove(old) == []
    assert len(corpus.documents()) == 2


def test_a_folder_that_was_moved_and_changed_at_once(corpus, manual, write, tmp_path):
    write("old/dropped.txt", prose(3))
    write("old/kept.txt", prose(4))
    corpus.ingest(old := manual("old"))
    (old / "dropped.txt").unlink()
    old.rename(tmp_path / "new")
    report = corpus.ingest(manual("new", TIE_ROD), prune=True)
    assert actions(report) == ["moved", "moved", "replaced", "pruned"]
    assert has_only_the_revision(corpus)


@pytest.mark.parametrize("has_neighbours", [True, False])
def test_a_share_under_two_mount_points_counts_once(corpus, manual, tmp_path, has_neighbours):
    mine = manual("mnt/share")
    if not has_neighbours:
        shutil.rmtree(mine / "sub")
    corpus.ingest(mine, label="job")
    for here, there, ending in (("mnt", "Volumes", "Wash up."), ("Volumes", "mnt", TIE_ROD)):
        share = (tmp_path / here).rename(tmp_path / there) / "share"
        (share / "a.txt").write_text(prose(1) + ending)
        assert actions(corpus.ingest(share))[-1] == "replaced"
    assert listed(corpus)[0] == (1, str(mine / "a.txt"), ["job"])
    assert len(corpus.documents()) == 1 + has_neighbours
    assert has_only_the_revision(corpus)


def test_a_copy_that_is_not_named_keeps_the_old_text(corpus, manual):
    corpus.ingest([manual("here"), manual("there")])
    manual("there", TIE_ROD)
    corpus.ingest(manual("here", TIE_ROD))
    assert (frequency(corpus, "ball joint"), frequency(corpus, "tie rod")) == (1, 1)
    assert corpus.verify().ok


def texts_of(corpus, label):
    rows = corpus.sql(
        "SELECT text FROM compdb_internal.documents JOIN compdb_internal.content_sentences"
        " USING (content_id) JOIN compdb_internal.sentences ON sentences.id = sentence_id"
        " WHERE %s = ANY (labels) AND text LIKE 'Grease%%'",
        [label],
    )
    return [row["text"] for row in rows]


@pytest.mark.parametrize("label", ["job 2", None])
@pytest.mark.parametrize("second", ["two/docs", "other"])
def test_a_job_keeps_its_text_when_a_copy_is_revised(corpus, manual, label, second):
    corpus.ingest(first := manual("one/docs"), label="job 1")
    if label:  # without one, this would be a move of the job's own folder
        shutil.rmtree(first)
    assert actions(corpus.ingest(manual(second), label=label)) == ["copy"] * 2
    shutil.rmtree(first, ignore_errors=True)
    assert actions(corpus.ingest(manual(second, TIE_ROD), label=label))[-1] == "replaced"
    assert texts_of(corpus, "job 1") == [BALL_JOINT]
    assert frequency(corpus, "tie rod") == 1
    assert corpus.verify().ok


def test_a_job_of_the_page_keeps_its_text_though_its_files_are_deleted(corpus, manual):
    job = (corpus.address.home or default_home()).path / "uploads" / corpus.address.slug / "job"
    corpus.ingest(manual(job), label="job")
    shutil.rmtree(job)
    assert actions(corpus.ingest(manual("mine"))) == ["copy"] * 2
    corpus.ingest(manual("mine", TIE_ROD))
    assert texts_of(corpus, "job") == [BALL_JOINT]


def test_a_next_version_replaces_nothing_unasked_though_the_last_is_deleted(corpus, manual):
    corpus.ingest(first := manual("v1"))
    shutil.rmtree(first)
    report = corpus.ingest(manual("v2", TIE_ROD))
    assert (frequency(corpus, "ball joint"), frequency(corpus, "tie rod")) == (1, 1)
    assert "--replaces" in report.notes[0]


@pytest.mark.parametrize("was_ingested", [False, True])
@pytest.mark.parametrize("by_label", [False, True])
def test_replaces_matches_by_name_and_content(corpus, manual, write, was_ingested, by_label):
    write("v1/chapter 1.txt", prose(3))
    write("v1/dropped.txt", prose(4))
    write("v1/rewritten.txt", prose(5))
    corpus.ingest(first := manual("v1"), label="job 1")
    ids = {row["path"].removeprefix(f"{first}/"): row["id"] for row in corpus.documents()}
    write("v2/start.txt", prose(3) + "Wash up.")
    write("v2/rewritten.txt", prose(6))
    write("v2/new.txt", prose(7))
    second = manual("v2", TIE_ROD)
    if was_ingested:
        corpus.ingest(second)
    corpus.ingest(second, replaces="job 1" if by_label else first)
    now = {row["path"].removeprefix(f"{second}/"): row["id"] for row in corpus.documents(["job 1"])}
    del ids["dropped.txt"]
    ids["start.txt"] = ids.pop("chapter 1.txt")
    assert now == ids
    assert len(corpus.documents()) == len(ids) + 1
    assert has_only_the_revision(corpus)
    assert corpus.verify().ok
    with pytest.raises(NotFoundError):
        corpus.documents([first])


def test_replaces_spares_what_a_failed_file_may_succeed(corpus, manual, write):
    write("v1/c.txt", prose(3))
    corpus.ingest(first := manual("v1"))
    write("v2/d.docx", "no zip")
    assert "removed" not in actions(corpus.ingest(manual("v2"), replaces=first))
    assert len(corpus.documents()) == 3


def test_replacing_with_the_wrong_folder_asks_first(corpus, manual, write, run, monkeypatch):
    corpus.ingest(first := manual("v1"))
    before = listed(corpus)
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
    result = run("ingest", write("other/x.txt", prose(9)).parent, "--replaces", first)
    assert (result.status, listed(corpus)) == (1, before)


def test_prune_asks_before_it_stores_anything(corpus, manual, write, run, monkeypatch):
    corpus.ingest(folder := manual("docs"))
    before = listed(corpus)
    (folder / "a.txt").unlink()
    write("docs/new.txt", prose(3))
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\ny\n"))
    assert (run("ingest", "--prune", folder).status, listed(corpus)) == (1, before)
    assert "1 pruned" in run("ingest", "--prune", folder).out


@pytest.mark.parametrize("leaves", ["link", "folder link", "file", "file in folder"])
def test_prune_follows_links(corpus, write, tmp_path, leaves):
    file, inner = write("out/a.txt", prose(1)), write("shelf/b.txt", prose(2))
    docs = write("docs/c.txt", prose(3)).parent
    (docs / "a.txt").symlink_to(file)
    (docs / "shelf").symlink_to(inner.parent)
    corpus.ingest(docs)
    gone = {"link": docs / "a.txt", "folder link": docs / "shelf", "file": file}.get(leaves, inner)
    gone.unlink()
    report = corpus.ingest(docs, prune=True)
    assert [each.path for each in report.leaving] == [str(inner if "folder" in leaves else file)]


def test_prune_spares_an_unmounted_share_and_a_file_named_in_its_own_right(corpus, write, tmp_path):
    own, shared = write("out/a.txt", prose(1)), write("share/b.txt", prose(2))
    docs = write("docs/c.txt", prose(3)).parent
    (docs / "a.txt").symlink_to(own)
    (docs / "share").symlink_to(shared.parent)
    corpus.ingest(own)
    corpus.ingest(docs)
    (docs / "a.txt").unlink()
    shared.parent.rename(tmp_path / "unmounted")
    assert corpus.ingest(docs, prune=True).leaving == []


def test_the_members_of_an_archive_are_revised_and_pruned(corpus, tmp_path):
    path = tmp_path / "job.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", prose(1) + BALL_JOINT)
        archive.writestr("b.txt", prose(2))
        archive.writestr("c.txt", prose(3))
    corpus.ingest(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", prose(1) + TIE_ROD)
        archive.writestr("b.txt", prose(2))
    assert actions(corpus.ingest(path, prune=True)) == ["unchanged", "replaced", "pruned"]


def test_a_file_that_an_older_reader_stored_is_read_again_as_the_same_document(corpus, write):
    corpus.ingest(path := write("a.txt", prose(1)), label="job 1")
    corpus.ingest(other := write("b.txt", prose(2)))
    corpus.sql(
        "UPDATE compdb_internal.documents SET reader = 1,"
        " content_id = CASE id WHEN 1 THEN 2 ELSE 1 END"
    )
    assert actions(corpus.ingest([path, other], label="job 2")) == ["updated"] * 2
    assert listed(corpus)[0] == (1, str(path), ["job 1", "job 2"])
    assert actions(corpus.ingest([path, other])) == ["unchanged"] * 2
    assert corpus.verify().ok


def test_no_advice_names_a_document_that_was_just_pruned(corpus, write):
    old = write("folder/draft.txt", prose(1) + BALL_JOINT)
    corpus.ingest(old.parent)
    old.unlink()
    write("folder/final.txt", prose(1) + TIE_ROD)
    report = corpus.ingest(old.parent, prune=True)
    assert [outcome.notes for outcome in report.outcomes] == [[], []]
    assert has_only_the_revision(corpus)
