import pytest

from compdb.ingest.planning.plan import LEAST_KEPT, SURELY_KEPT
from compdb.ingest.planning.similarity import share_kept
from tests.ingest.inputs import NOTICE, lines

LEGAL = [f"{sentence}." for sentence in NOTICE.strip(". \n").split(". ")]
OLD, OTHER, STOCK = lines(1, 100), lines(2, 100), lines(3, 100)


def reworded(sentences):
    return [f"{sentence[:-1]} for step {n}." for n, sentence in enumerate(sentences)]


def every_other(kept, new):
    return [pair[place % 2] for place, pair in enumerate(zip(kept, new, strict=True))]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(OLD, OLD + OTHER * 3, id="extended"),
        pytest.param(OLD, OLD[:40], id="shortened"),
        pytest.param([OLD[0], OLD[1][:-12]], OLD, id="caught while it was being written"),
        pytest.param(OLD, OLD[:70] + OTHER[:30], id="last chapter rewritten"),
        pytest.param(OLD, every_other(OLD, OTHER), id="half rewritten, all over"),
        pytest.param(OLD, reworded(OLD), id="every sentence edited"),
        pytest.param(OLD, OLD[::-1], id="reordered"),
        pytest.param(LEGAL + OLD[:3], LEGAL + reworded(OLD[:3]), id="short, with a notice"),
        pytest.param(LEGAL, [*LEGAL[:-1], "Any liability is limited by law."], id="a licence"),
    ],
)
def test_revisions(old, new):
    assert share_kept(old, new) >= LEAST_KEPT


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(OLD, OTHER, id="unrelated"),
        pytest.param(LEGAL + OLD[:4], LEGAL + OTHER[:4], id="a notice before"),
        pytest.param(OLD[:1] + LEGAL, OTHER[:1] + LEGAL, id="nearly all notice"),
        pytest.param(LEGAL + OLD[:4], LEGAL, id="the notice alone"),
        pytest.param(OLD, OLD[:25], id="an excerpt"),
    ],
)
def test_other_documents(old, new):
    assert share_kept(old, new) < LEAST_KEPT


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
    assert share_kept(old, new) < LEAST_KEPT


def test_a_short_passage_may_change_its_subject():
    assert share_kept(STOCK + BOILER, STOCK + MOWER) >= SURELY_KEPT


def manual(title, product):
    uses = ["Stand the {} on a level floor.", "Dust the {} weekly.", "Never open the {} yourself."]
    return [title.format(product), *(use.format(product) for use in uses)]


@pytest.mark.parametrize(
    ("title", "old", "new", "rest"),
    [
        pytest.param("Using your {}", "steam iron", "hair dryer", STOCK, id="named in the title"),
        pytest.param("Read this first, and then keep it", "kettle", "mixer", GREETING, id="often"),
        pytest.param("Using your {}", "valve motor", "drum spring", STOCK, id="in common words"),
        pytest.param("Using your {}", "TX200", "TX350", STOCK, id="by its model number"),
    ],
)
def test_a_sister_product_is_another_document(title, old, new, rest):
    assert share_kept(manual(title, old) + rest, manual(title, new) + rest) == 0


def test_a_sister_product_is_told_behind_a_shared_cover_page():
    old, new = (
        STOCK[:40] + manual("Using your {}", product) + body + OLD[:20]
        for product, body in (("kettle", OTHER[:12]), ("mixer", OTHER[12:24]))
    )
    assert share_kept(old, new) == 0


def test_a_name_that_only_the_new_title_has_makes_another_document():
    old = ["Using your appliance", *STOCK[:50], *OTHER[:12], *OLD[:20]]
    new = [*manual("Using your {}", "mixer"), *STOCK[:50], *OTHER[12:24], *OLD[:20]]
    assert share_kept(old, new) == 0


def test_a_term_may_be_renamed_in_a_text_that_otherwise_stays():
    old, new = (STOCK + manual("Using your {}", each) + OLD for each in ("kettle", "boiler"))
    assert share_kept(old, new) >= SURELY_KEPT


def test_a_new_year_is_no_new_product():
    old, new = (manual("Using your {}", f"{year} iron") + STOCK for year in (2025, 2026))
    assert share_kept(old, new) >= SURELY_KEPT


def test_a_passage_in_the_middle_may_change_its_subject():
    assert share_kept(OLD + BOILER * 3 + STOCK, OLD + MOWER * 3 + STOCK) >= SURELY_KEPT
