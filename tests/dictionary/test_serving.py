"""What reaches an MT engine, by every way out."""

import io
import pickle

import pytest

from compdb.dictionary.files.meaning import Languages, read_cell
from compdb.dictionary.glossary.matches import prompt
from compdb.dictionary.serving import dictionary_version, load_served
from compdb.errors import NotFoundError, UsageError


@pytest.fixture
def enter(corpus):
    """Takes a term's translations as "de:Nabe" or "de:Hub:forbidden", and makes them in SQL."""

    def enter(term, *translations):
        for text in translations:
            values = [term, *f"{text}:preferred".split(":")[:3]]
            corpus.sql("SELECT set_translation(%s, %s, %s, %s)", values)

    return enter


@pytest.fixture
def export(corpus):
    def export(to="de", format="deepl", **options):
        file = io.BytesIO()
        report = corpus.export(file, format=format, to=to, **options)
        lines = file.getvalue().decode().replace("\t", "=").splitlines()
        return lines, {item.term: item.reason for item in report.skipped}, report.warnings

    return export


@pytest.fixture
def glossary(corpus, export):
    """The DeepL export and what it leaves out, once every other way out agrees with it."""

    def glossary(to="de", source=None):
        lines, skipped, _ = export(to, source=source)
        rows = corpus.sql("SELECT * FROM mt_glossary_for(%s, %s)", [to, source])
        assert sorted(f"{row['term']}={row['translation']}" for row in rows) == sorted(lines)
        served = load_served(corpus.store(), to, source).values()
        assert {f"{s.term}={s.translation}" for s in served if s.translation} == set(lines)
        for term in skipped if not source else ():
            rows = corpus.sql("SELECT * FROM translations_of(%s, %s)", [term, to])
            has_senses = len(corpus.entry(term)["senses"]) > 1
            assert has_senses or "preferred" not in [row["usage"] for row in rows]
        return sorted(lines), skipped

    return glossary


def test_the_view_follows_decisions_at_once(corpus, enter):
    def view(language):
        query = "SELECT term, translation FROM mt_glossary WHERE language = %s ORDER BY 1"
        return [tuple(row.values()) for row in corpus.sql(query, [language])]

    versions = {dictionary_version(corpus.store())}
    enter("hub", "de-DE:Nabe", "fr:moyeu")
    enter("blade", "de-DE:Blatt")
    versions.add(dictionary_version(corpus.store()))
    assert view("de") == view("de-DE") == [("blade", "Blatt"), ("hub", "Nabe")]
    enter("hubs", "de:Nabe:forbidden")
    corpus.sql("SELECT reject('blade')")
    versions.add(dictionary_version(corpus.store()))
    assert (view("de"), view("de-DE"), view("fr")) == ([], [], [("hub", "moyeu")])
    assert len(versions | {dictionary_version(corpus.store())}) == 3
    assert corpus.sql("SELECT usage FROM translations_of('blade')") == [{"usage": "admitted"}]


def test_a_term_that_is_not_to_be_translated_stands_for_itself(load, glossary):
    load("en,de,DNT\nAcme,,yes\nApple,Apfel,yes\n")
    lines, skipped = glossary()
    assert lines == glossary("en", "de")[0][:1] == ["Acme=Acme"]
    assert "Apfel" in skipped["Apple"]


def test_senses_that_differ_are_left_out_with_the_reason(load, glossary, export):
    load(
        "en,de,forbidden_de,domain\nkey,Schlüssel,Taste,locks\nkey,Taste,,keyboards\n"
        "mouse,Maus,,animals\nmouse,Maus,,computers\nhub,Hub,,networks\nhub,,Hub,wheels\n"
    )
    assert glossary() == (
        ["mouse=Maus"],
        {
            "key": "its senses differ: Schlüssel (locks), Taste (keyboards); choose with --domain",
            "hub": "Hub is also forbidden",
        },
    )
    assert export(domain="Keyboards")[0] == ["key=Taste", "mouse=Maus"]


