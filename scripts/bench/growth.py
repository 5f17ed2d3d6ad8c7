"""python -m scripts.bench.growth FOLDER

What a corpus costs, and how that grows from a tenth of the text to all of it, in wall time.
"""

import json
import time
from pathlib import Path
from statistics import median

import typer

from compdb import Corpus
from compdb.score.comparing import compare_scores
from scripts.bench.running import Timing, compdb, own_server, report
from scripts.bench.texts import Texts

_SHARES = {"small": 0.1, "large": 1}
_ARRIVALS, _ARRIVAL_WORDS = 9, 3_000
_TURNS, _TERMS = 3, 40
_QUERIES = {
    "lookup": "SELECT * FROM compdb.lookup(%(term)s)",
    "concordance": "SELECT * FROM compdb.concordance(%(term)s, 10)",
    "the first 100 candidates": "SELECT * FROM compdb.candidates"
    " ORDER BY probability DESC LIMIT 100",
}


def main(folder: Path) -> None:
    """FOLDER holds English .txt files."""
    with own_server() as work:
        texts = Texts(folder)
        first, *arrivals = texts.set_aside(1 + _ARRIVALS, _ARRIVAL_WORDS)
        compdb("warm-up", "extract", first)  # so that no download or compiling is timed
        samples = {
            name: texts.copy(work / name, share * texts.words) for name, share in _SHARES.items()
        }
        ingests = [compdb(name, "ingest", sample) for name, sample in samples.items()]
        rescores = [compdb(name, "rescore") for name in _SHARES]
        small, large = map(_words, _SHARES)
        _for_each_word("ingest", ingests, large / small)
        _for_each_word("first rescore", rescores, large / small)
        turns = [[compdb(name, "rescore", "--full") for name in _SHARES] for _ in range(_TURNS)]
        middle = [sorted(each)[_TURNS // 2] for each in zip(*turns, strict=True)]
        _for_each_word("rescore --full", middle, large / small)
        _one_at_a_time(arrivals)
        _queries()


def _words(name: str) -> int:
    with Corpus(name=name) as corpus:
        words = corpus.status()["words"]
        size = corpus.sql("SELECT pg_database_size(current_database()) AS size")[0]["size"]
    report(f"the {name} corpus", f"{words:,} words, at {size / words:.0f} bytes each")
    return words


def _for_each_word(name: str, timings: list[Timing], times_the_words: float) -> None:
    small, large = timings
    report(
        f"{name} of {times_the_words:.1f} times the words",
        f"{large.seconds / small.seconds / times_the_words:.2f} times as long for each word "
        f"({large.seconds:.1f} s), {large.megabytes / small.megabytes:.2f} times the memory "
        f"({large.megabytes:.0f} MB a process)",
    )


def _one_at_a_time(arrivals: list[Path]) -> None:
    turns, shares = [], []
    for path in arrivals:
        steps = [(compdb(name, "ingest", path), compdb(name, "rescore")) for name in _SHARES]
        turns.append([ingest.seconds + rescore.seconds for ingest, rescore in steps])
        run = json.loads(steps[-1][1].out)
        shares.append(run["rescored"] / run["candidates"])
    _report_growth(f"one more document of about {_ARRIVAL_WORDS:,} words", turns)
    report("the share of the candidates that it rescores", f"{median(shares):.1%}")
    with Corpus(name="large") as corpus, corpus.store().writing():
        report(
            f"after {len(arrivals)} of them, against --full", str(compare_scores(corpus.store()))
        )


def _queries() -> None:
    with Corpus(name="small") as small, Corpus(name="large") as large:
        terms = [row["term"] for row in small.top(_TERMS)]
        for corpus in (small, large):
            corpus.sql("RESET ALL")  # as any client has it
        for name, query in _QUERIES.items():
            turns = [[_seconds(corpus, query, term) for corpus in (small, large)] for term in terms]
            _report_growth(name, turns)


def _seconds(corpus: Corpus, query: str, term: str) -> float:
    times = []
    for _ in range(_TURNS):
        started = time.perf_counter()
        corpus.store().connection.execute(query.encode(), {"term": term})
        times.append(time.perf_counter() - started)
    return min(times)


def _report_growth(name: str, turns: list[list[float]]) -> None:
    small, large = map(median, zip(*turns, strict=True))
    figure = f"{large / small:.2f} times as long ({1000 * large:,.1f} ms)"
    report(f"{name}, in the large corpus against the small", figure)


if __name__ == "__main__":
    typer.run(main)
