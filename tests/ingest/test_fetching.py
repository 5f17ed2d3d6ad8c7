"""Wherever files are read, they give the same."""

import gzip
import subprocess
import sys
import tempfile
import zipfile

import pytest

from compdb.errors import CompdbError
from compdb.ingest.reading import fetching, preparing
from compdb.ingest.reading.fetching import Fetcher
from compdb.ingest.request import Request
from compdb.runtime.workers import HERE, Workers, start_workers
from compdb.text import reading
from compdb.text.reading import files
from tests.ingest.inputs import lines, memory, prose

PO = 'msgid "Close the valve."\nmsgstr "Das Ventil schließen."\n'
CONLLU = "1\tPumps\tpump\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


class Elsewhere(Workers):
    """Runs its tasks while the folder is gone."""

    is_local = False

    def __init__(self, folder):
        self.folder, self.tasks = folder, 0

    def submit(self, task, /, *arguments, urgent=False):
        self.tasks += 1
        hidden = self.folder.rename(self.folder.with_name("hidden"))
        try:
            return super().submit(task, *arguments)
        finally:
            hidden.rename(self.folder)


@pytest.fixture
def folder(write, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "_TASK_BYTES", 9000)
    for seed in range(4):
        write(f"all/en/{seed}.txt", prose(seed))
    write("all/de/0.txt", "Das Ventil schließen.\n\n" * 20)
    write("all/de/1.txt", "\0\1\2\3" * 99)
    write("all/en/a.html", f"<h1>Pumps</h1><p>The <dfn>fuel valve</dfn> leaks. {lines(5, 1)[0]}")
    write("all/en/b.tmx", memory([("Open the lid.", "Den Deckel öffnen.")]))
    write("all/en/c.conllu", CONLLU)
    write("all/en/d.docx", "no archive")
    (tmp_path / "all/en/e.txt.gz").write_bytes(gzip.compress(prose(6, 3000).encode()))
    with zipfile.ZipFile(tmp_path / "all/en/f.zip", "w") as archive:
        archive.writestr("de/LC_MESSAGES/app.po", PO)
    return tmp_path / "all"


def fetched(folder, workers):
    options = {"replace": False, "replaces": (), "prune": False, "scheduler": None}
    request = Request.of(
        [str(folder / "en")],
        [f"de={folder / 'de'}"],
        "en",
        jobs=1,
        label=None,
        relabel=None,
        **options,
    )
    sizes = {str(path): files.size_of(path) for path in request.found.files}
    with Fetcher(request, "en") as fetcher, workers:
        return {
            path.rpartition("/")[2]: (each.error, each.digest, each.markup, [*text], [*pairs])
            for some in fetcher.fetch(sizes, workers)
            for path, each, text, pairs in some
        }


def test_workers_near_and_far_read_as_this_process_does(folder):
    expected = fetched(folder, HERE)
    assert [line.text for line in expected["2.txt"][3]] == lines(2, 20)
    assert expected["app.po"][4] == [("de", "Close the valve.", "Das Ventil schließen.")]
    assert expected["c.conllu"][3][0].sentence.lemmas == "pump"
    assert str(folder / "de" / "1.txt") in expected["1.txt"][0]
    assert fetched(folder, start_workers(2)) == expected
    far = Elsewhere(folder)
    assert fetched(folder, far) == expected
    assert far.tasks > 3


@pytest.mark.parametrize("most_bytes", [100, 50_000])
def test_what_is_too_large_to_travel_is_read_nearby(folder, tmp_path, monkeypatch, most_bytes):
    expected = fetched(folder, HERE)
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setattr(preparing, "MOST_BYTES", most_bytes)
    assert fetched(folder, Elsewhere(folder)) == expected
    assert not list(temporary.iterdir())


def test_a_worker_with_other_readers_is_refused():
    with pytest.raises(CompdbError, match="same compdb on every worker"):
        preparing.prepare(preparing.ReadRequest("en", reading.VERSION + 1, {}), None)


def test_the_task_loads_neither_the_database_driver_nor_the_commands():
    program = "import sys, compdb.ingest.reading.preparing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "compdb.text.reading" in loaded
    assert not {"psycopg", "typer", "spacy"} & set(loaded)
