"""A corpus has one language, which is settled by its first document."""

from compdb.analysis.pipelines import language_of, pipeline_folder
from compdb.errors import UsageError
from compdb.store.connection import Store


def choose_language(store: Store, pipeline: str, *, is_named: bool) -> None:
    """`is_named`: the user asked for this very pipeline, and not just for its language."""
    current, language = store.row("corpus"), language_of(pipeline)
    if current.pipeline == pipeline or (current.language == language and not is_named):
        return
    with store.writing():
        if store.value("has_documents"):
            raise UsageError(
                f"This corpus is in '{current.language}' ({current.pipeline}), and a corpus has "
                "one language. Leave --language out, or start another with --corpus NAME."
            )
        if is_named:
            pipeline_folder(pipeline)  # a mistyped name must not stick
        store.run("set_language", language=language, pipeline=pipeline)
