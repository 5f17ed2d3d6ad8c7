import pytest

BOOK = """<!DOCTYPE book [<!ENTITY product "<application>{}</application>">
<!ENTITY chapter SYSTEM "{}">]><book><para>Read on.</para>&chapter;</book>"""


@pytest.mark.parametrize(
    ("name", "text", "included"),
    [
        ("a.rst", "Go on.\n\n.. include:: b.rst", "b.rst"),
        ("a.md", "Go on.\n\n```{include} parts/b.md\n```", "parts/b.md"),
        ("a.adoc", "Go on.\n\ninclude::b.adoc[leveloffset=+1]", "b.adoc"),
        ("a.dita", '<p>Go on.<ph conref="my%20b.dita#a/b"/></p>', "my b.dita"),
        ("a.dbk", '<para xmlns:x="x">Go on.<x:include href="b.xml"/></para>', "b.xml"),
        ("a.dbk", '<!DOCTYPE para [<!ENTITY b SYSTEM "b.xml">]><para>Go on.&b;</para>', "b.xml"),
        ("a.html", 'Go on.<MadCap:snippetBlock src="b.htm"/>', "b.htm"),
    ],
)
def test_an_included_file_is_named_and_not_read(read, write, name, text, included):
    other = write(included)
    reading = read(name, text)
    assert [block.text for block in reading.blocks()] == ["Go on."]
    assert reading.included == {other}


@pytest.mark.parametrize(
    ("name", "text", "included"),
    [
        ("a.dita", '<p>Go on.<ph conkeyref="names/pump"/></p>', {None}),
        ("a.adoc", "Go on.\n\ninclude::{parts}/b.adoc[]", {None}),
        ("a.rst", "Go on.\n\n.. csv-table::\n   :file: b.csv", {None}),
        ("a.dita", '<p>Go on.<ph conref="#a/b"/></p>', set()),
    ],
)
def test_an_inclusion_may_name_no_file(read, name, text, included):
    assert read(name, text).included == included


def test_a_chapter_has_the_entities_of_the_book_that_includes_it(read, write):
    write("a-book.xml", BOOK.format("Alpha", "other.xml"))
    write("b-book.xml", BOOK.format("Beta", "chapter.xml"))
    reading = read("chapter.xml", "<chapter><para>Start &product; now.</para></chapter>")
    assert ([block.text for block in reading.blocks()], reading.unread) == (["Start Beta now."], [])


@pytest.mark.parametrize("start", ["", '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Pumps -->'])
@pytest.mark.parametrize("name", ["a.xml", "a.dbk"])
def test_a_part_of_a_book_may_have_several_roots(blocks, name, start):
    text = "<sect1><para>Open it&hellip;</para></sect1>\n<sect1><para>Shut it.</para></sect1>"
    assert blocks(name, start + text) == ["Open it…", "Shut it."]


def test_other_xml_may_not(read):
    memory = '<tmx><body><tu><tuv xml:lang="en"><seg>Open it now.</seg></tuv></tu></body></tmx>'
    assert "not well-formed" in read("a.xml", memory * 2).error
