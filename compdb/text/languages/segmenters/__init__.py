"""Cuts text that has no spaces into tagged words. Each module serves one language's profile."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple, Protocol

from compdb.errors import UsageError


class Segmenter(Protocol):
    """What each module here offers. Any thread may call it."""

    def cut(self, text: str) -> Iterator[tuple[int, str]]:
        """Where each piece ends, and its Universal POS tag. The pieces cover all of the text."""

    def is_listed(self, word: str) -> bool:
        """Whether its dictionary has this word. It guesses at others."""

    def respell(self, words: list[str]) -> Iterable[list[str]]:
        """A general word list, again in each other script that the language is written in."""


class Segmentation(NamedTuple):
    """A language's segmenter: its module here, and the extra of compdb with its packages."""

    module: str
    extra: str
    packages: tuple[str, ...]

    def versions(self) -> str:
        """The versions of the packages that segment text. Raises if one is not installed."""
        try:
            return "+".join(f"{name}-{version(name)}" for name in self.packages)
        except PackageNotFoundError as error:
            raise UsageError(
                f"Cutting {self.module.title()} into words needs {error.name}, which is not "
                f"installed. Install compdb's extra {self.extra}, or run: pip install "
                + " ".join(self.packages)
            ) from None


@cache
def segmenter(segmentation: Segmentation) -> Segmenter:
    segmentation.versions()
    return import_module(f"{__name__}.{segmentation.module}")
