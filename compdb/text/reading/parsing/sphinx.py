"""The roles and directives of Sphinx, which reStructuredText and MyST Markdown share."""

import re

from compdb.text.reading.blocks import GAP, SPACED_GAP, Marking
from compdb.text.reading.parsing.markup import named

_PROSE_ROLES: dict[str, Marking | None] = named(
    ("term", "dfn term"),
    ("label", "guilabel kbd menuselection"),
    (None, "abbr index sub sup"),
)
_CROSS_REFERENCES = {"any", "doc", "download", "numref", "ref"}
_WITHOUT_TEXT = {"cite", "eq", "math", "pep", "rfc"}
_NO_PROSE = re.compile(
    r"code|toctree|include|highlight|index|test|graph|uml|mermaid|math|productionlist|"
    r"autosummary|console|prompt|ipython|jupyter|plot|csv-filter|render"
)


def role_text(name: str, content: str) -> tuple[str, Marking | None]:
    """What a role shows. Labels and link titles are prose; other roles name a piece of code."""
    title, bracket, _target = content.partition("<")
    if name in _PROSE_ROLES or (name in _CROSS_REFERENCES and bracket):
        return title.strip().replace("&", "").replace("-->", SPACED_GAP), _PROSE_ROLES.get(name)
    if name in _CROSS_REFERENCES or name in _WITHOUT_TEXT:
        return GAP, "code"
    shown = title.rpartition(".")[2] if title.startswith("~") else title.removeprefix("!")
    return shown.strip() or GAP, "code"


def holds_prose(directive: str) -> bool:
    return not _NO_PROSE.search(directive.lower())
