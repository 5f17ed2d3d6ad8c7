"""The worked example, the hard cases, and the likelihood test's quality on ACTER."""

import json
import math

import pytest

from scripts.fit_likelihood import without_dictionary
from scripts.labelled import read_domains


@pytest.mark.parametrize("order", [[("first", "second")], [("second",), ("first",)]])
def test_worked_example(data, corpus, order):
    folder = data / "worked-example"
    expected = json.loads((folder / "expected.json").read_bytes())
    corpus.config("prior_weight", 0)
    corpus.import_dictionary(folder / "dictionary.txt")
    for names in order:
        corpus.ingest([folder / f"{name}.conllu" for name in names])
    corpus.rescore(full=True)

    assert expected["totals"] == corpus.sql(
        'SELECT words, count(*) AS "distinct", sum(frequency) AS occurrences'
        " FROM ngrams GROUP BY words ORDER BY words"
    )
    clusters = corpus.sql("SELECT * FROM cluster_stats ORDER BY words, cluster")
    for row, wanted in zip(clusters, expected["cluster_stats"], strict=True):
        assert {name: row[name] for name in wanted} == pytest.approx(wanted, abs=1e-5)
    rows = corpus.sql(
        "SELECT lemmas, frequency, mi, rfc, ln_lambda,"
        " (SELECT count(*) FROM pos_contexts WHERE ngram_id = candidates.id) AS contexts"
        " FROM candidates WHERE ln_lambda IS NOT NULL"
    )
    scored = {row.pop("lemmas"): row for row in rows}
    assert scored.keys() == expected["ngrams"].keys()
    for lemmas, wanted in expected["ngrams"].items():
        assert scored[lemmas] == pytest.approx(wanted, abs=1e-5), lemmas


def test_hard_cases(data, clone, write, tmp_path):
    for number, case in enumerate(json.loads((data / "cases.json").read_bytes())["cases"]):
        for name, text in case["files"].items():
            write(f"{number}/{name}", text * case.get("repeat", 1))
        with clone() as corpus:
            assert not corpus.ingest(tmp_path / str(number)).failed
            corpus.rescore()
            found = {term: corpus.lookup(term) or {"frequency": 0} for term in case["frequency"]}
            assert {t: row["frequency"] for t, row in found.items()} == case["frequency"], case[
                "name"
            ]
            for typed, term in case.get("term", {}).items():
                assert corpus.lookup(typed)["term"] == term
            for row in corpus.sql("SELECT mi, rfc, ln_lambda, probability FROM candidates"):
                assert all(math.isfinite(score) for score in row.values() if score is not None)


def test_likelihood_test_needs_no_dictionary(data):
    domains = read_domains(data / "acter", "en")
    for words, (least_recall, least_precision) in {2: (96, 30.5), 3: (83, 20.5)}.items():
        recall, precision = without_dictionary(domains, words)
        assert recall >= least_recall
        assert precision >= least_precision
