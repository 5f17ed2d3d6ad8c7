"""What only a whole page tells: which parts belong to the site, and what its styles say."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from compdb.text.reading.parsing.html_elements import display_in

_MAIN = "main, [role=main], #mc-main-content"
_FURNITURE = ", ".join(
    (
        # Any site
        "body > footer, div.footer, div#footer, .breadcrumb, .breadcrumbs, .navbar, a.skip-link",
        "a[rel=prev], a[rel=next], div.toc, div#toc, div#TOC, ul.toc, .table-of-contents",
        # DocBook
        ".navheader, .navfooter, .docnav, .indexdiv, .indexdiv-quicklinks, div[class^=list-of-]",
        # Sphinx
        ".sphinxsidebar, .toctree-wrapper, .contents.topic, div.related:has(> ul > li.right)",
        ".indextable, .genindex-jumpbox, .modindex-jumpbox, .rst-footer-buttons, .rst-versions",
        ".prev-next-area, .related-pages, .wy-breadcrumbs, .relbar1, .relbar2",
        # Flare
        ".nocontent, .skip-to-content, [class*=MCBreadcrumbs], [class*=MCMiniTocBox]",
        ".MCWebHelpFramesetLink, .MCHelpControl, .topicToolbarProxy, .topic-buttons, .off-canvas",
        ".title-bar-container, .sidenav-wrapper, .search-bar, [data-mc-toc]",
        ".codeSnippetCopyButton",
        # DITA, MkDocs and Texinfo
        ".related-links, .familylinks, .md-sidebar, .md-skip, .md-source-file, div.nav-panel",
    )
)
_FRAME_NAME = re.compile(
    "header|footer|aside|sidebar|banner|cookie|menu|nav|toolbar", re.IGNORECASE
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([^{}]*)([{}]|\Z)")
# Each rule costs a pass over the page.
_MOST_RULES = 200


def navigation(page: LexborHTMLParser) -> set[int]:
    """The `mem_id` of each element that is navigation, or the site's frame around the content."""
    mains = page.css(_MAIN)
    around = {node.mem_id: node for main in mains for node in _ancestors(main)}
    found = {node.mem_id for node in page.css(_FURNITURE)}
    inner = {main.mem_id for main in mains}
    if any(main.text(strip=True) for main in mains):
        has_title = any(main.css_first("h1") for main in mains)
        within = {node.mem_id for main in mains for node in main.css("*")}
        for parent in (node for key, node in around.items() if key not in within):
            found.update(node.mem_id for node in parent.iter() if _is_frame(node, has_title))
    return found - inner - around.keys()


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.is_element_node:
        yield (node := parent)


def _is_frame(node: LexborNode, main_has_title: bool) -> bool:
    """For an element outside the page's main part, where prose is the exception."""
    if not node.is_element_node or (not main_has_title and node.css_first("h1")):
        return False
    names = f"{node.tag} {node.id} {node.attributes.get('class')}"
    return bool(_FRAME_NAME.search(names)) or node.css_first("dd, h2, h3, p, td") is None


def displays(page: LexborHTMLParser) -> dict[int, str]:
    """The `display` that the page's own style sheets give to elements, by `mem_id`."""
    sheets = " ".join(sheet.text() for sheet in page.css("style:not([media=print])"))
    found: dict[int, str] = {}
    for selector, display in list(_display_rules(sheets))[:_MOST_RULES]:
        try:
            found.update((node.mem_id, display) for node in page.css(selector))
        except SelectolaxError:
            continue  # as a browser does with a selector that it does not know
    return found


def _display_rules(sheet: str) -> Iterator[tuple[str, str]]:
    """The sheet's `display` rules, without the conditional ones in `@media` and the like."""
    selectors: list[str] = []
    for text, brace in _BRACE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            selectors.append(text.rpartition(";")[2].strip())
        elif selectors and (selector := selectors.pop()) and not selectors:  # noqa: SIM102
            if display := display_in(text):
                yield selector, display
