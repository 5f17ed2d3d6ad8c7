import pytest

from compdb.text.languages.wording import wording


def cut(text, language):
    return [text[word.start : word.end] for word in wording(language).words(text)]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("de", "Der Daten-Navigator (C++)", "Der Daten Navigator C++"),
        ("fr", "zone d’impression", "zone d impression"),
        ("nl", "de pagina's", "de pagina's"),
        ("zh-CN", "打开PDF文件。", "打 开 PDF 文 件"),
        ("ja", "印刷ダイアログを開く", "印 刷 ダイアログ を 開 く"),
        ("hi", "संवाद बॉक्स", "संवाद बॉक्स"),
    ],
)
def test_text_is_cut_into_words(language, text, words):
    assert cut(text, language) == words.split()


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("de", "horizontale Linie", "horizontalen Linien"),
        ("de-CH", "Menü", "Menüs"),
        ("fr", "trait horizontal", "Traits horizontaux"),
        ("nl", "pagina optie venster", "pagina's opties vensters"),
        ("es", "línea", "líneas"),
        ("ru", "диалоговое окно", "диалогового окна"),
        ("ja", "フォルダ", "フォルダー"),
        ("sl", "nastavitev", "nastavitve"),
    ],
)
def test_inflections_share_their_stems(language, one, other):
    assert wording(language).stems(one) == wording(language).stems(other)


def test_stop_words_are_known_also_without_a_profile():
    assert wording("de").is_stop_word("Der")
    assert not wording("de").is_stop_word("DES")
    assert wording("uk").is_stop_word("на")
    assert not wording("tlh").is_stop_word("qapla")
