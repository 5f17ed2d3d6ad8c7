"""The second half of an upgrade: brings the stored text and the scores up to this release.

It can take as long as an ingest, so it runs after the schema's transaction, and readers go on. A
mark in the database stays until it is done, so the next command takes up an interrupted one.
"""

import time

from compdb.database.connection import Store
from compdb.errors import CompdbError
from compdb.notices import log

_SECONDS_BETWEEN_NOTES = 10


def finish_upgrade(store: Store) -> bool:
    """Analyse and score the stored text again, if an upgrade left that to do. Else False."""
    if not store.value("is_upgrade_unfinished"):
        return False
    with store.writing():
        if not store.value("is_upgrade_unfinished"):  # another command was quicker
            return False
        _catch_up(store)
        store.run("set_upgrade_unfinished", unfinished=False)
    return True


def finish_upgrade_if_possible(store: Store) -> None:
    """Like `finish_upgrade`, but it never waits for a writer, and only warns of a failure."""
    if store.login != "owner" or not store.value("is_upgrade_unfinished"):
        return
    if store.value("is_writer_at_work"):
        log.warning("An upgrade is still at work, so counts and scores are those from before it.")
        return
    try:
        finish_upgrade(store)
    except CompdbError as error:
        if store.connection.closed:
            raise
        log.warning(
            "%s\nThe upgrade is unfinished, so counts and scores are those from before it. "
            "`compdb db upgrade` finishes it.",
            error,
        )


def _catch_up(store: Store) -> None:
    from compdb.ingest.documents.rebuilding import rebuild
    from compdb.score.job import rescore
    from compdb.text.analysis.pipelines import analyser_version

    corpus, has_text = store.row("corpus"), store.value("has_documents")
    # Text that came tagged has no analyser, but it is counted by this release's rules too.
    if not (has_text and corpus.analyser) or corpus.analyser != analyser_version(corpus.pipeline):
        if has_text:
            log.info("Analysing the stored text again for this release. Readers can go on.")
        rebuild(store, None, None, _Progress())
    store.run("doubt_all_entries")
    if has_text:
        log.info("Scoring the candidates again.")
    rescore(store, full=True)
    if commands := sorted(row.term for row in store.rows("served_commands") if row.entry_id):
        log.warning(
            "Entries whose part of speech is 'command' no longer match in small letters: %s. "
            "Engines' glossaries leave one out if its noun has an entry with another translation.",
            ", ".join(map(repr, commands)),
        )


class _Progress:
    """Logs progress as lines, since any command may upgrade, in a terminal or under cron."""

    def __init__(self) -> None:
        self._noted_at = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if done == total or time.monotonic() > self._noted_at + _SECONDS_BETWEEN_NOTES:
            log.info("Analysed %d%% of the text.", 100 * done // total)
            self._noted_at = time.monotonic()
