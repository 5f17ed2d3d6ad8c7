"""Numbers, codes and settings within a text neither become words nor join their neighbours."""

import pytest

CUE = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"
STORY = "<Document><Story><Content>{}</Content></Story></Document>"
MEMOQ = (
    '<xliff version="1.2"><file source-language="en" target-language="de"><body>'
    '<trans-unit id="1"><source>{}</source></trans-unit></body></file></xliff>'
)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.xhtml",
            '<p>Heat <span epub:type="pagebreak">2</span>pump<a role="doc-noteref">1</a> unit</p>',
            ["Heat pump unit"],
        ),
        (
            "a.adoc",
            "= Guide\nService team\n:unit: heat pump\n\nOpen the {unit}.",
            ["Guide", "Service team", "Open the heat pump."],
        ),
        ("a.srt", CUE.format("Press [Enter] twice\\Nto stop."), ["Press … twice to stop."]),
        ("a.icml", STORY.format("See page <?ACE 18?> first"), ["See page … first"]),
        (
            "a.mqxliff",
            MEMOQ.format('drain<ph id="1">&lt;mq:ch val="&#160;" /&gt;</ph>valve'),
            ["drain valve"],
        ),
        (
            "messages.properties",
            "a=Found {0,choice,0#no filters|1<{0} oil filters} today",
            ["Found … no filters … oil filters … today"],
        ),
        ("en.json", '{"a": "Oil filter", "b": "@:a", "c": "Drain"}', ["Oil filter", "Drain"]),
        (
            "en.yml",
            'en: {a: Oil filter, b: "%B %d, %Y", c: Drain, d: /a/b}',
            ["Oil filter", "Drain"],
        ),
    ],
)
def test_what_is_no_prose_leaves_no_trace(blocks, name, content, expected):
    assert blocks(name, content) == expected
