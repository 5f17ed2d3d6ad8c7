"""Markdown: CommonMark with tables, footnotes, admonitions and front matter."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from compdb.reading.blocks import SPACED_GAP
from compdb.reading.formats.html import html_blocks
from compdb.reading.limits import MAX_MARKDOWN_NESTING, too_deep
from compdb.reading.parsing.decoding import read_text

_MARKDOWN = (
    MarkdownIt(options_update={"maxNesting": MAX_MARKDOWN_NESTING + 1})
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin)
    .use(deflist_plugin)
    .use(admon_plugin)
    .use(tasklists_plugin)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
)
for _rule, _html in {
    "footnote_ref": "",
    "footnote_anchor": "",
    "s_open": "<del>",
    "s_close": "</del>",
}.items():
    _MARKDOWN.add_render_rule(_rule, lambda *_, html=_html: html)

# What site generators add: {{ variable }}, {% tag %}, {#anchor}, {: .class}, [!NOTE] and :::note.
_GENERATOR_SYNTAX = re.compile(
    r"\{\{[^{}\n]*\}\}|\{[%#:.][^{}\n]*\}|\[![A-Z]+\]|:::+(?:[ ]?\{?[a-z-]+\}?)?"
)


def read(path: Path, language: str) -> list[str]:
    environment: dict[str, object] = {}
    # The parser would make a NUL visible.
    tokens = _MARKDOWN.parse(read_text(path, language).replace("\0", ""), environment)
    # Past its limit the parser drops the text without a word.
    if any(token.level >= MAX_MARKDOWN_NESTING for token in tokens):
        raise too_deep(MAX_MARKDOWN_NESTING)
    markup = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, environment)
    return [_GENERATOR_SYNTAX.sub(SPACED_GAP, block) for block in html_blocks(markup)]
