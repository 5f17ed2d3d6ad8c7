"""Draws the benchmarks' samples from a folder of manuals."""

import math
import shutil
from pathlib import Path


class Texts:
    """The .txt files under a folder, without the translations among Linux's manuals."""

    def __init__(self, folder: Path) -> None:
        paths = (path for path in sorted(folder.rglob("*.txt")) if "translations" not in path.parts)
        self._words = {path: len(path.read_bytes().split()) for path in paths}

    @property
    def words(self) -> int:
        return sum(self._words.values())

    def set_aside(self, files: int, words: int) -> list[Path]:
        """The files nearest to that size. No later sample has them."""
        chosen = sorted(self._words, key=lambda path: abs(self._words[path] - words))[:files]
        for path in chosen:
            del self._words[path]
        return chosen

    def copy(self, folder: Path, words: float = math.inf) -> Path:
        """Fill a new folder with about so many words, from all over."""
        folder.mkdir()
        share = words / self.words
        seen = taken = 0
        for number, (path, size) in enumerate(self._words.items()):
            seen += size
            if taken < share * seen:
                shutil.copy(path, folder / f"{number:05}.txt")
                taken += size
        return folder
