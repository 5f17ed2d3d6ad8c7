"""python -m scripts.bench.against_release RELEASE [--entries N] [--texts FOLDER]

Imports, `terms_in` and a job's glossary, against release 0.2.0. Each figure compares the CPU time
of client and server together, which other work on the machine disturbs less than the clock.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
import psycopg
import typer
from wordfreq import top_n_list

from scripts.bench.running import own_server, report

_IMPORTED = 50_000
_GLOSSARY_ENTRIES = 500
_TURNS = 5


class Side(NamedTuple):
    """One release's command, and the corpus that it works on."""

    command: list[str]
    corpus: str

    def run(self, *arguments: str | Path) -> str:
        command = [*self.command, "--corpus", self.corpus, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def connect(self) -> psycopg.Connection:
        return psycopg.connect(self.run("db", "url").strip(), autocommit=True)


def _sides(release: Path, name: str) -> list[Side]:
    return [Side([str(release)], f"{name} before"), Side([sys.executable, "-m", "compdb"], name)]


def importing(release: Path, work: Path, entries: int = _IMPORTED) -> None:
    """A first import of made-up phrases, each with a German and a French translation."""
    chance = random.Random(0)
    english, german, french = (
        [word for word in top_n_list(language, 9000)[1000:] if word.isalpha() and len(word) > 3]
        for language in ("en", "de", "fr")
    )
    rows: dict[str, list[str]] = {}
    while len(rows) < entries:
        preferred, forbidden = ("".join(chance.sample(german, 2)).title() for _ in range(2))
        rows[" ".join(chance.sample(english, chance.choice([2, 2, 3])))] = [
            preferred,
            forbidden * (chance.random() < 0.2),
            " ".join(chance.sample(french, 2)),
            "machines" * (chance.random() < 0.3),
        ]
    lines = [",".join([term, *cells]) for term, cells in rows.items()]
    termbase, first = work / "termbase.csv", work / "first.csv"
    termbase.write_text("\n".join(["en,de,forbidden_de,fr,domain", *lines]), encoding="utf-8")
    first.write_text("en,de\ndrip trays,Tropfschalen", encoding="utf-8")
    sides = _sides(release, "import")
    for side in sides:
        side.run("dictionary", "import", first)  # so that making the corpus is not timed
    _compare_commands(f"import of {entries:,} entries", sides, 1, "dictionary", "import", termbase)


def reading(release: Path, texts: Path, work: Path) -> None:
    """The job is two thirds of the documents, and the dictionary the best terms of all."""
    sides = _sides(release, "reading")
    for side in sides:
        side.run("extract", texts)
    with sides[0].connect() as connection:
        best = "SELECT term FROM compdb.candidates ORDER BY probability DESC, id LIMIT %s"
        terms = [term for (term,) in connection.execute(best, [_GLOSSARY_ENTRIES])]
    glossary = work / "glossary.tsv"
    lines = ["en\tde", *(f"{term}\t{term[::-1]}" for term in terms)]
    glossary.write_text("\n".join(lines), encoding="utf-8")
    for side in sides:
        side.run("dictionary", "import", glossary)
        with side.connect() as connection:
            connection.execute(
                "UPDATE compdb_internal.documents SET labels = '{job}'"
                " WHERE hashtext(path) % 3 <> 0"
            )
    terms_in(sides)
    glossary_of(sides, "job", work)


def terms_in(sides: list[Side]) -> None:
    nearest = "SELECT path, words FROM compdb.documents ORDER BY abs(words - %s), path LIMIT 1"
    for size in (3_000, 30_000):
        with sides[0].connect() as connection:
            ((path, words),) = connection.execute(nearest, [size])
        _compare_queries(f"terms_in of {words:,} words", sides, "terms_in", path)


def glossary_of(sides: list[Side], job: str, work: Path) -> None:
    _compare_queries("glossary_of a large job", sides, "glossary_of", job)
    options = ["--format", "deepl", "--to", "de", "--force", "--in", job]
    _compare_commands("export of its glossary", sides, _TURNS, "export", work / "job.tsv", *options)


def _compare_commands(name: str, sides: list[Side], turns: int, *arguments: str | Path) -> None:
    def seconds(side: Side, connection: psycopg.Connection) -> float:
        server = psutil.Process(connection.info.backend_pid).parent()
        assert server
        before = _of_ended_children(server) + _of_ended_children(psutil.Process())
        side.run(*arguments)
        time.sleep(1)  # for the server to collect the command's connection
        return _of_ended_children(server) + _of_ended_children(psutil.Process()) - before

    _compare(name, sides, turns, seconds)


def _compare_queries(name: str, sides: list[Side], function: str, argument: str) -> None:
    def seconds(_: Side, connection: psycopg.Connection) -> float:
        backend, calls = psutil.Process(connection.info.backend_pid), 0

        def so_far() -> float:
            return sum(backend.cpu_times()[:2]) + time.process_time()

        before = so_far()
        while so_far() - before < 0.3:  # the system counts in hundredths of a second
            connection.execute(f"SELECT * FROM compdb.{function}(%s::text)", [argument]).fetchall()
            calls += 1
        return (so_far() - before) / calls

    _compare(name, sides, _TURNS, seconds)


def _of_ended_children(process: psutil.Process) -> float:
    return sum(process.cpu_times()[2:4])


def _compare(
    name: str, sides: list[Side], turns: int, seconds: Callable[[Side, psycopg.Connection], float]
) -> None:
    with sides[0].connect() as old, sides[1].connect() as new:
        pairs = [(seconds(sides[0], old), seconds(sides[1], new)) for _ in range(turns)]
    ratio, own = median(a / b for a, b in pairs), median(b for _, b in pairs)
    report(f"{name}, against 0.2.0", f"{ratio:.2f} times as fast ({own:.2f} CPU seconds)")


def main(release: Path, entries: int = _IMPORTED, texts: Path | None = None) -> None:
    """RELEASE is the command of compdb 0.2.0. --entries 0 leaves the import out.

    `terms_in` and the glossary are measured on the English documents under --texts.
    """
    with own_server() as work:
        if entries:
            importing(release, work, entries)
        if texts:
            reading(release, texts, work)


if __name__ == "__main__":
    typer.run(main)
