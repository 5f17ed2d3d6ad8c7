"""Markdown: CommonMark with tables, footnotes, and what MkDocs, MyST and MDX add to it."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from compdb.text.reading.blocks import SPACED_GAP, Block
from compdb.text.reading.editing import substituted
from compdb.text.reading.formats.html import blocks_of_html
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.limits import MAX_MARKDOWN_NESTING, too_deep
from compdb.text.reading.parsing.decoding import read_text
from compdb.text.reading.parsing.html_elements import BLOCK_TAGS, VOID_TAGS
from compdb.text.reading.parsing.sphinx import holds_prose, role_text

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.M)
_SETTING = re.compile(r"""["']?[\w.@$-]+(?: \w+)?["']? ?:(?: |$)""")
_SENTENCE = re.compile(r"[A-Z]\S* .*[.!?]")
# MkDocs writes a tab as it does an admonition, but for the mark.
_TAB = re.compile(r'^([ \t]*)===[+!]{0,2} +(?=")', re.MULTILINE)
# Within these, text is indented to show the nesting, and only a fence makes code.
_COMPONENT = re.compile(
    r"^[ \t]*(?:</[A-Z][a-z]\w*>|<\w+ [^<>\n]*\bmarkdown\b|\{(?:%-?|\{[<%]) *(?:end|/)tab)", re.M
)
_MODULE_LINE = re.compile(r"""^import [^\n]* from ["'][^\n]*""", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}(.*)")
_DIRECTIVE_OPTIONS = re.compile(r"\A(?::[\w-]+:.*\n)+")
_TAG_NAME = re.compile(r"<(/?)([a-z][\w:-]*)", re.IGNORECASE)
_ANCHOR = re.compile(r"\{:? *#([^\s{}]++)[^{}]*\}\s*$")
# What site generators add: {{ variable }}, {% tag %}, {#anchor}, {: .class}, [!NOTE], :::note ...
_GENERATOR_SYNTAX = re.compile(
    r"\{\{[^{}\n]*\}\}|\{ ?[%#:.][^{}\n]*\}|\[![A-Z]+\]|^\[TOC\]$|:::+(?:[ ]?\{?[a-z-]+\}?)?"
    r"|^///+(?: [a-z-]+(?: \|)?|$)|^\([\w-]+\)=$",
    re.MULTILINE,
)


def read(path: Path, language: str) -> Iterator[Block]:
    # The parser would replace a NUL with U+FFFD.
    text = _without_front_matter(read_text(path, language).replace("\0", ""))
    for block in blocks_of_html(_html(_TAB.sub(r"\1!!! tab ", _MODULE_LINE.sub("", text)), 0)):
        anchor = _ANCHOR.search(block.text)
        yield substituted(
            block._replace(id=anchor[1]) if anchor else block, _GENERATOR_SYNTAX, SPACED_GAP
        )


def _without_front_matter(text: str) -> str:
    """Front matter is a list of settings. Anything else is prose between two rules."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    lines = [line for line in found[2].splitlines() if line and line[0] not in " \t#-[]{}"]
    is_prose = (
        all(map(_SENTENCE.fullmatch, lines))
        or not all(map(_SETTING.match, lines))
        or (found[2].startswith("\n") and lines[0][0].isupper())
    )
    return text if is_prose and found[1] == "---" else text[found.end() :]


def _html(text: str, depth: int) -> str:
    parser = _parser(indented_code=not _COMPONENT.search(text))
    environment: dict[str, Any] = {}
    tokens = parser.parse(text, environment)
    closed = {name.lower() for slash, name in _TAG_NAME.findall(text) if slash}
    for token in tokens:
        # Past its nesting limit the parser silently drops the text.
        if depth + token.level >= MAX_MARKDOWN_NESTING:
            raise too_deep(MAX_MARKDOWN_NESTING)
        if token.type == "fence" and (directive := _DIRECTIVE.match(token.info)):
            content = _directive_prose(directive[1], directive[2], token.content)
            token.type, token.content = "html_block", f"<div>{_html(content, depth + 1)}</div>"
        for child in token.children or ():
            if _is_placeholder(child, closed):
                child.content = SPACED_GAP
    return str(parser.renderer.render(tokens, parser.options, environment))


def _directive_prose(name: str, argument: str, content: str) -> str:
    if name == "include":
        report_inclusion(argument)
    if not holds_prose(name) or name in ("eval-rst", "raw"):
        return ""
    is_name = len(argument.split()) < 2 or ":" in name
    return f"{'' if is_name else argument.strip()}\n\n{_DIRECTIVE_OPTIONS.sub('', content)}"


def _is_placeholder(token: Token, closed: set[str]) -> bool:
    """Whether it is such as "<name>", which only looks like a tag."""
    tag = _TAG_NAME.match(token.content) if token.type == "html_inline" else None
    if tag is None:
        return False
    return all(tag[2].lower() not in names for names in (closed, BLOCK_TAGS, VOID_TAGS))


def _role_html(_: object, tokens: list[Token], place: int, *__: object) -> str:
    text, marking = role_text(tokens[place].meta["name"], tokens[place].content)
    tag = {"code": "code", "label": "kbd", "term": "dfn"}.get(marking or "", "span")
    return f"<{tag}>{escape(text)}</{tag}>"


@cache
def _parser(*, indented_code: bool) -> MarkdownIt:
    parser = (
        MarkdownIt(options_update={"maxNesting": MAX_MARKDOWN_NESTING + 1})
        .enable(["table", "strikethrough"])
        .use(footnote_plugin)
        .use(deflist_plugin)
        .use(admon_plugin)
        .use(tasklists_plugin)
        .use(myst_role_plugin)
        .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    )
    stand_ins = {"footnote_ref": "", "footnote_anchor": "", "s_open": "<del>", "s_close": "</del>"}
    for rule, markup in stand_ins.items():
        parser.add_render_rule(rule, lambda *_, markup=markup: markup)
    parser.add_render_rule("myst_role", _role_html)
    return parser if indented_code else parser.disable("code")
