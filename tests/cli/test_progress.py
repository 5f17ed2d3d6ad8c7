import re
import sys

import pytest

from compdb.cli import progress
from compdb.cli.progress import describe_pace, showing_progress
from compdb.ingest.counting import batches
from tests.ingest.inputs import prose


@pytest.mark.parametrize(
    ("done", "total", "seconds", "expected"),
    [
        (0, 9, 5, ""),
        (1, 9, 3, "0.333 words a second, about 24 s left"),
        (81_234, 20_000_000, 1, "81,200 words a second, about 4 min left"),
        (2_000_000, 9_002_000_000, 1, "2,000,000 words a second, about 1 h 15 min left"),
        (50, 50, 2, "25 words a second, finishing"),
    ],
)
def test_the_pace(done, total, seconds, expected):
    assert describe_pace(done, total, seconds, "words") == expected


def test_a_log_gets_an_occasional_line(monkeypatch, capsys):
    now = 500
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    with showing_progress("Ingesting", "words") as report:
        for second in range(70):
            now = 1000 + second
            report(100 * second, 10_000)
    assert capsys.readouterr().err.splitlines() == [
        "Ingesting: 30%, 100 words a second, about 70 s left.",
        "Ingesting: 60%, 100 words a second, about 40 s left.",
    ]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_stays_out_of_the_json(corpus, run, write, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    result = run("--json", "ingest", write("a.txt", prose(1)))
    assert len(result.json["outcomes"]) == 1
    assert re.search(r"Ingesting.*100%.*words a second", result.err)
    assert ("━" in result.err) == is_terminal


def test_progress_is_in_words_and_ends_at_the_total(corpus, write, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORDS", 300)
    for name, text in {"a.txt": prose(1, 100), "b.txt": prose(1, 100), "c.docx": "bad"}.items():
        write(f"inbox/{name}", text)
    told = []
    corpus.ingest(tmp_path / "inbox", jobs=1, progress=lambda *both: told.append(both))
    assert [done for done, _ in told] == sorted(done for done, _ in told)
    assert all(done <= total for done, total in told)
    assert told[-1] == (2000, 2000)


def test_an_ingest_says_when_it_resumes(corpus, run, write, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    inbox = write("inbox/a.txt", prose(1)).parent
    with monkeypatch.context() as patch:
        patch.setattr("compdb.ingest.documents.editing.Edit.finish", interrupt)
        assert run("ingest", inbox).status == 1
    write("inbox/b.txt", prose(2))
    assert "Resuming" not in run("ingest", write("other.txt", prose(3))).err
    assert "Resuming an unfinished ingest: 1 of 2 files are stored." in run("ingest", inbox).err
    write("inbox/c.txt", prose(4))
    assert "Resuming" not in run("ingest", inbox).err
