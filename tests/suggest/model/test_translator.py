import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from compdb.suggest.model import spans
from compdb.suggest.model.memory import ListMemory
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Translator
from compdb.text.aligning.pairs import Pair

TEXTS = [
    segment.text
    for segment in etree.parse(Path(__file__).parents[3] / "examples/memory.tmx").iter("seg")
]
PAIRS = [
    Pair(language, TEXTS[unit], TEXTS[unit + place])
    for unit in range(0, len(TEXTS), 3)
    for place, language in ((1, "de"), (2, "fr"))
]
SOURCES = [
    "Open the print queue.",
    "The print queue is empty.",
    "Delete the document from the print queue now.",
    "Open the document.",
    "The document is empty.",
    "Delete the file now.",
]
TARGETS = {
    "zh": "打开打印队列。|打印队列为空。|"
    "立即从打印队列中删除文档。|打开文档。|文档为空。|立即删除文件。",
    "ja": "印刷キューを開きます。|印刷キューは空です。|今すぐ印刷キューから文書を削除します。|"
    "文書を開きます。|文書は空です。|今すぐファイルを削除します。",
    "es": "Abra la cola de impresión.|La cola de impresión está vacía.|"
    "Elimine ahora el documento de la cola de impresión.|Abra el documento.|"
    "El documento está vacío.|Elimine ahora el archivo.",
    "ru": "Откройте очередь печати.|Очередь печати пуста.|"
    "Удалите документ из очереди печати сейчас.|Откройте документ.|Документ пуст.|"
    "Удалите файл сейчас.",
    "id": "Buka antrean cetak.|Antrean cetak kosong.|Hapus dokumen dari antrean cetak sekarang.|"
    "Buka dokumen.|Dokumen kosong.|Hapus berkas sekarang.",
}


def translator(language, pairs=PAIRS):
    return Translator(ListMemory(pairs, "en", language))


def best(language, phrase, pairs=PAIRS):
    return [each.translation for each in translator(language, pairs).suggest(phrase)][:1]


@pytest.mark.parametrize(
    ("phrase", "german", "french"),
    [
        ("heat pump", "Wärmepumpe", "pompe à chaleur"),
        ("heat pumps", "Wärmepumpen", "pompes à chaleur"),
        ("heatsink", "Kühlkörper", "dissipateur thermique"),
        ("shut off valve", "Absperrventil", "vanne d'arrêt"),
        ("electronic expansion valve", "elektronisches Expansionsventil", "détendeur électronique"),
        ("hot water cylinder", "Warmwasserspeicher", "ballon d'eau chaude"),
        ("technician", "Techniker", "technicien"),
    ],
)
def test_the_first_suggestion_is_the_citation_form(phrase, german, french):
    assert (best("de", phrase), best("fr", phrase)) == ([german], [french])


@pytest.mark.parametrize(
    ("language", "translation"),
    [
        ("zh", "打印队列"),
        ("ja", "印刷キュー"),
        ("es", "cola de impresión"),
        ("ru", "очередь печати"),
        ("id", "antrean cetak"),
    ],
)
def test_any_language_can_be_the_target(language, translation):
    pairs = [
        Pair(language, *both) for both in zip(SOURCES, TARGETS[language].split("|"), strict=True)
    ]
    assert best(language, "print queue", pairs) == [translation]


@pytest.mark.parametrize("phrase", ["cable gland", "tank buffer", "", "…", "word " * 30])
def test_a_phrase_that_the_memory_lacks_gets_none(phrase):
    assert best("de", phrase) == []


@pytest.mark.parametrize("phrase", ["pump", "valve", "heat exchanger", "water cylinder"])
def test_a_longer_terms_translation_is_never_confident_for_its_part(phrase):
    assert all(each.confidence < 0.85 for each in translator("de").suggest(phrase))


def test_a_segment_that_is_the_term_alone_gives_its_target():
    pairs = [Pair("de", "Cable gland", "Kabelverschraubung")]
    assert best("de", "cable gland", pairs) == best("de", "cable gland", PAIRS + pairs)
    assert best("de", "cable gland", pairs) == ["Kabelverschraubung"]


