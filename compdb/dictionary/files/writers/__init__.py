"""Writes term files. A new format is one function and one line in FORMATS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from compdb.dictionary.files.records import ExportRow, Skipped
from compdb.dictionary.files.writers import glossaries, tables, tbx, workbook
from compdb.dictionary.files.writers.target import Output, Writer
from compdb.errors import UsageError


@dataclass(frozen=True)
class Format:
    """An export format. `languages` is set for a glossary: the most target languages it takes."""

    name: str
    write: Writer
    suffixes: tuple[str, ...]
    languages: int | None = None

    @property
    def glossary(self) -> bool:
        return self.languages is not None

    @property
    def for_engines(self) -> bool:
        return isinstance(self.write, glossaries.EngineFormat)

    def check_languages(self, to: Sequence[str]) -> None:
        if self.languages and not to:
            raise UsageError(f"A {self.name} glossary needs its language. Give --to LANGUAGE.")
        if self.languages and len(to) > self.languages:
            most = "one target language" if self.languages == 1 else f"{self.languages} at most"
            raise UsageError(
                f"A {self.name} glossary holds {most}, not {len(to)}. "
                "Export a file for each language."
            )


FORMATS = (
    Format("csv", tables.write_csv, (".csv",)),
    Format("tsv", tables.write_tsv, (".tsv",)),
    Format("xlsx", workbook.write_xlsx, (".xlsx",)),
    Format("jsonl", tables.write_jsonl, (".jsonl", ".ndjson")),
    Format("tbx", tbx.write_tbx_2008, (".tbx",)),
    Format("tbx3", tbx.write_tbx_3, (".tbx",)),
    Format("deepl", glossaries.write_deepl, (".tsv", ".csv", ".txt"), languages=1),
    Format("google", glossaries.write_google, (".tsv", ".csv"), languages=1),
    Format("amazon", glossaries.write_amazon, (".csv", ".tsv"), languages=10),
    Format("omegat", glossaries.write_omegat, (".txt", ".utf8", ".tab", ".tsv"), languages=1),
)


def choose_format(path: Path | None, name: str | None = None) -> Format:
    """The format of that name, else the one that the file's extension stands for."""
    suffix = path.suffix.lower() if path else None
    choices = ", ".join(known.name for known in FORMATS)
    for known in FORMATS:
        if name is None and suffix in known.suffixes and not known.glossary:
            return known
        if name is not None and name.lower() == known.name:
            # These tools go by the extension, and would misread the file under another.
            if path and known.glossary and suffix not in known.suffixes:
                endings = " or ".join(known.suffixes)
                raise UsageError(f"The name of a {known.name} glossary must end in {endings}.")
            return known
    if name is None:
        what = path.name if path else "the output"
        raise UsageError(f"Cannot tell the format of {what}. Give --format: {choices}.")
    raise UsageError(f"Unknown format {name!r}. Choose from: {choices}.")


def render(
    rows: Sequence[ExportRow],
    format: Format,
    language: str,
    to: Mapping[str, list[str]] | None = None,
    suffix: str | None = None,
) -> tuple[bytes, list[Skipped]]:
    """The file's content, and the rows that its format cannot take. `to` is as in `Output`."""
    file = BytesIO()
    output = Output(file, (suffix or format.suffixes[0]).lower(), language, dict(to or {}))
    format.write(output, rows)
    return file.getvalue(), output.skipped
