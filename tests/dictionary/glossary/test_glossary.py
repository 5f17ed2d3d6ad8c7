import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.glossary import glossary_of
from compdb.dictionary.glossary.matches import prompt, tagged


def glossary(source, target, words):
    """A value is a translation, or a list of senses."""
    terms = {
        term: ServedTerm(term, value, None, (ServedSense(preferred=value),))
        if isinstance(value, str)
        else ServedTerm(term, value[0].preferred if len(value) == 1 else None, None, tuple(value))
        for term, value in words.items()
    }
    return glossary_of(source, target, terms)


ENGLISH = glossary(
    "en",
    "de",
    {
        "heat sink": [ServedSense(1, "Kühlkörper", ("Kühler",), ("Hitzesenke",))],
        "valve": "Ventil",
        "relief valve": "Überdruckventil",
        "driver's seat": "Fahrersitz",
        "tighten": "anziehen",
        "switch off": "ausschalten",
        "pump": "Pumpe",
        "R&D": "FuE",
        "key": [
            ServedSense(2, "Taste", domain="IT", definition="A button\nof a keyboard"),
            ServedSense(2, "Schlüssel", forbidden=("Taste",), definition="Opens a lock"),
        ],
    },
)
GERMAN = glossary(
    "de",
    "en",
    {
        "Sparkonto": "savings account",
        "Girokonto": "current account",
        "Netzkabel": "power cord",
        "Ventil": "valve",
        "Druck": "pressure",
        "Weg": "path",
        "drucken": "print",
        "melden": "report",
        "anmelden": "log in",
        "anziehen": "tighten",
        "rote Taste": "red button",
    },
)


def spelled(glossary, text):
    return [(each.term, text[each.start : each.end]) for each in glossary.match(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open both relief valves.", [("relief valve", "relief valves")]),
        ("A valve-like part", [("valve", "valve")]),
        ("(heat and wash sinks)", [("heat sink", "heat and wash sinks")]),
        ("heat- or cold-sinks", [("heat sink", "heat- or cold-sinks")]),
        ("heat and the sink", []),
        ("The valve's seat", [("valve", "valve")]),
        ("The driver’s seats", [("driver's seat", "driver’s seats")]),
        (
            "It is tightened, then switched off.",
            [("tighten", "tightened"), ("switch off", "switched off")],
        ),
        ("Water is pumped past a tightened nut.", []),
        ("😀\t<b>Valve</b>", [("valve", "Valve")]),
        ('The <g id="1">heat</g> sink', [("heat sink", "heat</g> sink")]),
        ("<b>V</b>alve", [("valve", "V</b>alve")]),
        ("heat&nbsp;sink of R&amp;D", [("heat sink", "heat&nbsp;sink"), ("R&D", "R&amp;D")]),
        ('<a href="x" title="valve">{pump} %(valve)s ${key}</a>', []),
        ('<ph id="1">&lt;valve/&gt;</ph> <td>heat</td><td>sink</td>', []),
        ("See https://example.org/?part=valve#pump or valve@example.org.", []),
        ("%d valves, a<b", [("valve", "valves")]),
        ("{pump, plural, one {valve} key {# valves}}", [("valve", "valve"), ("valve", "valves")]),
        ("{n, select, a {heat} other {sink}}", []),
    ],
)
def test_offsets_are_into_the_string_as_given(text, expected):
    assert spelled(ENGLISH, text) == expected


PIECES = [
    "valve",
    "heat",
    "sink",
    " ",
    " ",
    "<b>",
    "</b>",
    "<x/>",
    "{0}",
    "&amp;",
    "'s",
    "…",
    "\n",
    "ß",
]


