import pytest

from compdb.text.languages import profile
from compdb.text.languages.citation import Attested


def cited(language, sentence, was_plural=False, is_plural=False, usage=()):
    before, text, after = sentence.replace("]", "[").split("[")
    last = "".join(before.lower().split()[-1:])
    return profile(language).cite(
        Attested(text, last, after, "", was_plural, is_plural, lambda: usage)
    )


@pytest.mark.parametrize(
    ("language", "sentence", "form"),
    [
        ("de", "mit einer [horizontalen Linie]", "horizontale Linie"),
        ("de", "des [elektronischen Expansionsventils]", "elektronisches Expansionsventil"),
        ("de", "am [oberen Rand]", "oberer Rand"),
        ("de", "des aktuellen [3D-Modells]", "3D-Modell"),
        ("de", "Hilfen für [Funktionsargumente]", "Funktionsargument"),
        ("de", "den [Dateinamen]", "Dateiname"),
        ("de", "in der [linken Spalte]", "linke Spalte"),
        ("de", "aus [unbekannter Quelle]", "unbekannte Quelle"),
        ("de", "[Logarithmische Regression]", "logarithmische Regression"),
        ("de", "im [Register Farben]", "Register Farben"),
        ("de", "die [Quelldaten]", "Quelldaten"),
        ("de", "[außerhalb des Endes]", "außerhalb des Endes"),
        ("de", "und [klicken dann auf OK]", "klicken dann auf OK"),
        ("de", "in [Großbuchstaben]", "Großbuchstabe"),
        ("de", "[Schalten] Sie die Pumpe aus, bevor Sie sie öffnen.", "ausschalten"),
        ("fr", "[Éteignez] la pompe.", "Éteindre"),
        ("nl", "in het [actieve venster]", "actief venster"),
        ("nl", "de [actieve cel]", "actieve cel"),
        ("ru", "из [диалогового окна]", "диалоговое окно"),
        ("ru", "в [текущей строке таблицы]", "текущая строка таблицы"),
        ("ru", "из [текстового файла]", "текстовый файл"),
    ],
)
def test_a_singular_loses_its_case(language, sentence, form):
    assert cited(language, sentence) == form


@pytest.mark.parametrize(
    ("language", "sentence", "singular", "plural"),
    [
        ("de", "in [leeren Feldern]", "leeres Feld", "leere Felder"),
        ("de", "in [eckigen Klammern]", "eckige Klammer", "eckige Klammern"),
        ("de", "die [Seiteneigenschaften]", "Seiteneigenschaft", "Seiteneigenschaften"),
        ("de", "die [logischen Operatoren]", "logischer Operator", "logische Operatoren"),
        ("de", "die [Regressionstypen]", "Regressionstyp", "Regressionstypen"),
        ("de", "von [Seitenumbrüchen]", "Seitenumbruch", "Seitenumbrüche"),
        ("fr", "les [traits horizontaux]", "trait horizontal", "traits horizontaux"),
        ("fr", "des [sauts de page manuels]", "saut de page manuel", "sauts de page manuels"),
        ("fr", "les [bases de données]", "base de données", "bases de données"),
        ("es", "las [opciones avanzadas]", "opción avanzada", "opciones avanzadas"),
        ("es", "los [colores de fondo]", "color de fondo", "colores de fondo"),
        ("pt", "os [botões verdes]", "botão verde", "botões verdes"),
        ("nl", "de [ongeldige namen]", "ongeldige naam", "ongeldige namen"),
        ("nl", "de [tekstvelden]", "tekstveld", "tekstvelden"),
        ("ru", "для [полей параметров]", "поле параметров", "поля параметров"),
    ],
)
def test_a_plural_takes_the_number_asked_for(language, sentence, singular, plural):
    assert cited(language, sentence, was_plural=True) == singular
    assert cited(language, sentence, was_plural=True, is_plural=True) == plural


def test_the_memory_tells_a_gender_that_the_word_does_not():
    assert cited("de", "im [heißen Flöz]", usage=["Das Flöz brennt."]) == "heißes Flöz"
    assert cited("de", "im [heißen Flöz]", usage=["Räumen Sie den Flöz."]) == "heißer Flöz"
