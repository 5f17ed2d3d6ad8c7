"""Each format's blocks have their kind, their marked spans and their id."""

import pytest

HTML = """<section id="intro"><h1>Fuel system</h1>
<p>A <dfn>fuel valve</dfn> is <b>very</b> hot: press <span class="guilabel">Stop now</span>
or send <code>HALT</code>.</p><ul><li><p>Seat ring</p></li></ul>
<table><caption>Spare parts</caption><thead><tr><td>Part name</td></tr></thead>
<tr><td><p>Drain pump</p></td></tr></table></section>"""
MARKDOWN = """# Fuel system {#intro}

A {term}`fuel valve` is **very** hot: press {guilabel}`Stop now` or send `HALT`.

- Seat ring

<table><caption>Spare parts</caption></table>

| Part name |
|---|
| Drain pump |
"""
RST = """.. _intro:

Fuel system
===========

A :dfn:`fuel valve` is *very* hot: press :guilabel:`&Stop now` or send ``HALT``.

- Seat ring

.. list-table:: Spare parts
   :header-rows: 1

   * - Part name
   * - Drain pump
"""
TABLE = """<table><title>Spare parts</title><tgroup><thead><row><entry>Part name</entry></row>
</thead><tbody><row><entry>Drain pump</entry></row></tbody></tgroup></table>"""
DOCBOOK = f"""<chapter xml:id="intro"><title>Fuel system</title>
<para>A <firstterm>fuel valve</firstterm> is <emphasis>very</emphasis> hot: press
<guibutton>Stop now</guibutton> or send <literal>HALT</literal>.</para>
<itemizedlist><listitem><para>Seat ring</para></listitem></itemizedlist>{TABLE}</chapter>"""
DITA = f"""<topic id="intro"><title>Fuel system</title><body>
<p>A <term>fuel valve</term> is <b>very</b> hot: press <uicontrol>Stop now</uicontrol> or send
<codeph>HALT</codeph>.</p><ul><li><p>Seat ring</p></li></ul>{TABLE}</body></topic>"""
UNKNOWN_XML = """<manual><heading id="intro">Fuel system</heading>
<text>A <term>fuel valve</term> is <bold>very</bold> hot: press <gui>Stop now</gui> or send
<code>HALT</code>.</text><item>Seat ring</item><caption>Spare parts</caption>
<row><th>Part name</th></row><row><cell>Drain pump</cell></row></manual>"""
SAMPLES = {
    "a.html": HTML,
    "a.md": MARKDOWN,
    "a.rst": RST,
    "a.dbk": DOCBOOK,
    "a.dita": DITA,
    "a.xml": UNKNOWN_XML,
}


def marked(block):
    return [(block.text[start:end], marking) for start, end, marking in block.spans]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_same_page_has_the_same_structure_in_each_format(read, name):
    found = list(read(name, SAMPLES[name]).blocks())
    assert [(block.text, block.kind, block.id) for block in found] == [
        ("Fuel system", "heading", "intro"),
        ("A fuel valve is very hot: press Stop now or send HALT.", "paragraph", None),
        ("Seat ring", "item", None),
        ("Spare parts", "caption", None),
        ("Part name", "table head", None),
        ("Drain pump", "cell", None),
    ]
    assert [span for block in found for span in marked(block)] == [
        *(("fuel valve", "term"), ("very", "emphasis"), ("Stop now", "label"), ("HALT", "code")),
    ]


def test_a_note_takes_neither_kind_nor_marking_from_the_text_that_it_interrupts(read):
    text = """<chapter><title><emphasis>Fuel<footnote><para id="n">Diesel only</para></footnote>
    valve</emphasis></title></chapter>"""
    title, note = read("a.dbk", text).blocks()
    assert (title.kind, marked(title)) == ("heading", [("Fuel valve", "emphasis")])
    assert (note.text, note.kind, note.spans, note.id) == ("Diesel only", "paragraph", (), "n")


def test_spans_survive_a_line_break_and_dropped_code(read):
    markup = "<p><code>f(x)</code> The <i>fuel <br> valve</i><br>Seat <b>ring</b></p>"
    assert list(map(marked, read("a.html", markup).blocks())) == [
        [("fuel valve", "emphasis")],
        [("ring", "emphasis")],
    ]