def test_a_sense_that_is_held_back_does_not_leave_the_term_to_the_other(load, enter, glossary):
    load("en,de,domain\nkey,Schlüssel,locks\nkey,Taste,keyboards\nhub,Nabe,\n")
    enter("keys", "de:Taste:forbidden")
    assert glossary()[0] == ["hub=Nabe"]


def test_whole_cells_in_the_dictionary_are_read_as_meant(corpus, enter, export):
    enter("source code", "de:Quellcode; Quelltext")
    enter("log in (v.)", "de:anmelden")
    enter("Domain Name System (DNS)", "de:Domain-Namen-System (DNS)")
    enter("hub", "de:Hub; Nabe", "de:Hub:forbidden")
    enter("blade", "de:Klinge (veraltet)")
    enter("reduced tax", "de:Steuer (ermäßigt)")
    enter("Enter key", "de:Taste [Enter]")
    lines, skipped, (warning,) = export()
    assert sorted(lines) == [
        "Domain Name System=Domain-Namen-System",
        "Enter key=Taste [Enter]",
        "log in=anmelden",
        "source code=Quellcode",
    ]
    assert sorted(skipped) == ["blade", "hub", "reduced tax"]
    assert "'log in (v.)'" in warning
    in_sql = {row["term"] for row in corpus.sql("SELECT term FROM mt_glossary")}
    assert "source code" in in_sql and not in_sql & set(skipped)
    assert "anmelden=log in" in export("en", source="de")[0]


# A term, its cell, and what an engine gets.
CELLS = [
    ("hub", "Nabe statt Hub", "Nabe"),
    ("heat sink", "Kühlkörper (anstelle von Hitzesenke)", "Kühlkörper"),
    ("wheel", "roue au lieu de volant", "roue"),
    ("fan", "Lüfter, nicht Fan", "Lüfter"),
    ("sign in", "anmelden, nicht einloggen", None),
    ("blade", "nicht Klinge, sondern Blatt", None),
    ("rotor", "statt Läufer: Rotor", None),
    ("seal", "Dichtung, früher Siegel", None),
    ("cable", "Kabel (nicht Leitung)", None),
    ("use commas for decimals", "Komma statt Punkt verwenden", None),
    ("tabs instead of spaces", "Tabs statt Leerzeichen", "Tabs statt Leerzeichen"),
    ("flash memory", "Speicher, nicht flüchtig", "Speicher, nicht flüchtig"),
    ("source code", "Quellcode, Quelltext", "Quellcode"),
    ("screen", "Bildschirm/Monitor", "Bildschirm"),
    ("bolt", "Bolzen oder Schraube", "Bolzen"),
    ("pump", "Pumpe (f.) | Förderer", "Pumpe"),
    ("axle", "Achse, die", "Achse"),
    ("Greek extended", "Griechisch, Erweiterung", None),
    ("Bosnian Latin", "Bosnisch, Lateinisch", None),
    ("Hue-Saturation", "Farbton / Sättigung", None),
    ("Latin–Extended", "Lateinisch, Erweiterung", None),
    ("cabinet switch", "Schalter, Schaltschrank", None),
    ("type company state", "Geben Sie den Staat / die Region der Firma ein", None),
    ("hard disk", "disque dur, disque fixe", "disque dur"),
    ("power (0,1)", "exposant [0 ; 1]", "exposant [0 ; 1]"),
    ("two-factor login", "Zwei-Faktor-Anmeldung (2FA)", "Zwei-Faktor-Anmeldung"),
    ("book view", "Ansicht: Buch", "Ansicht: Buch"),
    ("front wheel", "Rad, vorne", "Rad, vorne"),
    ("health and safety", "Gesundheit, Sicherheit", "Gesundheit, Sicherheit"),
    ("on or off", "Ein / Aus", "Ein / Aus"),
    ("network protocol", "TCP/IP", "TCP/IP"),
    ("length (m)", "Länge (m)", "Länge (m)"),
    ("chromium", "Chrom (VI)", "Chrom (VI)"),
    ("emergency stop", "NOT AUS", "NOT AUS"),
    ("input; output", "Eingabe; Ausgabe", None),
    ("nut", "NOT Nuss", None),
    ("washer", "~~Wäscher~~", None),
    ("spring", "Verboten: Frühling", None),
    ("shaft", "siehe Achse", None),
    ("gear", "n/a", None),
]


