"""reStructuredText, with stand-ins for the roles and directives of Sphinx."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import directives, roles
from docutils.parsers.rst.languages import en as standard

from compdb.text.reading.blocks import SPACED_GAP, Block, Kind, Marking
from compdb.text.reading.formats.html import blocks_of_html
from compdb.text.reading.inclusions import report_inclusion
from compdb.text.reading.parsing import markup
from compdb.text.reading.parsing.decoding import read_text
from compdb.text.reading.parsing.markup import BlockBuilder, Meaning, Role
from compdb.text.reading.parsing.sphinx import holds_prose, role_text
from compdb.text.reading.unread import report_unread

_ROLES = markup.roles(
    inline="abbreviation acronym emphasis inline reference strong subscript target title_reference",
    superscript="superscript",
    code="literal",
    gap="citation_reference image math problematic raw",
    unseen="comment decoration footnote_reference label literal_block doctest_block math_block "
    "meta option_group substitution_definition",
)
_KINDS: dict[str, Kind] = markup.named(
    ("heading", "rubric subtitle title"),
    ("item", "definition_list_item field list_item option_list_item"),
    ("cell", "tbody"),
    ("table head", "thead"),
    ("caption", "caption"),
)
_MARKINGS: dict[str, Marking] = markup.named(("term", "term"), ("emphasis", "emphasis strong"))
_ROLE_NAME = re.compile(r":([\w.:+-]{1,60}):`|`:([\w.:+-]{1,60}):")
_DIRECTIVE_NAME = re.compile(r"\.\. +(?:\|[^|\n]{1,100}\| +)?([\w.:+-]{1,60}?) ?::(?!\S)")
_WITHOUT_ARGUMENTS = {"glossary", "seealso", "todo"}
# Sphinx gives these another meaning or more options, or docutils would open a file for them.
_LENIENT = {"class", "code", "code-block", "contents", "include", "math", "raw", "sourcecode"}
_ERROR = 3  # docutils' level
_TITLED = {"card", "dropdown", "grid-item-card", "group-tab", "tab", "tab-item"}
_VERSION_NOTES = ("version", "deprecated")


def read(path: Path, language: str) -> list[Block]:
    text = read_text(path, language)
    _register_stand_ins(text)
    settings = frontend.get_default_settings(rst.Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5
    settings.syntax_highlight = "none"
    settings.line_length_limit = len(text) * settings.tab_width
    # Parsing alone, without docutils' transforms, expands no substitution.
    document = utils.new_document("document", settings)
    rst.Parser().parse(text, document)
    builder = BlockBuilder()
    _walk(document, document, builder)
    return builder.finish()


def _walk(parent: nodes.Element, document: nodes.document, builder: BlockBuilder) -> None:
    for node in parent.children:
        if isinstance(node, nodes.Text):
            builder.add(node.astext())
        elif isinstance(node, nodes.substitution_reference):
            builder.add(_substitution(document.substitution_defs.get(node["refname"])))
        elif isinstance(node, nodes.system_message):
            _report_loss(node)
        elif builder.enter(_meaning(node)):
            _walk(node, document, builder)
            builder.leave()


def _meaning(node: nodes.Element) -> Meaning:
    name = node.tagname
    kind = "caption" if name == "title" and node.parent.tagname == "table" else _KINDS.get(name)
    # A label names what follows it. Other ids are made from a title's words, in its language.
    is_label = name == "target" and not node.hasattr("refuri") and not node.hasattr("refname")
    return Meaning(
        _ROLES.get(name, Role.BLOCK),
        kind,
        node.get("marking") or _MARKINGS.get(name),
        next(iter(node["names"]), None) if is_label else None,
    )


def _report_loss(message: nodes.system_message) -> None:
    """docutils moves the source that it cannot parse into its message."""
    cause = message.children[0].astext().partition("\n")[0].rstrip(":.")
    if "deactivated" in cause:  # a table from a file
        report_inclusion()
    elif message["level"] >= _ERROR and any(message.findall(nodes.literal_block)):
        report_unread(
            f"the markup near line {message.get('line', '?')} ({cause[:80]})", "Correct it"
        )


def _substitution(definition: nodes.Element | None) -> str:
    if definition is None or not all(isinstance(part, nodes.Text) for part in definition.children):
        return SPACED_GAP
    text = definition.astext()
    return text if len(text) <= 200 else SPACED_GAP


def _register_stand_ins(text: str) -> None:
    for name in {(before or after).lower() for before, after in _ROLE_NAME.findall(text)}:
        if name not in standard.roles or name == "index":
            roles.register_local_role(name, _any_role)
    for name in {name.lower() for name in _DIRECTIVE_NAME.findall(text)}:
        if name in _WITHOUT_ARGUMENTS:
            directives.register_directive(name, _Prose)
        elif name not in standard.directives or name in _LENIENT:
            directives.register_directive(name, _AnyDirective)


def _any_role(name: str, raw: str, text: str, *_: Any, **__: Any) -> tuple[list[Any], list[Any]]:
    shown, marking = role_text(name, utils.unescape(text))
    return [nodes.inline(raw, shown, marking=marking)], []


class _Prose(rst.Directive):  # type: ignore[misc]
    has_content = True

    def run(self) -> list[nodes.Node]:
        container = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, container)
        return [container]


class _AnyOption(defaultdict[str, Any]):
    def __bool__(self) -> bool:
        return True


class _AnyDirective(_Prose):
    """Its argument is a signature or a name; its content is prose unless its name says code."""

    optional_arguments = 1
    final_argument_whitespace = True
    option_spec = _AnyOption(lambda: directives.unchanged)

    def run(self) -> list[nodes.Node]:
        if self.name == "include" or "file" in self.options:
            report_inclusion(self.options.get("file") or " ".join(self.arguments))
        if self.name == "raw":
            found = blocks_of_html("\n".join(self.content)) if self.arguments == ["html"] else []
            return [nodes.paragraph("", block.text) for block in found]
        if not holds_prose(self.name):
            return []
        first: list[nodes.Node] = []
        if self.name.startswith(_VERSION_NOTES) and self.arguments:
            remark = "".join(self.arguments[0].split(maxsplit=1)[1:])
            first = [nodes.paragraph("", "", *self.state.inline_text(remark, self.lineno)[0])]
        elif self.name in _TITLED and self.arguments:
            first = [
                nodes.rubric("", "", *self.state.inline_text(self.arguments[0], self.lineno)[0])
            ]
        return first + super().run()
