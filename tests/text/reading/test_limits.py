import io
import socket
import zipfile

import pytest

from compdb.text.reading import limits
from tests.text.reading.makers import docx, paragraph, run


@pytest.mark.parametrize(
    ("name", "limit"), [("a.txt", limits.MAX_FILE_BYTES), ("a.html", limits.MAX_MARKUP_BYTES)]
)
def test_a_file_over_the_size_limit_is_refused(readers, write, name, limit):
    path = write(name)
    with path.open("r+b") as file:
        file.truncate(limit + 1)
    (reading,) = readers("en").read([path])
    assert f"over the limit of {limit >> 20:,} MB" in reading.error


@pytest.mark.parametrize("extension", ["docx", "pptx", "xlsx", "odt"])
@pytest.mark.parametrize(
    ("part", "limit"), [("a.xml", limits.MAX_MARKUP_BYTES), ("a.png", limits.MAX_UNPACKED_BYTES)]
)
def test_an_archive_that_unpacks_past_the_limit_is_refused(read, extension, part, limit):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as file:
        file.writestr(part, "x")
        file.getinfo(part).file_size = limit + 1
    assert (
        f"over the limit of {limit >> 20:,} MB" in read(f"a.{extension}", buffer.getvalue()).error
    )


DEEP = {
    "a.html": "<span>" * 600 + "valve",
    "runaway.html": "<div>" * 200_000 + "valve",
    "a.md": ">" * 150 + " valve",
    "a.rst": "".join(" " * depth + "valve\n\n" for depth in range(400)),
    "a.dita": "<p>" * 300 + "valve" + "</p>" * 300,
    "a.tmx": "<hi>" * 300 + "valve" + "</hi>" * 300,
    "a.docx": docx("<w:sdt>" * 300 + "</w:sdt>" * 300),
}


@pytest.mark.parametrize("name", DEEP)
def test_nesting_past_the_limit_is_refused(read, name):
    assert "is nested" in read(name, DEEP[name]).error


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", "<div>" * 500 + "valve"),
        ("a.md", "- " * 40 + "valve"),
        ("a.dita", "<p>" * 250 + "valve" + "</p>" * 250),
    ],
    ids=["html", "markdown", "xml"],
)
def test_nesting_within_the_limit_is_read(blocks, name, text):
    assert blocks(name, text) == ["valve"]


def test_entities_that_multiply_are_refused(read):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    text = f'<!DOCTYPE p [<!ENTITY e0 "valve">{levels}]><p>The &e9; leaks</p>'
    assert "entities expand" in read("a.dita", text).error


@pytest.fixture(params=["file", "server"])
def elsewhere(request, write):
    """The address of a secret, or of this test's own server, which nobody may call."""
    if request.param == "file":
        yield write("secret.txt", "password").as_uri()
        return
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/secret"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_xml_reads_nothing_but_its_own_file(blocks, elsewhere):
    doctype = f'<!DOCTYPE x SYSTEM "{elsewhere}" [<!ENTITY e SYSTEM "{elsewhere}">]>'
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{elsewhere}"/>'
    unit = '<tu><tuv xml:lang="en"><seg>The &e; valve</seg></tuv></tu>'
    for name, content in {
        "a.xml": f"{doctype}<chapter><para>The &e; valve</para>{include}</chapter>",
        "a.tmx": f"{doctype}<tmx><body>{unit}</body></tmx>",
        "a.docx": docx(paragraph(run("The &e; valve")), prologue=doctype),
    }.items():
        assert blocks(name, content) == ["The … valve"]


def test_restructured_text_reads_nothing_but_its_own_file(blocks, write, elsewhere):
    secret = write("secret.txt", "password")
    text = (
        f"The valve\n\n.. include:: {secret}\n\n.. literalinclude:: {secret}\n\n"
        f".. csv-table::\n   :file: {secret}\n\n.. csv-table::\n   :url: {elsewhere}\n\n"
        f".. raw:: html\n   :url: {elsewhere}\n"
    )
    assert blocks("a.rst", text) == ["The valve"]


def test_a_catalogue_that_holds_a_path_does_not_open_it(read, write):
    other = write("other.po", 'msgid "password"\nmsgstr ""\n')
    assert "not a valid PO file" in read("a.po", str(other)).error
