"""Fetches the manuals of `catalogue.toml`, and finds their files and their authors' entries."""

import subprocess
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from compdb.runtime.downloads import build_once, cache_folder


@dataclass(frozen=True)
class Manual:
    language: str
    name: str  # the same for its translations
    subject: str
    package: str
    folder: str
    files: list[str]
    without: list[str] = field(default_factory=list)
    entries: dict[str, str] = field(default_factory=dict)

    def root(self) -> Path:
        unpacked = build_once(cache_folder() / "manuals" / self.package, self._unpack)
        return unpacked / "usr" / "share" / self.folder

    def _unpack(self, target: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["apt-get", "download", "-qq", self.package], cwd=folder, check=True)
            subprocess.run(["dpkg-deb", "-x", *Path(folder).glob("*.deb"), target], check=True)

    def paths(self) -> list[Path]:
        root, unwanted = self.root(), [*self.without, *self.entries]
        found = (path for pattern in self.files for path in sorted(root.glob(pattern)))
        return [path for path in found if not any(map(path.match, unwanted))]

    def authors_entries(self) -> set[str]:
        """The main entries of its index and glossary, without what follows a comma or bracket."""
        found = set()
        for page, selector in self.entries.items():
            for node in LexborHTMLParser((self.root() / page).read_bytes()).css(selector):
                found.add(" ".join(node.text().split(",")[0].split("(")[0].split()))
        return found


def manuals() -> list[Manual]:
    listed = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
    return [Manual(code, name, **rest) for code in listed for name, rest in listed[code].items()]
