import io
import json
import os
import pickle
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from compdb.cli import streaming
from compdb.dictionary import glossaries
from compdb.errors import CompdbError
from scripts.write_reference import DOCS


@pytest.fixture
def terms(corpus):
    corpus.set_translation("heat sink", "de", "Kühlkörper")
    corpus.set_translation("heat sink", "de", "Hitzesenke", "forbidden")
    corpus.set_translation("heat sink", "fr", "dissipateur")
    corpus.set_translation("valve", "de", "Ventil")
    return corpus


@pytest.fixture
def pipe(run, monkeypatch):
    """Runs a command on some lines, each of them bytes or a JSON value."""

    def pipe(lines, *arguments):
        data = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(data))))
        result = run(*arguments)
        return result.status, result.out.splitlines()

    return pipe


def example(language):
    page = (DOCS / "pipeline.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_each_line_gets_one_answer_and_a_bad_one_an_error(terms, pipe, monkeypatch):
    monkeypatch.setattr(streaming, "LONGEST_LINE", 100_000)
    lines = [b"\xef\xbb\xbfTwo <b>heat sinks</b>\r", b"", b"\xff", b"valve " * 50_000, b"A valve"]
    status, out = pipe(lines, "match", "--to", "de")
    first, empty, broken, long, last = map(json.loads, out)
    assert first["text"] == "Two <b>heat sinks</b>"
    assert first["terms"][0].items() >= {
        "term": "heat sink", "start": 7, "end": 17, "translation": "Kühlkörper", "admitted": [],
        "forbidden": ["Hitzesenke"], "do_not_translate": False,
    }.items()  # fmt: skip
    assert (status, empty["terms"], broken["line"], long["line"]) == (1, [], 3, 4)
    assert "UTF-8" in broken["error"] and last["terms"][0]["term"] == "valve"


def test_an_engines_input(terms, pipe, run):
    assert (
        '"Kühlkörper"; never "Hitzesenke"'
        in run("match", "A heat sink", "--to", "de", "--format", "prompt").out
    )
    _, (line,) = pipe([b"A valve"], "match", "--to", "de", "--format", "prompt")
    assert json.loads(line)["prompt"].endswith('- "valve": "Ventil"')
    pair = {"source": "A valve\nand a heat sink", "target": "Ein Hahn und ein Kühlkörper"}
    options = "match", "--to", "de", "--template"
    assert pipe([pair], *options, "[{translation}]", "--pairs") == (
        0,
        ["A valve and a [Kühlkörper]"],
    )
    assert "no place for the translation" in run(*options, "marian", "A valve").err


def test_a_stream_has_the_rows_of_a_files_check(terms, pipe, run, write):
    pair = {"source": "The heat sink is hot.", "target": "Die Hitzesenke ist heiß."}
    (row,) = run("check", write("a.tsv", "\t".join(pair.values())), "--to", "de", "--json").json
    lines = [pair, b"{", [], {"source": "a"}, {"source": "A valve", "target": "Ventil", "id": "x"}]
    status, out = pipe(lines, "check", "-", "--to", "de")
    wrong, *bad, right = map(json.loads, out)
    assert (status, wrong["findings"]) == (3, [row | {"path": "-", "segment": 1}])
    assert [each["line"] for each in bad] == [2, 3, 4] and right == {"id": "x", "findings": []}
    terms.dismiss(row["id"])
    assert pipe([pair], "check", "-", "--to", "de")[0] == 0
    assert pipe([pair], "check", "-", "--to", "de", "--with-dismissed")[0] == 3


def test_a_language_without_translations_is_never_clean(terms, pipe, run):
    status, (line,) = pipe(
        [{"source": "A valve", "target": "Een kraan"}], "check", "-", "--to", "nl"
    )
    assert status == 1 and "no translations into nl" in json.loads(line)["error"]
    assert "--to" in run("check", "-").err


def test_any_two_languages_can_be_paired(terms, run, write):
    for to, expected in (("en", "heat sink"), ("fr", "dissipateur")):
        found = run("match", "Hitzesenken und Kühlkörper", "--from", "de", "--to", to).json
        assert [each["translation"] for each in found["terms"]] == [expected] * 2
    source = write("a.de", "Reinigen Sie die Ventile.\nÖffnen Sie das Sicherheitsventil.\n")
    target = write("a.en", "Clean the flaps.\nOpen the safety flap.\n")
    rows = run("check", source, "--translation", f"en={target}", "--from", "de", "--json").json
    assert [(row["term"], row["severity"]) for row in rows] == [
        ("Ventil", "error"),
        ("Ventil", "warning"),
    ]
    assert run("match", "x", "--from", "de", "--to", "de").status == 2


def test_a_line_is_answered_while_the_input_is_open(terms):
    command = [sys.executable, "-m", "compdb", "match", "--to", "de"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:
        for word in (b"valve", b"heat sink"):
            stream.stdin.write(word + b"\n")
            stream.stdin.flush()
            assert json.loads(stream.stdout.readline())["terms"][0]["term"] == word.decode()


def test_a_current_glossary_follows_changes_and_outlives_the_database(terms, monkeypatch):
    monkeypatch.setattr(glossaries, "_SECONDS_BETWEEN_LOOKS", 0)
    current = terms.current_glossary("de")
    first = current()
    assert current() is first
    terms.set_translation("pump", "de", "Pumpe")
    (finding,) = current().check("The pump", "Der Motor")
    assert not first.match("The pump")
    terms.dismiss(finding.id)
    assert not current().check("The pump", "Der Motor")

    def fail(store):
        raise CompdbError("The server is down.")

    monkeypatch.setattr(glossaries, "dictionary_version", fail)
    assert current().match("The pump")


def test_a_pickled_glossary_needs_no_database(terms):
    program = (
        "import pickle, sys; glossary = pickle.load(sys.stdin.buffer);"
        "print(glossary.check('A heat sink', 'Eine Hitzesenke')[0].kind)"
    )
    data = pickle.dumps(terms.glossary("de"))
    nowhere = os.environ | {"COMPDB_URL": "postgresql:///none?host=/nonexistent"}
    out = subprocess.check_output([sys.executable, "-c", program], input=data, env=nowhere)
    assert out.split() == [b"forbidden"]


def test_the_recipe_asks_an_engine_again_after_an_error(terms):
    questions, answers = [], ["Die Hitzesenke ist heiß.", "Der Kühlkörper ist heiß."]

    class Engine(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            questions.append(asked["messages"][0]["content"])
            self.send_response(200)
            self.end_headers()
            answer = {"choices": [{"message": {"content": answers[len(questions) - 1]}}]}
            self.wfile.write(json.dumps(answer).encode())

    recipe = {}
    exec(example("python"), recipe)
    with HTTPServer(("127.0.0.1", 0), Engine) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1/chat/completions"
        result = recipe["translate"](recipe["glossary"], url, "model", "The heat sink is hot.")
        server.shutdown()
    assert result == (answers[1], [])
    assert '"Kühlkörper"' in questions[0] and "wrong: heat sink" in questions[1]


def test_the_recipe_with_tags(terms, write, tmp_path):
    write("job.en", "Open the valve.\n")
    engine = "#!/bin/sh\nsed 's/.*<term_end> \\(.*\\) <trans_end>.*/Öffnen Sie das \\1./'\n"
    write("my-engine", engine).chmod(0o755)
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True}
    assert "100.0%" in subprocess.check_output(example("sh"), shell=True, **options)