@settings(max_examples=200)
@given(*[st.lists(st.sampled_from(PIECES), max_size=12).map("".join)] * 2)
def test_any_markup_gives_spans_of_words_and_survives_tagging(source, target):
    matches = ENGLISH.match(source)
    for each in matches:
        assert source[each.start].isalpha() and source[each.end - 1].isalpha()
    for code in ("<b>", "</b>", "<x/>", "{0}"):
        assert tagged(source, matches).count(code) == source.count(code)
    for finding in ENGLISH.check(source, target):
        assert finding.found == (finding.target_span and target[slice(*finding.target_span)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("an den roten Tasten", [("rote Taste", "roten Tasten", "plain")]),
        ("alle Sparkonten", [("Sparkonto", "Sparkonten", "plain")]),
        ("die großen Schließventile", [("Ventil", "ventile", "in compound")]),
        ("das Ventil-Gehäuse", [("Ventil", "Ventil", "in compound")]),
        (
            "Spar- und Girokonten",
            [("Sparkonto", "Spar- und Girokonten", "elided"), ("Girokonto", "Girokonten", "plain")],
        ),
        ("Netzteil und -kabel", [("Netzkabel", "Netzteil und -kabel", "elided")]),
        ("Melden Sie sich jetzt an.", [("anmelden", "Melden", "conjugated")]),
        ("Melden Sie es an uns.", [("melden", "Melden", "plain")]),
        ("Er zog sie an und ging.", [("anziehen", "zog", "conjugated")]),
        ("Sie wird angezogen.", [("anziehen", "angezogen", "plain")]),
        ("Drücken Sie den Ventilator weg.", []),
        ("Der Drucker steht.", []),
        ("Hilfe beim Drucken", [("drucken", "Drucken", "plain")]),
        ("ventilgesteuert", [("Ventil", "ventil", "in compound")]),
        ("Drucken Sie es.", [("drucken", "Drucken", "plain")]),
    ],
)
def test_german_terms_are_found_as_translations_are(text, expected):
    found = [(each.term, text[each.start : each.end], each.form) for each in GERMAN.match(text)]
    assert found == expected


@pytest.mark.parametrize(
    ("language", "term", "text", "expected"),
    [
        ("ru", "диалоговое окно", "Список диалоговых окон", "диалоговых окон"),
        ("ru", "стол", "Высокий столб", None),
        ("de", "Anteil %", "Der Anteil steigt", None),
        ("pl", "błąd", "Opis błędu", "błędu"),
        ("fr", "nom de fichier", "Les noms du fichier", "noms du fichier"),
        ("zh", "文件系统", "请挂载文件系统。", "文件系统"),
        ("ja", "ログ", "ダイアログとログ", "ログ"),
        ("ja", "ログ", "サーバーログを開く", "ログ"),
        ("ja", "サーバ", "サーバーログを開く", "サーバー"),
        ("ja", "サーバー", "このｻｰﾊﾞは", "ｻｰﾊﾞ"),
        ("ja", "ビル", "ビールを飲む", None),
        ("ja", "カバー", "カバを見る", None),
        ("ja", "USB ケーブル", "付属のＵＳＢケーブルを", "ＵＳＢケーブル"),
        ("ja", "京都", "東京都に住む", None),
        ("ja", "京都", "京都府に住む", "京都"),
        ("ja", "温度計", "温度計測を行う", None),
        ("ja", "表", "結果を表示する", None),
        ("ja", "取り外す", "ねじを取り外します。", "取り外"),
        ("zh", "软件包", "该软件包含文件。", None),
        ("zh", "软件包", "请用软件包管理器。", "软件包"),
        ("zh", "数据", "打开数据库。", None),
        ("zh-Hant", "公平值", "物業按公平值列帳。", "公平值"),
        ("zh-Hant", "軟體包", "這個軟體包含檔案。", None),
        ("zh-Hant", "CMU系統", "透過CMU 系統交收", "CMU 系統"),
    ],
)
def test_any_language_can_be_the_source(language, term, text, expected):
    found = spelled(glossary(language, "en", {term: "thing"}), text)
    assert found == ([(term, expected)] if expected else [])


