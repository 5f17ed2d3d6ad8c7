import pytest

from compdb.ingest.kinship import kinship
from tests.ingest.inputs import NOTICE, lines

LEGAL = [f"{sentence}." for sentence in NOTICE.strip(". \n").split(". ")]
OLD, OTHER, STOCK = lines(1, 100), lines(2, 100), lines(3, 100)


def reworded(sentences):
    return [sentence.replace(" near ", " beside ") for sentence in sentences]


def every_other(kept, new):
    return [pair[place % 2] for place, pair in enumerate(zip(kept, new, strict=True))]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(OLD, OLD + OTHER * 3, id="extended"),
        pytest.param(OLD, OLD[:40], id="shortened"),
        pytest.param(OLD, OLD[:70] + OTHER[:30], id="last chapter rewritten"),
        pytest.param(OLD, every_other(OLD, OTHER), id="half rewritten, all over"),
        pytest.param(OLD, reworded(OLD), id="every sentence edited"),
        pytest.param(OLD, OLD[::-1], id="reordered"),
        pytest.param(LEGAL + OLD[:3], LEGAL + reworded(OLD[:3]), id="short, with a notice"),
        pytest.param(LEGAL, [*LEGAL[:-1], "Any liability is limited by law."], id="a licence"),
    ],
)
def test_revisions(old, new):
    assert kinship(old, new).is_revision


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(OLD, OTHER, id="unrelated"),
        pytest.param(LEGAL + OLD[:4], LEGAL + OTHER[:4], id="a notice before"),
        pytest.param(OLD[:1] + LEGAL, OTHER[:1] + LEGAL, id="nearly all notice"),
        pytest.param(LEGAL + OLD[:4], LEGAL, id="the notice alone"),
        pytest.param(OLD[:30] + STOCK[:70], OTHER[:30] + STOCK[:70], id="a long stock appendix"),
        pytest.param(STOCK[:50] + OLD[:50], STOCK[:50] + OTHER[:50], id="a stock chapter"),
        pytest.param(
            STOCK[:20] + OLD[:50] + STOCK[80:], STOCK[:20] + OTHER + STOCK[80:], id="a frame"
        ),
    ],
)
def test_other_documents(old, new):
    assert not kinship(old, new).is_revision


def test_what_other_documents_hold_too_is_boilerplate():
    old, new = every_other(STOCK, OLD), every_other(STOCK, OTHER)
    assert kinship(old, new).is_revision
    assert not kinship(old, new, elsewhere=STOCK).is_revision


def test_a_text_that_another_holds_nearly_whole_can_still_be_revised():
    assert kinship(OLD + OTHER[:2], OLD + STOCK[:2], elsewhere=OLD).is_revision


def test_a_new_job_must_be_more_alike():
    assert not kinship(OLD, OLD[:70] + OTHER[:30], strict=True).is_revision
    assert kinship(OLD, OLD[:90] + OTHER[:10], strict=True).is_revision


GREETING = [
    "Thank you for choosing one of our appliances.",
    "Our service team answers calls from Monday to Friday.",
    "Please have your serial number ready when you call us.",
]
BOILER = ["Descale the steam boiler every month with citric acid.", "Empty the drip tray daily."]
MOWER = ["Sharpen the mower blade before each season begins.", "Check the spark plug gap."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(GREETING + BOILER, GREETING + MOWER, id="a greeting"),
        pytest.param(STOCK + BOILER * 3, STOCK + MOWER * 3, id="nearly all a stock opening"),
        pytest.param(BOILER * 3 + STOCK, MOWER * 3 + STOCK, id="nearly all a stock ending"),
    ],
)
def test_another_subject_in_the_same_frame_is_another_document(old, new):
    assert not kinship(old, new).is_revision


def test_a_small_change_of_subject_is_a_revision_unless_the_job_is_new():
    assert kinship(STOCK + BOILER, STOCK + MOWER).is_revision
    assert not kinship(STOCK + BOILER, STOCK + MOWER, strict=True).is_revision


def test_a_passage_in_the_middle_may_change_its_subject():
    assert kinship(OLD + BOILER * 3 + STOCK, OLD + MOWER * 3 + STOCK).is_revision
