"""Dropped files: their names, their limits, and what becomes of them. Also the editor's login."""

import time
from pathlib import Path

import pytest

from compdb.text.reading.limits import MAX_FILE_BYTES
from compdb.web import uploads
from compdb.web.files import Files

TEXT = "Oil the yaw motor every year. The yaw motor turns the nacelle into the wind."


class Client:
    def __init__(self, client):
        self.served, self._client = client.served, client

    def ask(self, route, **fields):
        return self._client(route, **fields).json

    def send(self, drop, name, text, offset=0, side="source"):
        fields = {"drop": drop, "side": side, "name": name, "offset": offset}
        headers = {"Content-Type": "application/octet-stream"}
        return self._client.http.put("upload", params=fields, content=text, headers=headers).json()

    def ingest(self, job, files, translated=None, to=None):
        drop = self.ask("begin_drop", sizes=[])
        for side, own in (("source", files), ("translation", translated or {})):
            for name, text in own.items():
                assert self.send(drop, name, text, side=side) is None
        task = self.ask("ingest", drop=drop, job=job, to=to)
        while task.get("phase"):
            time.sleep(0.05)
            task = self.ask("task", kind="ingest")
        return task


@pytest.fixture
def connect(corpus, client_for):
    return lambda url=None: Client(client_for(corpus, "tester", url))


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("Prüfung 2.docx", "Prüfung 2.docx"),
        ("../../up.txt", "_/_/up.txt"),
        ("/rooted.txt", "rooted.txt"),
        ("C:\\Users\\a.txt", "C__Users_a.txt"),
        ("nul.txt", "_nul.txt"),
        ("two\nlines.txt. ", "two_lines.txt"),
        ("é" * 300 + ".txt", "é" * 98 + ".txt"),
    ],
)
def test_any_name_stays_inside_its_drop(connect, name, stored):
    client = connect()
    drop = client.ask("begin_drop", sizes=[4])
    client.send(drop, name, "te")
    client.send(drop, name, "xt", offset=2)
    folder = client.served.shared(Files).uploads.folder(drop, "source")
    assert [path for path in folder.parent.rglob("*") if path.is_file()] == [folder / stored]
    assert (folder / stored).read_text() == "text"
    client.served.close()
    assert not folder.parent.exists()


def test_limits_and_mistakes_are_explained(connect, monkeypatch):
    client = connect()
    assert "limit of 1,024 MB" in client.ask("begin_drop", sizes=[MAX_FILE_BYTES + 1])["error"]
    drop = client.ask("begin_drop", sizes=[1])
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 10)
    assert client.send(drop, "a.txt", "123456") is None
    assert "over the limit" in client.send(drop, "a.txt", "123456", offset=6)["error"]
    assert "Two files" in client.send(drop, "a.txt", "1")["error"]
    assert "was lost" in client.send(drop, "b.txt", "1", offset=5)["error"]
    assert "Drop them again" in client.send("..", "a.txt", "1")["error"]
    assert "Name the job" in client.ask("ingest", drop=drop, job=" ")["error"]


def test_revision_replaces_its_namesake_only_in_the_same_job(connect, corpus):
    client = connect()
    client.ingest("a/b", {"book/manual.txt": TEXT})
    revised = client.ingest("a/b", {"book/manual.txt": f"{TEXT} Check the rotor blade."})
    assert revised["result"]["documents"] == "1 replaced"
    client.ingest("next", {"book/manual.txt": f"{TEXT} Check the rotor blade. Grease the hub."})
    stored = [(Path(each["path"]).parts[-3:], each["labels"]) for each in corpus.documents()]
    assert stored == [
        (("a_b", "book", "manual.txt"), ["a/b"]),
        (("next", "book", "manual.txt"), ["next"]),
    ]


def test_document_is_stored_with_its_translation(connect):
    german = "Ölen Sie den Azimutmotor jedes Jahr. Der Azimutmotor dreht die Gondel in den Wind."
    task = connect().ingest("job", {"manual.txt": TEXT}, {"Handbuch.txt": german}, "de")
    assert task["result"]["pairs"] > 0


def test_editor_decides_and_is_told_why_files_are_refused(connect, corpus, run, write):
    corpus.ingest(write("manual.txt", TEXT), label="job", jobs=1)
    corpus.rescore()
    client = connect(run("db", "url", "--editor").out.strip())
    filters = {"within": {"label": "job"}, "search": "yaw motor"}
    row = client.ask("rows", filters=filters, limit=1, skip=[])["rows"][0]
    assert client.ask("details", names=[row], sentences=1, filters=filters, to=[])[0]["sentences"]
    change = {"seen": row, "wanted": row | {"term": "yaw drive"}}
    operation = client.ask("save", step={"by": "editor", "changes": [change]})["operation"]
    assert client.ask("summary", filters=filters)["counts"]["rejected"] == 1
    assert client.ask("export", filters={}, wish={"what": "accepted", "format": "csv"})["written"]
    assert client.ask("revert", operation=operation, dry_run=False)["reverted"]
    assert "owner" in client.ask("setting")["ingest_refusal"]
    assert "owner" in client.ingest("job", {"more.txt": TEXT})["error"]
