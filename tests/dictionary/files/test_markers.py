"""However a tool marks a translation as not to be used, it never becomes the preferred one."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from compdb.dictionary.files.readers import read_file
from compdb.dictionary.files.records import ExportRow, Translation
from compdb.errors import ReadError

RIGHT = {"Nabe": "preferred", "Hub": "forbidden"}

TABLES = {
    "status last": "English,German,Status\nhub,Hub,Forbidden\nhub,Nabe,Preferred",
    "status first": "Status,English,German\ndo not use,hub,Hub\napproved,hub,Nabe",
    "rejected row": "English,German,Status\nhub,Hub,REJECTED\nhub,Nabe,VALID",
    "in German": "Englisch;Deutsch;Verwendung\nhub;Hub;nicht verwenden\nhub;Nabe;",
    "a tick": "English,German,Forbidden?\nhub,Hub,x\nhub,Nabe,",
    "a tick in German": "Englisch,Deutsch,Nicht verwenden\nhub,Hub,x\nhub,Nabe,",
    "a tick in Polish": "en,de,Zakazany\nhub,Hub,tak\nhub,Nabe,nie",
    "in Russian": "en,de,Статус\nhub,Hub,запрещён\nhub,Nabe,",
    "a cross": "en,de\nhub,❌ Hub\nhub,Nabe",
    "the words themselves": "English,German,Do not use\nhub,Nabe,Hub",
    "any heading": "English,German,Rating\nhub,Hub,blacklisted\nhub,Nabe,good",
    "no heading": "English\tGerman\nhub\tHub\tdeprecated\nhub\tNabe",
    "a status each": "en,de,Status,de,Status\nhub,Hub,obsolete,Nabe,",
    "in the cell": "en,de\nhub,Hub (veraltet); Nabe",
    "only the bad row": "English,German,Status\nhub,Nabe,\nhub,Hub,forbidden",
    "a long heading": "ENG,Forbidden German term,DEU\nhub,Hub,Nabe",
    "memoQ": "Entry_ID,English_United_Kingdom,Term_Info,German,Term_Info,German,Term_Info\n"
    "4,hub,CasePermissive;HalfPrefix,Hub,CaseInsense;NonTerm,Nabe,HalfPrefix",
    "Phrase": "CID,TID,en,status,forbidden,usage,TID,de,status,forbidden,usage\n"
    "c,1,hub,New,FALSCH,Oil it,2,Hub,Approved,WAHR,\nc,,,,,,3,Nabe,Approved,FALSCH,Nabe ölen",
    "Crowdin": "Term [en],Status [en],Term [de],Status [de]\nhub,,Hub,NOT_RECOMMENDED\nhub,,Nabe,",
    "Lokalise": "term;description;casesensitive;translatable;forbidden;tags;en;de;de_description\n"
    "hub;;no;yes;yes;;;Hub;\nhub;;no;yes;no;;;Nabe;",
    "Weblate": 'en,de,explanation,flags\nhub,Hub,,"terminology, forbidden"\nhub,Nabe,,',
    "IATE": "E_ID|L_CODE|T_TERM|T_EVALUATION\n7|de|Hub|Deprecated\n7|de|Nabe|\n7|en|hub|",
}
FIELDS = {
    "Phrase": '<termNote type="forbidden">true</termNote>'
    '<termNote type="status">Approved</termNote>',
    "TBX-Min": "<termStatus>notRecommended</termStatus>",
    "MultiTerm": '<descripGrp><descrip type="Term status">Forbidden</descrip></descripGrp>',
    "XTM": '<termNote type="status">REJECTED</termNote>',
    "any name": '<descrip type="Ampel">Unwort</descrip>',
    "a list": '<descrip type="Status">approved|do not use</descrip>',
    "after a note": '<termNote type="processStatus">finalized</termNote>'
    '<termNote type="normativeAuthorization">supersededTerm</termNote>',
}


def usages(found):
    return {t.text: t.usage for entry in found.entries for t in entry.translations}


def termbase(field, second="<tig><term>Nabe</term></tig>", shared=""):
    return (
        f'<martif><termEntry>{shared}<langSet xml:lang="en"><tig><term>hub</term></tig></langSet>'
        f'<langSet xml:lang="de"><tig><term>Hub</term>{field}</tig>{second}</langSet>'
        "</termEntry></martif>"
    )


@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_a_table_forbids(read, content):
    found = read(content)
    assert [(entry.term, entry.status) for entry in found.entries] == [("hub", "accepted")]
    assert usages(found) == RIGHT


@pytest.mark.parametrize("field", FIELDS.values(), ids=FIELDS)
def test_a_termbase_forbids(read, field):
    assert usages(read(termbase(field), "a.tbx")) == RIGHT


def test_an_attribute_forbids(read):
    content = termbase("").replace("<term>Hub", '<term forbidden="true">Hub')
    assert usages(read(content, "a.tbx")) == RIGHT


def test_a_concept_that_is_withdrawn_has_no_usable_translation(read):
    content = termbase("", shared='<descrip type="Entry status">Obsolete</descrip>')
    assert set(usages(read(content, "a.tbx")).values()) == {"forbidden"}


def test_a_glossary_without_a_header_forbids(read):
    assert usages(read("hub\tHub\tforbidden\nhub\tNabe\nblade\n", "a.txt", to="de")) == RIGHT


@pytest.mark.parametrize(
    "field",
    [
        '<termNote type="status">amber</termNote>',
        '<descrip type="Workflow status">7b</descrip>',
        '<termNote type="forbidden">partly</termNote><termNote type="preferred">true</termNote>',
        '<termNote type="status">NOT_APPROVED</termNote>',
        '<termNote type="usageNote">It must not be used in manuals</termNote>',
        "<note>Old wording. Do not use this term.</note>",
        "<note>deprecated since 2019</note>",
        "<note>Wrong translation!</note>",
        '<descrip type="Klasse">rot</descrip>',
        '<descrip type="Audience">not for customers</descrip>',
        '<descrip type="Generation">legacy</descrip>',
    ],
)
def test_what_is_not_understood_or_not_approved_is_never_preferred(read, field):
    found = read(termbase(field, second=""), "a.tbx")
    assert usages(found) == {"Hub": "admitted"}
    assert "not preferred" in found.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        "en,de,Light\nhub,Hub,red\nblade,Blatt,approved",
        "en,de,Rating\nhub,Hub,red\nblade,Blatt,green",
        "en,de,Step\nhub,Hub,under review\nblade,Blatt,current",
        "en,de,Preferred\nhub,Hub,no\nblade,Blatt,yes",
    ],
)
def test_a_column_that_prefers_one_row_prefers_no_other(read, content):
    assert usages(read(content)) == {"Hub": "admitted", "Blatt": "preferred"}


def test_a_mistyped_tick_is_no_forbidden_word(read):
    with pytest.raises(ReadError, match="line 3: unknown mark 'yse'"):
        read("en,de,forbidden\nhub,Nabe,no\nblade,Klinge,yse")


def test_a_note_about_another_word_marks_nothing(read):
    assert usages(read("en,de,note\nhub,Nabe,Do not use Hub")) == {"Nabe": "preferred"}


def test_a_row_that_nobody_approved_gives_no_preferred_translation(read):
    found = read("en,de,status\nhub,Hub,\nhub,Nabe,ok\nblade,Blatt,draft")
    assert usages(found) == {"Hub": "admitted", "Nabe": "preferred", "Blatt": "admitted"}
    assert [entry.status for entry in found.entries] == ["accepted", None]


def test_a_deprecated_term_keeps_its_translation(read):
    (entry,) = read("en,en status,de,de status\nhub,deprecated,Nabe,").entries
    assert (entry.note, entry.translated("de")) == ("deprecated term", ["Nabe"])


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [("approved", "yes", "no"), ("Keep?", "x", "0"), ("Client approved", "TRUE", "FALSE")],
)
def test_yes_and_no_decide_a_row(read, heading, yes, no):
    found = read(f"term,{heading}\nhub,{yes}\nnext page,{no}\nblade,\n")
    assert [entry.status for entry in found.entries] == ["accepted", "rejected", None]


def test_yes_and_no_under_an_unknown_heading_need_a_word_from_the_user(read):
    with pytest.raises(ReadError, match="'field:Client'"):
        read("term,Client\nhub,yes\nblade,no\n")
    assert read("term,field:Client\nhub,no\n").entries[0].fields == (("Client", "no"),)


@pytest.mark.parametrize(
    "content",
    [
        "term,Do not translate\nAcme,x",
        "term;translatable\nAcme;no",
        "term,status\nAcme,DNT",
        "term,description\nAcme,The product's name. Do not translate",
        "term,flags\nAcme,read-only",
        "term\nAcme (do not translate)",
    ],
)
def test_do_not_translate(read, content):
    (entry,) = read(content).entries
    assert (entry.term, entry.status, entry.do_not_translate) == ("Acme", "accepted", True)


def test_a_term_may_stay_as_it_is_in_one_language_only(read):
    content = "Term (en),Term (de),Do Not Translate (de),Term (fr),Term (ja)\nAcme,,true,DNT,アクメ"
    (entry,) = read(content).entries
    assert not entry.do_not_translate
    assert [entry.translated(tag) for tag in ("de", "fr", "ja")] == [["Acme"], ["Acme"], ["アクメ"]]


def test_a_rejected_row_approves_no_translation(read):
    assert usages(read("en,de,approved\nhub,Hub,no\nblade,Blatt,yes")) == {
        "Hub": "admitted",
        "Blatt": "preferred",
    }


def test_a_list_whose_title_forbids_prefers_nothing_unless_it_has_markers(read):
    assert usages(read("en,de\nhub,Hub", "Blacklist DE.csv")) == {"Hub": "admitted"}
    assert usages(read("Do not use\n\nen,de\nhub,Hub")) == {"Hub": "admitted"}
    assert usages(read("en,forbidden_de,de\nhub,Hub,Nabe", "forbidden.csv")) == RIGHT


def test_a_workbook_forbids_by_a_sheets_name_or_by_striking_through(read):
    workbook, saved = Workbook(), io.BytesIO()
    good, bad = workbook.active, workbook.create_sheet("Forbidden terms")
    for row in [("en", "de", "de"), ("hub", "Hub", "Nabe")]:
        good.append(row)
    good["B2"].font = Font(strike=True)
    for row in [("en", "de"), ("cam", "Kamera")]:
        bad.append(row)
    workbook.save(saved)
    found = read(saved.getvalue(), "a.xlsx")
    assert usages(found) == {"Nabe": "preferred", "Kamera": "admitted"}
    assert "struck through" in found.warnings[0]


def test_an_unknown_switch_that_sets_a_term_apart_keeps_it_from_being_preferred(read):
    switch = '<termNote type="Sperre">true</termNote>'
    assert usages(read(termbase(switch), "a.tbx")) == {"Hub": "admitted", "Nabe": "preferred"}
    both = termbase(switch, f"<tig><term>Nabe</term>{switch}</tig>")
    assert usages(read(both, "a.tbx")) == {"Hub": "preferred", "Nabe": "admitted"}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl", "a.tbx"])
def test_an_exports_kept_fields_mark_nothing(write, name):
    fields = (("Audience", "not for customers"), ("Rating", "7"))
    row = ExportRow("hub", translations=(Translation("de", "Nabe"),), fields=fields)
    (entry,) = read_file(write(name, [row])[0], "en").entries
    assert (entry.translated("de"), entry.fields) == (["Nabe"], fields)


@pytest.mark.parametrize(
    ("comment", "usage"),
    [
        ("rejected by client", "forbidden"),
        ("Client rejected this in March", "forbidden"),
        ("REJECTED", "forbidden"),
        ("vom Kunden abgelehnt", "forbidden"),
        ("not approved by legal", "forbidden"),
        ("the customer doesn't want it", "forbidden"),
        ("not yet approved by legal", "admitted"),
        ("Verteiler was rejected by client", "admitted"),
        ("rejected by client: Verteiler", "admitted"),
        ("Negativbenennung", "admitted"),
        ("не использовать", "admitted"),
        ("使用禁止", "admitted"),
        ("ne plus utiliser", "admitted"),
        ("not approved yet", "admitted"),
        ("replaced by Radnabe", "admitted"),
        ("A rejected packet is sent again", "preferred"),
        ("approved by client", "preferred"),
    ],
)
def test_a_comment_that_turns_the_row_down_keeps_it_from_engines(read, comment, usage):
    (entry,) = read(f"en,de,comment\nhub,Nabe,{comment}\n").entries
    assert entry.translated("de", usage) == ["Nabe"]


@pytest.mark.parametrize(
    ("heading", "tag"),
    [("id", "id"), ("no", "no"), ("ceb", "ceb"), ("Norwegian_Bokmål", "nb"), ("Elvish", None)],
)
def test_a_languages_markers_never_go_to_the_one_before_it(read, heading, tag):
    (entry,) = read(
        f"id,en,forbidden,de,forbidden,{heading},forbidden\n7,valve,no,Ventil,no,katup,yes\n"
    ).entries
    found = [(each.language, each.usage) for each in entry.translations]
    assert found == [("de", "preferred"), *[(tag, "forbidden")] * bool(tag)]
    assert entry.external_id == "7"


def test_a_last_column_of_numbers_is_no_indonesian(read):
    assert read("en,de,id\nvalve,Ventil,T-7\n").entries[0].external_id == "T-7"
    assert read("en,de,id\nvalve,Ventil,katup\n").entries[0].translated("id") == ["katup"]


@pytest.mark.parametrize("heading", ["DO NOT USE", "Nicht verwenden:", "Deprecated terms"])
def test_rows_below_a_warning_are_not_preferred(read, heading):
    rows = f"en,de\nfan,Lüfter\n{heading},\nhub,Hub\nApproved terms,\nvalve,Ventil\n"
    usages = {each.text: each.usage for entry in read(rows).entries for each in entry.translations}
    assert usages == {"Lüfter": "preferred", "Hub": "admitted", "Ventil": "preferred"}
