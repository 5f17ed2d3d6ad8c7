"""python -m scripts.bench.corrections FOLDER

`compdb corrections`, against a check of the same text and as the text grows.
"""

import json
import re
from collections import Counter
from pathlib import Path

import typer

from scripts.bench.checking import labels_in
from scripts.bench.running import Timing, compdb, own_server, report
from scripts.suggestions.examples import language_of, read_pairs

_SIZES = (500, 10_000, 40_000)  # segments
_PLANTED = 300  # terms
_HAS_ERRORS = 3


def measure(folder: Path, work: Path) -> None:
    """The drafts are the memory's targets, in which some terms have each other's translations."""
    language, pairs = language_of(folder), read_pairs(folder)
    labels, text = labels_in(pairs, folder), " ".join(pair.source for pair in pairs).lower()
    terms = {term: labels[term] for term in sorted(labels, key=text.count)[-_PLANTED:]}
    right = list(terms.values())
    wrong = dict(zip(right, right[1:] + right[:1], strict=True))
    planted = re.compile("|".join(map(re.escape, right)))
    entries = work / "planted.tsv"
    rows = [("term", language), *terms.items()]
    entries.write_text("".join(f"{term}\t{text}\n" for term, text in rows), encoding="utf-8")
    compdb("post-edits", "dictionary", "import", entries)

    timings: list[Timing] = []
    for size in _SIZES:
        finals = [pair.target for pair in pairs[:size]]
        source, final, draft = (work / name for name in ("source.txt", "final.txt", "draft.txt"))
        _write(source, [pair.source for pair in pairs[:size]])
        _write(final, finals)
        _write(draft, [planted.sub(lambda found: wrong[found[0]], text) for text in finals])
        drafts = f"{language}={draft}"
        checking = compdb(
            "post-edits", "check", source, "--translation", drafts, status=_HAS_ERRORS
        )
        given = "--translation", f"{language}={final}", "--machine", drafts
        timings.append(compdb("post-edits", "corrections", source, *given))
        found = Counter(row["dictionary"] for row in json.loads(timings[-1].out))
        report(
            f"corrections of {len(finals):,} segments, against their check",
            f"{timings[-1].seconds / checking.seconds:.2f} times the time "
            f"({timings[-1].seconds:.1f} s; {found.total()} rows, {found['ignored']} as planted)",
        )
    report(
        "corrections of four times the segments",
        f"{timings[-1].megabytes / timings[-2].megabytes:.2f} times the memory "
        f"({timings[-1].megabytes:.0f} MB)",
    )


def _write(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def main(folder: Path) -> None:
    """FOLDER is from scripts.suggestions.libreoffice."""
    with own_server() as work:
        measure(folder, work)


if __name__ == "__main__":
    typer.run(main)
