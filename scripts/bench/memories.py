"""python -m scripts.bench.memories FOLDER [--release COMMAND] [--eflomal COMMAND]

A translation memory's speed: against release 0.2.0, against eflomal, and at ten times the size.
"""

import json
import re
import time
from pathlib import Path
from statistics import median

import typer

from compdb import Corpus
from compdb.text.aligning.pairs import Pair
from scripts.bench.running import compdb, own_server, report, timed
from scripts.suggestions.examples import read_pairs
from scripts.suggestions.libreoffice import write_memory

_FIRST_PAIRS = 10_000
_TURNS = 3
_TERMS = 1_000
_TIMED_ALONE = 60


def measure(folder: Path, eflomal: Path | None, release: Path | None, work: Path) -> None:
    pairs = read_pairs(folder)
    small = write_memory(work / "small.tmx", pairs[:300])
    compdb("warm-up", "extract", small)  # so that no download or compiling of word lists is timed
    if release:
        timed(release, "--corpus", "old warm-up", "extract", small)
        _against_release(pairs[:_FIRST_PAIRS], release, work)
    terms = _against_eflomal(pairs, eflomal, work)
    compdb("tenth", "ingest", write_memory(work / "tenth.tmx", pairs[::10]))
    _at_ten_times(terms)


def _against_release(pairs: list[Pair], release: Path, work: Path) -> None:
    memory, turns = write_memory(work / "first.tmx", pairs), []
    steps: list[list[str | Path]] = [["ingest", memory], ["rescore"]]
    for turn in range(_TURNS):
        old = [timed(release, "--corpus", f"old {turn}", *step).seconds for step in steps]
        new = [compdb(f"new {turn}", *step).seconds for step in steps]
        turns.append((sum(old) / sum(new), new, old))
    ratio, new, old = sorted(turns)[_TURNS // 2]
    report(
        f"ingest and first rescore of {len(pairs):,} pairs, against 0.2.0",
        f"{ratio:.2f} times as fast ({new[0]:.1f} + {new[1]:.1f} s, "
        f"against {old[0]:.1f} + {old[1]:.1f} s)",
    )


def _against_eflomal(pairs: list[Pair], eflomal: Path | None, work: Path) -> list[str]:
    """Gives the terms, which are the best of the ranking."""
    ingest = compdb("memory", "ingest", write_memory(work / "memory.tmx", pairs))
    compdb("memory", "rescore")
    terms = [row["term"] for row in json.loads(compdb("memory", "top", "-n", str(_TERMS)).out)]
    suggest = compdb("memory", "suggest", *terms)
    figure = f"{ingest.seconds:.1f} + {suggest.seconds:.1f} s, in {suggest.megabytes:.0f} MB"
    if eflomal:
        theirs = _aligning(eflomal, pairs, work)
        ratio = theirs / (ingest.seconds + suggest.seconds)
        figure = f"{ratio:.2f} times as fast as eflomal aligns ({figure}, against {theirs:.1f} s)"
    report(f"ingest of {len(pairs):,} pairs, and suggest for {len(terms):,} terms", figure)
    return terms


def _aligning(eflomal: Path, pairs: list[Pair], work: Path) -> float:
    files = [work / name for name in ("source.txt", "target.txt", "forward.txt", "reverse.txt")]
    for side, path in enumerate(files[:2], 1):
        lines = (" ".join(re.findall(r"\w+|\S", pair[side].lower())) + "\n" for pair in pairs)
        path.write_text("".join(lines), encoding="utf-8")
    options = [part for both in zip(("-s", "-t", "-f", "-r"), files, strict=True) for part in both]
    return timed(eflomal, *map(str, options)).seconds


def _at_ten_times(terms: list[str]) -> None:
    """A term costs more until it has a whole sample of segments, so both kinds are timed."""
    with Corpus(name="tenth") as tenth, Corpus(name="memory") as whole:
        languages = [*tenth.status()["pairs"]]
        counting = "SELECT count(*) FROM compdb.parallel_concordance(%s, %s, 32)"
        sizes = {term: tenth.sql(counting, [term, *languages])[0]["count"] for term in terms}
        frequent = sorted(terms, key=sizes.__getitem__)[-10:]
        others = [term for term in terms if sizes[term] and term not in frequent][:_TIMED_ALONE]
        for kind, chosen in (("a term of both", others), ("a frequent term", frequent)):
            times = [(_seconds(tenth, term), _seconds(whole, term)) for term in chosen]
            _report_growth(f"suggesting for {kind}, in ten times the memory", times)
    times = [
        (compdb("tenth", "suggest", term).seconds, compdb("memory", "suggest", term).seconds)
        for term in others[:5]
    ]
    _report_growth("the same as a command", times)


def _report_growth(name: str, times: list[tuple[float, float]]) -> None:
    small, large = map(median, zip(*times, strict=True))
    report(name, f"{large / small:.2f} times as long ({1000 * large:.0f} ms)")


def _seconds(corpus: Corpus, term: str) -> float:
    started = time.perf_counter()
    corpus.suggest(term)
    return time.perf_counter() - started


def main(folder: Path, release: Path | None = None, eflomal: Path | None = None) -> None:
    """FOLDER is named en-LANGUAGE, and holds memory.tmx or memory.tmx.gz.

    --release is the command of compdb 0.2.0, and --eflomal is eflomal-align.
    """
    with own_server() as work:
        measure(folder, eflomal, release, work)


if __name__ == "__main__":
    typer.run(main)
