"""The dictionary's state, in shapes that are easy to compare."""


def statuses(corpus):
    return {row["term"]: row["status"] for row in corpus.sql("TABLE dictionary")}


def translations(corpus):
    rows = corpus.sql("TABLE translations")
    return {(row["term"], row["language"], row["translation"]): row["usage"] for row in rows}


def stored(corpus):
    """Every column of every entry, but for the mark that its lemmas are to be checked."""
    query = "SELECT (to_jsonb(t) - 'provisional')::text AS row FROM compdb_internal.{} t ORDER BY 1"
    tables = ("entries", "claims", "senses", "translations")
    return [row["row"] for table in tables for row in corpus.sql(query.format(table))]


def everything(corpus):
    return stored(corpus), corpus.sql("TABLE history ORDER BY id"), corpus.history()


def delete_entries(corpus):
    for table in ("claims", "senses", "translations", "entries"):
        corpus.sql(f"DELETE FROM compdb_internal.{table}")
