"""Dropped files: their names, their limits, and what becomes of them. Also the editor's login."""

import time
from pathlib import Path

import pytest

from compdb.text.reading.limits import MAX_FILE_BYTES
from tests.web.driving import Client

TEXT = "Oil the yaw motor every year. The yaw motor turns the nacelle into the wind."
GERMAN = "Ölen Sie den Azimutmotor jedes Jahr. Der Azimutmotor dreht die Gondel in den Wind."


class Dropper:
    def __init__(self, client):
        self.corpora, self._client = client.corpora, client
        self.workspace = client.corpora[client.corpora.default.corpus].workspace

    def ask(self, route, **fields):
        return self._client(route, **fields).json

    def announce(self, sizes, side="source"):
        files = [{"side": side, "name": name, "size": size} for name, size in sizes.items()]
        return self.ask("begin_drop", files=files)

    def send(self, drop, name, text, offset=0, side="source"):
        fields = {"drop": drop, "side": side, "name": name, "offset": offset}
        headers = {"Content-Type": "application/octet-stream"}
        return self._client.http.put("upload", params=fields, content=text, headers=headers).json()

    def drop(self, files, translated=None):
        sides = {"source": files, "translation": translated or {}}
        texts = [(side, name, text) for side, own in sides.items() for name, text in own.items()]
        sizes = [{"side": s, "name": name, "size": len(text.encode())} for s, name, text in texts]
        drop = self.ask("begin_drop", files=sizes)
        for side, name, text in texts:
            assert self.send(drop, name, text, side=side) is None
        return drop

    def run(self, route, **fields):
        task = self.ask(route, **fields)
        while task.get("phase"):
            time.sleep(0.05)
            task = self.ask("task", kind=route.removesuffix("_files"))
        return task

    def ingest(self, job, files, translated=None, **fields):
        return self.run("ingest", drop=self.drop(files, translated), job=job, **fields)


@pytest.fixture
def connect(corpus, client_for):
    return lambda url=None: Dropper(client_for(corpus, "tester", url))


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
    drop = client.announce({name: 4})
    client.send(drop, name, "te")
    client.send(drop, name, "xt", offset=2)
    folder = client.workspace.drop("tester", drop).source
    assert [path for path in folder.parent.rglob("*") if path.is_file()] == [folder / stored]
    assert (folder / stored).read_text() == "text"
    client.workspace.close()
    assert not folder.parent.exists()


def test_limits_and_mistakes_are_explained(connect):
    client = connect()
    assert "limit of 1,024 MB" in client.announce({"a.txt": MAX_FILE_BYTES + 1})["error"]
    assert "Two files" in client.announce({"a?.txt": 1, "a*.txt": 1})["error"]
    drop = client.announce({"a.txt": 10})
    assert client.send(drop, "a.txt", "123456") is None
    for name, text, offset in [("a.txt", "123456", 6), ("a.txt", "1", 8), ("b.txt", "1", 0)]:
        assert "did not arrive as announced" in client.send(drop, name, text, offset)["error"]
    assert "Wrong drop" in client.send("..", "a.txt", "1")["error"]
    assert "Name the job" in client.ask("ingest", drop=drop, job=" ")["error"]
    assert "not all of them" in client.ask("ingest", drop=drop, job="half")["error"]


def test_revision_replaces_its_namesake_only_in_the_same_job(connect, corpus):
    client = connect()
    client.ingest("a/b", {"book/manual.txt": TEXT})
    revised = client.ingest("a/b", {"book/manual.txt": f"{TEXT} Check the rotor blade."})
    assert "1 replaced" in revised["result"]["summary"]
    client.ingest("next", {"book/manual.txt": f"{TEXT} Check the rotor blade. Grease the hub."})
    stored = [(Path(each["path"]).parts[-3:], each["labels"]) for each in corpus.documents()]
    assert stored == [
        (("a_b", "book", "manual.txt"), ["a/b"]),
        (("next", "book", "manual.txt"), ["next"]),
    ]


def test_two_jobs_never_share_a_folder(connect):
    client = connect()
    client.ingest("a/b", {"manual.txt": TEXT})
    assert "too like the job “a/b”" in client.ingest("a:b", {"manual.txt": "Other."})["error"]


def test_an_upload_cannot_refer_to_another_corpus_files(connect, corpus):
    client = connect()
    other = client.workspace.jobs.with_name("other") / "job"
    other.mkdir(parents=True)
    (other / "names.ent").write_text('<!ENTITY product "secret gadget">')
    subset = '<!ENTITY % names SYSTEM "../../other/job/names.ent"> %names;'
    book = f"<!DOCTYPE book [{subset}]><book><para>Oil the &product; every year.</para></book>"
    assert "result" in client.ingest("job", {"book.xml": book})
    assert corpus.lookup("secret gadget") is None and not other.exists()


def test_unfinished_drops_are_limited(connect):
    client = connect()
    answers = [client.announce({"a.txt": 1}) for _ in range(21)]
    assert "unfinished" in answers[-1]["error"] and all(isinstance(a, str) for a in answers[:-1])


def test_a_drop_and_its_task_are_their_actors_alone(connect, corpus):
    client = connect()
    drop = client.drop({"manual.txt": TEXT})
    other = Dropper(Client(client.corpora, "other"))
    assert "Drop them again" in other.ask("check_files", drop=drop)["error"]
    assert client.run("check_files", drop=drop)["result"]["files"] == ["manual.txt"]
    assert other.ask("task", kind="check") is None


def test_a_memory_may_come_with_a_document_and_its_translation(connect, corpus):
    memory = (Path(__file__).parents[2] / "examples" / "memory.tmx").read_text(encoding="utf-8")
    files = {"manual.txt": TEXT, "memory.tmx": memory}
    task = connect().ingest("job", files, {"Handbuch.txt": GERMAN}, to="de")
    assert task["result"]["stored"] == 2
    assert "Azimutmotor" in str(corpus.sql("SELECT * FROM compdb_internal.pairs"))


def test_document_is_stored_with_its_translation(connect):
    task = connect().ingest("job", {"manual.txt": TEXT}, {"Handbuch.txt": GERMAN}, to="de")
    assert "in de" in task["result"]["summary"]


def test_editor_decides_and_is_told_why_files_are_refused(connect, corpus, run, write):
    corpus.ingest(write("manual.txt", TEXT), label="job", jobs=1)
    corpus.rescore()
    client = connect(run("db", "url", "--editor").out.strip())
    filters = {"within": {"label": "job"}, "search": "yaw motor"}
    row = client.ask("rows", filters=filters, limit=1, skip=[])["rows"][0]
    assert client.ask("details", names=[row], sentences=1, filters=filters, to=[])[0]["sentences"]
    edit = {"name": row, "intents": [{"kind": "correct", "term": "yaw drive"}]}
    assert client.ask("save", step={"edits": [edit]})["conflicts"] == []
    assert client.ask("summary", filters=filters)["counts"]["rejected"] == 1
    assert client.ask("export", filters={}, choices={"what": "accepted", "format": "csv"})[
        "written"
    ]
    assert client.ask("revert", operation=corpus.history()[0]["id"], dry_run=False)["reverted"]
    assert not client.ask("setting")["is_owner"]
    assert "owner" in client.ingest("job", {"more.txt": TEXT})["error"]
