import csv
import json

import pytest


@pytest.mark.parametrize(
    ("side", "name", "direction", "least"),
    [(0, "source.en", ("de", None), 0.97), (1, "final.de", ("en", "de"), 0.92)],
)
def test_the_listed_terms_of_post_edits_are_found(
    data, corpus, tmp_path, side, name, direction, least
):
    folder = data / "post-edits" / "en-de"
    lines = (folder / "terms.jsonl").read_text("utf-8").splitlines()
    listed = [list(json.loads(line).items()) for line in lines]
    with (tmp_path / "terms.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("en", "de"), *dict.fromkeys(p for own in listed for p in own)])
    corpus.import_dictionary(tmp_path / "terms.csv")
    glossary = corpus.glossary(*direction)
    found = [
        any(pair[side].lower() in match.term.lower() for match in glossary.match(text))
        for text, pairs in zip((folder / name).read_text("utf-8").splitlines(), listed, strict=True)
        for pair in pairs
    ]
    print(f"{name}: {sum(found) / len(found):.1%} of {len(found)}")
    assert sum(found) >= least * len(found)
