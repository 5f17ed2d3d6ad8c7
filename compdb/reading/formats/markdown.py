"""Markdown: CommonMark with tables, footnotes and front matter."""

from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from compdb.reading.decoding import read_text
from compdb.reading.formats.html import html_blocks

_MARKDOWN = MarkdownIt().enable("table").use(front_matter_plugin)


def read(path: Path, language: str) -> list[str]:
    return html_blocks(_MARKDOWN.render(read_text(path)))
