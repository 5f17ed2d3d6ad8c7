"""A corpus has one language, which is settled by its first document."""

from compdb.database.connection import Store
from compdb.errors import UsageError
from compdb.ingest.documents import retention
from compdb.text.analysis.pipelines import language_of, pipeline_for


def needs_change(store: Store, wanted: str) -> bool:
    """Whether `--language` asks for another pipeline. It is an error if that comes too late."""
    current, pipeline = store.row("corpus"), pipeline_for(wanted)
    is_named = pipeline == wanted
    if current.pipeline == pipeline or (current.language == language_of(pipeline) and not is_named):
        return False
    if store.value("has_documents"):
        raise UsageError(
            f"This corpus is in '{current.language}' ({current.pipeline}), and a corpus has "
            "one language. Leave --language out, or start another with --corpus NAME."
        )
    return True


def language_after(store: Store | None, wanted: str | None) -> str:
    """The language that an ingest will read, in a corpus that may not exist yet."""
    if store and not (wanted and needs_change(store, wanted)):
        return store.language
    return language_of(pipeline_for(wanted or "en"))


def choose_language(store: Store, wanted: str) -> None:
    if needs_change(store, wanted):
        pipeline = pipeline_for(wanted)
        with store.writing():
            if needs_change(store, wanted):
                retention.forget_all(store)  # it could not come back into this language
                store.run("set_language", language=language_of(pipeline), pipeline=pipeline)
