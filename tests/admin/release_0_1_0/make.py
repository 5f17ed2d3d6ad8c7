"""Makes `backup.zip` and `dump.sql.xz` with the code of release 0.1.0. It needs pg_dump.

mkdir -p build/0.1.0 && git archive afc2240 | tar -x -C build/0.1.0
PYTHONPATH=build/0.1.0 python tests/admin/release_0_1_0/make.py
"""

import lzma
import os
import subprocess
import tempfile
from pathlib import Path

from compdb.store.schema import REVISION
from manuals import LATE, NETWORK, PRINTER, REVISED

from compdb import Corpus, admin, server

HERE = Path(__file__).parent
USERS_OWN = (
    "CREATE ROLE colleague_of_acme",
    "CREATE VIEW public.mine AS SELECT * FROM compdb.candidates",
    "CREATE VIEW public.found AS SELECT * FROM compdb.lookup('dialog boxes')",
    "CREATE VIEW public.news AS SELECT term, change FROM compdb.changes_since(0)",
    "CREATE VIEW compdb.agreed AS SELECT term FROM compdb.dictionary WHERE status = 'accepted'",
    "CREATE MATERIALIZED VIEW public.frozen AS SELECT term FROM compdb.dictionary",
    "CREATE FUNCTION public.approve(term text) RETURNS text"
    " RETURN (SELECT status FROM compdb.accept(term, 'tool') AS entry (id, spelling))",
    "CREATE FUNCTION public.put_off() RETURNS SETOF compdb.dictionary LANGUAGE sql"
    " AS $$ SELECT * FROM compdb.dictionary WHERE status = 'deferred' $$",
    "GRANT USAGE ON SCHEMA compdb TO colleague_of_acme",
    "GRANT SELECT ON public.mine, public.found, compdb.status TO colleague_of_acme",
    "GRANT SELECT (term) ON compdb.dictionary TO colleague_of_acme",
    "GRANT EXECUTE ON FUNCTION compdb.lookup TO PUBLIC",
    "GRANT EXECUTE ON FUNCTION compdb.reject TO colleague_of_acme",
)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def fill(corpus):
    corpus.ingest([write("printer.txt", PRINTER), write("network.txt", NETWORK)], label="first")
    corpus.config("min_frequency", 2)
    corpus.rescore()
    corpus.ingest([write("copy.txt", PRINTER), write("network.txt", REVISED)], label="second")
    corpus.ingest(write("gone.txt", "The ink pad is dry. Wet the ink pad."))
    corpus.remove("gone.txt")
    termbase = "English,German\ntoner cartridge,Tonerkartusche\nprint server,Druckserver\n"
    corpus.import_dictionary(write("termbase.csv", termbase + "ink pad,Kissen\n"), source="client")
    corpus.import_dictionary(write("termbase.csv", termbase), source="client", sync=True)
    corpus.import_dictionary(write("list.txt", "file system\nprint server\nfuser unit\n"))
    corpus.accept("dialog box", "100% \\N 'odd' term", by="lexicographer", note="a\ttab")
    corpus.accept("printer APIs", "DNS", "log in", by="lexicographer")
    corpus.reject("red button", "free port", by="reviewer")
    corpus.undo("free port", by="reviewer")
    corpus.decide("status light", "deferred", by="reviewer", note="Ask the client.")
    corpus.set_translation("dialog box", "fr", "boîte de dialogue", by="translator")
    corpus.set_translation("dialog box", "fr", "fenêtre", "forbidden", by="translator")
    corpus.set_translation("toner cartridge", "de", "Tonerpatrone", by="translator")
    corpus.rescore()
    # These await a rescore.
    corpus.ingest(write("late.txt", LATE))
    admin.login_url(corpus.address, "reader")
    with Corpus(admin.login_url(corpus.address, "editor")) as editor:
        editor.sql("SELECT accept('paper trays', 'editor')")
    for statement in USERS_OWN:
        corpus.sql(statement)


def main():
    assert REVISION == "0001", "Put the code of release 0.1.0 on PYTHONPATH."
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("COMPDB_URL", None)
        os.environ |= {"COMPDB_HOME": folder, "COMPDB_CORPUS": "acme", "LOGNAME": "terminologist"}
        with Corpus() as corpus:
            try:
                fill(corpus)
                admin.backup(corpus.address, HERE / "backup.zip", overwrite=True)
                url = server.connection_url(corpus.address)
                command = ["pg_dump", "--no-owner", "--rows-per-insert=1000", url]
                lines = subprocess.check_output(command).splitlines(keepends=True)
            finally:
                server.stop(corpus.address)
    statements = b"".join(line for line in lines if not line.startswith(b"\\"))  # not psql's own
    (HERE / "dump.sql.xz").write_bytes(lzma.compress(statements))


if __name__ == "__main__":
    main()
