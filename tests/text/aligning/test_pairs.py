import pytest

from compdb.text.aligning import Pair, pairs_of
from compdb.text.reading.blocks import Block, Target


def pairs(source, target):
    block = Block(source, translations=(Target("de", target),))
    return [(pair.source, pair.target) for pair in pairs_of([block])]


def test_only_confirmed_translations_make_pairs():
    targets = (
        Target("de", "Das Ventil"),
        Target("fr", "La vanne", "draft"),
        Target("nl", "De klep", "rejected"),
        Target("es", ""),
        Target("it", "the valve!"),
        Target("", "A válvula"),
    )
    assert list(pairs_of([Block("The valve.", translations=targets)])) == [
        Pair("de", "The valve.", "Das Ventil")
    ]


@pytest.mark.parametrize(
    "targets",
    [
        ("Schließen Sie das Ventil.", " Prüfen Sie dann z. B. am 3. Tag den Druck im Tank."),
        ("关闭阀门。", "然后在第 3 天检查水箱中的压力。"),
    ],
)
def test_a_paragraph_is_split_into_its_sentences(targets):
    sources = ("Close the valve.", "Then check the pressure in the tank on day 3.")
    assert pairs(" ".join(sources), "".join(targets)) == [
        (source, target.strip()) for source, target in zip(sources, targets, strict=True)
    ]


@pytest.mark.parametrize(
    "target",
    [
        "Warten Sie und öffnen Sie dann langsam das Ventil an der Rückseite des Tanks.",
        "Öffnen Sie langsam das Ventil an der Rückseite des Tanks. Aber warten Sie.",
    ],
)
def test_sentences_that_were_joined_or_moved_stay_together(target):
    source = "Wait first. Then slowly open the valve at the back of the tank."
    assert pairs(source, target) == [(source, target)]
