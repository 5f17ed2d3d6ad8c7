"""Which column of a table holds what, and which term each field belongs to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from compdb.dictionary.files.labels import KEEP, Label, guess_label
from compdb.dictionary.files.readers.header import Cells, cell_of, filled_cells, term_columns
from compdb.dictionary.files.readers.markers import DECIDING, MARKERS
from compdb.dictionary.files.readers.request import TermFileInput
from compdb.dictionary.files.records import Usage
from compdb.dictionary.files.vocabulary import find_mark, find_truth, squash
from compdb.errors import ReadError
from compdb.text.languages.tags import find_language, normal_tag, same_language, script_of

FROM_ANOTHER_LANGUAGE = (
    "it was exported from another language, and has the corpus's own among its translations. "
    "Export it from the corpus's language instead"
)
_EXPORT_ROLES = ("suggestion", "more_suggestions", "take", "stored_as")
_ONLY_EXPORTS_HAVE = {"candidateid", "lnlambda"}
_PLAIN_YES_NO = {"yes", "no", "y", "n", "true", "false", "ja", "nein", "oui", "non", "nee"}


@dataclass(frozen=True, slots=True)
class FieldColumn:
    """A column that says something about a term or a row."""

    index: int
    role: str
    name: str


@dataclass(slots=True)
class TermColumn:
    """A column of terms. If `language` is None, each row names it in the language column."""

    index: int
    language: str | None
    usage: Usage | None = None
    fields: list[FieldColumn] = field(default_factory=list)


@dataclass(slots=True)
class Layout:
    """What each column of a table holds. Data begins at row `start`; `fields` are a whole row's."""

    start: int
    sources: list[TermColumn]
    targets: list[TermColumn] = field(default_factory=list)
    fields: list[FieldColumn] = field(default_factory=list)
    language: int | None = None
    source_language: int | None = None
    fallback: int | None = None  # has the term where the language's own column is blank
    # An export's further columns for a language, by language and role.
    companions: dict[str, dict[str, int]] = field(default_factory=dict)
    exported: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def decides(self) -> bool:
        return any(column.role in DECIDING for column in self.fields)

    def columns(self, rows: Sequence[Cells]) -> set[str]:
        """What it has a column for, so that a cleared cell is told from a removed column."""
        found = {
            f"fields.{column.name.removeprefix(KEEP)}"
            if column.role in ("kept", "other")
            else column.role
            for column in self.fields
        }
        for column in self.targets:
            stored_as = self.companions.get(column.language or "", {}).get("stored_as")
            tags = {column.language, *(cell_of(row, stored_as) for row in rows)}
            found |= {f"{tag} {column.usage or 'preferred'}" for tag in tags}
        return found


def layout_from_header(rows: Sequence[Cells], index: int, request: TermFileInput) -> Layout:
    header, body = rows[index], [row for row in rows[index + 1 :] if row != rows[index]]
    sources = [TermColumn(column, request.language) for column in term_columns(header, request)]
    layout = Layout(index + 1, sources)
    if index and filled_cells(header) == 1:
        layout.warnings.append(
            f"Rows above the heading {header[sources[0].index]!r} were not read."
        )
    labels = {column: guess_label(name) for column, name in enumerate(header)}
    layout.exported = bool(_ONLY_EXPORTS_HAVE & set(map(squash, header)))
    if not layout.exported:
        _find_more_languages(header, body, labels, layout)
    elif any(
        label.role == "translation" and same_language(label.language or "", request.language)
        for label in labels.values()
    ):
        raise ReadError(FROM_ANOTHER_LANGUAGE)
    roles = {label.role: column for column, label in reversed(labels.items())}
    layout.language, layout.source_language = roles.get("language"), roles.get("source_language")
    layout.exported |= "take" in roles and labels[roles["take"]].language is not None
    if "translatable" in roles:  # Lokalise repeats only some terms under their language.
        layout.fallback = roles.get("term")
    placed = {column.index for column in sources}
    placed |= {roles.get("language", -1), roles.get("source_language", -1)}
    others: dict[int, Label] = {}
    contents: dict[int, set[str]] = {}
    for column in range(max(map(len, rows[index:]))):
        contents[column] = {row[column] for row in body if column < len(row)} - {""}
        if column not in placed and column != layout.fallback:
            label = labels.get(column, Label("other"))
            if not _place_terms(layout, column, label, contents[column], request):
                others[column] = label
    _place_fields(layout, header, others, contents, request)
    return layout


