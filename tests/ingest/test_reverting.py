"""Text that leaves the corpus can be brought back, until it expires or is purged."""

import zipfile

import pytest

from compdb.errors import CompdbError, NotFoundError, UsageError
from tests.ingest.inputs import actions, listed, marks, memory, pairs, prose
from tests.texts import counts, frequency

SECRET = [
    (f"{verb} the turbocharger actuator.", f"Den Turbochargersteller {german}.")
    for verb, german in (
        ("Check", "prüfen"),
        ("Clean", "reinigen"),
        ("Replace", "ersetzen"),
        ("Remove", "ausbauen"),
        ("Adjust", "einstellen"),
        ("Install", "einbauen"),
    )
]


def state(corpus):
    return corpus.documents(), counts(corpus), marks(corpus), pairs(corpus)


def revert(corpus):
    corpus.revert("last")


def tables_holding(corpus, word):
    """As text or, in packed columns, as bytes."""
    tables = corpus.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'compdb_internal'")
    return {
        name
        for row in tables
        for name in row.values()
        if corpus.sql(
            f"SELECT 1 FROM compdb_internal.{name} AS row WHERE row::text ~* %s LIMIT 1",
            [f"{word}|{word.encode().hex()}"],
        )
    }


@pytest.fixture
def folder(corpus, write):
    write("docs/a.md", "# Drive belt\n\nTighten the *drive belt*.\n\n" + prose(1))
    write("docs/b.conllu", "1\tRods\trod\tNOUN\t_\t_\t_\t_\t_\t_\n")
    path = write("docs/c.tmx", memory([("Drain the water tank.", "Den Wassertank leeren.")]))
    corpus.ingest(path.parent, label="job")
    return path.parent


def test_a_removal_is_reverted_with_ids_labels_marks_pairs_and_dates(corpus, folder):
    before, seen = state(corpus), corpus.lookup("drive belt")["first_seen"]
    corpus.remove("/")
    assert not any(counts(corpus).values())
    revert(corpus)
    assert state(corpus) == before
    assert corpus.lookup("drive belt")["first_seen"] == seen
    assert actions(corpus.ingest(folder)) == ["unchanged"] * 3


def test_an_ingest_is_reverted_whole_and_so_is_its_revert(corpus, folder, write):
    before = state(corpus)
    write("docs/a.md", prose(1) + "Grease the tie rod.")
    write("docs/c.tmx", memory([("Drain the water tank.", "Den Wasserbehälter leeren.")]))
    write("docs/d.txt", prose(2))
    (folder / "b.conllu").rename(folder / "e.conllu")
    report = corpus.ingest(folder, label="job", prune=True)
    assert actions(report) == ["moved", "replaced", "replaced", "added"]
    after = state(corpus)
    corpus.revert(report.operation)
    assert state(corpus) == before
    corpus.revert(corpus.history()[0]["id"])
    assert state(corpus) == after


def test_a_revert_leaves_what_has_changed_since(corpus, write, tmp_path):
    for name in "abc":
        write(f"{name}.txt", prose(name))
    first = corpus.ingest(tmp_path).operation
    corpus.ingest(revised := write("a.txt", prose("a") + "Wash up."))
    corpus.ingest(labelled := tmp_path / "b.txt", label="later job")
    corpus.revert(first)
    assert [path for _, path, _ in listed(corpus)] == [str(revised), str(labelled)]


def test_a_label_that_was_taken_off_comes_back(corpus, folder):
    corpus.ingest(folder, label="later job", relabel=True)
    before = listed(corpus)
    corpus.remove("job")
    revert(corpus)
    assert listed(corpus) == before


def test_what_was_ingested_again_is_not_doubled_and_gets_its_labels_back(corpus, folder):
    corpus.remove(folder)
    removal = corpus.history()[0]["id"]
    corpus.ingest(folder)
    corpus.revert(removal)
    assert [labels for _, _, labels in listed(corpus)] == [["job"]] * 3


def test_text_comes_back_after_a_change_of_analyser(corpus, folder):
    before = state(corpus)
    corpus.sql("UPDATE compdb_internal.corpus SET analyser = '0/older'")
    corpus.remove(folder)
    corpus.rebuild()
    revert(corpus)
    assert state(corpus) == before


def test_an_ingest_that_changes_nothing_is_no_operation(corpus, folder):
    assert corpus.ingest(folder, label="job").operation is None
    assert len(corpus.history()) == 1


def test_kept_text_expires(corpus, write):
    corpus.ingest(path := write("a.tmx", memory(SECRET)))
    corpus.remove(path)
    age = "UPDATE compdb_internal.operations SET done_at = now() - make_interval(days => %s)"
    corpus.sql(age, [29])
    corpus.ingest(other := write("b.txt", prose(1)))
    assert tables_holding(corpus, "turbocharger") == {"kept_lines", "kept_pairs"}
    corpus.sql(age, [31])
    with pytest.raises(CompdbError, match="30 days"):
        revert(corpus)
    corpus.ingest(other)
    assert tables_holding(corpus, "turbocharger") == set()


