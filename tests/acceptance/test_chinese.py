"""A report in Traditional Chinese, with its translation and terms. Nothing is fitted on it."""

import re
import runpy


def test_terms_and_suggestions_of_a_chinese_report(corpus, data):
    folder = data / "chinese"
    lines = (folder / "terms.tsv").read_text(encoding="utf-8").splitlines()
    listed = dict(line.split("\t")[:2] for line in lines)
    corpus.ingest(folder / "zh", language="zh", translations={"en": folder / "en"})
    corpus.rescore()

    measure = runpy.run_path(str(next(data.rglob("score_terms.py"))))["measure"]
    rows = [row for row in corpus.top(10**6) if re.fullmatch("[\u3400-\u9fff]+", row["term"])]
    scores = measure([({row["term"]}, row["proposed"]) for row in rows], set(listed))

    def plain(translation):
        return translation.strip().lower().removesuffix("s")

    first = {}
    for row in corpus.suggest(list(listed), to="en"):
        first.setdefault(row["term"], row["translation"] or "")
    right = sum(plain(text) in map(plain, listed[term].split("|")) for term, text in first.items())
    share = 100 * right / len(listed)
    print(scores, f"first suggestion: {share:.1f}%")
    # The baseline, jieba's longest runs of nouns, has 25.3 and 42.
    assert scores["best_f1"] >= 31
    assert scores["p_at_100"] >= 55
    assert share >= 55