def test_a_part_of_a_compound_that_lacks_its_translation_is_a_warning():
    def severities(source):
        return [(each.kind, each.severity) for each in GERMAN.check(source, "Open the flap.")]

    assert severities("Sicherheitsventil öffnen.") == [("missing", "warning")]
    assert severities("Rote und grüne Tasten") == [("missing", "warning")]
    assert severities("Netzteil und -kabel") == [("missing", "error")]
    assert severities("Sicherheitsventil und Ventil öffnen.") == [("missing", "error")]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("{n, plural, one {Ein Kühlkörper} other {# Kühlkörper}} am Ventil", []),
        ("{n, plural, =1 {Kühlkörper am Ventil} other {# Kühlkörper am Ventil}}", []),
        ("{n, plural, one {Ding} other {# Kühlkörper}} am Ventil", [("A heat sink", None)]),
        ("{n, plural, one {Kühler} few {# Dinge} other {# Kühler}} am Ventil", [("# heat", None)]),
        ("{n, plural, one {Hitzesenke} other {Kühler}} am Ventil", [("A heat sink", "Hitzesenke")]),
        ("{n, plural, one {Kühler} other {# Kühler}} am Hahn", [("e valve", None)]),
        ("{n, plural, other {Kühler} other {Dinge}} am Ventil", [("# heat", None)]),
    ],
)
def test_each_branch_of_a_plural_is_checked(target, expected):
    source = "{n, plural, one {A heat sink} other {# heat sinks}} at the valve"
    findings = ENGLISH.check(source, target)
    assert [(each.source, each.target) for each in findings] == [(source, target)] * len(expected)
    assert [(each.source_span[0], each.found) for each in findings] == [
        (source.index(words) + 2, found) for words, found in expected
    ]


def test_choices_may_be_nested_to_any_depth():
    message = "{g, select, female {{n, plural, one {%s} other {%s}}} other {%s}}"
    source = message % ("her pump", "her pumps", "pumps")
    assert ENGLISH.check(source, message % ("ihre Pumpe", "ihre Pumpen", "Pumpen")) == []
    assert len(ENGLISH.check(source, message % ("ihr Rad", "ihre Pumpen", "Pumpen"))) == 1
    assert len(ENGLISH.check("{n, plural, other {" * 5_000 + "a pump", "ein Rad")) == 1


def test_an_ellipsis_on_both_sides_translates_both_terms():
    assert GERMAN.check("Spar- und Girokonten", "savings and current accounts") == []
    (finding,) = GERMAN.check("Spar- und Girokonten", "savings and cash accounts")
    assert finding.term == "Girokonto"


def test_a_translation_inside_markup_or_an_address_does_not_count():
    target = 'Der <a title="Ventil">Hahn</a> steht auf https://example.org/ventil.'
    assert [each.kind for each in ENGLISH.check("The valve", target)] == ["missing"]
    (finding,) = ENGLISH.check("<i>The</i> heat sink", "<i>Die</i> <b>Hitze</b>senke")
    assert (finding.source_span, finding.found) == ((11, 20), "Hitze</b>senke")


@pytest.mark.parametrize("target", ["", "<x/>", "Clean the valve and the pump."])
def test_an_untranslated_segment_is_one_finding(target):
    source = "Clean the valve and the pump."
    (finding,) = ENGLISH.check(source, target)
    assert (finding.kind, finding.term) == ("untranslated", None)
    # Release 0.2.0 had a finding for each term, and people have dismissed those.
    ids = [finding._replace(term=term).id for term in ("valve", "pump")]
    assert replace(ENGLISH, dismissed=frozenset(ids[:1])).check(source, target)
    assert not replace(ENGLISH, dismissed=frozenset(ids)).check(source, target)


@pytest.mark.parametrize(
    ("language", "text"), [("ja", "電源を切る"), ("zh", "关闭"), ("ru", "Нажмите на кнопку.")]
)
def test_a_copy_of_any_source_language_is_untranslated(language, text):
    assert [each.kind for each in glossary(language, "en", {}).check(text, text)] == [
        "untranslated"
    ]
    assert glossary(language, "en", {}).check("USB 3.0", "USB 3.0") == []


