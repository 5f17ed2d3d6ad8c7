"""A mistake anywhere in a file of any bilingual format never gives a clean check."""

import csv
import io
import json
import random
from collections import Counter
from itertools import islice
from typing import NamedTuple
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook, load_workbook

from tests.text.reading import makers

SOURCE = "Clean the heat sink before you start, step {}."
RIGHT = "Reinigen Sie den Kühlkörper, bevor Sie beginnen, Schritt {}."
WRONG = "Reinigen Sie die Hitzesenke, bevor Sie beginnen, Schritt {}."
FRENCH = "Nettoyez le dissipateur avant de commencer, étape {}."


class Unit(NamedTuple):
    """A segment as a writer gets it. None is a side that is missing altogether."""

    source: str | None
    target: str | None
    second: str | None = None  # a further form, column or variant of the target
    is_locked: bool = False


class Part(NamedTuple):
    """A `<file>`, a sheet or, in a format that has no parts, a file of the folder."""

    units: list[Unit]
    language: str = "de-DE"
    source_language: str = "en"


def element(name, text, attributes=""):
    return "" if text is None else f"<{name}{attributes}>{escape(text)}</{name}>"


def named(attribute, tag):
    return f' {attribute}="{tag}"' if tag else ""


def xliff_1(parts, unit=None):
    def plain(n, u):
        sides = element("source", u.source) + element("target", u.target)
        return f'<trans-unit id="{n}"{named("translate", "no" * u.is_locked)}>{sides}</trans-unit>'

    files = "".join(
        f'<file source-language="{part.source_language}"{named("target-language", part.language)}>'
        f"<body><group>{''.join(map(unit or plain, range(99), part.units))}</group></body></file>"
        for part in parts
    )
    return {"a.xlf": f'<xliff version="1.2">{files}</xliff>'}


def trados(parts):
    def unit(n, u):
        source, target, second = (
            element("mrk", text, f' mtype="seg" mid="{mid}"')
            for text, mid in ((u.source, n), (u.target, n), (u.second, f"{n}b"))
        )
        return (
            f'<trans-unit id="{n}">{element("source", u.source)}<seg-source>{source}</seg-source>'
            f"<target>{target} {second}</target><seg-defs>"
            f'<seg id="{n}"{named("locked", "true" * u.is_locked)}/></seg-defs></trans-unit>'
        )

    return {"a.sdlxliff": xliff_1(parts, unit)["a.xlf"]}


def xliff_2(part):
    units = "".join(
        f'<unit id="{n}"{named("translate", "no" * u.is_locked)}><segment>'
        f"{element('source', u.source)}{element('target', u.target)}</segment></unit>"
        for n, u in enumerate(part.units)
    )
    languages = f'srcLang="{part.source_language}"{named("trgLang", part.language)}'
    return "xlf", f'<xliff version="2.0" {languages}><file id="f">{units}</file></xliff>'


def tmx(parts):
    def unit(part, u):
        sides = (
            (part.source_language, u.source),
            (part.language, u.target),
            (part.language, u.second),
        )
        return "".join(
            f"<tuv{named('xml:lang', tag)}>{element('seg', text)}</tuv>"
            for tag, text in sides
            if text is not None
        )

    units = "".join(f"<tu>{unit(part, u)}</tu>" for part in parts for u in part.units)
    return {"a.tmx": f"<tmx><body>{units}</body></tmx>"}


def po(part):
    header = f"Language: {part.language}\\nX-Source-Language: {part.source_language}\\n"
    entries = [f'msgid ""\nmsgstr "{header}"']
    for u in part.units:
        source, target = u.source or " ", u.target or ""
        plural = f'msgid_plural "{source}"\nmsgstr[0] "{target}"\nmsgstr[1] "{target}"\n'
        rest = f'{plural}msgstr[2] "{u.second}"' if u.second else f'msgstr "{target}"'
        entries.append(f'msgid "{source}"\n{rest}')
    return "po", "\n\n".join(entries)


def qt(part):
    def message(u):
        forms = "".join(element("numerusform", text) for text in (u.target, u.target, u.second))
        translation = f"<translation>{forms if u.second else u.target or ''}</translation>"
        return f"<message>{element('source', u.source)}{translation}</message>"

    languages = f'sourcelanguage="{part.source_language}"{named("language", part.language)}'
    return "ts", f"<TS {languages}><context>{''.join(map(message, part.units))}</context></TS>"


def xcode(part):
    def text(value):
        return {"stringUnit": {"state": "translated", "value": value}}

    strings = {}
    for n, u in enumerate(part.units):
        own = {part.source_language: text(u.source or "")}
        if u.target is not None:
            forms = {"plural": {"other": text(u.target), "many": text(u.second)}}
            own[part.language] = {"variations": forms} if u.second else text(u.target)
        strings[f"s{n}"] = {"localizations": own, "shouldTranslate": not u.is_locked}
    return "xcstrings", json.dumps({"sourceLanguage": part.source_language, "strings": strings})


def rows(part):
    header = [part.source_language, part.language, f"{part.language} (reviewed)", "Comment"]
    return [header, *([u.source, u.target, u.second, "Bitte noch prüfen"] for u in part.units)]