def _find_more_languages(
    header: Cells, body: Sequence[Cells], labels: dict[int, Label], layout: Layout
) -> None:
    """Relabel the columns whose place or content shows them to be languages, such as `id` and `no`.

    Otherwise the markers after one would go to the language before it.
    """
    names = [name.casefold() for name in header] + [""]
    known = [column for column, label in labels.items() if label.role == "text"]
    # The headings that follow each language, in the exports of memoQ and Phrase.
    following = {names[column + 1] for column in known if column + 1 not in known} - {""}
    following = {name for name in following if names.count(name) > 1}
    for column in range(min(known, default=len(header)), len(header)):
        if column in known or names[column] in following:
            continue
        cells = {cell_of(row, column) for row in body} - {""}
        has_words = not any(
            re.search(r"\d|_", cell) or find_truth(cell) is not None for cell in cells
        )
        leads_block = names[column + 1] in following and labels[column].role in (
            "other",
            "id",
            "kept",
        )
        tag = find_language(names[column])
        if leads_block and not tag:
            tag = normal_tag(names[column])
        is_code = tag and script_of(tag) and not all(map(str.isdigit, cells or ["x"]))
        if is_code and (leads_block or (cells and has_words)):
            labels[column] = Label("text", tag)
        elif leads_block and labels[column].role == "other":
            layout.warnings.append(
                f"{header[column]!r} stands where a language would, but is none that compdb knows. "
                "Its markers decide nothing. Head the column with a code, such as de."
            )
            end = min((each for each in known if each > column), default=len(header))
            repeated = (each for each in range(column, end) if names[each] in names[:column])
            labels.update(dict.fromkeys(repeated, Label("kept")))


def _place_terms(
    layout: Layout, column: int, label: Label, cells: set[str], request: TermFileInput
) -> bool:
    """Whether the column holds terms or suggestions, in which case it gets its place."""
    role, language = label.role, label.language
    if role == "suggestion" and request.as_proposals:
        role = "translation"
    is_own = language is not None and same_language(language, request.language)
    if role in _EXPORT_ROLES and language:
        layout.companions.setdefault(language, {})[role] = column
        return True
    if role in ("forbidden", "preferred", "synonym"):
        # "Forbidden" holds either a tick or the forbidden words themselves.
        if _is_switch(cells) and role != "synonym" and not (layout.exported and language):
            return False
        if not language and role == "synonym" and not layout.targets:
            is_own = True
        elif not language and role != "synonym":
            if not layout.targets and not request.to:
                return False
            language = layout.targets[-1].language if layout.targets else request.to
        elif not language:
            return False
    elif role == "translation" and not language:
        if layout.language is None and not request.to:
            return False
        language = request.to if layout.language is None else None
    elif role not in ("text", "term", "source", "translation") or not language or is_own:
        return False
    usages: dict[str, Usage] = {"forbidden": "forbidden", "synonym": "admitted"}
    if is_own:
        layout.sources.append(TermColumn(column, request.language, usages.get(role)))
    else:
        layout.targets.append(TermColumn(column, language, usages.get(role)))
    return True


