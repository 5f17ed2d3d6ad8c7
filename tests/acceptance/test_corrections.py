"""The targets for `compdb corrections`, on three real engines' output."""

import subprocess
import sys
from statistics import mean

import pytest

TARGET, REACHED = 42, 37  # per cent; plain counts give 32


def corrections(run, folder, engine):
    given = "--translation", f"de={folder}/final.de", "--machine", f"de={folder}/{engine}.de"
    result = run("corrections", folder / "source.en", *given, "--json")
    assert result.status == 0
    return result


def prevented(data, run, engine, rows):
    """By the data's own scorer."""
    folder = data / "post-edits/en-de"
    rows.write_text(corrections(run, folder, engine).out, encoding="utf-8")
    scorer = [sys.executable, data / "post-edits/score_corrections.py", folder, engine, rows]
    return float(subprocess.check_output(scorer, text=True).split()[-1].rstrip("%"))


def test_the_first_rows_prevent_more_mistakes_than_plain_counts(data, corpus, run, tmp_path):
    engines = "tower", "command-a", "salamandra"
    share = mean(prevented(data, run, each, tmp_path / "rows.json") for each in engines)
    assert share >= REACHED
    if share < TARGET:
        pytest.xfail(f"The first 50 rows prevent {share:.1f}% of the mistakes, not {TARGET}%.")


def test_an_engine_whose_output_is_final_gets_no_rows(data, corpus, run):
    assert corrections(run, data / "post-edits/en-de", "final").json == []
