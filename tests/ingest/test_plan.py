"""The rule for which document a file is, without files or a database."""

import pytest

from compdb.ingest.planning.plan import earlier_versions, plan
from compdb.ingest.planning.records import Document, File
from compdb.text.reading import VERSION


def stored(id_, path, content, *, labels=(), left=False, superseded=False, former=()):
    names = list(labels), list(former), None
    return Document(id_, id_, path, superseded, *names, content, VERSION, {}, 9, content, left)


def file(path, content, label=None, depth=1):
    return File(path, 9, content, label, depth)


def planned(files, documents, **options):
    """For each file, its document's id and those of its candidates."""
    return [
        (step.document and step.document.id, [each.id for each in step.candidates])
        for step in plan(files, documents, **options)
    ]


def test_only_new_and_changed_files_are_read():
    documents = [stored(1, "/in/a", b"a"), stored(2, "/in/b", b"b")]
    files = [file("/in/a", b"a"), file("/in/b", b"changed"), file("/in/c", b"c")]
    assert planned(files, documents) == [(1, []), (None, [2]), (None, [])]
    assert [step.needs_reading for step in plan(files, documents)] == [False, True, True]
    assert planned(files, documents, replace=True) == [(1, []), (2, []), (None, [])]


@pytest.mark.parametrize(
    ("left", "label", "document"),
    [(True, None, 1), (True, "job 1", 1), (True, "job 2", None), (False, None, None)],
)
def test_a_move_needs_a_vacated_path_and_no_other_job(left, label, document):
    documents = [stored(1, "/old/docs/a", b"a", labels=["job 1"], left=left)]
    assert planned([file("/new/docs/a", b"a", label)], documents) == [(document, [])]
    revised = planned([file("/new/docs/a", b"revised", label)], documents)
    assert revised == [(None, [document] if document else [])]


def test_copies_move_to_the_paths_most_like_their_own():
    documents = [stored(n, f"/old/{name}/licence", b"x", left=True) for n, name in enumerate("ab")]
    files = [file(f"/new/{name}/licence", b"x") for name in "cba"]
    assert planned(files, documents) == [(None, []), (1, []), (0, [])]


@pytest.mark.parametrize(("old", "new", "found"), [("in", "out", [2]), ("v1", "v2", [])])
def test_a_changed_file_follows_its_neighbours_but_not_into_a_next_version(old, new, found):
    documents = [stored(1, f"/{old}/a", b"a", left=True), stored(2, f"/{old}/b", b"b", left=True)]
    files = [file(f"/{new}/a", b"a"), file(f"/{new}/b", b"changed")]
    assert planned(files, documents)[1] == (None, found)
    assert planned(files[1:], documents) == [(None, [])]


def test_a_next_version_is_matched_by_bytes_and_then_by_a_name_that_is_unique():
    paths = ["/v1/a", "/v1/b", "/v1/x/index", "/v1/y/index"]
    old = [stored(n, path, path.encode()) for n, path in enumerate(paths, 1)]
    files = [file("/v2/b", b"/v1/a"), file("/v2/sub/B", b"new"), file("/v2/z/index", b"z")]
    assert planned(files, [], replaced=old) == [(1, []), (2, []), (None, [])]


@pytest.mark.parametrize(
    ("label", "kept", "versions"),
    [
        (None, {1: 0.2, 2: 0.2}, []),
        (None, {1: 0.5, 2: 0.4}, [1]),
        (None, {1: 0.9, 2: 1.0}, [2, 1]),
        ("new job", {1: 0.5, 2: 0.4}, []),
        ("new job", {1: 0.9, 2: 1.0}, [2]),
    ],
)
def test_a_revision_replaces_the_closest_text_and_any_other_that_it_holds(label, kept, versions):
    documents = [stored(1, "/a", b"first", superseded=True), stored(2, "/a", b"second")]
    (step,) = plan([file("/a", b"third", label)], documents)
    assert [each.id for each in earlier_versions(step, kept)] == versions
