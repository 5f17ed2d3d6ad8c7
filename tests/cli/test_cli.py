import io
import json
import socket
import subprocess
import sys

import pytest

from tests.texts import MANUAL


@pytest.fixture
def scored(corpus):
    corpus.ingest(MANUAL)
    corpus.rescore()
    return corpus


def test_extract_lists_the_compounds_of_the_files_named(corpus, run, write):
    corpus.ingest(write("other.txt", "The drive belt slips. Tighten the drive belt."))
    for _ in ("new", "unchanged"):
        result = run("extract", MANUAL)
        assert result.status == 0
        assert "pressure relief valve" in result.out
        assert "drive belt" not in result.out
        assert corpus.address.describe() in result.err


def test_extract_after_a_reused_name_lists_the_new_text_alone(corpus, run, write):
    corpus.ingest(write("a.md", MANUAL.read_text(encoding="utf-8")))
    listed = run("extract", "--json", write("a.md", "Tighten the drive belt.")).json
    assert [row["term"] for row in listed] == ["drive belt"]


def test_top_filters_and_orders(scored, run):
    def top(*options):
        return run("top", "--json", *options).json

    assert [row["words"] for row in top("--words", "3", "-n", 4)] == [3] * 4
    assert top("--by", "frequency")[0]["term"] == "fault code"
    ratios = [row["ln_lambda"] for row in top("--by", "ln-lambda")]
    assert ratios == sorted(ratios, reverse=True)
    assert top("--since", "2999-01-01") == []
    best, second = top("--since", "1d", "-n", 2)
    assert best["id"] == str(scored.lookup(best["term"])["id"])
    assert run("accept", best["term"]).status == 0
    result = run("--json", "top")
    assert result.json[0] == second
    assert "compdb rescore" in result.err


def test_explain_contexts_documents_and_status_print_their_facts(scored, run):
    assert "DET (NOUN NOUN)" in run("explain", "heat", "pump").out
    assert "A [defrost cycle] lasts about five minutes." in run("contexts", "defrost cycles").out
    assert str(MANUAL) in run("documents").out
    assert run("status", "--json").json["documents"] == 1


def test_sql_prints_json_that_rounds_no_id(scored, run):
    query = "SELECT id, frequency, '5%' AS text, 1.5 AS part FROM compdb.lookup('heat pump')"
    assert run("sql", "--json", query).json == [
        {"id": str(scored.lookup("heat pump")["id"]), "frequency": 4, "text": "5%", "part": 1.5}
    ]


def test_sql_shows_a_json_value_as_json(corpus, run):
    corpus.set_translation("key", "de", "Schlüssel")
    entry = corpus.entry("key")
    for path, expected in [("", entry), ("-> 'senses'", entry["senses"])]:
        _, shown = run("sql", f"SELECT compdb.entry('key') {path}").out.splitlines()
        assert json.loads(shown) == expected
        assert "Schlüssel" in shown


def test_help_gives_whole_summaries_and_names_every_setting(corpus, run):
    assert "with the pairs of those that are translated." in " ".join(run("-h").out.split())
    described = run("config", "-h").out
    corpus.config("threshold", 1)
    assert [key for key in corpus.config() if key not in described] == []


@pytest.mark.parametrize("command", ["accept", "reject", "undo", "split"])
@pytest.mark.parametrize("words", [("heat", "pump"), ("zeppelin", "pump")])
def test_a_phrase_without_its_quotes_changes_no_entry(scored, run, command, words):
    scored.accept("pump", "zeppelin pump")
    before = scored.history()
    result = run(command, *words)
    assert result.status == 2
    assert f"put it in quotes: '{' '.join(words)}'" in result.err
    assert scored.history() == before


def test_words_that_make_no_phrase_are_decided_together(scored, run):
    assert run("accept", "valve", "compressor").status == 0
    assert scored.history()[0]["entries"] == 2


def test_config_keeps_settings_in_the_corpus(corpus, run):
    assert run("config", "threshold", "-2.5").status == 0
    assert run("config", "threshold").out == "-2.5\n"
    assert run("config", "--json").json == {
        "threshold": -2.5,
        "min_frequency": 3,
        "prior_weight": 1,
    }