def test_an_identifier_is_no_spelling_of_a_term():
    pairs = [Pair("de", f"Set HeatPump to {n}.", f"Setzen Sie HeatPump auf {n}.") for n in range(9)]
    assert [each.translation for each in translator("de", PAIRS + pairs).suggest("heat pump")] == [
        "Wärmepumpe"
    ]
    assert best("de", "HeatPump", PAIRS + pairs) == ["HeatPump"]


def test_a_very_long_pair_is_passed_over():
    pairs = [Pair("de", "cable gland " * 300, "Verschraubung " * 300)]
    assert best("de", "cable gland", pairs) == []


def test_numbers_in_a_phrase_must_agree():
    pairs = [
        Pair("de", f"Use a class {n} laser.", f"Nutzen Sie einen Klasse-{n}-Laser.")
        for n in range(99)
    ]
    assert best("de", "class 7 laser", PAIRS + pairs) == ["Klasse-7-Laser"]


def test_a_forbidden_translation_is_refused_in_any_inflection():
    suggested = translator("de").suggest("heat pump", ["Wärme-Pumpen"])
    assert not any("pumpe" in each.translation.lower() for each in suggested)


def test_order_and_repeats_change_nothing():
    shuffled = random.Random(1).sample(PAIRS * 2, 2 * len(PAIRS))
    for phrase in ("flow switch", "hot water", "open"):
        one, other = (translator("fr", pairs).suggest(phrase) for pairs in (PAIRS, shuffled))
        assert [each[:2] for each in one] == [each[:2] for each in other] != []


def test_a_span_is_found_in_a_pair_that_the_memory_lacks():
    source = "Drain the buffer tank slowly."
    targets = [
        "Entleeren Sie den Pufferspeicher langsam.",
        "Entleeren Sie den Puffertank langsam.",
        ".",
    ]
    places = [(Pair("de", source, target), 10, 21) for target in targets]
    [found] = translator("de").locate_each([("buffer tank", places)])
    assert [each.text for each in found] == ["Pufferspeicher", "Puffertank", ""]


def test_each_pair_of_a_phrase_gets_its_span():
    found = translator("de").alignments("expansion vessel")
    assert sorted(each.text for each in found) == [*["Ausdehnungsgefäß"] * 2, "Ausdehnungsgefäßes"]
    assert {each.key for each in found} == {translation_key("Ausdehnungsgefäß", "de")}


@settings(max_examples=60)
@given(
    st.sampled_from(["de", "fr", "nl", "ru", "ja", "xx"]),
    st.lists(st.text("aeßİ sn-'’.\"/1é漢のア\u0301\u00adы", max_size=20), min_size=3, max_size=3),
)
def test_any_text_is_taken(language, texts):
    before, phrase, target = texts
    pairs = [Pair(language, f"{before} {phrase}", target), Pair(language, phrase, before)]
    found = translator(language, pairs)
    assert sum(each.confidence for each in found.suggest(phrase)) <= 1.002
    assert all(each.text in each.target for each in found.alignments(phrase))
    assert len(found.locate_each([(phrase, [(pairs[0], 0, len(before))])])[0]) == 1


@pytest.mark.parametrize("language", ["de", "zh"])
def test_phrases_get_together_what_each_gets_alone(language, monkeypatch):
    pairs = [Pair("zh", *sides) for sides in zip(SOURCES, TARGETS["zh"].split("|"), strict=True)]
    asked = translator(language, PAIRS + pairs)
    phrases = ["heat pump", "no such thing", "print queue", "the", "buffer tank", "document", "!"]
    places = [(phrase, asked.uses(phrase)) for phrase in phrases]

    def summary(suggested, located):
        return (
            [[each[:3] for each in best] for best in suggested],
            [[each.target_span for each in own] for own in located],
        )

    alone = summary(map(asked.suggest, phrases), (asked.locate_each([each])[0] for each in places))
    assert sum(map(bool, alone[0])) >= 2
    monkeypatch.setattr(spans, "_MOST_PAIRS", 3)
    assert summary(asked.suggest_all(phrases), asked.locate_each(places)) == alone
    assert asked.suggest_all([]) == asked.locate_each([]) == asked.suggest_from_each([]) == []


def test_a_target_of_stop_words_has_no_span():
    pair = Pair("de", "Check the heat pump now.", "und der")
    asked = [("heat pump", [(pair, 10, 19)])]
    [[found]] = translator("de").locate_each(asked)
    assert found.target_span is None
    assert translator("de").suggest_from_each(asked) == [[]]