def table(extension, separator):
    def write(part):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows(part))
        return extension, text.getvalue()

    return write


def workbook(parts):
    book, data = Workbook(), io.BytesIO()
    for part in parts:
        sheet = book.create_sheet()
        for row in rows(part):
            sheet.append(row)
    book.save(data)
    return {"a.xlsx": data.getvalue()}


def file_by_file(write):
    def folder(parts):
        return {f"{n}.{extension}": text for n, (extension, text) in enumerate(map(write, parts))}

    return folder


# Each writer, and which of a unit's optional fields it can write.
FORMATS = {
    "XLIFF 1": (xliff_1, {"locked"}),
    "Trados": (trados, {"locked", "second"}),
    "XLIFF 2": (file_by_file(xliff_2), {"locked"}),
    "TMX": (tmx, {"second"}),
    "PO": (file_by_file(po), {"second"}),
    "Qt": (file_by_file(qt), {"second"}),
    "Xcode": (file_by_file(xcode), {"locked", "second"}),
    "TSV": (file_by_file(table("tsv", "\t")), {"second"}),
    "CSV": (file_by_file(table("csv", ";")), {"second"}),
    "Excel": (workbook, {"second"}),
}
# What hides the mistake, as changes to its unit and to its part.
HIDINGS = {
    "nothing": lambda u: (u, {}),
    "no target": lambda u: (u._replace(target=None), {}),
    "no source": lambda u: (u._replace(source=None), {}),
    "swapped": lambda u: (u._replace(source=u.target, target=u.source), {}),
    "foreign source": lambda u: (u._replace(source=f"{FRENCH * 3} heat sink"), {}),
    "second": lambda u: (u._replace(target=RIGHT.format(0), second=u.target), {}),
    "other language": lambda u: (u, {"language": "fr"}),
    "language without a word list": lambda u: (u, {"language": "et"}),
    "other region": lambda u: (u, {"language": "de-CH"}),
    "own language": lambda u: (u, {"language": "en"}),
    "no language": lambda u: (u, {"language": ""}),
    "no language and no target": lambda u: (u._replace(target=None), {"language": ""}),
    "other source language": lambda u: (u, {"source_language": "nl"}),
}


def clean_parts(chance):
    units = (Unit(SOURCE.format(n), RIGHT.format(n)) for n in range(1, 99))
    return [Part([*islice(units, chance.randint(1, 3))]) for _ in range(chance.randint(2, 3))]


@pytest.fixture
def check(glossary, tmp_path):
    folders = iter(range(999))

    def check(name, parts, to):
        folder = tmp_path / f"job{next(folders)}"
        folder.mkdir()
        for file, content in FORMATS[name][0](parts).items():
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
        return glossary.check(folder, to=to)

    return check


@pytest.mark.parametrize("name", FORMATS)
def test_a_planted_mistake_never_passes(check, name):
    chance = random.Random(name)
    for hiding, hide in HIDINGS.items():
        if hiding == "second" and hiding not in FORMATS[name][1]:
            continue
        parts = clean_parts(chance)
        at = chance.randrange(len(parts))
        units = parts[at].units
        place = chance.randrange(len(units))
        units[place], changes = hide(units[place]._replace(target=WRONG.format(0)))
        parts[at] = parts[at]._replace(**changes)
        to = "de-DE" if "language" in changes and changes["language"] not in ("", "en") else None
        report = check(name, parts, to or chance.choice([None, "de-DE"]))
        assert report.errors or report.unchecked, (hiding, parts)


@pytest.mark.parametrize("name", FORMATS)
def test_each_segment_of_a_clean_job_is_checked_or_counted(check, name):
    parts = clean_parts(random.Random(name))
    checked = sum(len(part.units) for part in parts)
    parts.append(Part([Unit(SOURCE.format(n), FRENCH.format(n)) for n in (1, 2)], "fr"))
    expected = Counter({"in a language that was not asked for": 2})
    if "locked" in FORMATS[name][1]:
        parts[0].units.append(Unit(SOURCE.format(0), WRONG.format(0), is_locked=True))
        expected["locked"] = 1
    report = check(name, parts, "de-DE")
    assert (report.errors, report.unchecked) == (0, [])
    assert (report.checked, report.passed_over) == (checked, expected)


def test_the_command_and_its_reports_give_the_account(glossary, write, run, tmp_path):
    units = [Unit(SOURCE, RIGHT), Unit(SOURCE, WRONG, is_locked=True), Unit("%s", "%s")]
    job = write("a.xlf", xliff_1([Part(units)])["a.xlf"])
    sheet, page = tmp_path / "r.xlsx", tmp_path / "r.html"
    result = run("check", job, "-o", sheet, "-o", page)
    account = "Checked 1 segment, and passed over 2: 1 locked, 1 without words."
    assert result.status == 0 and account in result.out
    assert account in page.read_text(encoding="utf-8")
    assert account in [row[0] for row in load_workbook(sheet)["summary"].values]