def test_a_long_segment_is_judged_as_its_sentences_are():
    source, target = "Tighten the relief valve. " * 400, "Ziehen Sie das Überdruckventil an. " * 400
    assert ENGLISH.check(source, target) == []
    (finding,) = ENGLISH.check(source + "Clean the heat sink.", target + "Die Hitzesenke.")
    assert (finding.kind, finding.found) == ("forbidden", "Hitzesenke")


def test_it_is_immutable_and_can_be_pickled_after_use():
    assert GERMAN.check("Das Ventil", "The flap")
    copy = pickle.loads(pickle.dumps(GERMAN))
    assert copy.match("Das Ventil") == GERMAN.match("Das Ventil")
    assert not GERMAN.admitting("Ventil", "flap").check("Das Ventil", "The flaps")
    assert GERMAN.check("Das Ventil", "The flap")
    with pytest.raises(FrozenInstanceError):
        GERMAN.language = "fr"


def test_a_prompt_has_definitions_only_where_senses_compete():
    assert prompt(ENGLISH.match("A key, a heat sink and a heat sink.")).splitlines()[1:] == [
        '- "key", by its meaning here:',
        '  - (IT) A button of a keyboard: "Taste"',
        '  - Opens a lock: "Schlüssel"; never "Taste"',
        '- "heat sink": "Kühlkörper"; never "Hitzesenke"',
    ]
    assert prompt(ENGLISH.match("Nothing here.")) == ""


def test_tags_replace_the_terms_that_have_one_translation():
    text = "The key, the <b>heat</b> sink and {n} valves"
    assert tagged(text, ENGLISH.match(text), "[{source}|{translation}]{}") == (
        "The key, the <b>[heat sink|Kühlkörper]{}</b> and {n} [valves|Ventil]{}"
    )
    assert tagged("A valve", ENGLISH.match("A valve")) == (
        "A <term_start> <term_mask> <term_end> Ventil <trans_end>"
    )


def test_with_a_target_only_what_it_really_uses_is_matched():
    matches = ENGLISH.match("The key, heat sink and valve", "Schlüssel, Kühler und Hahn")
    assert [(each.term, each.translation) for each in matches] == [
        ("key", "Schlüssel"),
        ("heat sink", "Kühler"),
    ]


NOUNS = glossary("en", "de", {"split": "Teilbuchung", "file": "Datei", "double click": "Klick"})


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Split the payment.", []),
        ("You can split a payment. File your copy.", []),
        ("Double click the icon to split the file.", ["file"]),
        ("Give each split a memo.", ["split"]),
        ("Splits that differ are red.", ["split"]),
        ("Add it to files the user owns.", ["file"]),
        ("Open the file the wizard made.", ["file"]),
        ("File: the name", ["file"]),
        ("Go to File the first time.", ["file"]),
    ],
)
def test_an_engine_does_not_get_a_nouns_translation_for_a_verb(text, terms):
    assert [match.term for match in NOUNS.match(text)] == terms


@pytest.mark.parametrize(
    ("language", "sense", "is_given"),
    [
        ("de", ServedSense(preferred="Aufteilen"), True),
        ("de", ServedSense(preferred="Teilbuchung", admitted=("aufteilen",)), True),
        ("de", ServedSense(preferred="Posten", part_of_speech="noun"), False),
        ("de", ServedSense(preferred="split", do_not_translate=True), True),
        ("fr", ServedSense(preferred="répartition"), False),
        ("fr", ServedSense(preferred="mettre à part"), True),
        ("ja", ServedSense(preferred="分割"), True),
        ("sv", ServedSense(preferred="dela"), True),
    ],
)
def test_a_translation_that_may_serve_for_the_verb_is_given(language, sense, is_given):
    assert bool(glossary("en", language, {"split": [sense]}).match("Split the bill.")) == is_given
