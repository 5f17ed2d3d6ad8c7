import pytest

from compdb.text.reading import TaggedToken


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>The <b>fu</b>el <a href=x>valve</a></p><p>Seat", ["The fuel valve", "Seat"]),
        ("<table><tr><td>fuel<td>valve</table>", ["fuel", "valve"]),
        ("<li>fuel<ul><li>valve</ul>seat", ["fuel", "valve", "seat"]),
        ("Set the<code>x</code>flag, the <img src=x> key", ["Set the … flag, the … key"]),
        ("fuel<pre>x = 1</pre>valve<script>y</script><style>z</style>", ["fuel", "valve"]),
        ("fuel <!-- old --><del>tank </del><span hidden>x</span>valve", ["fuel valve"]),
        ("The fuel<br>valve<br>Seat ring", ["The fuel valve", "Seat ring"]),
        ("paper tray<br>toner level", ["paper tray", "toner level"]),
        ("valve<sup>1</sup> of 2 m<sup>2</sup>, CO<sub>2</sub>", ["valve of 2 m2, CO2"]),
        ("<nav>Home page</nav><p>R&amp;D&nbsp;unit</p><footer>Acme</footer>", ["R&D unit"]),
        ('<head><script src="a.js"/></head><body><p>fuel valve</p>', ["fuel valve"]),
    ],
)
def test_html(blocks, markup, expected):
    assert blocks("a.html", markup) == expected


def test_markdown(blocks):
    text = """---
title: Secret
---
# Fuel valve {#fuel}

Open the **fuel**[^1] [valve](http://x.example "tip") with `open()` or ![key](k.png) now, as
in $x^2$ for {{ product }} and ~~old~~ <b>new</b> parts. It costs $5 or $6.

```python
code = 1
```

    indented = 2

| Part | Use |
|---|---|
| seat ring | seals |

- [x] drain pump

> [!NOTE]
> Wear gloves.

!!! warning "Hot surface"
    Let it cool.

[^1]: Diesel only.
"""
    assert blocks("a.md", text) == [
        "Fuel valve",
        "Open the fuel valve with … or … now, as in … for … and new parts. It costs $5 or $6.",
        *("Part", "Use", "seat ring", "seals", "drain pump", "Wear gloves."),
        *("Hot surface", "Let it cool.", "Diesel only."),
    ]


def test_restructured_text_with_sphinx_markup(blocks):
    text = """\
Fuel valve
==========

.. |product| replace:: Aqua Pump
.. A comment.

The |product| has a *fuel* :term:`valve` [#]_, see :ref:`seat rings <rings>` or :py:func:`close`
and ``open()`` in the `manual <http://x.example>`_. Click :guilabel:`&Save`::

    literal = 1

.. code-block:: python
   :linenos:

   code = 2

.. toctree::

   other/page

.. seealso:: The drain pump.

.. py:function:: close(valve)
   :noindex:

   Shuts the line.

.. versionadded:: 2.0
   The seat ring.

.. warning:: Hot surface.

.. [#] Diesel only.
"""
    assert blocks("a.rst", text) == [
        "Fuel valve",
        "The Aqua Pump has a fuel valve , see seat rings or close and … in the manual. Click Save:",
        *("The drain pump.", "Shuts the line.", "The seat ring.", "Hot surface.", "Diesel only."),
    ]


def test_a_long_line_of_restructured_text_is_not_lost(blocks):
    assert "".join(blocks("a.rst", "Check the brake pad. " * 1000)).count("brake pad") == 1000


@pytest.mark.parametrize("name", ["a.dita", "a.xml"])
def test_dita(blocks, name):
    text = """<!DOCTYPE task PUBLIC "-//OASIS//DTD DITA Task//EN" "task.dtd">
    <task><title>Fuel&nbsp;valve</title><prolog><author>Someone</author></prolog><taskbody>
    <p>The <b>fuel</b><indexterm>index</indexterm><fn>Diesel only.</fn> valve of
    <ph keyref="product"/> pumps<draft-comment>Sure?</draft-comment> runs <codeph>x</codeph> and
    <snippet class="+ topic/ph pr-d/codeph my-d/snippet ">y z</snippet> daily.</p>
    <p>Choose <menucascade><uicontrol>File</uicontrol><uicontrol>Save</uicontrol></menucascade>
    now<codeblock>z</codeblock>then wait</p><p status="deleted">Old</p></taskbody></task>"""
    assert blocks(name, text) == [
        "Fuel valve",
        "The fuel valve of … pumps runs x and … daily.",
        *("Diesel only.", "Choose … File … Save … now", "then wait"),
    ]


@pytest.mark.parametrize("namespace", ["", ' xmlns="http://docbook.org/ns/docbook"'])
def test_docbook(blocks, namespace):
    text = f"""<!DOCTYPE chapter [<!ENTITY product "Aqua Pump">]>
    <chapter{namespace}><info><title>Fuel valve</title><date>May</date></info>
    <para>The &product; <emphasis>fuel</emphasis><?page 3?><!-- c --> valve<footnote><para>Diesel
    only.</para></footnote> uses <filename>a.conf</filename> and <xref linkend="x"/> too.</para>
    <programlisting>code</programlisting></chapter>"""
    assert blocks("a.xml", text) == [
        *("Fuel valve", "The Aqua Pump fuel valve uses … and … too.", "Diesel only."),
    ]


def test_xml_of_an_unknown_vocabulary_gives_its_phrases(blocks):
    text = "<steps><id>17</id><step>Open the <part>fuel</part> valve <ref/> slowly</step></steps>"
    assert blocks("a.xml", text) == ["Open the fuel valve … slowly"]


def test_a_termbase_is_sent_to_the_dictionary(read):
    assert "dictionary import" in read("a.xml", "<mtf><conceptGrp/></mtf>").error


def conllu(*rows):
    return "".join(
        "\t".join([*columns[:4], *"_____", (*columns, "_")[4]]) + "\n"
        for columns in map(str.split, rows)
    )


def test_conllu_keeps_its_tokens(blocks):
    first = conllu(
        *("1-2 Don't _ _", "1 Do do AUX", "2 n't not PART", "2.1 go go VERB"),
        *("3 Stop _ VERB SpaceAfter=No", "4 . . PUNCT"),
    )
    second = conllu("1-2 du _ _", "1 de de ADP", "2 le le DET")
    found = blocks("a.conllu", f"# sent_id = 1\n{first}\n{second}")
    assert found == [
        (
            ("Do", "do", "AUX", False),
            ("n't", "not", "PART", True),
            ("Stop", "Stop", "VERB", False),
            (".", ".", "PUNCT", True),
        ),
        (("de", "de", "ADP", True), ("le", "le", "DET", True)),
    ]
    assert isinstance(found[0][0], TaggedToken)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (conllu("1 valve valve NN"), "'valve' has the tag 'NN'"),
        ("Just prose.", "not valid CoNLL-U"),
    ],
)
def test_bad_conllu_is_explained_and_gives_no_blocks(read, text, cause):
    reading = read("a.conllu", conllu("1 fuel fuel NOUN") + "\n" + text)
    assert cause in reading.error
    assert list(reading.blocks()) == []


def test_the_prose_of_a_sphinx_class_and_of_raw_html_is_read(blocks):
    text = ".. class:: Valve(size, /)\n\n   Shuts it.\n\n.. raw:: html\n\n   <p>Hot <b>oil</b></p>"
    assert blocks("a.rst", text) == ["Shuts it.", "Hot oil"]
