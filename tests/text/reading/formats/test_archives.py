import gzip

import pytest

from compdb.errors import ReadError
from compdb.text.reading import files, find_documents

XLIFF = '<xliff><file source-language="en" {}/></xliff>'


def test_each_member_is_a_document(write, zipped, readers, tmp_path):
    members = {
        "docs\\b.md": "# Heat sink",
        "../a.txt": "Relief valve",
        "inner.zip": zipped({"en.json": '{"a": "Paper tray"}'}),
        "__MACOSX/._a.txt": "junk",
        "logo.png": "",
    }
    archive = write("job.zip", zipped(members))
    found = find_documents([tmp_path])
    assert found.files == [archive / name for name in ("a.txt", "docs/b.md", "inner.zip/en.json")]
    assert found.passed_over == {"hidden": 1, ".png": 1}
    texts = [block.text for each in readers("en").read(found.files) for block in each.blocks()]
    assert texts == ["Relief valve", "Heat sink", "Paper tray"]
    assert find_documents([archive / "docs"]).files == [archive / "docs/b.md"]
    assert find_documents([archive / "a.txt"]).files == [archive / "a.txt"]
    assert files.exists(archive / "docs") and not files.exists(archive / "c.txt")


def test_of_a_package_only_the_files_to_translate_are_read(write, zipped):
    members = {
        "job.sdlproj": "<Project/>",
        "en-US/a.docx.sdlxliff": XLIFF.format(""),
        "en-US/a.txt": "valve",
        "de-DE/a.docx.sdlxliff": XLIFF.format('target-language="de"'),
        "Reports/analysis.xml": "<task>Analyse the files</task>",
    }
    package = write("job.sdlppx", zipped(members))
    assert find_documents([package]).files == [package / "de-DE/a.docx.sdlxliff"]


def test_a_changed_archive_is_listed_afresh(write, zipped):
    archive = write("job.zip", zipped({"a.txt": "valve"}))
    assert files.size_of(archive / "a.txt") == 5
    write("job.zip", zipped({"a.txt": "relief valve"}))
    assert files.size_of(archive / "a.txt") == 12


def test_archives_past_the_limits_are_refused_unopened(write, zipped, monkeypatch):
    nested = zipped({"a.txt": "valve"})
    for _ in range(files.MAX_ARCHIVE_NESTING):
        nested = zipped({"a.zip": nested})
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1 << 20)
    for name, content, cause in (
        ("deep.zip", nested, "nested deeper"),
        ("bomb.zip", zipped({"a.txt": " " * (2 << 20)}), "over the limit"),
        ("cut.zip", nested[:50], "not a whole ZIP"),
    ):
        found = find_documents([write(name, content)])
        assert found.files == []
        assert cause in found.problems[0][1]


def test_a_gzipped_file_is_unpacked_only_up_to_the_limit(write, read):
    bomb = write("a.tmx.gz", gzip.compress(b" " * (4 << 20)))
    with pytest.raises(ReadError, match="over the limit"), files.unpacked(bomb, 1 << 20):
        pass
    assert "cannot be unpacked" in read("cut.tmx.gz", bomb.read_bytes()[:40]).error
