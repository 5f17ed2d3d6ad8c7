"""The whole job in Japanese and Chinese."""

import csv

import pytest
from rich.cells import cell_len

from tests.ingest.inputs import actions, memory
from tests.texts import counts

JAPANESE = """# 圧力調整弁

圧力調整弁を開いてから作業します。圧力調整弁は毎月点検します。次に、圧力調整弁の値を記録します。

USB ケーブルをサーバーに接続します。ＵＳＢケーブルが長い場合は、ｻｰﾊﾞｰを移動します。

サーバは東京都にあります。

第一章 総則
"""
TRADITIONAL = """# 快速支付系統

快速支付系統每天運作。銀行通過快速支付系統轉賬。請檢查快速支付系統的狀態。

CMU系統保存債券。用戶可以登入CMU系統。
"""


def rows(corpus, function, *arguments):
    return corpus.sql(f"SELECT * FROM {function}({', '.join(['%s'] * len(arguments))})", arguments)


@pytest.fixture
def japanese(corpus, write):
    corpus.ingest(write("a.md", JAPANESE), language="ja", label="job")
    corpus.rescore()
    return corpus


@pytest.mark.parametrize(
    ("language", "text", "term", "mixed"),
    [
        ("ja", JAPANESE, "圧力調整弁", "USB ケーブル"),
        ("zh", TRADITIONAL, "快速支付系統", "CMU系統"),
    ],
    ids=["ja", "zh"],
)
def test_from_a_manual_to_a_glossary(corpus, write, run, tmp_path, language, text, term, mixed):
    corpus.ingest(write("a.md", text), language=language, label="job")
    corpus.rescore()
    assert {term, mixed} <= {row["term"] for row in corpus.top(100)}
    (found,) = rows(corpus, "lookup", term)
    assert (found["term"], found["frequency"], found["status"]) == (term, 4, "undecided")
    assert [row["match"] for row in rows(corpus, "concordance", term)] == [term] * 4

    corpus.sql("SELECT accept(%s), set_translation(%s, 'en', 'the thing')", [term, term])
    assert rows(corpus, "lookup", term)[0]["status"] == "accepted"
    assert rows(corpus, "translations_of", term, "en")[0]["translation"] == "the thing"
    corpus.rescore()
    assert run("export", tmp_path / "g.tsv", "--format=deepl", "--in=job", "--to=en").status == 0
    assert (tmp_path / "g.tsv").read_text(encoding="utf-8").strip() == f"{term}\tthe thing"
    corpus.accept(mixed)
    assert run("export", tmp_path / "sheet.csv", "--accepted").status == 0
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig") as sheet:
        assert mixed in [row["term"] for row in csv.DictReader(sheet)]
    assert corpus.verify().ok


@pytest.mark.parametrize(
    ("typed", "frequency"),
    [
        ("サーバー", 3),
        ("ｻｰﾊﾞ", 3),
        ("usbケーブル", 2),
        ("ＵＳＢ　ケーブル", 2),
        ("圧力 調整弁", 4),
        ("京都", 0),
    ],
)
def test_sql_finds_a_term_in_any_spelling_but_not_inside_other_words(japanese, typed, frequency):
    assert sum(row["frequency"] for row in rows(japanese, "lookup", typed)) == frequency
    assert len(rows(japanese, "concordance", typed)) == frequency


def test_untranslated_english_gives_no_terms(japanese, write):
    english = "# Lens Flare\n\nLens Flare を選ぶ。DHCP を使う。<kbd>Lens Flare</kbd> を開く。"
    japanese.ingest(write("b.md", english))
    japanese.rescore()
    assert [row["term"] for row in japanese.top(100) if " " in row["term"]] == ["USB ケーブル"]
    assert japanese.lookup("DHCP")["probability"] > 0
    assert japanese.lookup("Lens Flare")["frequency"] == 3


def test_the_commonest_spelling_is_shown_in_a_table_that_lines_up(japanese, write, run):
    japanese.ingest(write("b.txt", "サーバーを止める。サーバーを動かす。"))
    assert japanese.lookup("サーバ")["term"] == "サーバー"
    japanese.rescore()
    assert japanese.lookup("サーバ")["term"] == "サーバー"
    up_to_the_point = [line.partition(".")[0] for line in run("top").out.splitlines()[1:]]
    assert len(set(map(cell_len, up_to_the_point))) == 1


def test_no_term_runs_across_a_space_between_kanji(japanese):
    assert rows(japanese, "concordance", "総則")
    assert not rows(japanese, "concordance", "章総則")


@pytest.mark.parametrize("by_sql", [False, True])
def test_an_entry_is_found_in_text_that_comes_later_however_that_is_cut(corpus, write, by_sql):
    corpus.ingest(write("a.txt", "请先阅读说明。"), language="zh")
    corpus.sql("SELECT accept('文件系统')") if by_sql else corpus.accept("文件系统")
    words = [("文件", "NOUN"), ("系统", "NOUN"), ("坏", "ADJ")]
    tagged = "".join(
        f"{n}\t{word}\t{word}\t{tag}\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        for n, (word, tag) in enumerate(words, 1)
    )
    corpus.ingest([write("b.txt", "请挂载文件系统。"), write("c.conllu", tagged)], label="job")
    corpus.rescore()
    assert corpus.sql("SELECT count(*) FROM ngrams WHERE lemmas ~ '^文件 ?系统$'") == [{"count": 2}]
    assert len(rows(corpus, "concordance", "文件系统")) == 2
    used = [row for row in rows(corpus, "terms_in", "job") if row["status"] == "accepted"]
    assert [(row["term"], row["frequency"]) for row in used] == [("文件系统", 1)] * 2


def test_a_term_with_no_word_is_refused_and_an_endless_one_is_quick(japanese, write):
    japanese.ingest(write("b.txt", "あ。ああ。あああ。ああああああ、あ あ。"))
    assert rows(japanese, "lookup", "あ" * 400) == rows(japanese, "lookup", "。・") == []


@pytest.mark.parametrize(
    ("language", "text"), [("ja", JAPANESE), ("zh", TRADITIONAL)], ids=["ja", "zh"]
)
def test_counts_equal_a_fresh_ingest(corpus, clone, write, language, text):
    corpus.ingest([write("a.md", text), other := write("b.txt", text[20:70])], language=language)
    revised = write("a.md", text.replace("。", "。**確認**。", 1))
    assert actions(corpus.ingest(revised)) == ["replaced"]
    corpus.remove(other)
    corpus.revert("last")
    with clone() as fresh:
        fresh.ingest([revised, other], language=language)
        assert counts(corpus) == counts(fresh)
        corpus.rebuild()
        assert counts(corpus) == counts(fresh)


def test_a_sister_product_in_japanese(corpus, write):
    corpus.ingest(write("a.md", JAPANESE), language="ja")
    sister = write("a.md", JAPANESE.replace("圧力調整弁", "温度センサ"))
    assert actions(corpus.ingest(sister)) == ["name reused"]


def test_a_suggestion_into_english(corpus, write):
    units = [
        ("安全弁を開きます。", "Open the safety valve."),
        ("安全弁が壊れています。", "The safety valve is broken."),
        ("毎月、安全弁を点検します。", "Inspect the safety valve every month."),
        ("毎月、圧力計を点検します。", "Inspect the pressure gauge every month."),
        ("圧力計が壊れています。", "The pressure gauge is broken."),
    ]
    tmx = memory(units, "xx").replace('"en"', '"ja"').replace('"xx"', '"en"')
    corpus.ingest(write("a.tmx", tmx), language="ja")
    corpus.rescore()
    assert corpus.suggest(["安全弁"], to="en")[0]["translation"] == "safety valve"
