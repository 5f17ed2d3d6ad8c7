"""The columns and cells of an exported table, be it text or a workbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from compdb.dictionary.files.labels import KEEP, guess_label
from compdb.dictionary.files.meaning import protect
from compdb.dictionary.files.readers.markers import hidden_mark
from compdb.dictionary.files.records import DETAILS, ExportRow, Usage
from compdb.dictionary.files.writers.target import Output

# Scripts count on the places of these, so the others follow the translations.
FIRST_COLUMNS = (
    *("term", "status", "note", "frequency", "documents", "probability", "ln_lambda", "example"),
    *("variants", "candidate_id", "source", "external_id"),
)
LATER_COLUMNS = ("kind", *DETAILS[:-1], "do_not_translate", "concept", "synonym_usage")
_PREFIXES: dict[Usage, str] = {
    "preferred": "translation",
    "admitted": "admitted",
    "forbidden": "forbidden",
}
_SUGGESTION_PREFIXES = ("suggestion", "confidence", "take", "more_suggestions", "suggested_by")


@dataclass(frozen=True)
class Sheet:
    """An export's columns. `languages` maps each one's tag to the region that may fill it."""

    languages: dict[str, str | None]
    suggested: list[str]
    fields: dict[str, str]  # the heading of each field that was kept

    @classmethod
    def of(cls, output: Output, rows: Sequence[ExportRow]) -> "Sheet":
        stored = {t.language for row in rows for t in row.translations}
        suggested = {s.language for row in rows for s in row.suggestions}
        languages: dict[str, str | None] = dict.fromkeys(output.to or sorted(stored | suggested))
        for wanted, tags in output.to.items():
            for tag in sorted(stored.intersection(tags) - set(output.to)):
                # What is typed for de-AT must not change de, so there each has its own columns.
                is_mixed = any({wanted, tag} <= {t.language for t in r.translations} for r in rows)
                is_apart = "-" in wanted or is_mixed or languages[wanted]
                languages.update({tag: None} if is_apart else {wanted: tag})
        fields: dict[str, str] = {}
        for name, value in (pair for row in rows for pair in row.fields):
            is_plain = guess_label(name).role == "other" and not hidden_mark(name, value)
            fields[name] = fields.get(name, name) if is_plain else KEEP + name
        return cls(languages, [tag for tag in languages if tag in suggested], fields)

    def text_header(self) -> list[str]:
        translations = [f"{p}_{tag}" for tag in self.languages for p in _PREFIXES.values()]
        suggestions = [f"{p}_{tag}" for tag in self.suggested for p in _SUGGESTION_PREFIXES]
        return [*FIRST_COLUMNS, *translations, *suggestions, *self._last_columns()]

    def workbook_header(self) -> list[str]:
        """People read a workbook, so what they decide on, and by, stands beside the term."""
        preferred, *others = _PREFIXES.values()
        first = ["term", "status"]
        for tag in self.languages:
            prefixes = [preferred, *(_SUGGESTION_PREFIXES if tag in self.suggested else ())]
            first += [f"{prefix}_{tag}" for prefix in prefixes]
        first += ["note", "example", "frequency"]
        first += [f"{prefix}_{tag}" for tag in self.languages for prefix in others]
        return list(dict.fromkeys(first + self.text_header()))

    def _last_columns(self) -> list[str]:
        regions = [f"stored_as_{tag}" for tag, region in self.languages.items() if region]
        return [*LATER_COLUMNS, *regions, *self.fields.values(), "as_exported"]

    def cells(self, row: ExportRow) -> dict[str, Any]:
        cells = plain_values(row)
        cells["term"] = protect(row.term)
        cells["as_exported"] = row.as_exported
        cells["variants"] = "; ".join(row.variants)
        cells["do_not_translate"] = "yes" if row.do_not_translate else None
        for score in ("probability", "ln_lambda"):
            if cells[score] is not None:
                cells[score] = round(cells[score], 4)
        for tag, region in self.languages.items():
            stored = tag
            if region and not any(t.language == tag for t in row.translations):
                stored = cells[f"stored_as_{tag}"] = region
            for usage, prefix in _PREFIXES.items():
                texts = (protect(text, row.term) for text in row.translated(stored, usage))
                cells[f"{prefix}_{tag}"] = "\n".join(texts)
        for tag in self.suggested:
            if suggestions := [s for s in row.suggestions if s.language == tag]:
                first, *others = suggestions
                cells[f"suggestion_{tag}"] = first.text
                cells[f"confidence_{tag}"] = first.confidence and round(first.confidence, 2)
                origins = (
                    f"{n}: {s.origin}" for n, s in enumerate(others, 2) if s.origin != first.origin
                )
                cells[f"suggested_by_{tag}"] = "\n".join([first.origin, *origins])
                numbered = (f"{rank}: {other.text}" for rank, other in enumerate(others, 2))
                cells[f"more_suggestions_{tag}"] = "\n".join(numbered)
        return cells | {self.fields[name]: value for name, value in row.fields}


def plain_values(row: ExportRow) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in (*FIRST_COLUMNS, *LATER_COLUMNS)}
    if row.candidate_id is not None:
        values["candidate_id"] = str(row.candidate_id)  # As a number it would be rounded.
    return values
