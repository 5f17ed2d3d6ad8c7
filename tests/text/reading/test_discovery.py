from pathlib import Path

import pytest

from compdb.text.reading import find_documents, is_document

TAKEN = ["a.txt", "b/Réglage du four.DOCX", "b/c/d.pdf", "e.md"]
OTHERS = [".notes.txt", ".git/x.txt", "__MACOSX/a.txt", "b/~$glage.docx", "x.png", "y.PNG", "z"]


@pytest.fixture
def folder(tmp_path, write):
    for name in reversed(TAKEN + OTHERS):
        write(f".inbox/{name}")
    return (tmp_path / ".inbox").resolve()


def test_a_folder_gives_its_documents_in_order_and_counts_the_rest(folder):
    found = find_documents([folder])
    assert found.files == [folder / name for name in TAKEN]
    assert found.passed_over == {"hidden": 3, "lock file": 1, ".png": 2, "no extension": 1}
    assert found.problems == []


def test_the_watcher_agrees_with_the_walk(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    for root in (folder, Path(folder.name)):
        assert [name for name in TAKEN + OTHERS if is_document(folder / name, root)] == TAKEN
    assert not is_document(folder.parent / "outside.txt", folder)


def test_a_file_reached_in_several_ways_is_listed_once(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "link.txt").symlink_to(folder / "a.txt")
    found = find_documents(["a.txt", "b/../a.txt", ".", folder / "b"])
    assert found.files == [folder / name for name in TAKEN]


def test_links_neither_loop_nor_lead_up_the_tree(folder, write):
    write("outside.txt")
    (folder / "b/again").symlink_to(folder / "b")
    (folder / "up").symlink_to(folder.parent)
    (folder / "self").symlink_to(folder / "self")
    found = find_documents([folder])
    assert found.files == [folder / name for name in TAKEN]
    assert found.passed_over["broken link"] == 1


def test_a_hidden_file_is_read_when_named(folder):
    assert find_documents([folder / ".notes.txt"]).files == [folder / ".notes.txt"]


def test_problems_name_the_cause_but_not_the_path(folder, write):
    write(".inbox/old.DOC")
    found = find_documents([folder / "missing.txt", folder / "x.png", folder])
    problems = {path.name: message for path, message in found.problems}
    assert list(problems) == ["missing.txt", "x.png", "old.DOC"]
    assert "no such file" in problems["missing.txt"]
    assert ".png files are not read" in problems["x.png"]
    assert "save it as .docx" in problems["old.DOC"]
    assert not any(folder.name in message for message in problems.values())


def test_an_unreadable_folder_is_a_problem_and_the_rest_is_found(folder, monkeypatch):
    iterdir = Path.iterdir

    def refuse_one(path):  # permissions would not stop a test that runs as root
        if path.name == "b":
            raise PermissionError
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refuse_one)
    found = find_documents([folder])
    assert [path.name for path in found.files] == ["a.txt", "e.md"]
    assert [(path.name, why[:17]) for path, why in found.problems] == [("b", "permission denied")]


def test_an_original_is_named_only_until_its_export_lies_beside_it(write, tmp_path):
    write("a.indd")
    assert "export it as .idml" in find_documents([tmp_path]).problems[0][1]
    write("a.idml")
    assert find_documents([tmp_path]).problems == []
