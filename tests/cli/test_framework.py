import sys

import pytest

from compdb.cli.framework import with_wildcards_expanded
from compdb.database import postgres

ADVICE = "Run `compdb rescore`."


@pytest.mark.parametrize(
    ("url", "name", "preset", "options"),
    [
        (None, None, "", ""),
        (None, "compdb", "", ""),
        (None, "acme", "", " --corpus acme"),
        (None, None, "acme", " --corpus acme"),
        (None, "compdb", "acme", " --corpus compdb"),
        (None, "Bob's $HOME", "", """ --corpus 'Bob'"'"'s $HOME'"""),
        ("postgresql://me:s3cret@localhost/acme", None, "", " --db URL"),
    ],
)
def test_advice_reaches_the_same_corpus(monkeypatch, url, name, preset, options):
    monkeypatch.setenv("COMPDB_CORPUS", preset)
    assert postgres.locate(url, name).advise(ADVICE) == f"Run `compdb rescore{options}`."


def test_advice_gets_the_corpus_once_and_only_where_it_means_something():
    advise = postgres.locate(None, "acme").advise
    assert advise(advise(ADVICE)) == advise(ADVICE)
    assert advise("`compdb db list`") == "`compdb db list`"
    assert advise("`compdb accept 'a `b`'`") == "`compdb accept 'a `b`' --corpus acme`"
    assert advise("`compdb accept -- -x`") == "`compdb accept --corpus acme -- -x`"


def test_errors_and_notes_name_the_corpus(corpus, run, write):
    option = f" --corpus {corpus.address.corpus}`"
    assert f"`compdb ingest PATH{option}" in run("top").err
    corpus.ingest(write("manual.txt", "Open the dialog box."), jobs=1)
    assert f"`compdb rescore{option}" in run("status").err


def test_wildcards_in_paths_are_expanded_as_a_shell_would(write, tmp_path):
    first, second = str(write("[draft] a.txt", "")), str(write("b.txt", ""))
    missing = str(tmp_path / "*.docx")
    typed = [str(tmp_path / "*.txt"), first, missing]
    assert with_wildcards_expanded(typed) == [first, second, first, missing]


def test_windows_leaves_other_arguments_as_typed(corpus, monkeypatch, capsys):
    from compdb import cli

    query = "SELECT $$%PATH% $HOME *$$ AS typed"
    monkeypatch.setattr(sys, "argv", ["compdb", "sql", query])
    framework = sys.modules["typer.core"]
    # The framework asks os.name, which pathlib must go on seeing as it is.
    windows = type("Os", (), {"name": "nt", "__getattr__": lambda _, name: getattr(cli.os, name)})
    monkeypatch.setattr(framework, "os", windows())
    with pytest.raises(SystemExit):
        cli.main()
    assert "%PATH% $HOME *" in capsys.readouterr().out
