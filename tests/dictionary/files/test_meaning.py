import pytest
from hypothesis import given
from hypothesis import strategies as st

from compdb.dictionary.files.meaning import Reading, protect, read_cell


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("log in (v.)", [Reading("log in", "verb")]),
        ("(to) log in", [Reading("log in", "verb")]),
        ("file [noun]", [Reading("file", "noun")]),
        ("Domain Name System (DNS)", [Reading("Domain Name System", acronym="DNS")]),
        ("DNS (Domain Name System)", [Reading("DNS", long_form="Domain Name System")]),
        ("key (keyboard) (n.)", [Reading("key", "noun", remark="keyboard")]),
        ("heat sink; cooler", [Reading("heat sink"), Reading("cooler")]),
    ],
)
def test_a_term_is_read_as_it_is_meant(cell, expected):
    assert read_cell(cell) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("file(s)", "401(k)", "chromium (VI)", "iron (III) oxide", "Windows (64-bit)", "TL;DR"),
        *("voltage (V)", "length (mm)", "wheel, front", "on / off", "R&amp; D", "Acme (TM)", "-"),
    ],
)
def test_punctuation_that_belongs_to_a_term_stays(cell):
    assert read_cell(cell) == [Reading(cell)]


@pytest.mark.parametrize(
    ("source", "cell", "expected"),
    [
        ("source code", "Quellcode; Quelltext", "Quellcode|Quelltext"),
        ("source code", "Quellcode;Quelltext;", "Quellcode|Quelltext"),
        ("source code", "Quellcode, Quelltext", "Quellcode|Quelltext"),
        ("source code", "Quellcode / Quelltext", "Quellcode|Quelltext"),
        ("source code", "源代码；源码", "源代码|源码"),
        ("hub", "Nabe (f.; selten)", "Nabe"),
        ("hub", "Nabe, die", "Nabe"),
        ("hub", "Nabe_x000D_", "Nabe"),
        ("hub", "n/a", ""),
        ("hub", "Nabe f.", "Nabe"),
        ("screen", "Bildschirm/Monitor", "Bildschirm|Monitor"),
        ("bolt", "Bolzen oder Schraube", "Bolzen|Schraube"),
        ("client-server", "Client/Server", "Client/Server"),
        ("reduced tax", "Steuer (ermäßigt)", "Steuer (ermäßigt)"),
        ("on / off", "Ein / Aus", "Ein / Aus"),
        ("input and output", "Ein-/Ausgabe", "Ein-/Ausgabe"),
        ("front wheel", "Rad, vorne", "Rad, vorne"),
        ("fasteners", "Schrauben, Muttern und Bolzen", "Schrauben, Muttern und Bolzen"),
        ("HSE", "Gesundheit, Sicherheit, Umwelt", "Gesundheit, Sicherheit, Umwelt"),
        ("length (mm)", "Länge (mm)", "Länge (mm)"),
    ],
)
def test_a_translation_is_read_as_it_is_meant(source, cell, expected):
    assert "|".join(reading.text for reading in read_cell(cell, source)) == expected


@given(
    st.lists(st.sampled_from(["'", "a", "Bc", "; ", ", ", " (v.)", " (no)", "-"]), min_size=1),
    st.sampled_from([None, "hub", "a; b"]),
)
def test_protected_text_is_read_as_it_stands(parts, source):
    text = "".join(parts).strip()
    assert read_cell(protect(text, source), source) == [Reading(text)]


def test_an_import_reports_how_it_read_a_cell(read):
    found = read('en,de\nlog in (v.),anmelden\nsource code,"Quellcode; Quelltext"\n')
    assert [
        (e.term, e.translated("de"), e.translated("de", "admitted")) for e in found.entries
    ] == [
        ("log in", ["anmelden"], []),
        ("source code", ["Quellcode"], ["Quelltext"]),
    ]
    assert found.warnings[0].splitlines()[1:] == [
        "  'log in (v.)' as 'log in' (verb)",
        "  'Quellcode; Quelltext' as 'Quellcode' and 'Quelltext'",
    ]


@pytest.mark.parametrize("gap", [" ", "\N{NO-BREAK SPACE}", "\N{EN DASH}", "\n"])
@pytest.mark.parametrize("comma", [", ", ",\N{NO-BREAK SPACE}", ",\n", ", \r\n"])
def test_what_may_be_one_translation_stays_whole_however_it_is_spaced(read, gap, comma):
    found = read(f'en,de\n"Greek{gap}Extended","Griechisch{comma}Erweiterung"\n')
    (translation,) = found.entries[0].translations
    assert translation.text.split() == ["Griechisch,", "Erweiterung"]
    assert "may be one translation or several" in found.warnings[0]


def test_two_lists_of_one_length_go_in_turn(read):
    found = read("en\tde\ninput; output\tEingabe; Ausgabe\n", "a.tsv")
    assert [entry.translated("de") for entry in found.entries] == [["Eingabe"], ["Ausgabe"]]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Hub - do not use", {"Hub": "forbidden"}),
        ("Forbidden: Hub", {"Hub": "forbidden"}),
        ("NOT Hub", {"Hub": "forbidden"}),
        ("NOT AUS", {"NOT AUS": "preferred"}),
        ("~~Hub~~", {"Hub": "forbidden"}),
        ("Nabe, nicht Hub", {"Nabe": "preferred", "Hub": "forbidden"}),
        ("Nabe, nicht drehbar", {"Nabe, nicht drehbar": "preferred"}),
        ("Nabe statt Hub", {"Nabe": "preferred", "Hub": "forbidden"}),
        ("Nabe (instead of „Hub“)", {"Nabe": "preferred", "Hub": "forbidden"}),
        ("Nabe und nicht Hub", {"Nabe": "preferred", "Hub": "forbidden"}),
        ("moyeu, pas axe", {"moyeu, pas axe": "admitted"}),
        ("nicht Hub, sondern Nabe", {"nicht Hub, sondern Nabe": "admitted"}),
        ("Nabe, früher Hub", {"Nabe, früher Hub": "admitted"}),
        ("Nabe?", {"Nabe": "admitted"}),
        ("Nabe (tbc)", {"Nabe": "admitted"}),
        ("siehe Rad", {"siehe Rad": "admitted"}),
        ("Nabe bzw. Radnabe", {"Nabe": "preferred", "Radnabe": "admitted"}),
        ("Nabe|Radnabe", {"Nabe": "preferred", "Radnabe": "admitted"}),
        ("Rad\N{SOFT HYPHEN}nabe;\u200b", {"Radnabe": "preferred"}),
        ("do not use", {}),
        ("t.b.d.", {}),
    ],
)
def test_an_aside_in_a_cell_is_no_part_of_the_translation(read, cell, meant):
    (entry,) = read(f'en,de\nhub,"{cell}"').entries
    assert {each.text: each.usage for each in entry.translations} == meant


@pytest.mark.parametrize(
    ("term", "translation"),
    [("NOT gate", "NICHT Gatter"), ("Save?", "Speichern?"), ("see also", "siehe auch")],
)
def test_what_the_term_has_too_is_no_aside(term, translation):
    assert read_cell(translation, term) == [Reading(translation)]


def test_an_english_translation_with_of_is_one_translation():
    assert read_cell("degree of freedom", "Freiheitsgrad") == [Reading("degree of freedom")]


def test_an_acronym_may_have_a_digit_or_stand_before_a_dash():
    assert read_cell("two-factor authentication (2FA)")[0].acronym == "2FA"
    assert read_cell("DNS - Domain Name System") == [Reading("DNS", long_form="Domain Name System")]
