"""What others notice of an ingest that writes through several connections."""

import pytest

from compdb.database import postgres
from compdb.ingest.counting.lanes import lanes_for
from compdb.runtime.workers import Workers
from tests.texts import manual

CONNECTED = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'"""


@pytest.mark.parametrize(("limit", "lanes"), [(2, 0), (8, 3), (40, 9)])
def test_half_the_free_connections_stay_free(corpus, limit, lanes):
    corpus.sql(f"ALTER DATABASE {corpus.address.corpus} CONNECTION LIMIT {limit}")
    workers = Workers()
    workers.width = 8
    with lanes_for(corpus.store(), workers):
        assert corpus.sql(CONNECTED) == [{"count": 1 + lanes}]


def test_a_reader_who_came_earlier_looks_former_counts_up_by_their_index(corpus, write):
    corpus.ingest(write("manual.txt", manual(1, 150)), jobs=1)
    corpus.sql("VACUUM")
    with postgres.connect(corpus.address) as reader:
        lookups = (
            "SELECT (SELECT frequency FROM compdb.ngrams WHERE id = word.id)"
            " FROM compdb.ngrams AS word WHERE words = 1 ORDER BY id"
        )
        before = reader.execute(lookups, prepare=True).fetchall()
        with lanes_for(corpus.store(), Workers()), reader.transaction():
            scans = "SELECT pg_stat_get_xact_numscans('compdb_internal.former_counts'::regclass)"
            [(earlier,)] = reader.execute(scans)
            assert reader.execute(lookups, prepare=True).fetchall() == before
            assert reader.execute(scans).fetchone()[0] <= earlier + 1


def test_the_last_vacuum_is_not_tried_under_an_open_transaction(corpus):
    def vacuums_after_lanes():
        with lanes_for(corpus.store(), Workers()):
            pass
        tried = "SELECT pg_stat_get_vacuum_count('compdb_internal.former_counts'::regclass) AS n"
        return corpus.sql(tried)[0]["n"]

    corpus.sql("ALTER TABLE compdb_internal.former_counts SET (autovacuum_enabled = off)")
    with postgres.connect(corpus.address) as reader, reader.transaction():
        reader.execute("TABLE compdb.ngrams")
        assert vacuums_after_lanes() == 0
    assert vacuums_after_lanes() == 1
