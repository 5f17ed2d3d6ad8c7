from datetime import date

import openpyxl
import pytest

from compdb.dictionary.files import Entry, Translation
from compdb.dictionary.files.readers import read_file, read_terms
from compdb.errors import ReadError, UsageError
from compdb.text.languages.tags import find_language

CLEAN = 'term,de,note\nrotor blade,Rotorblatt,"long, thin"\ncafé façade,Caféfassade für Gäste,\n'
ENTRIES = [
    Entry("rotor blade", note="long, thin", translations=(Translation("de", "Rotorblatt"),)),
    Entry("café façade", translations=(Translation("de", "Caféfassade für Gäste"),)),
]


def terms(found):
    return [entry.term for entry in found.entries]


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("term,de,note", " TERM , German ,Comment"),
        CLEAN.replace("term,de,note", "English (US),Deutsch,Note"),
        CLEAN + "term,de,note\n",
        "Wind glossary, second edition\nClient:,Acme,2026\n\n" + CLEAN,
        "sep=,\n" + CLEAN,
        "term;de;note\nrotor blade;Rotorblatt;long, thin\ncafé façade;Caféfassade für Gäste;\n",
        "de\ten\tnote\nRotorblatt\trotor blade\tlong, thin\nCaféfassade für Gäste\tcafé façade",
    ],
)
@pytest.mark.parametrize("name", ["terms.csv", "Mes entrées.TXT"])
def test_a_table_reads_the_same_however_it_was_saved(read, content, name):
    found = read(content, name)
    assert (found.entries, found.warnings) == (ENTRIES, [])


def test_a_term_list_is_accepted_exactly_as_typed(read):
    listed = ["source", "CAN", "can", "wheel, front", '"smart" grid', "#include line", "English"]
    found = read("# a comment\n" + "\n\n".join(listed).replace("\n\nEnglish", "\nEnglish"), "a.txt")
    assert found.entries == [Entry(term) for term in listed]


def test_a_list_with_a_comma_on_every_line_is_still_a_list(read):
    assert terms(read("wheel, front\nwheel, rear\n", "a.txt")) == ["wheel, front", "wheel, rear"]


@pytest.mark.parametrize("top", ["term\n", "Wind terms\nTerm\n", "Wind terms\n\nEnglish\n"])
def test_a_single_column_may_have_a_title_and_a_heading(read, top):
    assert terms(read(top + 'yaw drive\n"wheel, front"\n')) == ["yaw drive", "wheel, front"]


def test_an_unlabelled_second_column_is_a_translation_only_with_its_language(read):
    content = "yaw drive\tAzimutantrieb\ta motor\nnote\tAnmerkung\n"
    plain = read(content, "a.tsv")
    assert plain.entries == [Entry("yaw drive", note="a motor"), Entry("note")]
    assert "--to" in plain.warnings[0]
    assert read(content, "a.tsv", to="DE").entries[0].translated("de") == ["Azimutantrieb"]


def test_an_unlabelled_column_of_decisions_is_the_status(read):
    found = read("yaw drive\taccepted\nnext page\trejected\n", "a.tsv")
    assert [entry.status for entry in found.entries] == ["accepted", "rejected"]


def test_omegat_comments_are_skipped_and_quotes_are_text(read):
    found = read('# -*- coding: utf-8 -*-\n#old\talt\n"eco"\t"Öko"\n', "a.txt", to="de")
    assert found.entries == [Entry('"eco"', translations=(Translation("de", '"Öko"'),))]


@pytest.mark.parametrize(
    ("content", "name", "column"),
    [
        ("Teil,Bauteil\n7,yaw drive\n", "a.csv", "bauteil"),
        ("Teil\tBauteil\tnote\tstatus\nx\tyaw drive\t\tyes\n", "a.tsv", "Bauteil"),
        ("Term,Benennung\nyaw drive,Azimutantrieb\n", "a.csv", "Term"),
        ("de,fr\nAzimut,yaw drive\n", "a.csv", "2"),
        ("7\tyaw drive\n", "a.tsv", "2"),
    ],
)
def test_it_asks_for_the_column_where_it_cannot_tell(read, content, name, column):
    with pytest.raises(ReadError, match="--column"):
        read(content, name)
    assert terms(read(content, name, column=column)) == ["yaw drive"]


def test_a_column_that_does_not_exist_is_named(read):
    with pytest.raises(ReadError, match="no column 'lemma'"):
        read(CLEAN, column="lemma")


