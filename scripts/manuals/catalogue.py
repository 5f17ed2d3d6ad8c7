"""The fields of `catalogue.toml`: where their files are, and their authors' own entries."""

import subprocess
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from compdb.runtime.downloads import build_once, cache_folder


@dataclass(frozen=True)
class Field:
    """The text on one subject in one language. `catalogue.toml` explains the attributes."""

    language: str
    name: str
    subject: str
    book: str
    package: str = ""
    folder: str = ""
    files: list[str] = field(default_factory=lambda: ["text.md"])
    without: list[str] = field(default_factory=list)
    entries: dict[str, str] = field(default_factory=dict)
    repository: str = ""
    commit: str = ""
    sources: list[str] = field(default_factory=list)
    credit: str = ""
    licence: str = ""

    def __str__(self) -> str:
        return f"{self.language}.{self.name}"

    @property
    def passage_labels(self) -> Path:
        return Path(__file__).with_name("labels") / f"{self}.txt"

    def root(self, data: Path | None = None) -> Path:
        """A Debian package is fetched on first use. Other text must be in the folder `data`."""
        if self.package:
            unpacked = build_once(cache_folder() / "manuals" / self.package, self._unpack)
            return unpacked / "usr" / "share" / self.folder
        if data is None or not (data / self.language / self.name).is_dir():
            raise FileNotFoundError(
                f"Name a data folder that has {self.language}/{self.name}/text.md, with the prose "
                f"of {', '.join(self.sources)} from {self.repository} at {self.commit}."
            )
        return data / self.language / self.name

    def _unpack(self, target: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["apt-get", "download", "-qq", self.package], cwd=folder, check=True)
            subprocess.run(["dpkg-deb", "-x", *Path(folder).glob("*.deb"), target], check=True)

    def paths(self, data: Path | None = None) -> list[Path]:
        root, unwanted = self.root(data), [*self.without, *self.entries]
        found = (path for pattern in self.files for path in sorted(root.glob(pattern)))
        return [path for path in found if not any(map(path.match, unwanted))]

    def authors_entries(self) -> set[str]:
        """The main entries of its index and glossary, without what follows a comma or bracket."""
        found = set()
        for page, selector in self.entries.items():
            for node in LexborHTMLParser((self.root() / page).read_bytes()).css(selector):
                found.add(" ".join(node.text().split(",")[0].split("(")[0].split()))
        return found


def fields() -> list[Field]:
    listed = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
    return [
        Field(language, name, **{"book": name} | rest)
        for language in listed
        for name, rest in listed[language].items()
    ]


def manuals() -> list[Field]:
    """The fields that also have passages in which every term is labelled."""
    return [each for each in fields() if each.passage_labels.exists()]
