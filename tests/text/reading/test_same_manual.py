"""One manual in every format gives the same blocks, and so the same terms."""

import textwrap

import pytest

from tests.text.reading import makers

TITLE = "Servicing the gas boiler"
PARAGRAPHS = [
    "Before any work on the boiler, switch it off and then test the pressure relief valve by hand. "
    "If water keeps dripping from the pressure relief valve, drain the expansion tank.",
    "The café’s control unit has a heat-sink on its back. Connect it to the Universal Serial Bus "
    "port of the service laptop, and wait until the status light has turned green.",
]
ITEMS = [
    "Close the fuel valve",
    "Take the seat ring out of the fuel valve, and then clean it well with a soft wire brush",
]
CELLS = ["drain pump", "every year"]
BLOCKS = [TITLE, *PARAGRAPHS, *ITEMS, *CELLS]


def wrapped(text, marker=""):
    return textwrap.fill(text, 66, initial_indent=marker, subsequent_indent=" " * len(marker))


def lightly_marked(table):
    items = "\n".join(wrapped(item, "- ") for item in ITEMS)
    return "\n\n".join([f"{TITLE}\n{'=' * len(TITLE)}", *map(wrapped, PARAGRAPHS), items, table])


def tagged(root, title, paragraph, item, cell, bold):
    tags = [title, paragraph, paragraph, item, item, cell, cell]
    body = "".join(f"<{t}>{wrapped(text)}</{t}>" for t, text in zip(tags, BLOCKS, strict=True))
    return f"<{root}>{body}</{root}>".replace("relief", f"<{bold}>relief</{bold}>")


def html():
    page = tagged("body", "h1", "p", "li", "td", "b")
    return page.replace("<td>", "<table><tr><td>", 1).replace("</body>", "</table>")


def docx():
    def runs(text):
        return (makers.run(text[start : start + 7]) for start in range(0, len(text), 7))

    body = "".join(makers.paragraph(*runs(block)) for block in BLOCKS)
    return makers.docx(body, header=makers.paragraph(makers.run("Acme manual")))


def pdf():
    first, second = (wrapped(paragraph).splitlines() for paragraph in PARAGRAPHS)
    items = [line for item in ITEMS for line in wrapped(item, "• ").splitlines()]
    pages = [
        makers.at(72, 220, TITLE, 16)
        + makers.column(72, 190, *first)
        + makers.column(72, 140, *second[:1]),
        makers.column(72, 700, *second[1:])
        + makers.column(72, 660, *items)
        + makers.at(72, 600, CELLS[0])
        + makers.at(250, 600, CELLS[1]),
    ]
    return makers.pdf(
        *(
            makers.at(72, 760, "Acme manual") + page + makers.at(300, 40, f"Page {number} of 2")
            for number, page in enumerate(pages, start=1)
        )
    )


MANUALS = {
    "a.txt": lightly_marked("drain pump      every year"),
    "a.md": lightly_marked("| drain pump | every year |\n|---|---|"),
    "a.rst": lightly_marked("========== ==========\ndrain pump every year\n========== =========="),
    "a.html": html(),
    "a.dita": tagged("topic", "title", "p", "li", "entry", "b"),
    "a.dbk": tagged("chapter", "title", "para", "listitem", "entry", "emphasis"),
    "a.odt": makers.odt(tagged("text:section", "text:h", *["text:p"] * 3, "text:span")),
    "a.docx": docx(),
    "a.pdf": pdf(),
}


@pytest.mark.parametrize("name", MANUALS)
def test_every_format_gives_the_same_blocks(blocks, name):
    assert blocks(name, MANUALS[name]) == BLOCKS
