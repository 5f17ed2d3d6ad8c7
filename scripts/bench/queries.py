"""The SQL interface, on the large corpus against the small one, and the filters by job."""

import re
import shutil
import sys
import time
from pathlib import Path
from statistics import median

from compdb import Corpus
from compdb.database import postgres
from scripts.bench.running import report, timed

_QUERIES = {
    "lookup": "SELECT * FROM compdb.lookup(%(term)s)",
    "concordance": "SELECT * FROM compdb.concordance(%(term)s, 10)",
    "terms_in": "SELECT * FROM compdb.terms_in(%(doc)s)",
    "first 100 by probability": "SELECT * FROM compdb.candidates"
    " ORDER BY probability DESC LIMIT 100",
    "first 100 by ln λ": "SELECT * FROM compdb.candidates WHERE ln_lambda IS NOT NULL"
    " ORDER BY ln_lambda DESC LIMIT 100",
}
_JOB_WORDS = {"job": 160_000, "half": 1_400_000, "all": sys.maxsize}
_ENTRIES = 500
_TURNS = 5


def scaling(document: Path) -> None:
    """`document` is in both corpora. So are the terms, often enough to fill a concordance."""
    with Corpus(name="large") as large, Corpus(name="small") as small:
        terms = [row["term"] for row in small.top(300) if row["frequency"] >= 10][:60]
        for corpus in (large, small):
            corpus.sql("RESET ALL")  # as any client has it
        for name, query in _QUERIES.items():
            pairs = []
            for term in terms[: 9 if name == "terms_in" else None]:
                values = {"term": term, "doc": str(document.resolve())}
                pairs.append([_seconds(corpus, query, values) for corpus in (large, small)])
            ratio, own = median(a / b for a, b in pairs), median(a for a, _ in pairs)
            report(f"{name}, large against small", f"{ratio:.2f} times ({own * 1000:.2f} ms)")


def _seconds(corpus: Corpus, query: str, values: dict[str, str]) -> float:
    times = []
    for _ in range(3):
        started = time.perf_counter()
        corpus.store().connection.execute(query.encode(), values)
        times.append(time.perf_counter() - started)
    return min(times)


def lookup_rate(work: Path) -> None:
    with Corpus(name="large") as corpus:
        rows, url = corpus.top(20), postgres.connection_url(corpus.address)
    scripts = {
        "lookup": [f"SELECT * FROM compdb.lookup('{row['term']}');" for row in rows],
        "key": [f"SELECT * FROM compdb_internal.counts WHERE id = {row['id']};" for row in rows],
    }
    ratios = []
    for _ in range(3):
        rates = {}
        for name, lines in scripts.items():
            (work / name).write_text("\n".join(lines), encoding="utf-8")
            options = ["-n", "-M", "prepared", "-T", "3", "-f", str(work / name), url]
            out = timed(shutil.which("pgbench") or "pgbench", *options).out
            rates[name] = float(re.findall(r"tps = ([\d.]+)", out)[0]) * len(lines)
        ratios.append(rates["lookup"] / rates["key"])
    report(
        "lookup under pgbench",
        f"{median(ratios):.2f} of a primary-key select ({rates['lookup']:,.0f} a second)",
    )


def filters(work: Path) -> None:
    """Each command against plain `top`, in turns. The corpus is left as it was."""
    with Corpus(name="large") as corpus:
        documents = corpus.sql(
            "SELECT id, sum(words) OVER (ORDER BY id) - words AS before FROM documents"
        )
        for label, words in _JOB_WORDS.items():
            corpus.sql(
                "UPDATE compdb_internal.documents SET labels = labels || %s::text"
                " WHERE id = ANY (%s)",
                [label, [row["id"] for row in documents if row["before"] < words]],
            )
        for label in _JOB_WORDS:
            _against_top(f"top --in {label}", "top", "--in", label)
            _against_top(f"top --not-in {label}", "top", "--not-in", label)
        _against_top("top --in job --not-in one of its documents", "top", "--in", "job",
                     "--not-in", str(documents[0]["id"]))  # fmt: skip

        terms = [row["term"] for row in corpus.top(_ENTRIES)]
        glossary = work / "glossary.tsv"
        lines = ["en\tde", *(f"{term}\t{term[::-1]}" for term in terms)]
        glossary.write_text("\n".join(lines), encoding="utf-8")
        corpus.import_dictionary(glossary)
        export = ["export", str(work / "job.tsv"), "--format", "deepl", "--to", "de", "--force"]
        for label in ("job", "half"):
            _against_top(f"export --format deepl --in {label}", *export, "--in", label)
        _against_top("a job's glossary in SQL", "sql", "SELECT * FROM glossary_of('job')")
        corpus.revert("last")
        for label in _JOB_WORDS:
            corpus.sql(
                "UPDATE compdb_internal.documents SET labels = array_remove(labels, %s)", [label]
            )
        corpus.rescore()


def _against_top(name: str, *arguments: str) -> None:
    """Without --json, since a table also counts the single words that it leaves out."""
    command = [sys.executable, "-m", "compdb", "--corpus", "large"]
    pairs = [
        (timed(*command, *arguments).seconds, timed(*command, "top").seconds) for _ in range(_TURNS)
    ]
    ratio, own = median(a / b for a, b in pairs), median(a for a, _ in pairs)
    report(f"{name}, against top", f"{ratio:.2f} times ({own:.2f} s)")
