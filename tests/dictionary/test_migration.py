"""What the migration works out from the history that release 0.1.0 kept."""

from dataclasses import replace

from compdb.database import postgres, schema

STORED = """
SET search_path = compdb_internal;
INSERT INTO entries (ngram_id, variant_key, provisional, term, lemmas, status, decided_by, note)
SELECT 0, 0, false, term, lower(term), 'rejected', 'second', CASE term WHEN 'hub' THEN 'why' END
FROM unnest('{hub, yaw, Valve, Pump, Fan, Filter, Drip tray}'::text[]) AS term;
INSERT INTO claims (entry_id, source, status)
SELECT id, 'base', 'accepted' FROM entries WHERE id > 2;
INSERT INTO translations VALUES (1, 'de', 'Nabe (Rad)', 'preferred');
INSERT INTO history (ngram_id, variant_key, term, change, changed_by, detail) VALUES
    (0, 0, 'hub', 'accepted', 'first', 'why'),
    (0, 0, 'hub', 'rejected', 'second', NULL),
    (0, 0, 'hub', 'translated', 'third', 'de: Nabe (Rad) (preferred)'),
    (0, 0, 'yaw', 'accepted', 'first', NULL),
    (0, 0, 'yaw', 'undone', 'first', 'was accepted'),
    (0, 0, 'yaw', 'rejected', 'second', NULL),
    (0, 0, 'Pump', 'accepted', 'first', 'imported from base'),
    (0, 0, 'Pump', 'rejected', 'second', NULL);
"""


def test_authors_earlier_decisions_and_capitalised_sources_are_recovered(template):
    address = replace(template, corpus=f"{template.corpus}_released")
    with postgres.connect(address, create=True) as connection, connection.transaction():
        schema.migrate(connection, "0001")
        connection.execute(STORED)
        schema.migrate(connection, "0002")
        entries = connection.execute(
            "SELECT term, noted_by, earlier_decisions #>> '{0, decided_by}', title_cased"
            " FROM entries WHERE id IN (1, 2, 4) ORDER BY id"
        ).fetchall()
        translators = connection.execute("SELECT decided_by FROM translations").fetchall()
    postgres.drop(address)
    assert entries == [
        ("hub", "first", "first", False),
        ("yaw", None, None, False),
        ("Pump", None, None, True),
    ]
    assert translators == [("third",)]
