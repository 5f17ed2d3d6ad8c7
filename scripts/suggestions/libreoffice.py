"""Makes a translation memory of LibreOffice's help, and lists its interface labels.

    python -m scripts.suggestions.libreoffice ROOT LANGUAGE OUT

ROOT holds Debian's `libreoffice-help-en-us`, `libreoffice-help-LANGUAGE` and, for the labels,
`libreoffice-l10n-LANGUAGE`, unpacked. OUT gets `memory.tmx` and `labels.tsv`.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import polib
from selectolax.lexbor import LexborHTMLParser

from compdb.text.aligning.pairs import Pair

_LONGEST_LABEL = 60


def write_memory(path: Path, pairs: Iterable[Pair]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write('<tmx version="1.4"><header srclang="en"/><body>\n')
        for language, source, target in pairs:
            sides = {"en": source, language: target}
            variants = (
                f'<tuv xml:lang="{tag}"><seg>{escape(text)}</seg></tuv>'
                for tag, text in sides.items()
                if text
            )
            file.write(f"<tu>{''.join(variants)}</tu>\n")
        file.write("</body></tmx>\n")
    return path


def help_pairs(root: Path, language: str) -> Iterator[Pair]:
    """A paragraph has the same id in every language."""
    english = root / "usr/share/libreoffice/help/en-US"
    for page in sorted(english.glob("text/**/*.html")):
        if (translated := english.with_name(language) / page.relative_to(english)).exists():
            targets = _paragraphs(translated)
            for id_, source in _paragraphs(page).items():
                if source and targets.get(id_) not in (None, "", source):
                    yield Pair(language, source, targets[id_])


def labels(root: Path, language: str) -> set[str]:
    folder = root / "usr/lib/libreoffice/program/resource" / language.replace("-", "_")
    return {
        f"{_label(entry.msgid)}\t{_label(entry.msgstr)}\n"
        for path in folder.rglob("*.mo")
        for entry in polib.mofile(str(path))
        if entry.msgstr and len(entry.msgid) < _LONGEST_LABEL
    }


def _paragraphs(page: Path) -> dict[str | None, str]:
    tree = LexborHTMLParser(page.read_text(encoding="utf-8"))
    for other_system in tree.css('span[hidden]:not([id^="default"])')[::-1]:
        other_system.decompose()
    return {
        node.id: " ".join(node.text().split()) for node in tree.css('[id^="par_"], [id^="hd_"]')
    }


def _label(text: str) -> str:
    """Without its keyboard mnemonic and its final dots or colon."""
    return " ".join(re.sub(r"\([_~].\)|[_~]", "", text).split()).rstrip(".:…： ")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    packages, tag, out = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    out.mkdir(parents=True, exist_ok=True)
    write_memory(out / "memory.tmx", dict.fromkeys(help_pairs(packages, tag)))
    (out / "labels.tsv").write_text("".join(sorted(labels(packages, tag))), encoding="utf-8")
