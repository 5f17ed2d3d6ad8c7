"""Japanese and Chinese text, cut by their segmenters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compdb.errors import UsageError
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.pipelines import pipeline_for, require_analyser
from compdb.text.analysis.sentences import split_block
from compdb.text.analysis.tagger import tagger
from compdb.text.analysis.tags import TAGS
from compdb.text.analysis.tokens import token_spans, word_count
from compdb.text.counting.identity import variant_key
from compdb.text.languages import segmenters


def tokens(text, language):
    return [text[start:end] for start, end in token_spans(text, language)]


@pytest.mark.parametrize(
    ("language", "cut"),
    [
        ("ja", "安全 弁 を 開い て から 、 USB ケーブル を 3.5 秒 待つ 。"),
        ("ja", "read-only な Ｃ＋＋ ファイル ・ 東京 都"),
        ("zh", "请 先 检查 CMU 系统 （ 支付 系统 ） 。"),
        ("zh", "請 先 檢查 CMU 系統 （ 支付 系統 ） 。"),
    ],
)
def test_words(language, cut):
    assert tokens(cut.replace(" ", ""), language) == cut.split()


@pytest.mark.parametrize("language", ["ja", "zh"])
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text("安全弁系統系统のをサーバｶﾞｰ・。 　aＢ1.-㍿ゞ゙𠮷😀\0\ud800", max_size=25))
def test_any_text_has_orderly_tokens_and_a_lemma_for_each(language, text):
    bounds = [bound for span in token_spans(text, language) for bound in span]
    assert bounds == sorted(bounds)
    assert "".join(tokens(text, language)) == "".join(text.split())
    (sentence,) = tagger(pipeline_for(language)).analyse([text])
    assert len(sentence.lemmas.split()) == len(sentence.tags) == len(sentence.offsets())


def test_a_text_longer_than_the_segmenter_takes():
    assert len(tokens("安全弁を開く" * 4000, "ja")) >= 16_000


def test_counters_and_words_of_grammar_are_no_nouns():
    (sentence,) = tagger(pipeline_for("ja")).analyse(["第2条の装置等は高圧ガスを使う"])
    nouns = [
        lemma
        for lemma, tag in zip(sentence.lemmas.split(), sentence.tags, strict=True)
        if TAGS[tag] == "NOUN"
    ]
    assert nouns == ["装置", "高圧", "ガス"]


@pytest.mark.parametrize(
    ("one", "other", "are_variants"),
    [
        ("サーバー", "サーバ", True),
        ("ｻｰﾊﾞｰ", "サーバ", True),
        ("ＵＳＢケーブル", "USB ケーブル", True),
        ("ファイル システム", "ファイルシステム", True),
        ("カバー", "カバ", False),
        ("ビール", "ビル", False),
    ],
)
def test_variants(one, other, are_variants):
    first, second = (variant_key(lemmatiser("ja").lemmas(term)) for term in (one, other))
    assert (first == second) == are_variants


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "ja",
            [
                "弁（以下「弁」という。）を開く。",
                "「止まれ。」と出たか？",
                "値は３．５だ．",
                "終了",
            ],
        ),
        ("zh", ["他说：“请关闭。”", "然后（见下。另见附录。）检查！", "完成"]),
    ],
)
def test_sentences(language, sentences):
    for space in ("", " "):
        assert list(split_block(space.join(sentences), language)) == sentences


def test_words_are_estimated_without_spaces():
    assert word_count("请先挂载文件系统然后安装软件") == 8
    assert word_count("Größe der Datei") == 3


@pytest.mark.parametrize(
    ("pipeline", "reason"),
    [
        ("zh_core_web_sm", "--language zh"),
        ("ja_core_news_sm", "--language ja"),
        ("th_any_model", "no spaces"),
        ("ko_core_news_sm", "particles"),
    ],
)
def test_a_pipeline_that_would_be_half_served_is_refused(pipeline, reason):
    with pytest.raises(UsageError, match=reason):
        pipeline_for(pipeline)


def test_a_missing_segmenter_is_named_with_its_extra(monkeypatch):
    def missing(name):
        raise segmenters.PackageNotFoundError(name)

    monkeypatch.setattr(segmenters, "version", missing)
    with pytest.raises(UsageError, match=r"needs sudachipy.*extra ja"):
        require_analyser("Japanese")
