"""python -m scripts.bench.against_release RELEASE [--entries N] [--texts FOLDER]

Imports, `terms_in` and a job's glossary, against release 0.2.0. The two releases take turns, and
each figure is the ratio of their median wall times, so run this on an idle machine.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psycopg
import typer
from openpyxl import Workbook
from wordfreq import top_n_list

from scripts.bench.running import own_server, report
from scripts.bench.texts import Texts

_IMPORTED = 50_000
_HEADER = ["en", "de", "forbidden_de", "fr", "domain"]
_GLOSSARY_SIZES = (500, 5_000)
_DOCUMENT_WORDS = (1_000, 3_000, 30_000)
_CORPUS_WORDS, _SMALL_JOB_WORDS = 1_600_000, 30_000  # for a large job of over a million
_COMMAND_TURNS, _QUERY_TURNS = 3, 5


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
    """Made-up phrases, each with a German and a French translation."""
    rows = _made_up_rows(entries)
    first = _write_csv(work / "first.csv", [["drip trays", "Tropfschalen"]])

    def timed_import(sides: list[Side], path: Path) -> list[float]:
        return [_seconds(side.run, "dictionary", "import", path) for side in sides]

    def new_corpora(name: str) -> list[Side]:
        timed_import(sides := _sides(release, name), first)  # so that making them is not timed
        return sides

    termbase = _write_csv(work / "termbase.csv", rows)
    turns = []
    for turn in range(_COMMAND_TURNS):
        turns.append(timed_import(sides := new_corpora(f"csv {turn}"), termbase))
    _report(f"import of {entries:,} entries", turns)
    _report("import of the same file again", [timed_import(sides, termbase)])
    revised = [[term, de + "e" * (n % 5 == 0), *rest] for n, (term, de, *rest) in enumerate(rows)]
    _report("import with a fifth changed", [timed_import(sides, _write_csv(termbase, revised))])
    for name, write in (("tbx", _write_tbx), ("xlsx", _write_xlsx)):
        write(path := work / f"termbase.{name}", rows)
        _report(f"import from {name.upper()}", [timed_import(new_corpora(name), path)])


def _made_up_rows(entries: int) -> list[list[str]]:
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
    return [[term, *cells] for term, cells in rows.items()]


def _write_csv(path: Path, rows: list[list[str]]) -> Path:
    path.write_text("\n".join(map(",".join, [_HEADER, *rows])), encoding="utf-8")
    return path


def _write_xlsx(path: Path, rows: list[list[str]]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in [_HEADER, *rows]:
        sheet.append([cell or None for cell in row])
    workbook.save(path)


def _write_tbx(path: Path, rows: list[list[str]]) -> None:
    deprecated = '<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>'
    concepts = [
        f'<termEntry id="c{number}">'
        + f'<descrip type="subjectField">{domain}</descrip>' * bool(domain)
        + f'<langSet xml:lang="en"><tig><term>{en}</term></tig></langSet>'
        + f'<langSet xml:lang="de"><tig><term>{de}</term></tig>'
        + f"<tig><term>{forbidden}</term>{deprecated}</tig>" * bool(forbidden)
        + f'</langSet><langSet xml:lang="fr"><tig><term>{fr}</term></tig></langSet></termEntry>'
        for number, (en, de, forbidden, fr, domain) in enumerate(rows)
    ]
    lines = ['<martif type="TBX"><text><body>', *concepts, "</body></text></martif>"]
    path.write_text("\n".join(lines), encoding="utf-8")


def reading(release: Path, texts: Path, work: Path) -> None:
    """The large job is two thirds of the documents, and the dictionary the best terms of all."""
    sides = _sides(release, "reading")
    for side in sides:
        side.run("extract", texts)
    with sides[0].connect() as old, sides[1].connect() as new:
        for connection in (old, new):
            _label_jobs(connection)
        sizes = [each.execute("SELECT words FROM compdb.status").fetchall() for each in (old, new)]
        report("words in the corpus, in 0.2.0 and now", " and ".join(f"{n:,}" for [(n,)] in sizes))
        best = "SELECT term FROM compdb.candidates ORDER BY probability DESC, id LIMIT %s"
        terms = [term for (term,) in old.execute(best, [max(_GLOSSARY_SIZES)])]
        nearest = "SELECT path, words FROM compdb.documents ORDER BY abs(words - %s), path LIMIT 1"
        documents: dict[str, int] = dict(
            row for size in _DOCUMENT_WORDS for row in old.execute(nearest, [size])
        )
        jobs: dict[str, int] = dict(
            old.execute("SELECT label, sum(words) FROM compdb.documents GROUP BY 1").fetchall()
        )

        def compare(name: str, function: str, argument: str) -> None:
            query = f"SELECT * FROM compdb.{function}(%s::text)"

            def fetch(connection: psycopg.Connection) -> None:
                connection.execute(query, [argument]).fetchall()

            _report(
                name, [[_seconds(fetch, old), _seconds(fetch, new)] for _ in range(_QUERY_TURNS)]
            )

        for size in _GLOSSARY_SIZES:
            lines = ["en\tde", *(f"{term}\t{term[::-1]}" for term in terms[:size])]
            (glossary := work / "glossary.tsv").write_text("\n".join(lines), encoding="utf-8")
            for side in sides:
                side.run("dictionary", "import", glossary)
            for connection in (old, new):
                connection.execute("VACUUM ANALYZE")  # or autovacuum would run during the timing
            for path, words in documents.items():
                compare(f"terms_in of {words:,} words, {size:,} entries", "terms_in", path)
            for job in filter(jobs.get, ("small", "large")):
                compare(f"glossary_of {jobs[job]:,} words, {size:,} entries", "glossary_of", job)
            export = ["export", work / "job.tsv", "--format", "deepl", "--to", "de", "--force"]
            turns = [
                [_seconds(side.run, *export, "--in", "large") for side in sides]
                for _ in range(_COMMAND_TURNS)
            ]
            _report(f"export of the larger job's glossary, {size:,} entries", turns)


def _label_jobs(connection: psycopg.Connection) -> None:
    connection.execute(
        """UPDATE compdb_internal.documents
        SET labels = CASE WHEN is_large THEN '{large}' WHEN so_far <= %s THEN '{small}'
            ELSE labels END
        FROM (
            SELECT id, is_large,
                sum(words) OVER (PARTITION BY is_large ORDER BY words, path) AS so_far
            FROM compdb.documents, LATERAL (SELECT hashtext(path) %% 3 <> 0) AS job (is_large)
        ) AS sized WHERE sized.id = documents.id""",
        [_SMALL_JOB_WORDS],
    )


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _report(name: str, turns: list[list[float]]) -> None:
    old, new = map(median, zip(*turns, strict=True))
    report(f"{name}, against 0.2.0", f"{old / new:.2f} times as fast ({new:.3f} s)")


def main(release: Path, entries: int = _IMPORTED, texts: Path | None = None) -> None:
    """RELEASE is the command of compdb 0.2.0. --entries 0 leaves the imports out.

    `terms_in` and the glossary are measured on 1.6 million words of the .txt files under --texts.
    """
    with own_server() as work:
        if entries:
            importing(release, work, entries)
        if texts:
            reading(release, Texts(texts).copy(work / "texts", words=_CORPUS_WORDS), work)


if __name__ == "__main__":
    typer.run(main)
