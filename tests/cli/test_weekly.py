import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from scripts.write_reference import DOCS
from tests.texts import MANUAL

BOILER = "The flue gas damper sticks. Clean the flue gas damper. The heat pump then stops.\n" * 2


def test_the_weekly_script_is_silent_until_there_are_new_terms(corpus, write, tmp_path):
    page = (DOCS / "weekly.md").read_text(encoding="utf-8")
    write("compdb.toml", re.search(r"```toml\n(.*?)```", page, re.S)[1].replace("corpus", "#"))
    script = re.search(r"```sh\n(.*?)```", page, re.S)[1]
    (tmp_path / "inbox").mkdir()
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}

    def new_terms():
        done = subprocess.run(
            ["sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
        sheets = list(tmp_path.glob("*.xlsx"))
        assert done.stdout.split() == [sheet.name for sheet in sheets]
        if not sheets:
            return None
        heading, *rows = openpyxl.load_workbook(sheets[0]).worksheets[0].values
        sheets[0].unlink()
        assert {"translation_de", "translation_fr"} <= set(heading)
        return {row[heading.index("term")] for row in rows}

    assert new_terms() is None
    write("inbox/manual.md", MANUAL.read_text(encoding="utf-8"))
    assert "heat pump" in new_terms()
    assert new_terms() is None
    write("inbox/boiler.txt", BOILER)
    assert {"flue gas damper", "heat pump"} & new_terms() == {"flue gas damper"}


def test_quiet_keeps_results_and_problems(corpus, run, write):
    result = run("ingest", "-q", write("a.txt", BOILER), write("b.docx", "no zip"), "--jobs", 1)
    assert (result.status, result.out) == (1, "")
    assert ("b.docx" in result.err, "Writing to" in result.err) == (True, False)
    assert run("rescore", "--quiet")[1:] == ("", "")
    assert "flue gas damper" in run("--quiet", "top").out
    assert "Writing to" in run("rescore").err
    assert run("db", "url", "-q").out == run("db", "url").out != ""


def test_a_translation_that_has_not_arrived_is_a_failure_and_no_wrong_usage(corpus, run, write):
    assert run("ingest", write("a.txt", BOILER), "--translation", "de=absent").status == 1


@pytest.fixture
def project(corpus, write, tmp_path, monkeypatch):
    corpus.import_dictionary(write("t.csv", "term,de,fr\nheat pump,Wärmepumpe,pompe à chaleur"))
    monkeypatch.delenv("COMPDB_CORPUS")
    monkeypatch.chdir(write("jobs/17/note.txt", "").parent)
    return lambda text, encoding="utf-8": (tmp_path / "compdb.toml").write_text(text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_nearest_project_file_names_corpus_and_languages(corpus, project, run, encoding):
    project(f'Corpus = "{corpus.address.corpus}"\nto = "fr"\n', encoding)
    assert run("match", "A heat pump.").json["terms"][0]["translation"] == "pompe à chaleur"
    assert run("export", "-", "--format", "deepl", "--to", "de").out == "heat pump\tWärmepumpe\n"


def test_another_corpus_sets_the_project_file_aside(corpus, project, run, monkeypatch):
    project('corpus = "another client"\nto = "fr"\n')
    assert "--to" in run("match", "A heat pump.", "--corpus", corpus.address.corpus).err
    monkeypatch.setenv("COMPDB_CORPUS", corpus.address.corpus)
    result = run("status")
    assert (result.status, "compdb.toml" in result.err) == (0, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('db = "postgresql://127.0.0.1:1/x"', "and not db"),
        ('engine = "mt"', "and not engine"),
        ("corpus = acme", "not valid TOML"),
        ("to = [1]", "text in quotes"),
    ],
)
def test_a_project_file_can_send_nothing_anywhere(project, run, text, cause):
    project(text)
    result = run("status")
    assert (result.status, cause in result.err) == (2, True)
