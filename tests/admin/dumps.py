"""Loads the corpora that earlier releases made, and reads them as they are."""

import lzma

from psycopg import sql
from psycopg.rows import dict_row

from compdb.database import postgres


def rows(address, query):
    """Without a `Corpus`, which would upgrade."""
    with postgres.connect(address) as connection:
        return connection.cursor(row_factory=dict_row).execute(query).fetchall()


def load_dump(folder, address, administrator):
    """Gives the URL of each role that the dump has grants for."""
    roles = {kind: address.role(kind) for kind in ("reader", "editor", "colleague")}
    with postgres.connect(administrator, create=True) as connection:
        for role in roles.values():
            connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD 's3cret'")
            granting = sql.SQL("GRANT CONNECT ON DATABASE {} TO {}")
            connection.execute(granting.format(*map(sql.Identifier, (address.corpus, role))))
    dump = lzma.decompress((folder / "dump.sql.xz").read_bytes()).decode()
    dump = dump.replace("colleague_of_acme", roles["colleague"])
    for kind in ("reader", "editor"):
        dump = dump.replace(f" TO compdb_acme_{kind};", f" TO {roles[kind]};")
    with postgres.connect(address) as connection:
        connection.execute(dump)
    return {kind: postgres.connection_url(address, (roles[kind], "s3cret")) for kind in roles}
