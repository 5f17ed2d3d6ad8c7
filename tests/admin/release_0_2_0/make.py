"""Makes `backup.zip`, `dump.sql.xz` and `reverts.json.xz` with the code of release 0.2.0.

It needs pg_dump.

mkdir -p build/0.2.0 && git archive 9f73bfa | tar -x -C build/0.2.0
PYTHONPATH=build/0.2.0 python tests/admin/release_0_2_0/make.py
"""

import json
import lzma
import os
import subprocess
import tempfile
from pathlib import Path

from compdb.store.schema import REVISION
from inputs import BOILER, CHECKED, PUMP, STORED, TERMBASE, state

from compdb import CompdbError, Corpus, admin, postgres

HERE = Path(__file__).parent
USERS_OWN = (
    "CREATE ROLE colleague_of_acme",
    "CREATE VIEW public.words AS SELECT * FROM compdb.translations",
    "CREATE VIEW public.german AS SELECT * FROM compdb.translations_of('heat pumps', 'de')",
    "CREATE VIEW public.job AS SELECT * FROM compdb.glossary_of('second')",
    "CREATE VIEW public.offers AS SELECT * FROM compdb.suggestions",
    "GRANT USAGE ON SCHEMA compdb TO colleague_of_acme",
    "GRANT SELECT ON public.words, public.german, public.job TO colleague_of_acme",
    "GRANT EXECUTE ON FUNCTION compdb.translations_of, compdb.glossary_of TO colleague_of_acme",
)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def fill(corpus):
    corpus.ingest([write("pump.md", PUMP), write("boiler.txt", BOILER)], label="first")
    corpus.ingest([write(name, text) for name, text in STORED.items()], label="second")
    corpus.remove("boiler.txt")
    corpus.import_dictionary(write("base.csv", TERMBASE + "fan,,,Lüfter,,,,\n"), source="client")
    corpus.import_dictionary(write("base.csv", TERMBASE), source="client", sync=True)
    corpus.rescore()
    corpus.accept("buffer tank", "fault code", by="lexicographer", note="See chapter 2.")
    corpus.adopt("buffer tank", to="de", min_confidence=0.1)
    corpus.reject("control panel", by="reviewer")
    corpus.set_translation("fault code", "pt-BR", "código de falha", by="translator")
    corpus.set_translation("drain valve", "de", "Entleerventil", by="translator")
    corpus.set_translation("drain valve", "de", "Ablassventil", None, by="translator")
    corpus.edit_entry("key", {"note": "Two senses."}, by="lexicographer")
    corpus.edit_entry("fault code", {"term": "error code"}, by="lexicographer")
    corpus.set_translation("heat pump", "iw", "משאבה", "admitted", by="translator")
    corpus.set_translation("heat pump", "no", "varmepumpe", by="translator")
    corpus.accept("heating circuit", by="reviewer")
    corpus.revert("last")
    corpus.rescore()
    report = corpus.check([write(name, text) for name, text in CHECKED.items()])
    corpus.dismiss(*(finding.id for finding in report.findings()), by="reviewer")
    assert report.errors == 11
    admin.login_url(corpus.address, "reader")
    admin.login_url(corpus.address, "editor")
    for statement in USERS_OWN:
        corpus.sql(statement)


def reverted(number):
    """The state in which 0.2.0 leaves a copy of the corpus by reverting an operation."""
    with Corpus(name="anchor") as anchor:
        anchor.store(create=True)
        anchor.sql(f"CREATE DATABASE copy_{number} TEMPLATE acme")
    with Corpus(name=f"copy_{number}") as copy:
        try:
            copy.revert(number)
        except CompdbError:
            return None
        return state(copy)


def main():
    assert REVISION == "0002", "Put the code of release 0.2.0 on PYTHONPATH."
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("COMPDB_URL", None)
        os.environ |= {"COMPDB_HOME": folder, "COMPDB_CORPUS": "acme", "LOGNAME": "terminologist"}
        with Corpus() as corpus:
            try:
                fill(corpus)
                admin.backup(corpus.address, HERE / "backup.zip", overwrite=True)
                url = postgres.connection_url(corpus.address)
                command = ["pg_dump", "--no-owner", "--rows-per-insert=1000", url]
                lines = subprocess.check_output(command).splitlines(keepends=True)
                numbers = [row["id"] for row in corpus.sql("TABLE compdb.operations")]
                corpus.close()
                reverts = {number: after for number in numbers if (after := reverted(number))}
            finally:
                postgres.stop(corpus.address)
    statements = b"".join(line for line in lines if not line.startswith(b"\\"))  # not psql's own
    (HERE / "dump.sql.xz").write_bytes(lzma.compress(statements))
    (HERE / "reverts.json.xz").write_bytes(lzma.compress(json.dumps(reverts).encode()))


if __name__ == "__main__":
    main()
