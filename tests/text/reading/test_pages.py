"""HTML and Markdown as sites and their generators write them."""

import pytest

PROSE = "<p>Open the valve.</p>"


@pytest.mark.parametrize(
    "page",
    [
        f'<div class="navheader"><table><tr><td><a href=a>Prev</a></table></div>{PROSE}',
        f'<div class="toc"><p>Table of Contents</p></div>{PROSE}<div class="navfooter">Up</div>',
        f'<div class="related"><h3>Navigation</h3><ul><li class="right">next</ul></div>{PROSE}',
        f'{PROSE}<div class="sphinxsidebar">Next topic</div><div class="footer">Made with</div>',
        f'<div class="toctree-wrapper compound"><ul><li>Other page</ul></div>{PROSE}',
        f'<div class="MCBreadcrumbsBox_0">You are here</div>{PROSE}<p class="MCHelpControl">More',
        f'<a href="#m">Skip to content</a><div><aside><p>Menu</aside><main>{PROSE}</main></div>',
        f'<div class="navbar"><div role="main">{PROSE}</div><button>Top</button></div>',
    ],
)
def test_a_site_s_navigation_is_left_out(blocks, page):
    assert blocks("a.html", page) == ["Open the valve."]


def test_a_title_and_prose_outside_the_main_part_stay(blocks):
    page = f"<header><h1>Valves</h1></header><main>{PROSE}</main><div><p>Diesel only.</div>"
    assert blocks("a.html", page) == ["Valves", "Open the valve.", "Diesel only."]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<nav/><noscript id="a"/><template /><p>fuel<br/>valve', ["fuel", "valve"]),
        ("<p>The <![CDATA[R&D <unit>]]> works</p>", ["The R&D <unit> works"]),
        ("<p>The <x:y>fuel</x:y> val<my-mark/>ve <v-if>opens</v-if>", ["The fuel valve opens"]),
        ('<p>The <MadCap:variable name="a"/> valve', ["The … valve"]),
        ("<p>A fuel<MadCap:footnote>Hot</MadCap:footnote> valve", ["A fuel valve", "Hot"]),
        ("<div><a href=a>Fuel pump</a>\n<a href=b>glow plug</a></div>", ["Fuel pump", "glow plug"]),
        ("<p>See <a href=a>pumps</a><a href=b>plugs</a>.", ["See pumps … plugs."]),
        ("<p>A <a href=a>fuel</a> <a href=b>pump</a>", ["A fuel pump"]),
        ("<p><a href=a>Fu</a><a href=a>el</a> <span>Power</span><span>Pack</span> x", None),
        ("<div><span>Fuel pump</span><span>Glow plug</span></div>", ["Fuel pump", "Glow plug"]),
        ("<style>p>i{display:block}</style><p><i>fuel</i><i>plug</i>", ["fuel", "plug"]),
        ("<style>.x{display:none}</style><p>A <i class=x>secret </i>plug", ["A plug"]),
        ("<style>@media print{i{display:none}}</style><p>A <i>glow</i> plug", ["A glow plug"]),
        ('<p><span style="display:block;float:left">H</span>eat pump', ["Heat pump"]),
        ('<p>The <font face="Symbol">l</font> sensor', ["The λ sensor"]),
        ("<p>File <span style='font-family:Wingdings'>à</span> Save", ["File … Save"]),
    ],
)
def test_words_are_neither_lost_nor_broken_nor_fused(blocks, page, expected):
    assert blocks("a.xhtml", page) == (expected or ["Fuel PowerPack x"])


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        *[(word, word) for word in ("WHERE", "pg_dump", "UTF-8")],
        *[(code, "…") for code in ("f(x)", "a b", "--all", "a.conf", "/etc", "42", "*")],
    ],
)
@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("a.html", "Use the <code>{}</code> clause"),
        ("a.md", "Use the `{}` clause"),
        ("a.rst", "Use the ``{}`` clause"),
        ("a.dbk", "<para>Use the <literal>{}</literal> clause</para>"),
        ("a.dita", "<p>Use the <codeph>{}</codeph> clause</p>"),
    ],
)
def test_one_word_of_code_is_a_word(blocks, name, markup, code, shown):
    assert blocks(name, markup.format(code)) == [f"Use the {shown} clause"]


def test_code_with_no_prose_around_it_is_no_block(blocks):
    assert blocks("a.md", "- `oid`, `xid`\n- Two `NULL`s") == ["Two NULLs"]


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("iso-8859-15", "Le cœur de pompe à 5 €"),
        ("windows-1250", "Made in Plzeň"),
        ("macintosh", "The café"),
        ("utf-8", "The café"),
    ],
)
@pytest.mark.parametrize(
    "declaration",
    [
        '<meta charset="{}">',
        '<meta http-equiv="Content-Type" content="text/html; charset={}">',
        '<?xml version="1.0" encoding="{}"?>',
    ],
)
def test_a_declared_charset_is_honoured(blocks, declaration, charset, text):
    assert blocks("a.html", f"{declaration.format(charset)}<p>{text}".encode(charset)) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\n\nOpen it.\n\n---\n\nShut it.", ["Open it.", "Shut it."]),
        ("---\nWarning: Open it first.\n\n---\nShut it.", ["Warning: Open it first.", "Shut it."]),
        ("---\n\nNote: Hot oil\n\n---\n", ["Note: Hot oil"]),
        ("---\n# Valves\n\n- Open it\n\n---\n", ["Valves", "Open it"]),
        ("---\nTitle: A valve.\ntags:\n- a\n---\nShut it.", ["Shut it."]),
        ('+++\ntitle = "A"\n[extra]\nb = 1\n+++\nShut it.', ["Shut it."]),
        (
            '=== "Mac"\n\n    Open it.\n\n    === "M1"\n        Go.',
            ["Mac", "Open it.", "M1", "Go."],
        ),
        ('??? tip "More"\n    Open it.', ["More", "Open it."]),
        ("<Tabs>\n  <Tab>\n\n    Open it.\n\n  </Tab>\n</Tabs>", ["Open it."]),
        ("```{note}\n:class: a\nOpen it.\n```\n```{code-block} c\nx y\n```", ["Open it."]),
        ("Set the <name> field and the <title> too.", ["Set the … field and the … too."]),
    ],
)
def test_markdown_loses_no_prose(blocks, text, expected):
    assert blocks("a.md", text) == expected


@pytest.mark.parametrize(
    ("name", "text", "part"),
    [
        ("a.rst", "Go on.\n\n+-----+\n|Hot valve|\n+-----+\n", "(Malformed table)"),
        ("a.dbk", '<!DOCTYPE para SYSTEM "a"><para>Go on.&more;</para>', "nothing declares"),
        ("a.dbk", '<?xml version="1.0"?><!-- a --><para>Go on.&more;</para>', "nothing declares"),
        ("a.dbk", '<!DOCTYPE p [<!ENTITY a "on">]><para>Go &a;.&b;</para>', "nothing declares"),
        ("a.txt", "Go on. c\ufffdble", "damaged character"),
    ],
)
def test_what_cannot_be_read_is_reported(read, name, text, part):
    reading = read(name, text)
    assert [block.text for block in reading.blocks()] == ["Go on."]
    (note,) = reading.unread
    assert part in note
