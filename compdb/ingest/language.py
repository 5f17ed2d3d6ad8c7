"""A corpus has one language, which is settled by its first document."""

from compdb.analysis.pipelines import language_of, pipeline_folder, pipeline_for
from compdb.errors import UsageError
from compdb.store.connection import Store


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


def choose_language(store: Store, wanted: str) -> None:
    if needs_change(store, wanted):
        pipeline = pipeline_for(wanted)
        if pipeline == wanted:
            pipeline_folder(pipeline)  # a mistyped name must not stick
        with store.writing():
            if needs_change(store, wanted):
                store.run("set_language", language=language_of(pipeline), pipeline=pipeline)