def test_a_bad_file_is_named_and_the_others_are_ingested(corpus, run, write, tmp_path):
    write("good.txt", "Tighten the drive belt.")
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 40)
    result = run("ingest", tmp_path, tmp_path / "missing.txt")
    assert result.status == 1
    assert "binary.txt: " in result.err
    assert "missing.txt: " in result.err
    assert len(corpus.documents()) == 1


def test_prune_asks_first(corpus, run, write, tmp_path, monkeypatch):
    corpus.ingest(path := write("a.txt", "Tighten the drive belt."))
    path.unlink()
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    result = run("ingest", "--prune", tmp_path)
    assert (result.status, len(corpus.documents())) == (1, 1)
    assert "--yes" in result.err
    assert (run("ingest", "--prune", "--yes", tmp_path).status, corpus.documents()) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "status", "cure"),
    [
        (["explain", "flux capacitor"], 1, "check its spelling"),
        (["remove", "~nobody-here"], 1, "compdb documents"),
        (["sql", "BEGIN; SELECT accept('tie rod')"], 1, "COMMIT"),
        (["ingest", MANUAL, "--dry-run", "--language", "fr"], 2, "one language"),
        (["undo", "heat pump"], 1, "no decision"),
        (["remove", "nothing"], 1, "compdb documents"),
        (["top", "--in", "nothing"], 1, "compdb documents"),
        (["top", "--words", "9"], 2, "1 to 5"),
        (["top", "--since", "03/04/2026"], 2, "2026-03-01"),
        (["top", "--by", "luck"], 2, "ln-lambda"),
        (["config", "treshold", "1"], 2, "Choose from"),
        (["config", "min_frequency", "0"], 2, "whole number"),
        (["config", "prior_weight", "nan"], 2, "a number"),
        (["accept", "..."], 2, "no word"),
        (["accept", "caf\udce9"], 2, "Unicode"),
        (["sql", "SELECT nothing FROM candidates"], 1, '"nothing" does not exist'),
        (["evaluate", "missing.txt"], 1, "missing.txt"),
        (["db", "drop", "--corpus", "", "--yes"], 2, "cannot name a corpus"),
        (["db", "restore", "~nobody-here/a.zip"], 1, "~nobody-here"),
        (["watch", "missing"], 2, "not a folder"),
        (["status", "--corpus", "other"], 1, "compdb ingest"),
    ],
)
def test_mistakes_get_one_clear_message(scored, run, arguments, status, cure):
    result = run(*arguments)
    assert (result.status, result.out) == (status, "")
    assert cure in result.err


def test_an_empty_or_unscored_corpus_says_what_to_do(corpus, run):
    for command in (["top"], ["explain", "x"], ["rescore"], ["documents"]):
        assert "compdb ingest" in run(*command).err
    corpus.ingest(MANUAL)
    assert "compdb rescore" in run("top").err


def test_a_failure_to_connect_shows_no_password(run):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        port = unserved.getsockname()[1]
        result = run("status", "--db", f"postgresql://someone:s3cret@127.0.0.1:{port}/db")
    assert result.status == 1
    assert str(port) in result.err
    assert "s3cret" not in result.err


def test_a_dry_run_or_a_wrong_path_creates_no_corpus(corpus, run):
    assert "1 added" in run("ingest", "--dry-run", MANUAL, "--corpus", "never").out
    assert run("ingest", "missing", "--corpus", "never").status == 1
    assert "missing.csv" in run("dictionary", "import", "missing.csv", "--corpus", "never").err
    assert run("status", "--corpus", "never").status == 1


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"psycopg", "numpy", "spacy"}),
        (["top"], {"numpy", "spacy", "sqlalchemy"}),
        (["accept", "heat pump"], {"spacy", "sqlalchemy"}),
        (["rescore", "--full"], {"spacy", "sqlalchemy"}),
        (["remove", str(MANUAL)], {"spacy"}),
    ],
)
def test_commands_import_only_what_they_need(scored, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "compdb", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted
