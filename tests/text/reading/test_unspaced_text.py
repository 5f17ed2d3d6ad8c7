"""Japanese and Chinese files, whose lines wrap anywhere."""

import pytest

WRAPPED = "请先挂载这个非常重要的大型文件系\n统，然后安装软件包并且检查所有设\n置是否正确。\n"
JAPANESE = "安全弁を開いてから、圧力計の値をもう一度確認してください。"


def texts(readers, path, language):
    (reading,) = readers(language).read([path])
    return reading.error or [block.text for block in reading.blocks()]


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.txt", "{}"),
        ("a.md", "{}"),
        ("a.rst", "{}"),
        ("a.html", "<meta charset=utf-8><p>{}</p>"),
        ("a.xml", "<book><para>{}</para></book>"),
    ],
)
def test_a_wrapped_line_adds_no_space(readers, write, name, frame):
    assert texts(readers, write(name, frame.format(WRAPPED)), "zh") == [WRAPPED.replace("\n", "")]


def test_a_heading_and_whole_sentences_stay_lines_of_their_own(readers, write):
    lines = ["取扱説明書", JAPANESE, JAPANESE]
    assert texts(readers, write("a.txt", "\n".join(lines)), "ja") == lines


def test_a_radical_is_read_as_the_character_that_it_looks_like(readers, write):
    assert texts(readers, write("a.txt", "\u2f42件"), "zh") == ["文件"]


def test_japanese_and_chinese_are_told_apart(readers, write):
    assert "it is in Japanese" in texts(readers, write("a.txt", JAPANESE), "zh")
    assert "it is in Chinese" in texts(readers, write("b.txt", WRAPPED), "ja")
    terms = ["圧力調整弁", "取扱説明書", "型式証明", "航空交通管制圏", "安全弁"]
    assert texts(readers, write("c.txt", "\n\n".join(terms)), "ja") == terms