def test_statuses(read):
    found = read("term,status\na,Accepted\nb, REJECTED\nc,\nd,undecided\ne,deferred\nf,deprecated")
    statuses = [entry.status for entry in found.entries]
    assert statuses == ["accepted", "rejected", None, None, "deferred", "accepted"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,status\n\na,acepted\n", "line 3: unknown status 'acepted'"),
        ("term,de,usage\na,b,best\n", "line 2: unknown usage 'best'"),
        ("term,de\nwheel, front,Vorderrad\n", "line 2: more cells"),
        ('term,de\na,b\n"open,c\nd,e\n', "line 3: a quotation mark"),
        ("term,de\n#NAME?,b\n", "line 2: a spreadsheet put #NAME"),
        ("term,status,decision\na,yes,no\n", "both accepted and rejected"),
        ("term,de\n" + "hub,Nabe\n" * 50 + "a\0b,c\n", "line 52: a cell holds a NUL"),
    ],
)
def test_a_faulty_row_is_named(read, content, message):
    with pytest.raises(ReadError, match=message):
        read(content)


def test_translation_columns_carry_language_and_usage(read):
    found = read(
        "ID,English,German,de status,forbidden_de,pt_br,Portuguese (Portugal),Domain\n"
        '17,screen,"Bildschirm\nMonitor",,Screen,tela,ecrã,IT\n'
        "18,mouse,Mouse,deprecated,,,,IT\n"
    )
    assert found.entries[0].external_id == "17"
    assert found.entries[0].translations == (
        Translation("de", "Bildschirm"),
        Translation("de", "Monitor", "admitted"),
        Translation("de", "Screen", "forbidden"),
        Translation("pt-BR", "tela"),
        Translation("pt-PT", "ecrã"),
    )
    assert found.entries[1].translations == (Translation("de", "Mouse", "forbidden"),)
    assert (found.entries[0].domain, found.warnings) == ("IT", [])


def test_a_language_column_tells_the_translations_language_or_else_the_terms(read):
    found = read("term,language,translation,usage\nhub,de,Nabe,admitted\n")
    assert found.entries[0].translations == (Translation("de", "Nabe", "admitted"),)
    assert terms(read("term,language\nhub,en\nNabe,de\n")) == ["hub"]


@pytest.mark.parametrize("heading", ["sum", "Domain", "to_do_list", "Type", "qq"])
def test_ordinary_headings_are_no_languages(heading):
    assert find_language(heading) is None


def test_every_sheet_with_a_term_column_is_read(tmp_path):
    path = save_workbook(
        tmp_path / "a.XLSX",
        About=[["Please fill in by Friday"]],
        Parts=[["Glossary"], [], [None, "term", "id"], [None, "yaw drive", 5.0], [], [None, 4711]],
        More=[["EN", "FR"], ["hub", "moyeu"]],
    )
    found = read_file(path, "en")
    assert terms(found) == ["yaw drive", "4711", "hub"]
    assert found.entries[0].external_id == "5"
    assert found.warnings == ["Sheet 'About' was not read: it has no term column."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "term\nhub\n", "a.xlsx"),
        ("a.xls", "x", "Save it as .xlsx"),
        ("a.pdf", "x", "Dictionaries are read from"),
        ("a.txt", bytes(range(256)) * 8, "a.txt"),
        ("a.jsonl", '{"term": "a"}\n{"term": ', "line 2: not valid JSON"),
        ("a.jsonl", "[" * 100_000, "line 1: not valid JSON"),
        ("a.jsonl", '{"word": "a"}', "no 'term'"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_named(read, name, content, message):
    with pytest.raises(ReadError, match=message):
        read(content, name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ReadError, match=r"absent\.csv"):
        read_file(tmp_path / "absent.csv", "en")


def test_translations_cannot_be_in_the_corpus_language(read):
    with pytest.raises(UsageError, match="corpus's own"):
        read(CLEAN, to="en-GB")


def test_read_terms_gives_each_accepted_term_once(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("term,status\nhub,yes\nhub,yes\nnext page,no\nyaw,\n")
    assert read_terms(path, "en") == ["hub"]


def test_a_title_above_a_glossary_is_no_term(read):
    found = read("Wind glossary\n\nhub\tNabe\nblade\tBlatt\n", "a.tsv", to="de")
    assert terms(found) == ["hub", "blade"]
    assert "'Wind glossary'" in found.warnings[0]


def test_a_first_column_of_categories_is_not_taken_for_the_terms(read):
    with pytest.raises(ReadError, match="--column"):
        read("".join(f"noun\tpart {letter}\n" for letter in "abcde"), "a.tsv")


def test_a_term_that_a_spreadsheet_made_a_date_is_named(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", Terms=[["term"], [date(2026, 1, 2)]])
    with pytest.raises(ReadError, match="row 2: a spreadsheet put 2026-01-02"):
        read_file(path, "en")