def test_kept_text_is_in_no_backup(corpus, write, run, tmp_path):
    corpus.ingest(path := write("a.tmx", memory(SECRET)))
    corpus.remove(path)
    assert run("db", "backup", tmp_path / "backup.zip").status == 0
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert not any(b"turbocharger" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("left_by", ["nothing", "removal", "revision", "next version", "copy"])
def test_no_table_holds_a_word_of_what_was_purged(corpus, folder, write, left_by):
    path = write("turbocharger/turbocharger.tmx", memory(SECRET))
    corpus.ingest(path.parent, label="turbocharger job")
    corpus.rescore()
    assert {"proposals", "suggestions", "pairs", "operations"} <= tables_holding(
        corpus, "turbocharger"
    )
    harmless = memory([("Wash your hands.", "Die Hände waschen.")])
    if left_by == "removal":
        corpus.remove(path)
    elif left_by == "revision":
        corpus.ingest(write("turbocharger/turbocharger.tmx", harmless), replace=True)
    elif left_by == "next version":
        corpus.ingest(write("next/a.tmx", harmless), replaces=path)
        corpus.ingest(path.parents[1] / "next", label="plain job", relabel=True)
        corpus.remove("turbocharger job")
    elif left_by == "copy":
        corpus.ingest(copy := write("copy.tmx", memory(SECRET)))
        corpus.remove(copy)
    corpus.remove(path.parent, purge=True)
    if left_by == "next version":
        assert frequency(corpus, "hands") == 1
        assert tables_holding(corpus, "actuator") == set()
    else:
        assert tables_holding(corpus, "turbocharger") == set()
    assert frequency(corpus, "drive belt") == 2
    assert corpus.verify().ok


def statistics_holding(corpus, word):
    rows = corpus.sql("SELECT tablename FROM pg_stats AS row WHERE row::text ~* %s", [word])
    return {row["tablename"] for row in rows}


@pytest.mark.parametrize("is_alone", [False, True])
def test_a_purge_leaves_no_word_in_the_planners_statistics(corpus, write, is_alone):
    if not is_alone:
        corpus.ingest(write("other.tmx", memory([("Wash and " * 40 + "dry.", "Wasch " * 50)])))
    write("turbocharger/turbocharger.txt", prose(2))
    corpus.ingest(folder := write("turbocharger/turbocharger.tmx", memory(SECRET)).parent)
    corpus.rescore()
    corpus.sql("ANALYZE")
    assert {"sentences", "pairs", "documents"} <= statistics_holding(corpus, "turbocharger")
    corpus.remove(folder, purge=True)
    assert statistics_holding(corpus, "turbocharger") == set()
    assert len(corpus.documents()) == (not is_alone)
    assert corpus.verify().ok


@pytest.mark.parametrize("is_purged_at_once", [False, True])
def test_a_purge_erases_the_terms_that_a_restore_reported(
    corpus, folder, write, run, tmp_path, is_purged_at_once
):
    corpus.rescore()
    run("db", "backup", backup := tmp_path / "backup.zip")
    corpus.ingest(write("a.tmx", memory(SECRET)))
    corpus.rescore()
    assert run("db", "restore", backup, "--yes", *["--purge"] * is_purged_at_once).status == 0
    if not is_purged_at_once:
        assert tables_holding(corpus, "turbocharger") == {"history"}
        corpus.remove(purge=True)
    assert tables_holding(corpus, "turbocharger") == set()


@pytest.mark.parametrize("prune", [False, True])
def test_a_purge_erases_an_earlier_version_under_another_name(corpus, write, prune):
    text = prose(3) + SECRET[0][0]
    corpus.ingest(draft := write("inbox/draft.txt", text))
    draft.unlink()
    final = write("inbox/final.txt", text + " Wash up.")
    assert actions(corpus.ingest(final.parent, prune=prune))[0] == "added"
    corpus.remove(final, purge=True)
    assert tables_holding(corpus, "turbocharger") == set()


@pytest.mark.parametrize("other", ["is on disk", "is another job's", "lies elsewhere"])
def test_a_purge_spares_and_names_a_similar_document(corpus, write, run, other):
    first = write("shelf/a.txt" if other == "lies elsewhere" else "inbox/a.txt", prose(3))
    corpus.ingest(first, label="first job" if other == "is another job's" else None)
    if other != "is on disk":
        first.unlink()
    corpus.ingest(second := write("inbox/b.txt", prose(3) + "Wash up."))
    assert f"still stored as {first}" in run("remove", "--purge", second).err
    assert [path for _, path, _ in listed(corpus)] == [str(first)]


def test_a_purge_of_nothing_named_erases_all_that_is_kept(corpus, folder, write, run):
    corpus.ingest(write("a.txt", prose(5) + SECRET[0][0]))
    corpus.ingest(write("a.txt", prose(5)))
    before = state(corpus)
    assert run("remove", "--purge", "--yes").status == 0
    assert (tables_holding(corpus, "turbocharger"), state(corpus)) == (set(), before)


def test_a_purge_spares_what_is_kept_of_others(corpus, folder, write):
    corpus.ingest(path := write("a.tmx", memory(SECRET)))
    corpus.remove([folder, path])
    removal = corpus.history()[0]["id"]
    corpus.remove(path, purge=True)
    with pytest.raises(NotFoundError):
        corpus.remove(path, purge=True)
    corpus.revert(removal)
    assert len(corpus.documents()) == 3


def test_a_label_that_is_a_removed_documents_id_purges_nothing(corpus, write):
    (first,) = corpus.ingest(write("a.txt", prose(1))).outcomes
    corpus.remove(first.document)
    corpus.ingest(write("b.txt", prose(2)), label=str(first.document))
    with pytest.raises(UsageError, match="id of a removed document"):
        corpus.remove(str(first.document), purge=True)
