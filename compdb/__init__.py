"""compdb finds the compounds that a translation dictionary is missing. Start with `Corpus`."""

from typing import TYPE_CHECKING, Any

from compdb.errors import CompdbError

if TYPE_CHECKING:
    from compdb.corpus import Corpus
    from compdb.dictionary.glossary.glossary import Glossary

__all__ = ["CompdbError", "Corpus", "Glossary"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `compdb --help` imports no database driver.
    if name == "Corpus":
        from compdb.corpus import Corpus

        return Corpus
    if name == "Glossary":
        from compdb.dictionary.glossary.glossary import Glossary

        return Glossary
    raise AttributeError(f"module 'compdb' has no attribute '{name}'")
