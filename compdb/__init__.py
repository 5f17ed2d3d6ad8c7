"""compdb finds the compounds that a translation dictionary is missing. Start with `Corpus`."""

from typing import TYPE_CHECKING, Any

from compdb.errors import CompdbError

if TYPE_CHECKING:
    from compdb.corpus import Corpus

__all__ = ["CompdbError", "Corpus"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `compdb --help` imports no database driver.
    if name == "Corpus":
        from compdb.corpus import Corpus

        return Corpus
    raise AttributeError(f"module 'compdb' has no attribute '{name}'")