def test_every_way_out_reads_a_cell_alike(corpus, glossary):
    for term, cell, _ in CELLS:
        corpus.set_translation(term, "de", cell)
    assert glossary()[0] == sorted(f"{term}={meant}" for term, _, meant in CELLS if meant)
    advice = corpus.glossary("de")
    for term, cell, meant in CELLS:
        assert meant == cell or cell not in prompt(advice.match(term))
        first = read_cell(cell, term)[:1]
        assert not meant or (first[0].text, first[0].may_be_list) == (meant, False)
    assert [each.kind for each in advice.check("a hub", "ein Hub")] == ["forbidden"]
    assert advice.check("the source code", "der Quelltext") == []
    assert "Quelltext=source code" in glossary("en", "de")[0]


def test_an_unclear_cell_of_an_import_is_in_no_prompt(corpus, load):
    load('en,de\nhub,"Nabe, früher Hub"\n')
    assert corpus.sql("SELECT usage FROM translations") == [{"usage": "admitted"}]
    assert prompt(corpus.glossary("de").match("a hub")) == ""


def test_an_import_keeps_whole_what_may_be_a_list(corpus, load, glossary, caplog):
    load('en,de\nGreek Extended,"Griechisch, Erweiterung"\nscreen,"Bildschirm, Monitor"\n')
    assert "line 2: 'Griechisch, Erweiterung' for 'Greek Extended'" in caplog.text
    stored = corpus.sql("SELECT translation FROM translations WHERE term = 'Greek Extended'")
    assert stored == [{"translation": "Griechisch, Erweiterung"}]
    lines, skipped = glossary()
    assert lines == ["screen=Bildschirm"]
    assert "Griechisch, Erweiterung" in skipped["Greek Extended"]
    advice = corpus.glossary("de")
    assert advice.check("Greek Extended", "Griechisch, Erweiterung") == []
    assert [each.kind for each in advice.check("Greek Extended", "Griechisch")] == ["missing"]


@pytest.mark.parametrize(
    ("to", "term", "cell"),
    [
        ("de", "heat sink", "Kühlkörper, Wärmesenke"),
        ("de-CH", "hard disk", "Festplatte / Plattenlaufwerk"),
        ("nl", "dialog box", "dialoogvenster, invulscherm"),
    ],
)
def test_an_import_parts_compounds_that_each_translate_a_phrase(corpus, load, to, term, cell):
    load(f'en,{to}\n{term},"{cell}"\n')
    stored = corpus.sql("SELECT translation, usage FROM translations ORDER BY usage DESC")
    words = cell.split()
    assert stored == [
        {"translation": words[0].rstrip(","), "usage": "preferred"},
        {"translation": words[-1], "usage": "admitted"},
    ]


def test_a_ban_that_may_be_a_list_holds_for_each_part(corpus, load):
    load('en,de,forbidden_de\nheat sink,Kühlkörper,"Hitzesenke, Wärmeloch"\n')
    found = corpus.glossary("de").check("a heat sink", "ein Kühlkörper oder Wärmeloch")
    assert [(each.kind, each.found) for each in found] == [("forbidden", "Wärmeloch")]


@pytest.mark.parametrize(
    ("language", "term", "cell", "meant"),
    [
        ("de", "Vorderrad", "wheel, front", None),
        ("de", "Nabe", "hub, boss", "hub"),
        ("de", "Festplatte", "hard disk, hard drive", "hard disk"),
        ("zh", "前轮", "wheel, front", None),
        ("fr", "ventilateur", "fan, blower", "fan"),
    ],
)
def test_a_compound_counts_as_several_words(corpus, language, term, cell, meant):
    connection = corpus.store(create=True).connection
    connection.execute("UPDATE compdb_internal.corpus SET language = %s", [language])
    query = "SELECT (compdb_internal.read_cell(%s, %s, 'preferred'))[1] ->> 'words'"
    assert connection.execute(query, [cell, term]).fetchone() == (meant,)
    assert read_cell(cell, term, Languages(language, "en"))[0].text == (meant or cell)


