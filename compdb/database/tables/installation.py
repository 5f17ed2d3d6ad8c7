"""What belongs to this database, rather than to the corpus in it."""

from sqlalchemy import Boolean, Table, Uuid, text

from compdb.database.tables.columns import metadata, required

# One row. A restore makes it anew, so a poller that has kept the id can tell.
Table(
    "installation",
    metadata,
    required("id", Uuid, primary_key=True, server_default=text("gen_random_uuid()")),
    # The tables were migrated, and the text and scores have yet to follow.
    required("upgrade_unfinished", Boolean, server_default="false"),
    info={"backup": False},
)
