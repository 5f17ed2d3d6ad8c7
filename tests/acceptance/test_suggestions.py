"""The targets for suggestions, on every fifth gold term. `scripts.suggestions.fit` gives all."""

import subprocess
import sys
from statistics import mean

from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from scripts.suggestions.examples import read_gold, read_pairs
from scripts.suggestions.measure import write_suggestions


def figures(data, language, folder):
    """By the data's own scorer: right first, within three, and in the exact form."""
    memory = data / f"memories/en-{language}"
    translator = Translator(ListMemory(read_pairs(memory), "en", language))
    suggested = {term: translator.suggest(term) for term in list(read_gold(memory))[::5]}
    write_suggestions(folder / "suggested.tsv", suggested)
    lines = (memory / "gold.tsv").read_text(encoding="utf-8").splitlines(keepends=True)[::5]
    confident = {term for term, best in suggested.items() if best and best[0].confidence >= 0.85}

    def scored(chosen):
        (folder / "gold.tsv").write_text("".join(chosen), encoding="utf-8")
        scorer = [
            sys.executable,
            data / "memories/score_translations.py",
            "gold.tsv",
            "suggested.tsv",
        ]
        out = subprocess.run(scorer, cwd=folder, capture_output=True, text=True, check=True).stdout
        row = next(line for line in out.splitlines() if line.startswith("all"))
        return [float(figure) for figure in row.split("\t")[2:]]

    first, three, exact = scored(lines)
    sure, _, _ = scored([line for line in lines if line.split("\t")[0] in confident])
    return first, three, 100 * exact / first, 100 * len(confident) / len(lines), sure


def test_suggestions_meet_their_targets(data, tmp_path):
    rows = [figures(data, language, tmp_path) for language in ("de", "fr", "nl")]
    first, three, cited, confident, confident_and_right = map(mean, zip(*rows, strict=True))
    assert first >= 87
    assert three >= 96
    assert cited >= 92
    assert confident >= 70
    assert confident_and_right >= 95