def test_a_ban_holds_inside_a_cell(enter, export):
    enter("hub", "de:Hub", "de:Hub; Achse:forbidden")
    enter("fan", "de:Fan; Lüfter", "de-DE:Fan; Lüfter:forbidden")
    enter("pump", "de:Pumpe")
    assert export()[0] == ["pump=Pumpe"]


def test_a_language_and_its_only_region_stand_for_each_other(enter, glossary):
    enter("hub", "de-CH:Nabe")
    enter("road", "de:Straße", "de-CH:Strasse")
    assert glossary()[0] == ["hub=Nabe", "road=Straße"]
    assert glossary("de-CH")[0] == ["hub=Nabe", "road=Strasse"]
    assert glossary("de-AT")[0] == ["road=Straße"]


def test_a_regions_ban_holds_for_it_and_for_the_whole_language(corpus, enter, glossary):
    enter("road", "de:Straße", "de-CH:Straße:forbidden")
    enter("pump", "de:Pumpe", "de-DE:Pumpe:forbidden")
    enter("hub", "de:Nabe", "de-AT:Nabe")
    assert glossary("de")[0] == ["hub=Nabe"]
    assert glossary("de-CH")[0] == ["hub=Nabe", "pump=Pumpe"]
    assert glossary("de-DE")[0] == ["hub=Nabe", "road=Straße"]
    # A check of German that names no region must not call Straße a mistake.
    served = load_served(corpus.store(), "de")
    assert served["road"].senses[0][1:4] == (None, ("Straße",), ())
    assert served["pump"].senses[0][1:4] == (None, (), ("Pumpe",))


def test_only_a_region_abroad_may_prefer_what_its_language_forbids(enter, glossary):
    enter("hub", "de:Nabe")
    enter("road", "de:Strasse:forbidden", "de-CH:Strasse", "de-DE:Strasse")
    assert glossary("de-CH")[0] == ["hub=Nabe", "road=Strasse"]
    assert glossary("de-DE")[0] == ["hub=Nabe"]


def test_a_ban_holds_under_an_equivalent_tag(enter, glossary):
    enter("hub", "nb:nav")
    enter("pump", "nb:pumpe", "no:pumpe:forbidden")
    assert glossary("nb-NO")[0] == glossary("nb")[0] == ["hub=nav"]


def test_a_ban_holds_for_other_spellings_until_they_are_split(corpus, enter, glossary):
    enter("safety glasses", "de:Schutzbrille", "de:sicherheitsglas:forbidden")
    enter("safety glass", "de:Sicherheitsglas")
    enter("safety-glasses", "de:Sicherheitsglas")
    lines, skipped = glossary()
    assert lines == ["safety glasses=Schutzbrille"]
    assert (
        skipped["safety glass"] == "Sicherheitsglas is forbidden for the spelling 'safety glasses'"
    )
    corpus.split("safety glass")
    assert glossary()[0] == ["safety glass=Sicherheitsglas", "safety glasses=Schutzbrille"]


def test_a_ban_on_other_capitals_or_for_a_name_bans_nothing_else(enter, glossary):
    enter("wireless network", "de:WLAN", "de:Wlan:forbidden")
    enter("wireless networks", "de:WLAN")
    enter("Windows", "de:Windows", "de:Fenster:forbidden")
    enter("window", "de:Fenster")
    assert glossary()[1] == {}


def test_amazon_gets_its_own_codes_and_several_languages(enter, export):
    enter("hub", "de-DE:Nabe", "fr-CA:moyeu", "zh-Hant:輪轂")
    enter("blade", "de-DE:Blatt")
    lines, skipped, _ = export("de-DE,fr-CA,zh-Hant", "amazon")
    assert lines == ["en,de,fr-CA,zh-TW", "blade,Blatt,,", "hub,Nabe,moyeu,輪轂"]
    assert list(skipped) == ["blade"]
    with pytest.raises(UsageError, match="both de-DE and de-AT 'de'"):
        export("de-DE,de-AT", "amazon")


