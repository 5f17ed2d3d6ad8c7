"""A translation memory: what its pairs cost, and how suggestions scale."""

import json
import re
import time
from pathlib import Path
from statistics import median

from compdb import Corpus
from compdb.text.aligning.pairs import Pair
from scripts.bench.running import compdb, report, timed
from scripts.suggestions.examples import read_pairs
from scripts.suggestions.libreoffice import write_memory

_TERMS = 1_000
_ADDED = 100
_TIMED_ALONE = 60


def measure(folder: Path, eflomal: Path | None, work: Path) -> None:
    """`folder` is named `en-LANGUAGE` and holds `memory.tmx`; `eflomal` is its `eflomal-align`."""
    pairs = read_pairs(folder)
    pairs, added = pairs[:-_ADDED], pairs[-_ADDED:]
    sources = [pair._replace(target="") for pair in pairs]
    alone = compdb("source side", "ingest", write_memory(work / "sources.tmx", sources))
    whole = compdb("memory", "ingest", write_memory(work / "memory.tmx", pairs))
    report(
        f"{len(pairs):,} pairs, against their source side alone",
        f"{whole.seconds / alone.seconds:.2f} times the time ({whole.seconds:.1f} s), "
        f"{_disk('memory') / _disk('source side'):.2f} times the disk, "
        f"{whole.megabytes / alone.megabytes:.2f} times the memory",
    )

    scoring, refreshing = compdb("source side", "rescore"), compdb("memory", "rescore")
    sought = json.loads(refreshing.out)["suggested"]
    report(
        f"rescore with suggestions for {sought:,} terms",
        f"{refreshing.seconds / scoring.seconds:.1f} times that without "
        f"({refreshing.seconds:.1f} s, {refreshing.megabytes:.0f} MB)",
    )
    terms = [row["term"] for row in json.loads(compdb("memory", "top", "-n", str(_TERMS)).out)]
    suggesting = compdb("memory", "suggest", *terms)
    both = whole.seconds + suggesting.seconds
    figure = (
        f"{both:.1f} s, of which suggest {suggesting.seconds:.1f} s ({suggesting.megabytes:.0f} MB)"
    )
    if eflomal:
        figure += f"; {_aligning(eflomal, pairs, work) / both:.2f} times as fast as eflomal alone"
    report(f"ingest, and suggest for {len(terms):,} terms", figure)

    _add(added, sought, work)
    compdb("tenth", "ingest", write_memory(work / "tenth.tmx", pairs[::10]))
    _scaling(terms)


def _disk(name: str) -> int:
    with Corpus(name=name) as corpus:
        return corpus.sql("SELECT pg_database_size(current_database()) AS size")[0]["size"]


def _aligning(eflomal: Path, pairs: list[Pair], work: Path) -> float:
    files = [work / name for name in ("source.txt", "target.txt", "forward.txt", "reverse.txt")]
    for side, path in enumerate(files[:2], 1):
        lines = (" ".join(re.findall(r"\w+|\S", pair[side].lower())) + "\n" for pair in pairs)
        path.write_text("".join(lines), encoding="utf-8")
    options = [part for both in zip(("-s", "-t", "-f", "-r"), files, strict=True) for part in both]
    return timed(eflomal, *map(str, options)).seconds


def _add(pairs: list[Pair], sought: int, work: Path) -> None:
    compdb("memory", "ingest", write_memory(work / "added.tmx", pairs))
    with Corpus(name="memory") as corpus:
        stale = corpus.sql("SELECT count(*) FROM compdb_internal.sought_terms WHERE stale")
        refreshed = corpus.rescore().suggested
    report(
        f"terms refreshed after {len(pairs)} more pairs",
        f"{refreshed:,} of {sought:,}: {stale[0]['count']:,} in them, and the newly proposed",
    )


def _scaling(terms: list[str]) -> None:
    """A term costs more until it has a whole sample of segments, so both kinds are timed."""
    with Corpus(name="tenth") as tenth, Corpus(name="memory") as whole:
        sizes = {
            term: len(tenth.contexts(term, 32, to=[*tenth.status()["pairs"]])) for term in terms
        }
        kinds = {
            "a term of both": [term for term in terms if sizes[term]][:_TIMED_ALONE],
            "a frequent term": sorted(terms, key=sizes.__getitem__)[-10:],
        }
        for kind, chosen in kinds.items():
            small, large = (
                median(_seconds(each, term) for term in chosen) for each in (tenth, whole)
            )
            report(
                f"suggesting for {kind}, in ten times the memory",
                f"{large / small:.2f} times as long ({1000 * large:.0f} ms)",
            )
    small, large = (
        median(compdb(name, "suggest", term).seconds for term in kinds["a term of both"][:5])
        for name in ("tenth", "memory")
    )
    report("the same as a command", f"{large / small:.2f} times as long ({large:.1f} s)")


def _seconds(corpus: Corpus, term: str) -> float:
    started = time.perf_counter()
    corpus.suggest(term)
    return time.perf_counter() - started