@pytest.mark.parametrize(
    "text",
    [
        'Stop\t"Halt!\n{source}\t{wrong}\nFive inches\t5"\n',
        'Stop\t"Halt!\n{source}"\t{wrong}\n',
        '"{source}\t{wrong}"\n',
    ],
)
def test_quotation_marks_in_a_tsv_swallow_no_row(glossary, write, text):
    rows = text.format(source=SOURCE.format(1), wrong=WRONG.format(1))
    report = glossary.check(write("a.tsv", f"en\tde\n{rows}"))
    assert [each.kind for each in report.findings()] == ["forbidden"]
    assert report.checked == text.count("\n")


def test_a_spreadsheets_cell_of_two_lines_stays_one_segment(glossary, write):
    report = glossary.check(write("a.tsv", 'en\tde\n"Clean the\nheat sink."\t"Den\nKühlkörper."\n'))
    assert (report.checked, report.errors, report.unchecked) == (1, 0, [])


def test_both_translations_of_a_repeated_sentence_are_checked(glossary, write, xliff):
    source = SOURCE.format(1)
    manual = write("a.md", f"{source}\n\nWait. {source}")
    job = xliff([(source, RIGHT.format(1)), ("Wait.", "Warten."), (source, WRONG.format(1))])
    assert glossary.check(manual, translations=[f"de={job}"]).errors


def test_an_embedded_object_is_named_and_does_not_fail_the_check(glossary, tmp_path):
    drawing = '<w:object><w:OLEObject ProgID="Visio"/></w:object>'
    source, target = tmp_path / "en.docx", tmp_path / "de.docx"
    for path, text in ((source, SOURCE), (target, RIGHT)):
        path.write_bytes(makers.docx(makers.paragraph(makers.run(text.format(1)), drawing)))
    report = glossary.check(source, translations=[f"de={target}"])
    assert (report.checked, report.unchecked) == (1, [])
    assert "an embedded object" in report.notes[0]


def test_text_between_a_targets_segments_is_read(glossary, write):
    file = trados([Part([Unit(SOURCE, RIGHT)])])["a.sdlxliff"]
    assert not glossary.check(write("a.sdlxliff", file)).errors
    assert glossary.check(
        write("b.sdlxliff", file.replace("</target>", f"{WRONG}</target>"))
    ).errors


@pytest.mark.parametrize(
    ("between", "checked", "passed_over", "errors"),
    [
        ("<source> </source><target> </target>", 2, 0, 0),
        (f"<source>{SOURCE}</source>", 2, 1, 0),
        (f"<source>{SOURCE}</source><target>{SOURCE}</target>", 2, 1, 0),
        (f"<source>{SOURCE}</source><target>{WRONG}</target>", 3, 0, 1),
    ],
)
def test_words_between_segments_are_checked_or_counted(
    glossary, write, between, checked, passed_over, errors
):
    segment = f"<segment><source>{SOURCE}</source><target>{RIGHT}</target></segment>"
    unit = f'<unit id="u">{segment}<ignorable>{between}</ignorable>{segment}</unit>'
    text = f'<xliff version="2.0" srcLang="en" trgLang="de"><file>{unit}</file></xliff>'
    report = glossary.check(write("a.xlf", text))
    assert (report.checked, sum(report.passed_over.values())) == (checked, passed_over)
    assert (report.errors, report.unchecked) == (errors, [])


def test_a_document_beside_the_job_passes_only_without_translated_text(glossary, write, xliff):
    job = xliff([(SOURCE, RIGHT)], "job/a.xlf").parent
    write("job/notes.md", f"{SOURCE}\n\n" * 3)
    assert glossary.check(job).unchecked == []
    write("job/notes.md", f"{SOURCE}\n\n" * 3 + "Reinigen Sie die Hitzesenke.")
    assert "holds translated text" in glossary.check(job).unchecked[0]


@pytest.mark.parametrize("reference", ['conref="part.dita#a/b"', 'conkeyref="part/b"'])
def test_a_book_is_not_clean_without_the_files_that_it_includes(glossary, tmp_path, reference):
    for language, text in (("en", SOURCE), ("de", RIGHT)):
        (folder := tmp_path / language).mkdir()
        book = f"<topic><p>{text.format(1)}</p><p {reference}/></topic>"
        (folder / "book.dita").write_text(book, encoding="utf-8")
        (folder / "part.dita").write_text(f"<topic><p>{text.format(2)}</p></topic>", "utf-8")
    alone = glossary.check(tmp_path / "en/book.dita", translations=[f"de={folder / 'book.dita'}"])
    (reason,) = alone.unchecked
    assert "text that it takes from" in reason
    whole = glossary.check(tmp_path / "en", translations=[f"de={folder}"])
    assert (whole.checked, whole.unchecked, whole.notes) == (2, [], [])


def test_many_untranslated_files_get_a_count_and_a_few_names(glossary, write, tmp_path):
    for number in range(20):
        write(f"en/{number}.md", SOURCE.format(number))
    write("de/0.md", RIGHT.format(0))
    *named, rest = glossary.check(tmp_path / "en", translations=[f"de={tmp_path}/de"]).unchecked
    assert (len(named), rest.startswith("11 more files with no translation")) == (8, True)
