import csv
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from msgspec.structs import fields, replace

from compdb.dictionary.files import Entry, ExportRow, Translation
from compdb.dictionary.files.cells import guard, unguard
from compdb.dictionary.files.readers import read_file
from compdb.errors import NotFoundError, UsageError

ROUND_TRIP = [
    ("a.csv", None),
    ("a.tsv", None),
    ("a.xlsx", None),
    ("a.jsonl", None),
    ("a.tbx", None),
    ("a.tbx", "tbx3"),
]
AWKWARD = ["=SUM(A1)", "'=quoted", "+5 V rail", "-x flag", "@home", '3" <pipe> & co', "a\tb", "# x"]
ROWS = [
    ExportRow(
        "yaw drive",
        note="Turns the nacelle.\nSee: yaw",
        external_id="17",
        translations=(
            Translation("de", "Azimutantrieb"),
            Translation("de", "Giermotor", "admitted"),
            Translation("de", "Gierantrieb", "admitted"),
            Translation("de", "Yaw-Drive", "forbidden"),
            Translation("id", "penggerak yaw"),
            Translation("pt-BR", "motor de guinada"),
        ),
        candidate_id=2**63 - 1,
        variants=("yaw-drive",),
        frequency=3,
        probability=0.91234567,
        example="=The yaw drive\x0bturns.",
    ),
    ExportRow("next page", status="rejected"),
    ExportRow("blade root", status=None),
    *(ExportRow(text, note=text, translations=(Translation("de", text),)) for text in AWKWARD),
]


def german(term, *texts, usage="preferred", **more):
    return ExportRow(term, translations=tuple(Translation("de", t, usage) for t in texts), **more)


@pytest.mark.parametrize(("name", "format"), ROUND_TRIP)
def test_an_export_reads_back_unchanged(write, name, format):
    path, skipped = write(name, ROWS, format)
    found = read_file(path, "en")
    order = ROWS[0].translations.index
    first = found.entries[0]
    found.entries[0] = replace(first, translations=tuple(sorted(first.translations, key=order)))
    assert found.entries == [Entry(*(getattr(row, f.name) for f in fields(Entry))) for row in ROWS]
    assert (skipped, found.warnings) == ({}, [])


@settings(derandomize=True, database=None)
@given(st.text("'=+-@a\t"))
def test_the_formula_guard_is_safe_and_reversible(text):
    assert not guard(text).startswith(tuple("=+-@\t"))
    assert unguard(guard(text)) == text


def test_csv_has_stable_columns_and_no_formulas(write):
    path, _ = write("a.csv", ROWS, to="de")
    assert path.read_bytes().startswith(
        b"\xef\xbb\xbfterm,status,note,frequency,documents,probability,ln_lambda,example,variants,"
        b"candidate_id,source,external_id,translation_de,admitted_de,forbidden_de,"
    )
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell[:1] in set("=+-@")]


def test_the_workbook_is_ready_for_review(write):
    sheet = openpyxl.load_workbook(write("a.xlsx", ROWS, to="de")[0]).active
    first = {heading.value: cell.value for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert first["candidate_id"] == "9223372036854775807"
    assert (first["frequency"], first["example"]) == (3, "=The yaw drive turns.")
    assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", f"A1:Y{len(ROWS) + 1}")
    (choices,) = sheet.data_validations.dataValidation
    assert choices.formula1 == '"accepted,rejected,deferred"'
    assert sheet["B1"].value == "status"
    assert "B2" in choices
    shown = [c.value for c in sheet[1] if not sheet.column_dimensions[c.column_letter].hidden]
    assert shown == [
        *("term", "status", "translation_de", "note", "example", "frequency"),
        *("admitted_de", "forbidden_de", "variants"),
    ]


def test_json_carries_the_id_as_a_string(write):
    first = write("a.jsonl", ROWS)[0].read_text(encoding="utf-8").splitlines()[0]
    assert json.loads(first)["candidate_id"] == "9223372036854775807"


@pytest.mark.parametrize(("format", "root"), [(None, "martif"), ("tbx3", "tbx")])
def test_tbx_uses_the_standards_values(write, format, root):
    tree = etree.parse(write("a.tbx", ROWS, format)[0])
    assert etree.QName(tree.getroot()).localname == root
    assert set(tree.xpath("//*[@type='administrativeStatus']/text()")) == {
        "preferredTerm-admn-sts",
        "admittedTerm-admn-sts",
        "deprecatedTerm-admn-sts",
    }


@pytest.mark.parametrize("name", ["a.xlsx", "a.tbx"])
def test_a_term_that_xml_cannot_hold_is_listed(write, name):
    path, skipped = write(name, [ExportRow("bell\x07"), ExportRow("hub")])
    assert skipped == {"bell\x07": "holds a control character"}
    assert [entry.term for entry in read_file(path, "en").entries] == ["hub"]


@pytest.mark.parametrize(
    ("format", "name", "expected"),
    [
        ("deepl", "a.tsv", 'yaw drive\tAzimutantrieb\n=3" pipe, bent\tRohr\n'),
        ("deepl", "a.csv", 'yaw drive,Azimutantrieb\n"=3"" pipe, bent",Rohr\n'),
        ("google", "a.tsv", 'yaw drive\tAzimutantrieb\n=3" pipe, bent\tRohr\n'),
        ("amazon", "a.csv", 'en,de\nyaw drive,Azimutantrieb\n"=3"" pipe, bent",Rohr\n'),
    ],
)
def test_an_mt_glossary_holds_what_the_service_can_take(write, format, name, expected):
    rows = [
        ROWS[0],
        german('=3" pipe, bent', "Rohr"),
        german("a\tb", "c"),
        german("long", "ä" * 513),
    ]
    path, skipped = write(name, rows, format, to="de")
    assert path.read_bytes() == expected.encode()
    assert list(skipped) == ["a\tb", "long"]


def test_amazon_takes_one_of_two_terms_that_differ_in_case(write):
    rows = [german("CAN", "CAN"), german("can", "Dose")]
    assert list(write("a.csv", rows, "amazon", to="de")[1]) == ["can"]
    assert write("b.csv", rows, "deepl", to="de")[1] == {}


def test_entries_past_a_services_file_size_are_listed(write):
    rows = [german(f"{n:0999}", "x" * 999) for n in range(5300)]
    path, skipped = write("a.tsv", rows, "deepl", to="de")
    assert (path.stat().st_size, len(skipped)) == (5242 * 2000, 5300 - 5242)


def test_omegat_glossary(write):
    rows = [replace(ROWS[0], note=None), ExportRow("hub"), ExportRow("#1 bearing")]
    path, skipped = write("a.txt", rows, "omegat", to="de")
    assert path.read_text(encoding="utf-8").splitlines() == [
        "# -*- coding: utf-8 -*-",
        "yaw drive\tAzimutantrieb\tDo not use: Yaw-Drive",
        "yaw drive\tGiermotor\tDo not use: Yaw-Drive",
        "yaw drive\tGierantrieb\tDo not use: Yaw-Drive",
        "hub\t\tnot yet translated",
    ]
    assert list(skipped) == ["#1 bearing"]


def test_a_tbx_file_may_not_be_empty(write):
    with pytest.raises(NotFoundError, match="nothing to export"):
        write("a.tbx", [])


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.doc", None, "Give --format"),
        ("a.csv", "trados", "Choose from"),
        ("a.xlsx", "google", "must end in .tsv or .csv"),
    ],
)
def test_wrong_usage_names_the_cure(write, name, format, message):
    with pytest.raises(UsageError, match=message):
        write(name, ROWS, format)