def test_translators_are_not_offered_a_forbidden_word(corpus, enter, export):
    enter("heat pump", "de:Hitzepumpe:forbidden")
    enter("heat pumps", "de:Hitzepumpe", "de:WP:admitted")
    corpus.accept("heat pumps", note="Outdoors")
    assert export(format="omegat")[0][2] == "heat pumps=WP=Outdoors; Do not use: Hitzepumpe"
    with pytest.raises(NotFoundError, match="heat pumps: Hitzepumpe is forbidden"):
        export()


TERMBASE = """\
en,en,de,admitted_de,forbidden_de,fr,domain
heat sink,cooler,Kühlkörper,Kühler,Hitzesenke,dissipateur,
key,,Schlüssel,,,clé,locks
key,,Taste,,Schlüssel,touche,keyboards
castle,,Schloss,,,château,buildings
lock,,Schloss,,,serrure,locks
"""


def test_every_word_of_another_language_leads_to_the_preferred_term(load, glossary, export):
    load(TERMBASE)
    assert glossary("en", "de") == (
        [
            "Hitzesenke=heat sink",
            "Kühler=heat sink",
            "Kühlkörper=heat sink",
            "Schlüssel=key",
            "Taste=key",
        ],
        {"Schloss": "its senses differ: castle (buildings), lock (locks); choose with --domain"},
    )
    assert {"Kühler=dissipateur", "Schlüssel=clé", "Taste=touche"} < set(glossary("fr", "de")[0])
    assert "Schloss=lock" in export("en-GB", source="German", domain="locks")[0]
    assert "Kühler=cooler" in export("en", "omegat", source="de")[0]


def test_a_deprecated_synonym_is_never_the_target(corpus, load, glossary):
    load(
        "en,status,en,status,de\nmaster,deprecated,primary,,Primärknoten\nslave,deprecated,,,Knoten\n"
    )
    assert glossary("en", "de") == (
        ["Primärknoten=primary"],
        {"Knoten": "no preferred translation"},
    )
    (sense,) = pickle.loads(pickle.dumps(load_served(corpus.store(), "en", "de")))[
        "Primärknoten"
    ].senses
    assert (sense.preferred, sense.forbidden) == ("primary", ("master",))


def test_the_synonym_marked_preferred_is_the_target(load, glossary):
    load("en,usage,en,usage,de\ncooler,admitted,heat sink,preferred,Kühler\n")
    assert glossary("en", "de")[0] == ["Kühler=heat sink"]


def test_a_stored_translation_leads_to_its_entry(corpus, load, run):
    load(TERMBASE)
    assert run("dictionary", "show", "taste", "--json").json["term"] == "key"
    result = run("dictionary", "show", "Schloss")
    assert ("castle" in result.out, "'lock'" in result.err) == (True, True)
    assert corpus.sql("SELECT term FROM terms_translated_as('CHÂTEAU', 'fr-CA')") == [
        {"term": "castle"}
    ]
    assert corpus.terms_translated_as("château", "de") == []


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_sheet_from_another_language_is_not_imported_as_terms(corpus, load, run, tmp_path, name):
    load(TERMBASE)
    assert run("export", tmp_path / name, "--from", "de").status == 0
    assert "exported from another language" in run("dictionary", "import", tmp_path / name).err


def test_a_role_needs_no_more_than_the_right_to_read_the_views(corpus, enter):
    enter("hub", "de-DE:Nabe")
    role = f"{corpus.address.corpus}_engine"
    with corpus.store().connection.transaction(force_rollback=True):
        rows = corpus.sql(
            f"CREATE ROLE {role}; GRANT USAGE ON SCHEMA compdb TO {role};"
            f"GRANT SELECT ON mt_glossary, conflicts TO {role}; SET LOCAL ROLE {role};"
            "SELECT translation FROM mt_glossary WHERE language = 'de'"
            " UNION ALL SELECT translation FROM conflicts"
        )
    assert rows == [{"translation": "Nabe"}]
