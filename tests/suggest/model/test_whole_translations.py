import pytest

from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair


def suggested(language, phrase, pairs):
    memory = ListMemory([Pair(language, *pair) for pair in pairs], "en", language)
    return Translator(memory).suggest(phrase)


@pytest.mark.parametrize(
    ("language", "phrase", "source", "target", "expected"),
    [
        ("de", "Unsigned", "Unsigned", "Nicht signiert", "Nicht signiert"),
        ("de", "unsigned", "Unsigned:", "Nicht signiert:", "nicht signiert"),
        ("de", "every other day", "Every other day", "Jeden 2. Tag", "jeden 2. Tag"),
        (
            "de",
            "in or out tray",
            "In or Out Tray…",
            "Ein- oder Ausgabefach …",
            "Ein- oder Ausgabefach",
        ),
        ("de", "gross price", "Gross Price", "Preis inkl. MwSt.", "Preis inkl. MwSt."),
        ("de", "fixed cost", "Fixed Cost", "Feste Kosten (netto)", "feste Kosten (netto)"),
        ("de", "spare part", "SPARE PART", "ERSATZTEIL", "Ersatzteil"),
        ("pt", "bank account", "Bank Account", "Conta Bancária", "conta bancária"),
        ("fr", "USB cable", "USB Cable:", "Câble USB\u00a0:", "câble USB"),
        ("fr", "Joule effect", "Joule effect", "Effet Joule", "Effet Joule"),
        ("tr", "heater", "Heater", "Isıtıcı", "ısıtıcı"),
        ("ja", "unused", "Unused", "使われていない", "使われていない"),
    ],
)
def test_a_segment_that_is_the_term_gives_its_whole_target(
    language, phrase, source, target, expected
):
    first = suggested(language, phrase, [(source, target)])[0]
    assert (first.translation, first.confidence > 0.85) == (expected, True)


def test_it_outweighs_any_number_of_guesses_but_is_not_sure_against_them():
    pairs = [(f"Open tray {n} now.", f"Öffnen Sie jetzt Fach {n}.") for n in range(300)]
    pairs += [(f"Open door {n} now.", f"Öffnen Sie jetzt Tür {n}.") for n in range(300)]
    first, second, *_ = suggested("de", "tray", [*pairs, ("Tray", "Schublade")])
    assert (first.translation, second.translation) == ("Schublade", "Fach")
    assert first.confidence < 0.85


def test_it_is_not_sure_against_more_pairs_that_have_a_part_of_it():
    pairs = [(f"Open tray {n} now.", f"Öffnen Sie jetzt Fach {n}.") for n in range(3)]
    pairs += [(f"Open door {n} now.", f"Öffnen Sie jetzt Tür {n}.") for n in range(3)]
    first, *_ = suggested("de", "tray", [*pairs, ("Tray", "Fachauswahl")])
    assert (first.translation, first.confidence < 0.85) == ("Fachauswahl", True)


@pytest.mark.parametrize(
    ("phrase", "label", "word", "expected"),
    [("footer", "Fußzeilen", "Fußzeile", "Fußzeile"), ("search", "Suchen", "Suche", "Suchen")],
)
def test_a_plural_label_gives_the_singular_that_the_memory_uses(phrase, label, word, expected):
    pairs = [(phrase.title(), label), (f"The {phrase} is empty.", f"Die {word} ist leer.")]
    assert suggested("de", phrase, pairs)[0].translation == expected


def test_rival_segments_share_the_confidence():
    found = suggested("de", "open", [("Open", "Offen"), ("Open", "Geöffnet")])
    assert {each.translation for each in found} == {"offen", "geöffnet"}
    assert found[0].confidence < 0.85


def test_a_number_or_a_placeholder_makes_a_segment_more_than_the_term():
    pairs = [("Tray 2", "Fach Nummer 2"), ("Tray …", "Fach namens …"), ("Tray", "Fach")]
    assert suggested("de", "tray", pairs)[0][:2] == ("Fach", 0.96)


SIGNED = [
    ("The letter is signed.", "Der Brief ist signiert."),
    ("The form is signed.", "Das Formular ist signiert."),
    ("The form is empty.", "Das Formular ist leer."),
    ("The letter is not empty.", "Der Brief ist nicht leer."),
    ("The form is not here.", "Das Formular ist nicht hier."),
]


@pytest.mark.parametrize("phrase", ["unsigned", "not signed"])
def test_a_negation_is_never_dropped(phrase):
    pairs = [(f"The {a} is {phrase}.", f"{b} ist nicht signiert.") for a, b in
             (("letter", "Der Brief"), ("form", "Das Formular"))]  # fmt: skip
    assert [each.translation for each in suggested("de", phrase, SIGNED + pairs)][:1] == [
        "nicht signiert"
    ]
    apart = [(f"The letter is {phrase}.", "Signiert ist der Brief leider nicht.")]
    assert "signiert" not in [
        e.translation.lower() for e in suggested("de", phrase, SIGNED + apart)
    ]


def test_a_negation_is_never_added():
    pairs = [("The letter is not valid.", "Der Brief ist ungültig.")]
    assert suggested("de", "valid", SIGNED + pairs) == []


def test_no_suggestion_is_half_a_word():
    pairs = [("The form is balanced.", "Das Formular ist ausgeglichen.")]
    assert suggested("de", "balanced", SIGNED + pairs)[0].translation == "ausgeglichen"
    pairs = [("Set the start or end time.", "Setzen Sie die Start- oder Endzeit.")]
    assert "Start" not in [each.translation for each in suggested("de", "start", SIGNED + pairs)]


def test_a_negation_beyond_a_placeholder_is_not_dropped():
    pairs = [("… disabled", "Nicht … aktiv"), ("Disabled", "Nicht … aktiv")]
    assert "aktiv" not in [each.translation for each in suggested("de", "disabled", pairs)]