def _place_fields(
    layout: Layout,
    header: Cells,
    labels: dict[int, Label],
    contents: dict[int, set[str]],
    request: TermFileInput,
) -> None:
    terms = sorted(layout.sources + layout.targets, key=lambda term: term.index)
    before = {column: [term for term in terms if term.index < column][-1:] for column in labels}
    followed: dict[str, set[int]] = defaultdict(set)
    for column in labels:
        followed[cell_of(header, column).casefold()] |= {term.index for term in before[column]}
    unread, kept = [], []
    for column, label in labels.items():
        name, cells = cell_of(header, column), contents[column]
        role = _field_role(label, cells, exported=layout.exported)
        if not name and role == "other" and cells and all(map(find_mark, cells)):
            role = "usage"
        if role == "translation" or (not name and role == "other"):
            unread += [repr(name) if name else str(column + 1)] * bool(cells)
            continue
        if role is None:
            continue
        made = FieldColumn(column, role, name or f"column {column + 1}")
        if label.language:
            owners = _of_language(layout, label.language, column, request)
        else:
            # A heading that recurs, or a marker between two translations, follows its term.
            later = any(term.index > column for term in layout.targets)
            is_between = later and any(term in layout.targets for term in before[column])
            recurs = len(followed[name.casefold()]) > 1 and not layout.exported
            is_local = recurs or (is_between and role in MARKERS and role not in DECIDING)
            owners = before[column] if is_local else []
        if not owners and not label.language:
            layout.fields.append(made)
        elif owners and not (layout.exported and role == "other"):
            for owner in owners:
                owner.fields.append(made)
        else:
            layout.fields.append(FieldColumn(column, "kept", name))
        kept += [made] * (role == "other" and bool(cells))
    _check_switches(layout, kept, contents)
    if unread:
        layout.warnings.append(
            f"Columns not read: {', '.join(unread)}. "
            "To import translations, head their column with its language, such as de."
        )
    if kept and not layout.exported:
        names = ", ".join(dict.fromkeys(repr(column.name) for column in kept))
        layout.warnings.append(
            f"Columns kept as they are: {names}. "
            "If one holds translations, head it with its language, such as de."
        )


def _field_role(label: Label, cells: set[str], *, exported: bool) -> str | None:
    """None for what an export took from the corpus, which is no part of the dictionary."""
    if label.role in ("derived", "source"):
        return None if exported else "kept"
    if label.role in ("text", "term", "synonym", *_EXPORT_ROLES):
        return "other"
    if label.role in ("forbidden", "preferred") and not _is_switch(cells):
        return "other"  # words of a language that is not named
    if label.role == "graded" and exported:
        return "kept"
    if label.role == "acronym" and not exported and _says_yes_or_no(cells):
        return "kept"
    return label.role


def _of_language(
    layout: Layout, language: str, column: int, request: TermFileInput
) -> list[TermColumn]:
    """The term columns that a heading such as `de status` belongs to: the nearest, if it recurs."""
    if same_language(language, request.language):
        found = layout.sources
    else:
        kin = [term for term in layout.targets if same_language(term.language or "", language)]
        found = [term for term in kin if term.language == language] or kin
    plain = [term for term in found if term.usage is None] or found
    return [term for term in plain if term.index < column][-1:] or plain


def _is_switch(cells: set[str]) -> bool:
    """Whether they are ticks, if perhaps mistyped, and not words to be used or avoided."""
    known = sum(find_truth(cell) is not None or find_mark(cell) is not None for cell in cells)
    return 2 * known >= len(cells)


def _says_yes_or_no(cells: set[str]) -> bool:
    """An "n" alone is rather a noun or a gender."""
    words = {cell.casefold() for cell in cells}
    return words == {"0", "1"} or (bool(words - {"n"}) and words <= _PLAIN_YES_NO)


def _check_switches(layout: Layout, kept: list[FieldColumn], contents: dict[int, set[str]]) -> None:
    """A row marked "no" under an unknown heading may be one that must not be accepted."""
    columns = layout.fields + [f for term in layout.sources + layout.targets for f in term.fields]
    if any(column.role in (*DECIDING, "usage", "forbidden", "flags") for column in columns):
        return
    for column in kept:
        cells = contents[column.index]
        if _says_yes_or_no(cells) and not all(map(find_truth, cells)):
            raise ReadError(
                f"it is unclear what yes and no mean under {column.name!r}. Head the column "
                f"'approved' or 'forbidden' if it says that, or else {KEEP + column.name!r}."
            )
