"""Writes the built-in weights' suggestions for the gold terms of memories that they have not seen.

    python -m scripts.suggestions.measure OUT FOLDER...

The folders and the files in OUT are as for `fit`.
"""

import sys
from pathlib import Path

from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Suggestion, Translator
from scripts.suggestions.examples import SOURCE_LANGUAGE, language_of, read_gold, read_pairs


def write_suggestions(path: Path, suggested: dict[str, list[Suggestion]]) -> None:
    lines = [
        f"{term}\t{'|'.join(each.translation for each in best)}\t{best[0].confidence}\n"
        for term, best in suggested.items()
        if best
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")


def main(out: Path, folders: list[Path]) -> None:
    for folder in folders:
        translator = Translator(
            ListMemory(read_pairs(folder), SOURCE_LANGUAGE, language_of(folder))
        )
        terms = list(read_gold(folder))
        suggested = dict(zip(terms, translator.suggest_all(terms), strict=True))
        write_suggestions(out / f"{folder.name}.tsv", suggested)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
